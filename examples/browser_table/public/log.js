/** The narrated log. The engine gives one line for each event that the viewer may see. */
import { button, fill, h, panel } from "./dom.js";

function recap(table) {
  const lines = h("div");
  async function ontoggle({ target }) {
    if (!target.open) return;
    const told = await table
      .ask("recap", { viewer: table.viewer })
      .catch(({ message }) => ({ lines: [message] }));
    fill(
      lines,
      told.lines.map((line) => h("p", null, line)),
    );
  }
  return h("details.recap", { ontoggle }, h("summary", null, "Recap"), lines);
}

export function logPanel(game, table) {
  const { view, text } = table.seen;
  const entries = text.lines.map((line, index) => {
    const event = view.events[index];
    const tone = Object.keys(game.tones).find((key) => game.tones[key].includes(event.event));
    return h("li", { class: tone }, game.diceOf(event), line);
  });
  const earlier = table.skipped > 0 && button("Show earlier", () => table.showEarlier(), { id: "earlier" });
  const story = entries.length ? h("ol", null, entries) : h("p.hint", null, "Nothing has happened yet.");
  // The scroller runs bottom to top, so it opens on the newest line.
  const scroller = h(
    "div.scroller",
    { id: "log", tabindex: 0, role: "group", "aria-label": "Log" },
    h("div", null, earlier, story),
  );
  return panel("log", "The story so far", scroller, recap(table));
}
