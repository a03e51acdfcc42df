/** Each player's chance to win. A big table takes seconds, so it has an engine of its own and no move waits. */
import { start } from "../darkest-rules/browser.js";
import { bar, fill, h, panel } from "../dom.js";
import { capital, nameOf, percent } from "../format.js";

let engine;
let queue = Promise.resolve();

export function oddsPanel(table) {
  const { save } = table;
  const { players } = table.seen.view.state;
  const row = ({ id, chance }) =>
    h("div.chance", null, h("span", null, nameOf(players, id)), h("b", null, percent(chance)), bar(chance));
  const body = h(
    "div.odds",
    null,
    players.map(({ name }) => h("div.chance", null, h("span", null, name), h("b", null, "…"), bar(0))),
  );
  queue = queue.then(async () => {
    try {
      const rules = await (engine ??= start());
      if (body.isConnected) fill(body, (await rules.call("roulette.win_odds", { save })).map(row));
    } catch (error) {
      fill(body, h("p.hint", null, error.text ?? capital(error.message)));
    }
  });
  return panel("winning", "Chance to win", body);
}
