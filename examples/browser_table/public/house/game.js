/** The Darkest House's board. */
import { commandPanel } from "../commands.js";
import { checkDice, dice, keptDice } from "../dice.js";
import { h, panel } from "../dom.js";
import { controls, one, several, text } from "../fields.js";
import { nameOf } from "../format.js";
import { promptCards, typedAnswer } from "../prompts.js";
import { cards } from "./cards.js";
import { COMMANDS } from "./commands.js";
import { CHARACTER, NPC, RULINGS, SECRETS } from "./fields.js";
import { callAdvice, commandOdds, eventually } from "./odds.js";
import { proposalExtras } from "./proposals.js";
import { learnWords, rollName, trackPanel } from "./track.js";

const TONES = {
  haunt: ["HouseActed", "VeiledHouseActed", "FountainOfPain", "EntityArrived"],
  harm: ["Wounded", "ConditionChanged", "DoomChanged", "NpcDied"],
  faint: ["DiceRolled", "ActionSkipped", "TimePassed"],
};

function shownCheck({ who, purpose, check }, state, settled) {
  const score = check.needed === undefined ? check.total : `${check.total} against ${check.needed}`;
  const verdict = settled ? ["Failure", "Success"] : ["Failing", "Succeeding"];
  return h(
    "div.throw",
    null,
    checkDice(check),
    h(
      "p",
      null,
      h(`b.${check.success ? "won" : "lost"}`, null, `${verdict[+check.success]}: ${score}`),
      h(
        "small",
        null,
        `${nameOf(state.characters, who)}: ${rollName(purpose)}`,
        check.house_acts && " · the house wakes",
      ),
    ),
  );
}

function extras(table, prompt, mine, choices) {
  if (prompt.prompt === "ApprovalPrompt") return proposalExtras(table, prompt, mine);
  if (prompt.check) {
    return {
      lead: shownCheck(prompt, table.seen.view.state, false),
      tail: mine && eventually(callAdvice(table, prompt)),
    };
  }
  switch (mine && prompt.prompt) {
    case "DicePrompt":
      return { tail: eventually(commandOdds(table, null, prompt.who)) };
    case "ItemPrompt":
      return {
        tail: typedAnswer(
          table,
          prompt,
          [text("name", "Name an object, or choose below")],
          "Use this",
          ({ name }) => name,
        ),
      };
    case "EffectsPrompt": {
      const effects = choices.filter(({ value }) => !value.skip).map(({ value, label }) => [value, label]);
      const fields = [several("ids", "End several, or choose one below", effects)];
      return {
        tail: prompt.effects.length > 1 && typedAnswer(table, prompt, fields, "End these", ({ ids }) => ids),
      };
    }
    default:
      return {};
  }
}

function tray(table) {
  const { state, events, waiting_for } = table.seen.view;
  if (waiting_for.length)
    return panel(
      "tray",
      "The house waits",
      promptCards(table, (...given) => extras(table, ...given)),
    );
  const last = events.findLast(({ check }) => check);
  return last && panel("tray", "The last check", shownCheck(last, state, true));
}

function pace(table) {
  const field = one("call", "Offer to call upon the house", [
    [undefined, "After every roll"],
    ["ask", "Only when it would succeed (hints at Ratings)"],
  ]);
  const values = { call: table.keeper.record.policy?.call };
  const changed = () => table.setPolicy(values.call && { call: values.call, gm: false });
  return h("div.pace", null, controls([field], values, "pace", { changed }));
}

export const house = {
  id: "house",
  title: "The Darkest House",
  prepare: learnWords,
  people: (state) => state.characters,
  tones: TONES,
  diceOf: ({ check, damage }) =>
    check ? checkDice(check) : damage && dice(keptDice(damage.dice, [damage.kept])),
  setup: {
    epigraph: "The door is open. Who goes in?",
    begin: "Enter the house",
    rosters: [
      {
        key: "characters",
        title: "The party",
        noun: "character",
        fields: CHARACTER,
        examples: [
          { name: "Ada", rating: 4 },
          { name: "Bo", armor: 1 },
        ],
      },
      {
        key: "npcs",
        title: "Inhabitants",
        noun: "NPC",
        fields: NPC,
        examples: [{ name: "Ghoul" }],
      },
    ],
    options: [
      { key: "rulings", title: "Optional rulings", fields: RULINGS },
      { key: "secrets", title: "Hidden from players", fields: SECRETS },
    ],
  },
  board(table) {
    const { state } = table.seen.view;
    const preview = (command) => commandOdds(table, command);
    return {
      side: cards(state),
      centre: [
        trackPanel(state),
        tray(table),
        commandPanel(table, COMMANDS, preview),
        table.isGm && pace(table),
      ],
    };
  },
};
