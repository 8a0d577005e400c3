// A player stays the same through renames, erased storage and new devices.
import assert from "node:assert/strict";
import { DESKTOP, PHONE, type Visitor } from "../../support/web/browser";
import { until } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";
import { browserTest } from "./fixture";

const playerOf = ({ page }: Visitor) =>
  until("a player", () => page.evaluate(() => localStorage.getItem("snakepit/player")));
const isCalled = ({ page }: Visitor, name: string) =>
  until(`the name ${name}`, async () => (await page.getByLabel("Your name", { exact: true }).inputValue()) === name);

/** Plays under a name from the title screen, and goes back there. */
async function playAs(visitor: Visitor, name: string): Promise<string> {
  await visitor.fill("Your name", name);
  await visitor.joinsAfter(() => visitor.press("Play"));
  await visitor.page.goBack();
  await isCalled(visitor, name);
  return playerOf(visitor);
}

browserTest("a player survives the erasure of the page's storage", [], async ({ site, visitor }) => {
  const ada = await visitor(PHONE);
  await ada.page.goto(site);
  const player = await playAs(ada, "Ada");
  const secret = await ada.page.evaluate(() => localStorage.getItem("snakepit/secret"));
  assert.ok(!JSON.stringify(await ada.page.context().cookies()).includes(secret ?? ""));
  await ada.page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
  await ada.page.reload();
  await isCalled(ada, "Ada");
  assert.equal(await playerOf(ada), player);
});

browserTest(
  "a page of another origin can neither read nor replace the cookie",
  [],
  async ({ server, site, visitor }) => {
    const ada = await visitor(DESKTOP);
    await ada.page.goto(site);
    await ada.sees("Make a room");
    const before = await ada.page.context().cookies();
    // This address is the same server under another name. Its 404 has no policy that would stop the requests.
    await ada.page.goto(`http://${server.address}/elsewhere`);
    const read = await ada.page.evaluate(async (url) => {
      const ways: RequestInit[] = [{}, { headers: { "Snakepit-Scheme": "http:" } }, { mode: "no-cors" }];
      const texts = ways.map((way) =>
        fetch(url, { ...way, credentials: "include" }).then(
          (reply) => reply.text(),
          () => "",
        ),
      );
      return (await Promise.all(texts)).join("");
    }, `${site}device`);
    assert.equal((await ada.page.goto(`${site}device`))?.status(), 403);
    assert.deepEqual([read, before.length, await ada.page.context().cookies()], ["", 1, before]);
    ada.errors.length = 0;
  },
);

browserTest("the title screen renames the player, unless it is someone else's turn", [], async ({ site, visitor }) => {
  const laptop = await visitor(DESKTOP);
  await laptop.page.goto(site);
  const ada = await playAs(laptop, "Ada");
  assert.equal(await playAs(laptop, "Lovelace"), ada);
  await laptop.fill("Your name", "Bo");
  await laptop.page.getByLabel("I am not Lovelace").check();
  assert.notEqual(await playAs(laptop, "Bo"), ada);
  assert.equal(await playAs(laptop, "Lovelace"), ada);
});

browserTest("a one-time code brings a player to one new device", [], async ({ site, visitor }) => {
  const [laptop, phone] = [await visitor(DESKTOP), await visitor(PHONE)];
  await laptop.page.goto(site);
  const ada = await playAs(laptop, "Ada");
  await laptop.press("Settings");
  await laptop.press("Use another device");
  await laptop.press("Get a code");
  const code = await laptop.page.getByLabel("One-time code").innerText();
  const link = await laptop.page.getByLabel("Link for your other device").innerText();

  await phone.page.goto(site);
  await phone.fill("Your name", "Ada");
  await phone.press("Play");
  await phone.sees("The name Ada is taken");
  await phone.press("Settings");
  await phone.press("Use another device");
  await phone.fill("Code from another device", "2222-2222");
  await phone.press("Use this code");
  await phone.sees("That code is wrong");
  await phone.fill("Code from another device", code.toLowerCase());
  await phone.press("Use this code");
  await isCalled(phone, "Ada");
  assert.equal(await playerOf(phone), ada);

  await phone.page.goto(link);
  await phone.press("Use this code");
  await phone.sees("That code is wrong, used or too old");
});

browserTest("a saved link with a name's secret works once confirmed, and loses no name", [], async (fixture) => {
  const secret = "0123456789abcdef".repeat(3);
  const { session } = new TcpClient(fixture.server, "Ada", secret);
  const ada = await until("Ada to sign in", () => session.identity.player);
  const phone = await fixture.visitor(PHONE);
  await phone.page.goto(fixture.site);
  const grace = await playAs(phone, "Grace");
  await phone.page.goto(`${fixture.site}#name=${secret}%3AAda`);
  await phone.sees("This replaces Grace");
  assert.deepEqual([phone.page.url(), await playerOf(phone)], [fixture.site, grace]);
  await phone.press("Use this name");
  await isCalled(phone, "Ada");
  assert.equal(await playerOf(phone), `${ada}`);
  await phone.menuCloses();
  assert.equal(await playAs(phone, "Grace"), grace);
});
