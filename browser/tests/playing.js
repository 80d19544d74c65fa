// Plays the real server through the real client.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { DESKTOP, launch, PASSWORD, PHONE, Player } from "../player.js";
import { here, relay, serve } from "../server.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A new world, with a player at its first question. */
async function begin(t, device = DESKTOP, prepare = undefined) {
  const server = await serve(join(here, "world"));
  t.after(() => Promise.all([server.stop(), ...browser.contexts().map((context) => context.close())]));
  const network = await relay(server.url);
  const player = await Player.arrive(browser, network.url, device, prepare);
  return { server, network, player, page: player.page };
}

const count = (text, part) => text.split(part).length - 1;
const withClock = (page) => page.clock.install();

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`on a ${size}: creation, a fight, a world restart and a reconnect`, async (t) => {
    const { server, network, player, page } = await begin(t, device);
    const isSound = async () => {
      assert.deepEqual(await player.violations(), []);
      const overflow = (element) => element.scrollWidth - element.clientWidth;
      for (const part of ["html", "#log", "#dock"]) assert.equal(await page.locator(part).evaluate(overflow), 0, part);
    };
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    await isSound();
    await player.create("Ada");
    await player.shows("h1", "The Gate");
    assert.match(await page.getByRole("meter", { name: "Health" }).innerText(), /Health\s+(\d+)\/\1/);

    // The green potion is newer, so a bare "potion" would mean that one.
    await page.locator("#here summary", { hasText: "a red potion" }).click();
    await press("get");
    await player.opens("Items");
    await player.shows("#inventory", "a red potion");
    await player.shows("#equipment", /a scythe\s*wielded/);
    await player.types("equipment", "a scythe");
    assert.equal(await page.getByRole("row", { name: "a scythe" }).getByRole("cell").count(), 2);
    await isSound();

    await player.types("quaff potion");
    await player.opens("You");
    await player.shows("#effects li", /armou?r/);
    const clock = await page.locator("#effects .clock").innerText();
    await page.locator("#effects .clock", { hasNotText: clock }).waitFor();
    await isSound();

    await player.opens("Map");
    assert.equal(await page.locator("#map .room").count(), 1);
    assert.deepEqual(await page.locator("#exits [aria-disabled=false]").allTextContents(), ["north"]);
    await press("north");
    await player.shows("h1", "The Path");
    await press("east");
    await player.shows("h1", "The Barn");
    assert.deepEqual(await page.locator("#map title").allTextContents(), ["The Gate", "The Path", "The Barn"]);

    await player.types("kill scarecrow");
    await player.shows("#opponent", /a scarecrow\s*\d+%/);
    await isSound();
    await player.shows("#here", "corpse");
    await page.locator("#opponent").waitFor({ state: "hidden" });

    await server.control("restart");
    await player.types("say still here", "still here");
    await player.opens("Chat");
    await player.shows("#chat", "still here");
    assert.equal(count(await player.log(), "connection"), 0);

    network.cut();
    await player.shows("#link", "Reconnecting");
    await player.types("say back again", "not sent");
    await isSound();
    network.mend();
    await player.sees("take up where you left off");
    await player.line.press("Enter");
    await player.shows("#chat", "back again");
    assert.equal(count(await player.log(), "Welcome to the yard"), 1);

    await press("Options");
    await isSound();
    assert.deepEqual(player.faults, []);
  });
}

test("what a player or a builder writes stays text", async (t) => {
  const { server, player, page } = await begin(t);
  const markup = `<img src=x onerror="alert(1)"><script>alert(1)</script>&amp;`;
  const other = await Player.arrive(browser, server.url, DESKTOP);
  await player.create("Ada");
  await other.create("Bram");
  await other.types(`say ${markup}`, markup);
  await other.types("title <i>the Bold</i>");
  await player.shows("#chat", markup);
  await player.types("who", "<i>the Bold</i>");
  await player.shows("#here", "<img src=x> rag");
  assert.equal(count(await player.log(), markup), 1);
  assert.match(await player.log(), /<b>keep out<\/b>/);
  for (const it of [page, other.page])
    assert.equal(await it.locator(":is(main, .panel) :is(img, script, i)").count(), 0);
  assert.deepEqual([...player.faults, ...other.faults], []);
});

test("a password is never shown, recalled or stored, and quitting forgets it", async (t) => {
  const { player, page } = await begin(t, DESKTOP, withClock);
  await player.create("Ada");
  await player.types(`password ${PASSWORD} ${PASSWORD}`, "password");
  await player.types("", "nothing has changed");
  await player.types("quit", "Press Enter to play again");
  await page.clock.runFor(60_000);
  assert.equal(player.sent.filter((request) => request.package === "Core.Hello").length, 1);

  await player.types("", "name?");
  await page.waitForFunction(() => document.querySelector("#line").value === "Ada");
  await player.line.press("Enter");
  await player.sees("password");
  assert.equal(await player.line.getAttribute("type"), "password");
  await player.types(PASSWORD, "The Gate");
  await player.types("quit", "Press Enter to play again");

  // Typed ahead, before the question that hides it has come.
  await player.types("", "name?");
  await player.line.evaluate((input, password) => {
    for (input.value of ["Ada", password]) input.form.requestSubmit();
  }, PASSWORD);
  await player.sees("The Gate");
  const recalled = new Set();
  for (let presses = 0; presses < 5; presses++) {
    await player.line.press("ArrowUp");
    recalled.add(await player.line.inputValue());
  }
  assert.deepEqual([...recalled], ["quit"]);
  await player.line.fill("barl");
  await player.line.press("Tab");
  assert.equal(await player.line.inputValue(), "barl");
  const kept = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.cookie]));
  assert.equal(count(kept + (await page.content()), PASSWORD), 0);
  assert.ok(!player.sent.some((request) => request.package === "Char.Login.Credentials"));
});

test("a socket that dies in silence is replaced, but a long absence needs the password", async (t) => {
  const { network, player, page } = await begin(t, DESKTOP, withClock);
  await player.create("Ada");
  await player.mark();
  network.stall();
  await page.clock.runFor(41_000);
  await player.sees("take up where you left off");
  assert.ok(player.sent.some((request) => request.package === "Core.Ping"));

  await player.mark();
  network.cut();
  await player.sees("connection was lost");
  await page.clock.fastForward("11:00");
  network.mend();
  await page
    .getByRole("button", { name: "Try now" })
    .dispatchEvent("click", {}, { timeout: 1000 })
    .catch(() => {});
  await player.sees("name?");
  assert.equal(player.sent.filter((request) => request.package === "Char.Login.Credentials").length, 1);
});

test("a password that has changed is tried once, and then asked for", async (t) => {
  const { network, player } = await begin(t);
  await player.create("Ada");
  await player.types("password", "password");
  await player.types(PASSWORD, "password");
  await player.types("another-one", "");
  await player.types("another-one", "");
  await player.page.locator("#line[type=text]").waitFor();
  await player.mark();
  network.cut();
  network.mend();
  await player.sees("wrong");
  assert.equal(await player.line.inputValue(), "Ada");
  await player.types("Ada", "password");
  await player.types("another-one", "take up where you left off");
});

test("a character that is taken over is not taken back", async (t) => {
  const { server, player, page } = await begin(t, DESKTOP, withClock);
  await player.create("Ada");
  const other = await Player.arrive(browser, server.url, DESKTOP);
  await other.types("Ada", "password");
  await other.types(PASSWORD, "take up where you left off");
  await player.sees("taken over");
  await page.clock.runFor(60_000);
  await player.shows("#link", "Disconnected");
  await other.types("look", "The Gate");
});

test("the keyboard recalls, completes and reaches the buttons", async (t) => {
  const { player, page } = await begin(t);
  await player.create("Ada");
  const after = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return player.line.inputValue();
  };
  for (const line of ["say one", "score", "say two"]) await player.types(line, "You");
  assert.equal(await after("ArrowUp", "ArrowUp"), "score");
  assert.equal(await after("ArrowDown", "ArrowDown"), "");
  assert.equal(await after("s", "a", "ArrowUp", "ArrowUp"), "say one");
  assert.equal(await after("Escape", ..."inv", "Tab"), "inventory");
  assert.equal(await after("Escape", ..."get pot", "Tab"), "get potion");

  await after("Escape");
  await player.line.evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "say three\r\nsay four\nsay fi");
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await player.shows("#chat", /three.*four/);
  assert.equal(await after(), "say fi");

  await after("Escape", ...Array(5).fill("Shift+Tab"), "Enter");
  await player.shows("h1", "The Path");
  assert.equal(await page.locator(":focus").textContent(), "north");
  assert.equal(await after(..."look"), "look");
  await after("Escape", "Tab");
  assert.equal(await page.locator(":focus").textContent(), "Send");
});

test("the map is remembered, walks to a room, and shows nothing in the dark", async (t) => {
  const { player, page } = await begin(t);
  await player.create("Ada");
  await player.types("north", "The Path");
  await player.types("down", "dark");
  await player.shows("#map-note", "cannot see");
  await player.types("up", "The Path");
  await player.types("east", "The Barn");
  await page.reload();
  await player.sees("name?");
  await player.types("Ada", "password");
  await player.types(PASSWORD, "The Barn");
  await page.locator("#map .room", { hasText: "The Gate" }).click();
  await player.shows("h1", "The Gate");
  assert.deepEqual((await page.locator("#map title").allTextContents()).sort(), ["The Barn", "The Gate", "The Path"]);
});

test("the live region only gains new lines, is capped, and stays put for a reader", async (t) => {
  const { server, player, page } = await begin(t);
  await player.create("Ada");
  assert.equal(await page.locator("[role=log], [role=status], [role=alert], [aria-live], output").count(), 1);
  const log = page.locator("#log");
  await log.evaluate((log) => {
    const seen = new Set(log.children);
    Object.assign(window, { added: [], rebuilt: 0 });
    new MutationObserver((records) => {
      for (const { target, type, addedNodes, removedNodes, previousSibling, nextSibling } of records) {
        if (target !== log || type !== "childList" || (removedNodes.length ? previousSibling : nextSibling)) rebuilt++;
        for (const node of addedNodes) seen.has(node) ? rebuilt++ : added.push(seen.add(node) && node.textContent);
      }
    }).observe(log, { childList: true, subtree: true, characterData: true, attributes: true });
  });
  let said = 0;
  const chatter = async (lines) => {
    await server.control(
      "eval",
      `for n = ${said + 1}, ${said + lines} do world.player("Ada"):tell("Bram counts " .. n .. ".") end`,
    );
    said += lines;
    await player.sees(`counts ${said}.`);
  };
  const fromEnd = () => log.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight);
  for (let round = 0; round < 3; round++) await chatter(700);
  assert.equal(await page.locator("#log > *").count(), 2000);
  assert.ok((await fromEnd()) < 2);

  await player.line.press("PageUp");
  const read = await log.evaluateHandle((it) => [...it.children].at(-30));
  const place = await read.boundingBox();
  for (let round = 0; round < 3; round++) await chatter(700);
  assert.equal(await page.locator("#log > *").count(), 4000);
  assert.ok(Math.abs((await read.boundingBox()).y - place.y) < 2);
  await page.locator("#latest").click();
  assert.ok((await fromEnd()) < 2);

  const changes = await page.evaluate(() => [added.filter((line) => line.includes("counts")), rebuilt]);
  const expected = Array.from({ length: said }, (_, at) => `Bram counts ${at + 1}.`);
  assert.deepEqual(changes, [expected, 0]);
});

test("screen-reader mode is kept, and turns tables into records", async (t) => {
  const { player, page } = await begin(t);
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByLabel("Screen-reader mode").check();
  await page.reload();
  await player.sees("name?");
  await player.create("Ada");
  await player.types("equipment", "Item: a scythe");
  assert.equal(await page.locator("#log table").count(), 0);
});
