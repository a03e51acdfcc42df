/** Starts the engine, and draws the page whenever the table changes. */
import { gameInAddress, viewerInAddress } from "./address.js";
import { start } from "./darkest-rules/browser.js";
import { fill, h, refill } from "./dom.js";
import { house } from "./house/game.js";
import { logPanel } from "./log.js";
import { masthead, notices } from "./masthead.js";
import { forgetDrafts } from "./prompts.js";
import { roulette } from "./roulette/game.js";
import { setupForm } from "./setup.js";
import { Table } from "./table.js";

const game = { house, roulette }[gameInAddress()];
const [header, alerts, main, spoken] = ["masthead", "notices", "table", "spoken"].map((id) =>
  document.getElementById(id),
);
let table;
let working = 0;
/** The form for a new game, while it is open. It is kept, so that a redraw loses nothing typed. */
let setup;

function openSetup() {
  setup = setupForm(game, table, closeSetup);
}

function closeSetup() {
  setup = undefined;
  draw();
  scrollTo({ top: 0 });
}

function screen() {
  if (setup && table.isGm) return setup;
  if (!table.seen) return h("p.waiting", null, "The GM has not set the table yet.");
  const { side, centre } = game.board(table);
  return h(
    "div.board",
    null,
    h("div.centre", null, centre),
    h("div.side", null, side),
    logPanel(game, table),
  );
}

function draw() {
  if (!table.seen && !setup) openSetup();
  forgetDrafts(table.seen?.view.prompts ?? []);
  const hadFocus = main.contains(document.activeElement);
  const newGame = () => {
    openSetup();
    draw();
  };
  refill(header, masthead(game, table, { newGame, imported: closeSetup }));
  fill(alerts, notices(table));
  const next = screen();
  const scrollTop = table.news.length ? 0 : document.getElementById("log")?.scrollTop;
  if (next !== main.firstChild) refill(main, next);
  document.getElementById("log")?.scrollTo({ top: scrollTop }); // only news takes a reader to the log's end
  spoken.textContent = table.news.join(" ");
  if (hadFocus) guideFocus();
}

/** After a move, the keyboard goes on from whatever is asked next. */
function guideFocus() {
  const asked = table.news.length && main.querySelector(".prompt:has(button)");
  if (asked) (asked.querySelector("[inputmode]") ?? asked).focus();
  else if (!main.contains(document.activeElement))
    main.querySelector(".next button:enabled, #go")?.focus({ preventScroll: true });
}

document.title = game.title;
document.body.dataset.game = game.id;
try {
  const rules = await start();
  const schema = await (await fetch("darkest-rules/schema.json")).json();
  await game.prepare?.(rules);
  table = new Table(rules, schema, game.id, viewerInAddress(), {
    busy() {
      main.ariaBusy = String(++working > 0);
    },
    draw() {
      main.ariaBusy = String(--working > 0);
      // A form that opened only for want of a game gives way when another tab starts one.
      if (table.seen && setup?.dataset.first) setup = undefined;
      draw();
    },
  });
  await table.load();
} catch (error) {
  fill(main);
  fill(alerts, h("p.notice", null, error.message));
  main.ariaBusy = "false";
}
