/**
 * Time requests through the package in Node. It builds the package first if need be.
 *
 * In:  one JSON line for each case, {"name": ..., "request": "<request text>"}
 * Out: {"name": "start-up", "ms": ...}, then for each case {"name": ..., "ms": ..., "floor_ms": ...}
 *
 * `ms` is the best time of one `handle`, text in and text out. The floor is Pyodide's `json.loads` of
 * the request plus its `json.dumps` of the parsed reply. Start-up runs from the import to the first reply.
 */
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { ensureBuilt } from "./scripts/fresh.mjs";

const BATCH_MS = 20;
const CASE_MS = 600;

/** The best milliseconds for one run. `repeat(count)` makes so many runs. */
async function best(repeat) {
  const deadline = performance.now() + CASE_MS;
  let [least, count] = [Infinity, 1];
  for (let batch = 0; batch < 3 || performance.now() < deadline; batch++) {
    const began = performance.now();
    await repeat(count);
    least = Math.min(least, (performance.now() - began) / count);
    count = Math.ceil(BATCH_MS / least);
  }
  return least;
}

ensureBuilt();
const began = performance.now();
const { start } = await import("./dist/node.js");
const rules = await start();
await rules.call("house.new", { characters: [{ id: "ada", rating: 4 }] });
console.log(JSON.stringify({ name: "start-up", ms: performance.now() - began }));

const { loadPython } = await import("./dist/python.js");
const runtime = new URL("dist/runtime/", import.meta.url);
const floorOf = (await loadPython(runtime, fileURLToPath(runtime))).runPython(`
import json

def floor_of(request, reply):
    parsed = json.loads(reply)
    def repeat(count):
        for _ in range(count):
            json.loads(request)
            json.dumps(parsed)
    return repeat

floor_of`);

for await (const line of createInterface({ input: process.stdin })) {
  if (!line.trim()) continue;
  const { name, request } = JSON.parse(line);
  const reply = await rules.handle(request);
  const { error } = JSON.parse(reply);
  if (error) throw new Error(`${name} was refused: ${error.message}`);
  const ms = await best(async (count) => {
    while (count--) await rules.handle(request);
  });
  console.log(JSON.stringify({ name, ms, floor_ms: await best(floorOf(request, reply)) }));
}
