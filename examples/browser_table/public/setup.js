/** The form that starts a game. */
import { button, form, h, panel } from "./dom.js";
import { controls, one, text } from "./fields.js";
import { named } from "./format.js";
import { mayReplace } from "./masthead.js";

const DICE = [
  one("table", "Who rolls", [
    [false, "The table rolls for us"],
    [true, "We roll, and type in the faces"],
  ]),
  text("seed", "Seed (blank for a secret one)", false),
];

/** An editable list of people. `read()` gives their records, each with an id that `taken` lacks. */
function roster({ key, title, noun, fields, more, examples }) {
  const rows = new Map();
  const list = h("div");
  let made = 0;
  function add(values) {
    const prefix = `${key}-${made++}`;
    const row = h(
      "div.row.fields",
      { role: "group", "aria-label": `${noun} ${made}` },
      controls(fields, values, prefix),
    );
    const remove = () => {
      rows.delete(row);
      row.remove();
      adder.focus();
    };
    row.append(button("Remove", remove, { class: "quiet" }));
    if (more)
      row.append(h("details", null, h("summary", null, "More options"), controls(more, values, prefix)));
    rows.set(row, values);
    list.append(row);
    return row;
  }
  const adder = button(`Add ${noun}`, () => add({}).querySelector("input").focus());
  for (const example of examples) add({ ...example });
  const read = (taken) =>
    [...rows.values()].map((values) => {
      taken.push({ ...values, ...named(values.name, taken) });
      return taken.at(-1);
    });
  return { key, read, element: panel("roster", title, list, adder) };
}

/** `close` is called when a game has begun, or the GM goes back to the one in hand. */
export function setupForm(game, table, close) {
  const rosters = game.setup.rosters.map(roster);
  const options = game.setup.options.map((group) => ({ ...group, values: {} }));
  const dice = {};
  const diceControls = controls(DICE, dice, "dice", {
    changed: () => (diceControls[1].hidden = dice.table),
  });

  async function begin() {
    const taken = [];
    const fields = Object.fromEntries([
      ...rosters.map(({ key, read }) => [key, read(taken)]),
      ...options.map(({ key, values }) => [key, values]),
      ["dice", dice.table ? { table: true } : { seed: dice.seed || null }],
    ]);
    if (mayReplace(table) && (await table.begin(fields))) close();
  }

  return form(
    { class: "setup", "data-first": !table.seen && "yes" },
    begin,
    h("p.epigraph", null, game.setup.epigraph),
    rosters.map(({ element }) => element),
    options.map(({ key, title, fields, values }) =>
      panel("options", title, h("div.fields", null, controls(fields, values, key))),
    ),
    panel("options", "Dice", h("div.fields", null, diceControls)),
    h(
      "div.buttons",
      null,
      h("button.primary", null, game.setup.begin),
      table.seen && button("Back to the game", close),
    ),
  );
}
