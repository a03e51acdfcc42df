/** The browser table must never lose a game in silence. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PROJECT } from "../scripts/tools.mjs";
import { site, Tab } from "./support/browser.mjs";
import { saveWithReactions } from "./support/installed.mjs";

const doom = async (tab) => Number((await tab.card("Ada")).match(/Doom\s*(\d+)/)[1]);

async function begun(place) {
  const tab = await Tab.open(place);
  await tab.click("Enter the house");
  return tab;
}

test("a save is exported and imported, and a bad file or a change of mind changes nothing", async (t) => {
  const tab = await begun(await site(t));
  await tab.give("AdjustDoom");
  const save = await tab.download("Export");
  await tab.give("AdjustDoom");

  await tab.import(save.slice(0, -20));
  await tab.shows(".notice", "not a saved game");
  tab.declines = true;
  await tab.click("New game");
  await tab.click("Enter the house");
  await tab.click("Back to the game");
  assert.equal(await doom(tab), 2);

  tab.declines = false;
  await tab.click("New game");
  await tab.import(save);
  await tab.shows(".stat.doom", "1");
  assert.equal(await tab.download("Export"), save);
});

test("tabs follow each other, and one that missed a move cannot overwrite it", async (t) => {
  const place = await site(t);
  const second = await Tab.open(place);
  const first = await begun(place);
  await first.give("AdjustDoom");
  await second.shows(".stat.doom", "1");

  await first.page.evaluate("BroadcastChannel.prototype.postMessage = () => {}; null");
  await first.give("AdjustDoom", { amount: 10 });
  await second.give("AdjustDoom");
  assert.match(await second.text(".notice"), /Another tab moved first/);
  assert.equal(await doom(second), 11);
  await second.give("AdjustDoom");
  await first.shows(".stat.doom", "12");
});

test("a full store is reported, play goes on, and all is stored once there is room", async (t) => {
  const tab = await begun(await site(t));
  // Chromium reports a full store by aborting the transaction with this error.
  await tab.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => void (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = function () {
      Object.defineProperty(this.transaction, "error", { value: new DOMException("", "QuotaExceededError") });
      this.transaction.abort();
    };
  });
  await tab.give("AdjustDoom");
  assert.match(await tab.text(".notice"), /store is full/);
  assert.match(await tab.download("Export now"), /DoomChanged/);

  await tab.page.evaluate("makeRoom()");
  await tab.give("AdjustDoom");
  assert.equal(await tab.text(".notice"), "");
  await tab.reload();
  assert.equal(await doom(tab), 2);
});

test("with no store, the table says so and still plays", async (t) => {
  const place = await site(t);
  await place.context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  const tab = await begun(place);
  await tab.give("AdjustDoom");
  assert.match(await tab.text(".notice"), /will not store games/);
  assert.equal(await doom(tab), 1);
});

test("a damaged save is left alone, and can be downloaded", async (t) => {
  const tab = await begun(await site(t));
  const damaged = (await tab.download("Export")).replace('"rating":4', '"rating":"four"');
  await tab.page.evaluate(async (save) => {
    const { read, swap } = await import("/store.js");
    await swap("house", (await read("house")).revision, { save, revision: "edited" });
  }, damaged);
  await tab.reload();
  assert.match(await tab.text(".notice"), /cannot be opened.*damaged/s);
  tab.declines = true;
  await tab.click("Enter the house");
  assert.equal(await tab.download("Download it"), damaged);

  tab.declines = false;
  await tab.click("Enter the house");
  assert.equal(await tab.text(".notice"), "");
});

test("games that release 0.1.0 stored in mid-prompt open, and play on", async (t) => {
  const place = await site(t);
  for (const [game, name, policy] of [
    ["house", "house-call-seeded", { call: "ask", gm: false }],
    ["roulette", "roulette-fey-seeded"],
  ]) {
    const save = readFileSync(join(PROJECT, `tests/golden/v1/${name}.json`), "utf8");
    const tab = await Tab.open(place, `?game=${game}`);
    await tab.page.evaluate(
      async ([game, record]) => (await import("/store.js")).swap(game, undefined, record),
      [game, { save, policy, revision: "released" }],
    );
    await tab.reload();
    const asked = await tab.text(".question");
    await tab.page.locator(".prompt .buttons button").first().click();
    await tab.idle();
    assert.notEqual(await tab.text(".question"), asked);
    await tab.click("Undo");
    assert.equal(await tab.text(".question"), asked);
    assert.equal(await tab.text(".notice"), "");
    await tab.page.close();
  }
});

test("a game loses its reactions only if the GM agrees", async (t) => {
  const tab = await Tab.open(await site(t));
  await tab.import(saveWithReactions());
  await tab.shows(".card", "Ada");
  tab.declines = true;
  await tab.give("AdjustDoom");
  assert.notEqual(await tab.text(".notice"), "");
  assert.equal(await doom(tab), 0);
  tab.declines = false;
  await tab.give("AdjustDoom");
  tab.declines = true;
  await tab.give("AdjustDoom");
  assert.equal(await doom(tab), 2);
});
