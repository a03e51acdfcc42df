/**
 * Time a session that keeps its game in parts. It builds the package first if need be.
 *
 * In:  JSON, {"games": [{"head": ..., "entries": [...]}, ...], "command": ..., "policy": ..., "viewer": ...}
 * Out: JSON, for each game [seconds for a stored move, seconds for a poll], the best of several turns
 */
import { json } from "node:stream/consumers";
import { ensureBuilt } from "./scripts/fresh.mjs";

const [TURNS, MOVES] = [7, 30];

ensureBuilt();
const { start } = await import("./dist/node.js");
const rules = await start();
const { games, command, policy, viewer } = await json(process.stdin);

async function seconds(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const tables = games.map(({ head, entries }) => {
  const append = (parts) => entries.push(...parts.entries);
  return {
    session: rules.session("house", { parts: { head, entries }, append }),
    best: [Infinity, Infinity],
  };
});
for (let turn = 0; turn < TURNS; turn++) {
  for (const table of tables) {
    let [moving, polling] = [0, 0];
    for (let move = 0; move < MOVES; move++) {
      moving += await seconds(() => table.session.do(command, { policy }));
      polling += await seconds(async () => {
        table.cursor = (await table.session.feed({ viewer, cursor: table.cursor })).cursor;
      });
    }
    table.best = [Math.min(table.best[0], moving / MOVES), Math.min(table.best[1], polling / MOVES)];
  }
}
console.log(JSON.stringify(tables.map((table) => table.best)));
