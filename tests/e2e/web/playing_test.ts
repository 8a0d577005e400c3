// Steering and staying in a game, on a desktop and on a phone.
import assert from "node:assert/strict";
import * as pb from "../../../client/web/src/protocol/messages";
import { clockwise, type Heading, opposite } from "../../../client/web/src/view/board";
import { DESKTOP, PHONE, type Visitor } from "../../support/web/browser";
import { Program, programPath, type Server, until } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";
import { browserTest, SAFE_ROOM } from "./fixture";

const BUDGET_BYTES = 100_000;

/** Makes a room, sends the visitor into it by its link, and waits until the visitor's snake moves. */
async function playInRoom(server: Server, site: string, visitor: Visitor, settings = SAFE_ROOM) {
  const watcher = await new TcpClient(server, "Watcher").join({ room: "den", watch: true, settings });
  const joined = await visitor.joinsAfter(() => visitor.page.goto(`${site}r/den`));
  const snake = () => watcher.session.view.snake(joined.seat);
  // Until its first move, one tick after it is ALIVE, its neck is to its right, and a turn into it is illegal.
  await until("the snake to move", () => watcher.session.view.happened.moved.has(joined.seat ?? 0));
  // A page that lags behind the watcher does not yet know that it has a snake to steer.
  await visitor.hasSnake();
  const heading = () => snake()?.heading ?? 0;
  const heads = (wanted: Heading) => until(`heading ${wanted}`, () => heading() === wanted);
  return { watcher, joined, snake, heading, heads };
}

browserTest("a first visit needs one press, under 100 kB and no secure context", [], async ({ site, visitor }) => {
  const ada = await visitor(DESKTOP);
  const { page } = ada;
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(site);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await ada.fill("Your name", "Ada");
  const { room } = await ada.joinsAfter(() => ada.press("Play"));
  assert.equal(page.url(), `${site}r/${room}`);

  const sizes = await page.evaluate(() =>
    performance.getEntries().flatMap((entry) => (entry instanceof PerformanceResourceTiming ? entry.transferSize : [])),
  );
  const bytes = sizes.reduce((sum, size) => sum + size);
  assert.ok(sizes.length >= 3 && bytes > 10_000 && bytes <= BUDGET_BYTES, `The page took ${sizes} bytes.`);
  assert.deepEqual(
    requests.filter((url) => !url.startsWith(site)),
    [],
  );
  const secret = await page.evaluate(() => localStorage.getItem("snakepit/secret"));
  assert.match(secret ?? "", /^[0-9a-f]{48}$/);
  assert.ok(Buffer.concat(ada.sent).includes("Ada") && !Buffer.concat(ada.sent).includes(secret ?? ""));

  await ada.sees("Game over");
  await ada.sees("You hit the edge");
  await ada.joinsAfter(() => page.reload());
  await ada.sees("You hit the edge");
  await page.keyboard.press("r");
  await ada.sees("Get ready");
});

browserTest("keys go by position, a gamepad steers, and a menu pauses one who is alone", [], async (fixture) => {
  const ada = await fixture.visitor(DESKTOP);
  const { page } = ada;
  const { watcher, heading, heads } = await playInRoom(fixture.server, fixture.site, ada);

  // A French keyboard has these letters where WASD are.
  const keys = [
    ["KeyW", "z"],
    ["KeyD", "d"],
    ["KeyS", "s"],
    ["KeyA", "q"],
  ] as const;
  for (let turns = 0; turns < 4; turns++) {
    const wanted = clockwise(heading());
    const [code, key] = keys[wanted];
    await page.dispatchEvent("body", "keydown", { code, key });
    await heads(wanted);
  }

  const wanted = clockwise(heading());
  const held = ([12, 15, 13, 14] as const)[wanted];
  await page.evaluate((button) => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === button }));
    navigator.getGamepads = () => [{ index: 0, axes: [0, 0], buttons } as unknown as Gamepad];
    dispatchEvent(new Event("gamepadconnected"));
  }, held);
  await heads(wanted);

  await page.keyboard.press("Escape");
  await until("a pause", () => watcher.session.view.room.activity === pb.Activity.PAUSED);
  await ada.sees("Back to the game");
  await page.keyboard.press("Escape");
  await until("play to go on", () => watcher.session.view.room.activity === pb.Activity.RUNNING);
});

browserTest("on a phone, swipes chain and the pad steers, upright and on its side", [], async (fixture) => {
  const ada = await fixture.visitor(PHONE);
  const { page } = ada;
  const { heading, heads } = await playInRoom(fixture.server, fixture.site, ada);
  const touch = await page.context().newCDPSession(page);

  // Upright, the board is turned: up on the screen is right on the board.
  const strokes = [
    [-1, 0],
    [0, -1],
    [1, 0],
    [0, 1],
  ] as const;
  let [x, y] = [195, 350];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (let turns = 0; turns < 4; turns++) {
    const wanted = clockwise(heading());
    for (let step = 0; step < 3; step++) {
      [x, y] = [x + 20 * strokes[wanted][0], y + 20 * strokes[wanted][1]];
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y }] });
    }
    await heads(wanted);
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.deepEqual(await page.evaluate(() => [scrollX, scrollY, visualViewport?.scale]), [0, 0, 1]);

  await ada.press("Menu");
  await ada.press("Settings");
  await page.getByLabel("Arrow pad").check();
  await ada.press("Close");
  await ada.press("Back to the game");
  await page.setViewportSize({ width: 700, height: 390 });
  await until("a pixel of the canvas for each of the screen's", () =>
    ada.board.evaluate((canvas: HTMLCanvasElement) => {
      const { width, height } = canvas.getBoundingClientRect();
      return width > height && canvas.width === Math.round(2 * width) && canvas.height === Math.round(2 * height);
    }),
  );
  const wanted = opposite(clockwise(heading()));
  await page.getByRole("button", { name: (["up", "right", "down", "left"] as const)[wanted], exact: true }).tap();
  await heads(wanted);
});

browserTest("reload, Back and a hidden page all return to the same snake", [], async ({ server, site, visitor }) => {
  const ada = await visitor(PHONE);
  const { page } = ada;
  const watcher = await new TcpClient(server, "Watcher").join({ room: "den", watch: true, settings: SAFE_ROOM });
  let lives = 0;
  watcher.session.onEvent = (event) => {
    if (event.kind === "stream" && event.applied === "delta") lives += watcher.session.view.happened.spawned.size;
  };
  await page.goto(site);
  const first = await ada.joinsAfter(() => ada.press(/^den /));
  await until("a snake", () => lives === 1);
  const isAway = () => until("the seat to be kept", () => watcher.session.view.member(first.seat)?.away);
  const setHidden = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);

  const absences = [
    () => page.reload(),
    () =>
      page
        .goBack()
        .then(isAway)
        .then(() => page.goForward()),
    () => page.goBack().then(() => ada.press("Back to den")),
    () =>
      page
        .goto("about:blank")
        .then(isAway)
        .then(() => page.goBack()),
    () =>
      setHidden(true)
        .then(isAway)
        .then(() => setHidden(false)),
  ];
  for (const absence of absences) {
    const { seat, resumed } = await ada.joinsAfter(absence);
    assert.deepEqual({ seat, resumed }, { seat: first.seat, resumed: true }, String(absence));
  }
  assert.equal(lives, 1);
  assert.ok(watcher.session.view.snake(first.seat)?.body.length);
});

browserTest("a solo game waits while the network is gone, and goes on by itself", [], async (fixture) => {
  const ada = await fixture.visitor(DESKTOP);
  let reachable = true;
  await ada.page.routeWebSocket(/ws$/, (socket) => {
    if (!reachable) return void socket.close();
    const server = socket.connectToServer();
    socket.onMessage((message) => reachable && server.send(message));
    server.onMessage((message) => reachable && socket.send(message));
  });
  const { session } = await new TcpClient(fixture.server, "Watcher").join({
    room: "den",
    watch: true,
    settings: SAFE_ROOM,
  });
  await ada.page.goto(`${fixture.site}r/den`);
  await ada.hasSnake();
  reachable = false;
  await until("a pause", () => session.view.room.activity === pb.Activity.PAUSED);
  const { tick } = session.view;
  await ada.sees("Your game waits for you");
  assert.equal(session.view.tick, tick);
  reachable = true;
  await until("play to go on", () => session.view.tick > tick);
});

browserTest("a room shared with the terminal client and a bot goes on after kill -9", [], async (fixture) => {
  const { server, site } = fixture;
  const ada = await fixture.visitor(DESKTOP);
  const before = await playInRoom(server, site, ada, { ...SAFE_ROOM, width: 200, height: 200 });
  const name = before.watcher.session.view.member(before.joined.seat)?.name ?? "";
  // script(1) gives the client a terminal.
  const command = `stty rows 30 cols 120; exec '${programPath("snakepit")}' ${server.address} --name Tess --room den`;
  const terminal = new Program("script", ["--quiet", "--command", command, "/dev/null"]);
  const bot = new Program(programPath("snakepit-bot"), ["play", server.address, "--name", "Robo", "--room", "den"]);
  try {
    await ada.sees("Tess");
    await ada.sees("Robo");
    await until("the terminal to show the browser's player", () =>
      terminal.output.includes(name.split(" ")[0] ?? name),
    );
    const lastTick = before.watcher.session.view.tick;

    await server.kill();
    await ada.sees("Reconnecting...");
    const { seat, resumed } = await ada.joinsAfter(() => server.start());
    assert.deepEqual({ seat, resumed }, { seat: before.joined.seat, resumed: true });

    const watcher = await new TcpClient(server).join({ room: "den", watch: true });
    const { view } = watcher.session;
    assert.ok(view.tick >= lastTick);
    await until("all three to play on", () => {
      return view.room.activity === pb.Activity.RUNNING && view.room.members.filter(({ away }) => !away).length === 3;
    });
    const wanted = clockwise(view.snake(seat)?.heading ?? 0);
    await ada.page.keyboard.press((["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"] as const)[wanted]);
    await until("the turn", () => view.snake(seat)?.heading === wanted);
    assert.equal(await ada.page.getByText("Reconnecting...").count(), 0);
  } finally {
    await Promise.all([terminal.kill(), bot.kill()]);
  }
});
