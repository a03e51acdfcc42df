/**
 * The panel that gives commands. A game lists them as data:
 *
 *   do       the engine's name for it      label, verb   its name here, and on its button
 *   fields   see fields.js                 more          fields that start folded away
 *   group    its place in the menu; with none it has a button of its own
 *   odds     show its odds before it is given
 *   build    makes the command's fields from the form's values, where they differ
 *   start    makes the form's values from the state, for one that edits it
 */
import { button, fill, form, h, panel, refill, singly } from "./dom.js";
import { controls } from "./fields.js";

// What has been chosen and typed outlives a redraw, but not a change of viewer.
let memory = {};

function picker(offered, current, choose) {
  const tabs = offered
    .filter(({ group }) => !group)
    .map((each) =>
      button(each.label, () => choose(each), {
        id: `pick-${each.do}`,
        "aria-pressed": String(each === current),
      }),
    );
  const groups = [...new Set(offered.flatMap(({ group }) => group ?? []))];
  const option = (each) => h("option", { value: each.do, selected: each === current }, each.label);
  const onchange = ({ target }) => choose(offered.find((each) => each.do === target.value));
  const menu = h(
    "select",
    {
      id: "pick-more",
      "aria-label": "More commands",
      class: current.group && "chosen",
      onchange,
    },
    h("option", { value: "", disabled: true, selected: !current.group }, "More…"),
    groups.map((label) =>
      h("optgroup", { label }, offered.filter(({ group }) => group === label).map(option)),
    ),
  );
  return h("div.picker", null, tabs, groups.length > 0 && menu);
}

function commandForm(table, spec, preview, redraw) {
  const { state } = table.seen.view;
  const values = (memory.drafts[spec.do] ??= { ...spec.start?.(state) });
  const command = () => ({
    do: spec.do,
    ...(spec.build?.(values, state) ?? values),
  });
  const outlook = h("div.outlook", { "aria-live": "polite" });
  let asked = 0;

  async function foresee() {
    const mine = ++asked;
    const shown = spec.odds && element.checkValidity() && (await preview(command()));
    if (mine === asked) fill(outlook, shown);
  }
  async function send() {
    if (!(await table.do(command()))) return;
    // Boons and the like are for one roll, and a name is for one newcomer.
    const spent = [
      ...(spec.more ?? []),
      ...spec.fields.filter(({ kind, once }) => once || kind === "text" || kind === "tick"),
    ];
    for (const { key } of spent) delete values[key];
    if (spec.start) delete memory.drafts[spec.do];
    memory.redraw();
  }
  // A choice can change what the other fields offer.
  const context = {
    table,
    changed: ({ options }) => (options ? redraw() : foresee()),
  };
  const ontoggle = ({ target }) => (memory.unfolded = target.open);
  const element = form(
    { "aria-label": spec.label },
    send,
    h("div.fields", null, controls(spec.fields, values, "field", context)),
    spec.more &&
      h(
        "details",
        { open: memory.unfolded, ontoggle },
        h("summary", null, "More options"),
        h("div.fields", null, controls(spec.more, values, "field", context)),
      ),
    h(
      "div.send",
      null,
      outlook,
      h("button.primary", { id: "go", onclick: singly() }, spec.verb ?? spec.label),
    ),
  );
  foresee();
  return element;
}

/** `preview(command)` resolves with the odds to show before the command is given. */
export function commandPanel(table, commands, preview) {
  if (table.viewer.role === "spectator") return null;
  if (memory.viewer !== table.viewer) memory = { viewer: table.viewer, drafts: {} };
  const offered = commands.filter((spec) => table.mayGive(spec.do));
  const body = h("div");
  function choose(spec) {
    memory.chosen = spec;
    if (spec.start) delete memory.drafts[spec.do];
    redraw();
  }
  function redraw() {
    const spec = memory.chosen ?? offered[0];
    refill(body, picker(offered, spec, choose), commandForm(table, spec, preview, redraw));
  }
  memory.redraw = redraw;
  redraw();
  return panel("commands", "What happens next?", body);
}
