// What must fit, stay readable and keep working on screens of each size.
import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import * as pb from "../../../client/web/src/protocol/messages";
import { clockwise, opposite } from "../../../client/web/src/view/board";
import { DESKTOP, PHONE } from "../../support/web/browser";
import { until } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";
import { browserTest, SAFE_ROOM } from "./fixture";

const LAPTOP = { viewport: { width: 1280, height: 720 } };
const HELD_ROOM = { ...SAFE_ROOM, hold: true };

const boxOf = async (element: Locator) => (await element.boundingBox()) ?? assert.fail("It is not shown.");
const cutOff = (elements: Locator) =>
  elements.evaluateAll((all) =>
    all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
  );

browserTest("a big screen tells 64 like names apart, and warns of a local address", [], async ({ server, visitor }) => {
  const settings = { ...HELD_ROOM, seats: 64, width: 90, height: 60, tickMs: 1000 };
  const host = await new TcpClient(server, "Host").join({ room: "den", watch: true, settings });
  const names = Array.from({ length: 64 }, (_, index) => `survivor-5620-${index + 1}`);
  await Promise.all(names.map((name) => new TcpClient(server, name).join({ room: "den" })));
  host.session.send({ $case: "start", value: {} });
  const screen = await visitor(LAPTOP);
  await screen.page.goto(`http://${server.address}/r/den?screen`);
  await screen.sees("This address works only on this computer");
  const rows = screen.page.getByLabel("Standings").locator("bdi");
  await rows.nth(63).waitFor();
  assert.equal(new Set(await rows.allInnerTexts()).size, 64);
  assert.deepEqual(await cutOff(rows), []);
});

browserTest("a guest's phone shows their name in the lobby without scrolling", [], async (fixture) => {
  await new TcpClient(fixture.server, "Host").join({ room: "den", watch: true, settings: HELD_ROOM });
  const ada = await fixture.visitor({ ...PHONE, viewport: { width: 360, height: 640 } });
  const { page } = ada;
  await ada.joinsAfter(() => page.goto(`${fixture.site}r/den`));
  await page.getByRole("img", { name: "QR code of the link" }).waitFor();
  const own = await boxOf(page.getByRole("button", { name: /you not ready/ }));
  assert.ok(own.y + own.height <= (await boxOf(page.getByLabel("Message"))).y);
});

browserTest("a lobby's chat keeps its lines, and leaves the link and Enter alone", [], async (fixture) => {
  const host = await new TcpClient(fixture.server, "Host").join({ room: "den", watch: true, settings: HELD_ROOM });
  const ada = await fixture.visitor(LAPTOP);
  const { page } = ada;
  await ada.joinsAfter(() => page.goto(`${fixture.site}r/den`));
  for (const value of ["a", "b", "c"]) host.session.send({ $case: "say", value: { what: { $case: "text", value } } });
  const field = page.getByLabel("Message");
  await field.evaluate((input: HTMLInputElement) => {
    for (let line = 1; line <= 5; line++) {
      input.value = `line ${line}`;
      input.dispatchEvent(new Event("input"));
      input.form?.requestSubmit();
    }
  });
  await ada.sees("too fast");
  assert.equal(await field.inputValue(), "line 5");

  const qr = await boxOf(page.getByRole("img", { name: "QR code of the link" }));
  assert.ok(qr.y + qr.height <= (await boxOf(page.getByLabel("Link", { exact: true }))).y);

  await field.fill("");
  await field.press("Enter");
  await ada.sees("You are ready");
  await ada.press("Copy");
  await page.keyboard.press("Enter");
  await ada.sees("I am ready");
});

browserTest("a sentence that a round interrupts presses no keys, and is kept", [], async (fixture) => {
  const host = await new TcpClient(fixture.server, "Host").join({ room: "den", watch: true, settings: HELD_ROOM });
  const ada = await fixture.visitor(DESKTOP);
  const { page } = ada;
  await ada.joinsAfter(() => page.goto(`${fixture.site}r/den`));
  await page.getByLabel("Message").fill("hur");
  // The page goes on typing by itself, so that no delay in this test looks like a pause.
  const typing = page.getByLabel("Message").evaluate(async (input) => {
    const press = (code: string, key: string) =>
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { code, key, bubbles: true }));
    input.focus();
    for (; input.isConnected; await new Promise(requestAnimationFrame)) press("KeyR", "r");
    press("KeyM", "m");
  });
  await until("the typing", () => page.getByLabel("Message").evaluate((input) => input === document.activeElement));
  host.session.send({ $case: "start", value: {} });
  await typing;
  assert.equal(await page.evaluate(() => localStorage.getItem("snakepit/sound")), null);
  // The lobby closes a tick before there is a match to end.
  await until("the match", () => host.session.view.progress.phase !== pb.Phase.UNSPECIFIED);
  host.session.send({ $case: "endMatch", value: {} });
  await ada.press("Close");
  assert.equal(await page.getByLabel("Message").inputValue(), "hur");
});

browserTest("a translated page goes on changing", [], async ({ server, site, visitor }) => {
  await new TcpClient(server, "Host").join({ room: "den", watch: true, settings: HELD_ROOM });
  const ada = await visitor(DESKTOP);
  await ada.joinsAfter(() => ada.page.goto(`${site}r/den`));
  await ada.sees("0 of 1 ready");
  // As Chrome does it.
  await ada.page.evaluate(() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts.filter(({ data, parentElement }) => data.trim() && parentElement?.translate))
      text.replaceWith(Object.assign(document.createElement("font"), { textContent: `${text.data}¡` }));
  });
  await ada.press("I am ready¡");
  await ada.sees("1 of 1 ready");
  await ada.sees("Waiting for everyone¡");
  assert.equal(await ada.page.getByText("0 of 1 ready").count(), 0);
});

browserTest("an input method keeps the arrow keys while it composes", [], async ({ site, visitor }) => {
  const { page } = await visitor(DESKTOP);
  await page.goto(site);
  const field = page.getByLabel("Your name");
  const staysAfterArrow = async (isComposing: boolean) => {
    await field.focus();
    await field.dispatchEvent("keydown", { code: "ArrowDown", key: "ArrowDown", isComposing });
    return field.evaluate((input) => input === document.activeElement);
  };
  assert.deepEqual([await staysAfterArrow(true), await staysAfterArrow(false)], [true, false]);
});

browserTest("Back after Leave does not return to the room", [], async ({ site, visitor }) => {
  const ada = await visitor(PHONE);
  await ada.page.goto(site);
  await ada.joinsAfter(() => ada.press("Play"));
  await ada.press("Menu");
  await ada.press("Leave the room");
  await ada.sees("Make a room");
  await ada.page.goBack();
  assert.equal(ada.page.url(), site);
});

browserTest("on a phone, the leaderboard has whole names and a replay a wide seek bar", [], async (fixture) => {
  const player = new TcpClient(fixture.server, "Hungry Squiggle 88");
  await player.join({ room: "den", settings: { mode: "classic", houseBots: 0 } });
  const { view } = player.session;
  // It steers for the nearest fruit until it has one, and then into the edge.
  player.session.onEvent = () => {
    const snake = view.snake(player.session.seat);
    const [head, fruit] = [snake?.body[0], [...view.items.values()].find(({ kind }) => kind === pb.ItemKind.FRUIT)];
    if (snake?.status.state === pb.SnakeState.DEAD && !snake.status.score)
      player.session.send({ $case: "respawn", value: {} });
    if (!snake || !head || !fruit || snake.status.score > 0) return;
    const wanted = fruit.x !== head.x ? (fruit.x > head.x ? 1 : 3) : fruit.y > head.y ? 2 : 0;
    player.session.turn(wanted === opposite(snake.heading) ? clockwise(snake.heading) : wanted);
  };
  await until("a score", async () => {
    const answer =
      view.snake(player.session.seat)?.body.length === 0 &&
      (await player.session.query({ $case: "getLeaderboard", value: { mode: "classic" } }));
    return answer && answer.$case === "leaderboard" && answer.value.own?.replay;
  });
  const ada = await fixture.visitor({ ...PHONE, viewport: { width: 360, height: 640 } });
  await ada.page.goto(fixture.site);
  await ada.press("Leaderboards");
  await ada.sees("Hungry Squiggle 88");
  assert.deepEqual(await cutOff(ada.page.locator(".score-table .name")), []);
  await ada.press("Replay of Hungry Squiggle 88");
  assert.ok((await boxOf(ada.page.getByLabel("Position"))).width > 300);
});

browserTest("the minimap shows walls and food", [], async ({ server, site, visitor }) => {
  const settings = { ...SAFE_ROOM, mode: "maze", map: "random", width: 92, height: 66, tickMs: 1000 };
  await new TcpClient(server, "Host").join({ room: "den", watch: true, settings });
  const ada = await visitor(PHONE);
  await ada.joinsAfter(() => ada.page.goto(`${site}r/den`));
  await ada.hasSnake();
  const cornerHas = (colour: number[]) =>
    ada.board.evaluate((canvas: HTMLCanvasElement, wanted) => {
      const size = 0.35 * canvas.width;
      const data =
        canvas.getContext("2d")?.getImageData(canvas.width - size, canvas.height - size, size, size).data ?? [];
      const near = (at: number) => wanted.every((value, channel) => Math.abs((data[at + channel] ?? 0) - value) < 12);
      return Array.from({ length: data.length / 4 }, (_, pixel) => 4 * pixel).some(near);
    }, colour);
  await until("a wall", () => cornerHas([0x93, 0xa7, 0xb3]));
  await until("the fruit", () => cornerHas([0xff, 0x54, 0x4e]));
});

browserTest("a host who corrects the local address once has it in every link", [], async ({ server, visitor }) => {
  await new TcpClient(server, "Host").join({ room: "den", watch: true, settings: HELD_ROOM });
  const { page } = await visitor(LAPTOP);
  await page.goto(`http://${server.address}/r/den`);
  const address = page.getByLabel("This computer's address");
  await address.fill("localhost");
  await address.press("Enter");
  await page.getByText("That is no address that others can use").waitFor();
  await address.fill(" 192.168.1.20 ");
  await address.press("Enter");
  const corrected = `192.168.1.20:${server.address.split(":")[1]}`;
  await page.getByText(`http://${corrected}/r/den`).waitFor();
  await page.goto(`http://${server.address}/r/den?screen`);
  await page.getByText(corrected).waitFor();
});
