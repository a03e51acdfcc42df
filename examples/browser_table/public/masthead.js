/** The top of the page: which game, who is looking, the save, and anything that has gone wrong. */
import { keyOf, rememberViewer, viewerOf } from "./address.js";
import { button, download, h } from "./dom.js";
import { capital, reason } from "./format.js";

const exportSave = (table) => download(`${table.game}-save.json`, String(table.save));

/** Whether the game in hand, if there is one, may be replaced. */
export function mayReplace(table) {
  return !table.keeper.record || confirm("Replace the stored game? Export it first if you want to keep it.");
}

function viewerSwitch(game, table) {
  const people = table.seen ? game.people(table.seen.view.state) : [];
  const options = new Map([
    ["gm", "The GM"],
    ...people.map(({ id, name }) => [`player:${id}`, `${name} (player)`]),
    ["spectator", "A spectator"],
  ]);
  const current = keyOf(table.viewer);
  if (!options.has(current)) options.set(current, "An absent player");
  const onchange = ({ target }) => {
    rememberViewer(target.value);
    table.viewAs(viewerOf(target.value));
  };
  const choices = [...options].map(([value, label]) =>
    h("option", { value, selected: value === current }, label),
  );
  return h(
    "div.viewer",
    null,
    h("label", { for: "viewer" }, "View as"),
    h("select", { id: "viewer", onchange }, choices),
  );
}

function importButton(table, imported) {
  const picker = h("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
  });
  picker.onchange = async () => {
    const text = await picker.files[0].text();
    picker.value = "";
    if (mayReplace(table) && (await table.adopt(text))) imported();
  };
  return [button("Import", () => picker.click(), { id: "import" }), picker];
}

export function masthead(game, table, { newGame, imported }) {
  const other = game.id === "house" ? ["roulette", "Runic Roulette"] : ["house", "The Darkest House"];
  const href = `?${new URLSearchParams({ game: other[0], as: table.isGm ? "gm" : "spectator" })}`;
  const playing = table.isGm && table.seen;
  return [
    h("img", { src: `${game.id}/emblem.svg`, alt: "", width: 52, height: 52 }),
    h("div.title", null, h("h1", null, game.title), h("a", { href }, `Switch to ${other[1]}`)),
    viewerSwitch(game, table),
    h(
      "div.buttons",
      null,
      playing &&
        button("Undo", () => table.undo(), {
          id: "undo",
          disabled: !table.seen.can_undo,
        }),
      playing && button("Redo", () => table.redo(), { id: "redo", disabled: !table.seen.can_redo }),
      playing && button("Export", () => exportSave(table), { id: "export" }),
      table.isGm && importButton(table, imported),
      playing && button("New game", newGame, { id: "new" }),
    ),
  ];
}

export function notices(table) {
  const { trouble } = table.keeper;
  const rescue = (label) => table.isGm && table.keeper.record && button(label, () => exportSave(table));
  const dismiss = ({ target }) => target.parentElement.remove();
  return [
    trouble &&
      h(
        "p.notice",
        null,
        `${trouble} Moves made here are lost when this tab closes, unless the GM exports them.`,
        rescue("Export now"),
      ),
    // The reason can quote the save, which is for the GM's eyes.
    table.damage &&
      h(
        "p.notice",
        null,
        `The stored game cannot be opened, and has been left as it is. ${table.isGm ? capital(table.damage) : ""}`,
        rescue("Download it"),
      ),
    table.refusal && h("p.notice.refusal", null, reason(table.refusal), button("Dismiss", dismiss)),
  ];
}
