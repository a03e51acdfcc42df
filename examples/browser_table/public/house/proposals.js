/** A player's roll that waits for the GM, who can allow it with other numbers. Its player can withdraw it. */
import { button, h, singly } from "../dom.js";
import { number } from "../fields.js";
import { draftFor, typedAnswer } from "../prompts.js";
import { DAMAGE, EDGE } from "./fields.js";
import { commandOdds, eventually } from "./odds.js";

const NUMBERS = [number("against", "Rating"), ...EDGE, ...DAMAGE];

function changes(table, prompt) {
  const { command } = prompt;
  const fields = NUMBERS.filter(({ key }) => key in command);
  const values = draftFor(prompt, { command: { ...command } });
  const ontoggle = ({ target }) => (values.unfolded = target.open);
  return h(
    "details",
    { open: values.unfolded, ontoggle },
    h("summary", null, "Change the numbers"),
    typedAnswer(table, prompt, fields, "Roll with these", (changed) => changed, values.command),
  );
}

/** What a proposal's card holds besides its question and choices. */
export function proposalExtras(table, prompt, mine) {
  const odds = eventually(commandOdds(table, null, prompt.command.who));
  if (mine) return { tail: odds, foot: changes(table, prompt) };
  const withdraw = singly(() => table.cancel(prompt.id));
  return { foot: [odds, h("div.buttons", null, button("Withdraw it", withdraw))] };
}
