/** Runic Roulette's board. */
import { commandPanel } from "../commands.js";
import { dice, die } from "../dice.js";
import { button, h, panel } from "../dom.js";
import { controls, one, text } from "../fields.js";
import { capital, nameOf } from "../format.js";
import { draftFor, promptCards } from "../prompts.js";
import { cards } from "./cards.js";
import { COMMANDS, DEFENCES, PLAYER } from "./commands.js";
import { oddsPanel } from "./odds.js";

const TONES = {
  haunt: ["EffectStarted", "MistChanged", "FeyDeparted", "DevilDeparted", "GameStarted", "GameEnded"],
  harm: ["Damaged", "PlayerOut", "PledgeBroken"],
  faint: ["DiceRolled", "TimePassed"],
};
const FAVOURS = {
  FeyPrompt: {
    number: "level",
    words: text("name", "The spell's name, if you like", false),
  },
  DevilPrompt: {
    number: "cr",
    words: text("task", "The service, if you like", false),
  },
};

const runes = ({ dice: faces }) => dice(faces.map((face) => die(face, "rune")));

function extras(prompt) {
  const favour = FAVOURS[prompt.prompt];
  if (!favour) return {};
  const values = draftFor(prompt);
  return {
    tail: controls([favour.words], values, `prompt-${prompt.id}`),
    embellish: (value) => (value === null ? null : { [favour.number]: value, ...values }),
  };
}

function lastThrow({ state, events }) {
  const turn = events.findLast((event) => event.throw);
  if (!turn) return null;
  const { damage, damage_type, special } = turn.throw;
  const outcome = special
    ? `Three alike: the ${capital(special)}`
    : damage
      ? `${damage} ${damage_type}`
      : "The runes are quiet";
  return h(
    "div.throw",
    null,
    runes(turn.throw),
    h(
      "p",
      null,
      h(damage || special ? "b.lost" : "b", null, outcome),
      h("small", null, `The last throw, for ${nameOf(state.players, turn.who)}`),
    ),
  );
}

function pledges(table, players) {
  const step = ({ id, name, knows_rules }) =>
    knows_rules
      ? button(`${name} pledges`, () => table.do({ do: "Pledge", who: id }), {
          class: "primary",
          disabled: !table.speaksFor(id),
        })
      : button(`Teach ${name} the rules`, () => table.do({ do: "Teach", who: id }), {
          disabled: !table.isGm,
        });
  return [
    h("p.epigraph", null, "All must swear to play to the end."),
    h("div.buttons.next", null, players.filter(({ pledged }) => !pledged).map(step)),
  ];
}

function nextStep(table) {
  const { state, waiting_for } = table.seen.view;
  const name = (id) => nameOf(state.players, id);
  if (waiting_for.length) return promptCards(table, extras);
  if (state.over)
    return h(
      "p.epigraph",
      null,
      state.winner === null ? "It is over, and nobody has won." : `${name(state.winner)} wins.`,
    );
  if (state.players.length < 2) return h("p.epigraph", null, "The game needs two players.");
  if (!state.started) return pledges(table, state.players);
  const mine = table.speaksFor(state.current_player) || table.speaksFor(state.thrower);
  const label = `Throw the runes for ${name(state.current_player)}`;
  return h(
    "div.buttons.next",
    null,
    button(label, () => table.do({ do: "TakeTurn" }), {
      id: "throw",
      class: "primary",
      disabled: !mine,
    }),
  );
}

export const roulette = {
  id: "roulette",
  title: "Runic Roulette",
  people: (state) => state.players,
  tones: TONES,
  diceOf: (event) => event.throw && runes(event.throw),
  setup: {
    epigraph: "Three dice, and one seat left empty. Who sits?",
    begin: "Take your seats",
    rosters: [
      {
        key: "players",
        title: "The players, in seat order",
        noun: "player",
        fields: PLAYER,
        more: DEFENCES,
        examples: [{ name: "Ada", hp: 24 }, { name: "Bo" }, { name: "Cy", hp: 28 }],
      },
    ],
    options: [
      {
        key: "rulings",
        title: "Ruling",
        fields: [
          one("fallen_turns", "The turns of those who are out", [
            ["inherit", "Pass to the next player"],
            ["skip", "Are skipped"],
          ]),
        ],
      },
    ],
  },
  board(table) {
    const { view } = table.seen;
    return {
      side: cards(view.state),
      centre: [
        panel("tray", "The circle", lastThrow(view), nextStep(table)),
        !view.state.over && view.state.players.length > 1 && oddsPanel(table),
        commandPanel(table, COMMANDS),
      ],
    };
  },
};
