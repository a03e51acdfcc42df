/** The package in a browser. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { site, Tab } from "./support/browser.mjs";
import { blocks, INSTALLED, promised, start, USER } from "./support/installed.mjs";

async function blankPage(t, options) {
  const { context, url } = await site(t, options);
  await context.route(`${url}blank`, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  const page = await context.newPage();
  await page.goto(`${url}blank`);
  return page;
}

/** What `start` rejects with. */
const failure = (page, options) =>
  page.evaluate(async (options) => {
    const { start } = await import("/darkest-rules/browser.js");
    return start(options).then(() => "it started", String);
  }, options);

test("a Web Worker gives Node's replies, in order, until it is closed", async (t) => {
  const page = await blankPage(t);
  const fields = {
    players: [
      { id: "Zoë", hp: 9 },
      { id: "李", hp: 9 },
    ],
    dice: { seed: "den" },
  };
  const [save, code, closed] = await page.evaluate(async (fields) => {
    const { start } = await import("/darkest-rules/browser.js");
    const rules = await start({ files: "/darkest-rules" });
    const game = rules.session("roulette");
    game.new(fields);
    const [played, code] = await Promise.all([
      game.do({ do: "PlayOut" }),
      rules.call("no").catch((error) => error.code),
    ]);
    const unanswered = rules.call("about").catch(String);
    rules.close();
    return [played.save, code, await unanswered];
  }, fields);
  const game = (await start()).session("roulette");
  await game.new(fields);
  assert.equal(save, (await game.do({ do: "PlayOut" })).save);
  assert.equal(code, "bad_request");
  assert.equal(closed, "EngineError: the engine was closed");
});

test("the docs' browser example prints what it says, from a worker", async (t) => {
  const page = await blankPage(t);
  const [content] = blocks("docs/javascript.md", "js").filter((block) => block.includes("/browser.js"));
  const [printed] = await Promise.all([
    page.waitForEvent("console", (line) => line.type() === "log"),
    page.addScriptTag({ type: "module", content }),
  ]);
  assert.deepEqual([printed.text()], promised(content));
  assert.equal(page.workers().length, 1);
});

test("a policy without 'wasm-unsafe-eval' is named as the cause", async (t) => {
  const tab = await Tab.open(await site(t, { policy: "default-src 'self'" }));
  assert.match(await tab.text(".notice"), /did not start: WebAssembly is not allowed.*'wasm-unsafe-eval'/);
});

test("an engine that hangs times out, naming the likely causes", async (t) => {
  const engine = join(USER, "without-wasm");
  cpSync(INSTALLED, engine, { recursive: true, filter: (file) => !file.endsWith(".wasm") });
  const page = await blankPage(t, { engine });
  assert.match(
    await failure(page, { timeout: 2000 }),
    /^EngineError: .*2000 ms.*dist\/runtime.*'wasm-unsafe-eval'/,
  );
});

test("a wrong folder is named", async (t) => {
  assert.match(await failure(await blankPage(t), { files: "/nowhere/" }), /nowhere\/worker.js did not load/);
});
