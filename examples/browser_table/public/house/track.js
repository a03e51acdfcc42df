/** The track of house actions. */
import { h, panel } from "../dom.js";
import { capital, duration } from "../format.js";

let catalogue = {};

/** Fetch the engine's own names for things. */
export async function learnWords(rules) {
  catalogue = await rules.call("catalogue");
}

export const actionName = ({ effect }) =>
  capital(catalogue[`house.action.name.${effect}`].replace(/^the /, ""));

export const rollName = (purpose) => catalogue[`house.roll.${purpose}`];

export function trackPanel({ track, entities, clock }) {
  const step = (action) =>
    h(
      "li",
      {
        class: action.barred ? "barred" : action.number < track.next && "past",
        "aria-current": action.number === track.next && "step",
      },
      h("b", null, action.number),
      h("span", null, actionName(action), action.barred && " (barred)"),
    );
  const notes = [
    `Time inside: ${duration(clock)}`,
    track && `Lap ${track.lap + 1}`,
    ...(entities ?? []).map(
      ({ section, presence, name }) => `${name ?? "Entity"}${section && ` of ${section}`}: ${presence}`,
    ),
  ];
  return panel(
    "track",
    "The house",
    track
      ? h("ol", null, track.actions.map(step))
      : h("p.veiled", null, "Only the GM knows what it will do next."),
    h("p.hint", null, notes.filter(Boolean).join(" · ")),
  );
}
