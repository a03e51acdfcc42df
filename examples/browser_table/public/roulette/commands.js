/** Runic Roulette's commands, as forms. See ../commands.js for the keys. Turns and pledges are in game.js. */
import { byName, number, one, orNone, several, text, tick, words } from "../fields.js";
import { capital, named, nameOf } from "../format.js";
import { note } from "../notes.js";

const TYPES = words(
  ..."acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder".split(
    " ",
  ),
);

export const PLAYER = [
  text("name", "Name"),
  number("hp", "HP", 20),
  number("max_hp", "Max HP"),
  number("temp_hp", "Temp HP", 0),
  tick("knows_rules", "Knows the rules", true),
];

export const DEFENCES = ["resistances", "immunities", "vulnerabilities"].map((key) =>
  several(key, capital(key), TYPES, []),
);

const mine = (state, _, table) => byName(state.players.filter(({ id }) => table.speaksFor(id)));
const WHO = one("who", "Who", mine);
const effects = (state) =>
  state.effects.map(({ id, kind, who }) => [
    id,
    `${capital(kind)}, from ${nameOf(state.players, who)}'s throw`,
  ]);

export const COMMANDS = [
  {
    do: "Damage",
    label: "Damage",
    verb: "Deal it",
    fields: [
      several("who", "Who", mine),
      number("amount", "Amount", 5),
      one("type", "Type", orNone("Untyped", TYPES)),
      tick("magical", "Magical"),
    ],
  },
  { do: "Heal", label: "Heal", fields: [WHO, number("amount", "Amount", 5)] },
  { do: "Flee", label: "Flee", verb: "Flee the table", fields: [WHO] },
  { do: "Return", label: "Return", verb: "Come back", fields: [WHO] },
  { do: "Rest", label: "Rest", verb: "Try to rest", fields: [WHO] },
  {
    do: "PassTime",
    label: "Time",
    verb: "Let it pass",
    fields: [number("minutes", "Minutes", 30)],
  },
  { do: "Leave", label: "Give up a seat, before the start", group: "Seats", fields: [WHO] },
  ...[
    {
      do: "Join",
      label: "Seat another player",
      fields: PLAYER,
      more: DEFENCES,
      build: (values, state) => ({
        player: { ...values, ...named(values.name, state.players) },
      }),
    },
    { do: "PlayOut", label: "Play to the end", fields: [] },
    {
      do: "PutOut",
      label: "Put a player out",
      fields: [WHO, one("status", "As", words("fallen", "dead", "oni"))],
    },
    {
      do: "EndEffect",
      label: "End an effect",
      fields: [one("effect", "Effect", effects)],
    },
    {
      do: "SetPlayer",
      label: "Correct a player",
      fields: [
        WHO,
        ...[number("hp", "HP"), number("max_hp", "Max HP"), number("temp_hp", "Temp HP")].map((field) => ({
          ...field,
          once: true,
        })),
        {
          ...one("status", "Status", orNone("As it is", words("playing", "fallen", "dead", "oni"))),
          once: true,
        },
      ],
    },
    note((state) => state.players),
    { do: "BreakOff", label: "Break the game off", fields: [] },
    { do: "Rename", label: "Rename", fields: [WHO, text("name", "New name")] },
  ].map((command) => ({ ...command, group: "The GM" })),
];
