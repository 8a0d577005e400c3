// Rooms, links and replays.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { Transform } from "node:stream";
import { pathToFileURL } from "node:url";
import { DESKTOP, PHONE, siteOf } from "../../support/web/browser";
import { newFolder, programPath, until } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";
import { browserTest } from "./fixture";

browserTest("an invite link opens a private room, whose host starts, changes and kicks", [], async (fixture) => {
  const [host, guest] = [await fixture.visitor(DESKTOP), await fixture.visitor(PHONE)];
  await host.page.goto(fixture.site);
  await host.press("Make a room");
  await host.fill("Room name", "a/b?c #1");
  await host.fill("Password", "sesame");
  await host.joinsAfter(() => host.press("Make the room"));
  await host.page.getByRole("img", { name: "QR code of the link" }).waitFor();
  const link = await host.page.getByLabel("Link", { exact: true }).innerText();
  assert.match(link, /\/r\/a%2Fb%3Fc%20%231#key=.+/);
  await host.press("Copy");
  await host.sees("Copied");
  assert.equal(await host.page.evaluate(() => getSelection()?.toString()), link);

  await guest.page.goto(link.replace(/#.*/, ""));
  await guest.sees("Which room?");
  await guest.page.goto("about:blank");
  await guest.joinsAfter(() => guest.page.goto(link));
  await guest.press("Choose your own name");
  await guest.fill("Name", "Grace");
  await guest.press("Use this name");
  await guest.press("I am ready");
  await host.sees("Grace");
  await host.sees("1 of 2 ready");
  await host.press("Start now");
  await guest.page.getByText("Waiting for everyone").waitFor({ state: "detached" });

  // A setting that the server refuses comes back to be mended.
  await host.press("Menu");
  await host.press("Change the game");
  await host.page.getByRole("radio", { name: "endless" }).check();
  await host.screen.getByText("More options").click();
  await host.screen.getByLabel(/^Map/).selectOption("pillars");
  await host.press("Start it");
  await host.page.locator(".notice p").waitFor();
  assert.ok(await host.page.getByRole("radio", { name: "endless" }).isChecked());
  await host.page.getByRole("radio", { name: "maze" }).check();
  await host.screen.getByLabel(/^Map/).selectOption("pillars");
  await host.press("Start it");
  await guest.sees("maze, pillars");

  await host.press("Menu");
  await host.press("Players");
  await host.press(/^Grace/);
  await host.press("Kick");
  await guest.page.getByLabel("Your name").waitFor();
  assert.equal(guest.page.url(), fixture.site);
});

browserTest("hostile names stay text, and a replay has a link and seeks", [], async ({ server, site, visitor }) => {
  const [name, room] = ["<img src=x onload=a>", "</h1><script>a()</script>"];
  const player = new TcpClient(server, name);
  await player.join({ room, settings: { mode: "duel", houseBots: 1, tickMs: 20 } });
  await until("a replay", async () => {
    const answer = player.session.view.over && (await player.session.query({ $case: "listReplays", value: {} }));
    return answer && answer.$case === "replays" && answer.value.replays.length > 0;
  });
  player.session.send({ $case: "pause", value: { paused: true } });

  const ada = await visitor(DESKTOP);
  const { page } = ada;
  const showsAsText = async (text: string) => {
    await ada.sees(text);
    assert.equal(await page.locator("body img, body script").count(), 0);
  };
  await page.goto(site);
  await showsAsText(room);
  const { seat } = await ada.joinsAfter(() => ada.press(`Watch ${room}`));
  assert.equal(seat, undefined);
  await showsAsText(name);
  await showsAsText(room);
  await page.goBack();
  await ada.press("Replays");
  await ada.sees("Open a replay file...");
  await showsAsText(room);
  await ada.press(/ duel /);
  await ada.board.waitFor();
  assert.match(page.url(), /\/replay\/\d+$/);

  const friend = await visitor(PHONE);
  await friend.page.goto(page.url());
  await friend.sees(/^Replay: .*duel$/);
  await friend.sees(name);
  await friend.page.keyboard.press("ArrowRight");
  await friend.sees(/wins round|A draw in/);
  await friend.page.getByLabel("Position").fill("0");
  await friend.sees(/^0:0[01] \//);

  const saving = page.waitForEvent("download");
  await ada.press("Save as a file");
  const file = await (await saving).path();
  await ada.press("Back");
  await page.getByLabel("Open a replay file...").setInputFiles(file);
  await showsAsText(name);
  assert.equal(page.url(), `${site}#file`);

  // The viewer on its own, as a contest's report has it.
  const report = join(newFolder(), "report.html");
  const viewer = readFileSync(programPath("../client/web/site/viewer.js"), "utf8");
  const open = `snakepitViewer.open(Uint8Array.of(${readFileSync(file).join()}), "Game 1")`;
  writeFileSync(report, `<!doctype html><body><script>${viewer}</script><script>${open}</script>`);
  await page.goto(pathToFileURL(report).href);
  await page.keyboard.press("ArrowRight");
  await page.getByLabel("Restart").waitFor();
  const tick = Number((await page.getByText(/^Tick \d+/).innerText()).slice(5));
  await page.keyboard.press(",");
  await page.getByText(`Tick ${tick - 1}`, { exact: true }).waitFor();
  await page.getByLabel("Step on").click();
  await page.getByText(`Tick ${tick}`, { exact: true }).waitFor();
  await page.keyboard.press("Escape");
  await ada.board.waitFor({ state: "detached" });

  await friend.page.goto(`${site}replay/999999`);
  await friend.page.locator(".notice p").waitFor();
  assert.equal(friend.page.url(), site);
});

browserTest("a server with a password works under a path prefix", ["--password", "sesame"], async (fixture) => {
  const paths: string[] = [];
  const proxy = createServer((client) => {
    const upstream = connect(fixture.server.port, "127.0.0.1");
    const stripPrefix = new Transform({
      transform(bytes: Buffer, _, done) {
        const text = bytes.toString("latin1");
        paths.push(...(/^GET (\S+)/.exec(text)?.slice(1) ?? []));
        done(null, Buffer.from(text.replace(/^GET \/games\/snake\//, "GET /"), "latin1"));
      },
    });
    client.pipe(stripPrefix).pipe(upstream).pipe(client);
    for (const socket of [client, upstream]) socket.on("error", () => client.destroy()).unref();
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const site = `${siteOf(proxy.address() as AddressInfo)}games/snake/`;

  const ada = await fixture.visitor(PHONE);
  await ada.page.goto(`${site}r/den`);
  await ada.fill("Password", "wrong");
  await ada.press("Go on");
  await ada.page
    .getByRole("alert")
    .getByText(/password/)
    .waitFor();
  await ada.fill("Password", "sesame");
  await ada.press("Go on");
  await ada.joinsAfter(() => ada.press("Make it and play"));
  assert.ok((await ada.joinsAfter(() => ada.page.reload())).resumed);
  await ada.press("Invite friends");
  assert.equal(await ada.page.getByLabel("Link", { exact: true }).innerText(), `${site}r/den`);
  assert.ok(paths.includes("/games/snake/ws"));
  const cookies = (await ada.page.context().cookies()).map(({ path, httpOnly }) => ({ path, httpOnly }));
  assert.deepEqual(cookies, [{ path: "/games/snake", httpOnly: true }]);
  assert.deepEqual(
    paths.filter((path) => !path.startsWith("/games/snake/")),
    [],
  );
});
