/** Dice, drawn as dice. */
import { h } from "./dom.js";

// Which cells of a three-by-three grid hold a pip.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const NAMES = {
  plain: "Die",
  dropped: "Discarded die",
  house: "House Die",
  rune: "Rune",
};

export function die(face, kind = "plain") {
  const cells = Array.from({ length: 9 }, (_, cell) => h(PIPS[face].includes(cell) ? "i.pip" : "i"));
  return h(`span.die.${kind}`, { role: "img", "aria-label": `${NAMES[kind]}: ${face}` }, cells);
}

export const dice = (...children) => h("span.dice", null, children);

/** The dice of a roll, with those that the engine did not keep dimmed. */
export function keptDice(faces, kept) {
  const left = [...kept];
  return faces.map((face) => {
    const index = left.indexOf(face);
    if (index >= 0) left.splice(index, 1);
    return die(face, index >= 0 ? "plain" : "dropped");
  });
}

export const checkDice = (check) => dice(keptDice(check.dice, check.kept), die(check.house_die, "house"));
