/** Every command of the Darkest House, as a form. See ../commands.js for the keys. */
import { byName, number, one, orNone, several, text, tick, words } from "../fields.js";
import { named, nameOf } from "../format.js";
import { note } from "../notes.js";
import { CHARACTER, DAMAGE, EDGE, NPC, RULINGS, SECRETS } from "./fields.js";
import { actionName } from "./track.js";

const everyone = (state) => [...state.characters, ...state.npcs];
const chosen = (state, { who }) => everyone(state).find(({ id }) => id === [who].flat()[0]);
const living = (state) => byName(state.npcs.filter(({ dead }) => !dead));
const party = (state, _, table) =>
  byName(state.characters.filter((pc) => pc.is_present && table.speaksFor(pc.id)));
const items = (state, values) => byName(chosen(state, values)?.items ?? []);
const flames = (state, values) => chosen(state, values)?.items.filter(({ flame }) => flame) ?? [];
const traits = (state, values) => (chosen(state, values)?.traits ?? []).map(({ name }) => [name, name]);
const others = (state, { who }) => byName(state.characters.filter(({ id }) => id !== who));
const optional =
  (label, options) =>
  (...given) =>
    orNone(label, options(...given));

const PC = one("who", "Who", party);
const PCS = several("who", "Who", party);
const ANY_PC = one("who", "Who", (state) => byName(state.characters));
const ANYONE = one("who", "Who", (state) => byName(everyone(state)));
const KIND = one("kind", "Harm", words("physical", "mental"));
const ITEM = one("item", "Item", items);
const USING = one("item", "Using", optional("Nothing", items));
const TRAIT = one("trait", "Trait", optional("None named", traits));
const ABILITY = one("ability", "Ability", (state, values) => byName(chosen(state, values)?.abilities ?? []));
const WOUND = one("wound", "Wound", (state, values) =>
  (chosen(state, values)?.wounds ?? []).map(({ id, kind, rating }) => [
    id,
    `Rating ${rating}, ${kind} (${id})`,
  ]),
);
const ACTION = (key) =>
  one(key, "Action", ({ track }) =>
    track.actions.map((each) => [each.number, `${each.number}. ${actionName(each)}`]),
  );
const ALWAYS = [
  ["attack", "In every attack"],
  ["defence", "In every defence"],
  ["both", "In both"],
];
const ROOM = [text("room", "Room", false), text("section", "Section", false)];
const blankAsNull = ({ room, section }) => ({
  room: room || null,
  section: section || null,
});

const group = (name, commands) => commands.map((command) => ({ ...command, group: name }));

export const COMMANDS = [
  {
    do: "Act",
    label: "Act",
    verb: "Roll",
    odds: true,
    fields: [PCS, number("against", "Task Rating", 4), ...EDGE],
    more: [
      USING,
      TRAIT,
      one("npc", "Opposed by (uses their Rating)", optional("Nobody", living)),
      one("outcome", "No roll", (_, __, table) =>
        orNone("Roll as usual", table.isGm ? words("routine", "impossible") : []),
      ),
    ],
    build: (values) => ({
      ...values,
      against: values.outcome || values.npc ? null : values.against,
    }),
  },
  {
    do: "Attack",
    label: "Attack",
    verb: "Roll",
    odds: true,
    fields: [PC, one("npc", "Target", living), ...EDGE],
    more: [KIND, USING, TRAIT, ...DAMAGE],
  },
  {
    do: "Defend",
    label: "Defend",
    verb: "Roll",
    odds: true,
    fields: [
      PCS,
      one("npc", "Attacker", (state) => [...living(state), [undefined, "Something else"]]),
      { ...number("against", "Or Rating"), once: true },
      KIND,
      ...EDGE,
    ],
    more: [TRAIT, ...DAMAGE],
  },
  {
    do: "Recover",
    label: "Recover",
    verb: "Roll",
    odds: true,
    fields: [PC, WOUND, ...EDGE],
    more: [TRAIT],
  },
  {
    do: "Hurt",
    label: "Hurt",
    verb: "Give the wound",
    odds: true,
    fields: [ANYONE, number("rating", "Wound Rating", 2), KIND],
  },
  {
    do: "PassTime",
    label: "Time",
    verb: "Let it pass",
    odds: true,
    fields: [number("minutes", "Minutes", 1)],
  },
  ...group("Characters", [
    { do: "Sleep", label: "Sleep", odds: true, fields: [PCS, ...EDGE], more: [TRAIT] },
    { do: "UseItem", label: "Use an item", fields: [PC, ITEM] },
    {
      do: "Light",
      label: "Light or put out",
      fields: [PC, one("item", "Flame", (state, values) => byName(flames(state, values)))],
      build: (values, state) => ({
        ...values,
        lit: !flames(state, values).find(({ id }) => id === values.item).lit,
      }),
    },
    { do: "UseAbility", label: "Use an ability", fields: [PC, ABILITY] },
    {
      do: "Contact",
      label: "Try to make contact",
      fields: [PC, one("other", "With", optional("The world outside", others))],
    },
    { do: "ForceExit", label: "Try to force a way out", fields: [PC] },
    { do: "Tend", label: "Tend a wound", fields: [PC, WOUND] },
    {
      do: "Revive",
      label: "Revive",
      fields: [PC, tick("cancel_death_check", "Cancel the death check")],
    },
    {
      do: "SetOffer",
      label: "Choose when to be offered the House Die",
      fields: [PC, tick("on_success", "Also after a success", true)],
    },
    { do: "Escape", label: "Escape the house", fields: [PC] },
    {
      do: "Join",
      label: "Add a character",
      fields: CHARACTER,
      build: (values, state) => ({
        character: { ...values, ...named(values.name, everyone(state)) },
      }),
    },
  ]),
  ...group("The house", [
    {
      do: "AddNpc",
      label: "Add an NPC",
      fields: NPC,
      build: (values, state) => ({
        npc: { ...values, ...named(values.name, everyone(state)) },
      }),
    },
    {
      do: "Reveal",
      label: "Reveal an NPC",
      fields: [one("who", "Who", (state) => byName(state.npcs.filter(({ hidden }) => hidden)))],
    },
    note((state) => state.characters),
    {
      do: "Move",
      label: "Move to a room",
      fields: [several("who", "Who", ANYONE.options), text("room", "Room"), ROOM[1]],
      build: (values) => ({ ...values, ...blankAsNull(values) }),
    },
    {
      do: "AddObject",
      label: "Track a room's object",
      fields: [text("name", "Name"), ...ROOM],
      build: ({ name, ...place }, state) => ({
        object: { ...named(name, state.objects), place },
      }),
    },
    {
      do: "Disturb",
      label: "Disturb an object",
      fields: [
        one("object", "Object", (state) => byName(state.objects)),
        one("repair", "Now", words("damaged", "destroyed", "intact")),
      ],
    },
    {
      do: "Reset",
      label: "Let the house restore itself",
      fields: ROOM,
      build: blankAsNull,
    },
    {
      do: "SetEntity",
      label: "Set a section's entity",
      fields: [
        ROOM[1],
        one("presence", "Now", orNone("As it is", words("away", "nearer", "close", "arrived"))),
        text("name", "Name", false),
        one("npc", "Arrives as", (state) => orNone("As it is", [[null, "No NPC"], ...living(state)])),
      ],
      build: (values) => ({ ...values, name: values.name || null, untie: values.npc === null }),
    },
    {
      do: "SetArrival",
      label: "Write an entity's arrival",
      fields: [text("room", "Room"), ROOM[1], text("text", "Your words (blank for none)", false)],
      build: (values) => ({ ...values, ...blankAsNull(values) }),
    },
    { do: "SetTrack", label: "Set the track", fields: [ACTION("next")] },
    {
      do: "BarAction",
      label: "Bar or allow an action",
      fields: [ACTION("number"), tick("barred", "Barred", true)],
    },
    {
      do: "RewordAction",
      label: "Reword an action",
      fields: [ACTION("number"), text("words", "Your words (blank for the usual)", false)],
      build: (values) => ({
        number: values.number,
        descriptions: values.words || [],
      }),
    },
  ]),
  ...group("Belongings and effects", [
    {
      do: "GiveItem",
      label: "Give an item",
      fields: [PC, text("name", "Name"), tick("flame", "A torch or candle")],
      more: [number("damage_bonus", "Damage bonus", 0)],
      build: ({ who, name, ...rest }, state) => ({
        who,
        item: { ...named(name, chosen(state, { who }).items), ...rest },
      }),
    },
    {
      do: "TakeItem",
      label: "Take or pass an item",
      fields: [ANY_PC, ITEM, one("to", "To", optional("Nobody", others))],
    },
    {
      do: "GiveAbility",
      label: "Give an ability",
      fields: [PC, text("id", "Name"), number("uses_per_day", "Uses a day", 1)],
      build: ({ who, ...ability }) => ({ who, ability }),
    },
    { do: "TakeAbility", label: "Take an ability", fields: [ANY_PC, ABILITY] },
    { do: "Modify", label: "Modify the next check", fields: [PC, ...EDGE] },
    {
      do: "AddEffect",
      label: "Start an effect",
      fields: [
        several("who", "Who", (...given) => [...party(...given), ...living(...given)]),
        text("name", "Name"),
        ...EDGE,
        number("checks", "For checks"),
        number("minutes", "For minutes"),
      ],
    },
    {
      do: "EndEffect",
      label: "End an effect",
      fields: [
        one("effect", "Effect", (state) =>
          state.effects.map(({ id, name, who }) => [id, `${name}, on ${nameOf(everyone(state), who)}`]),
        ),
      ],
    },
  ]),
  ...group("Corrections", [
    {
      do: "AdjustDoom",
      label: "Adjust Doom",
      fields: [ANY_PC, number("amount", "Change", 1), text("cause", "Cause", false)],
      build: (values) => ({ ...values, cause: values.cause || undefined }),
    },
    { do: "ClearMarks", label: "Clear marks and modifiers", fields: [ANY_PC] },
    { do: "RemoveCharacter", label: "Remove a character", fields: [ANY_PC] },
    { do: "RemoveNpc", label: "Remove an NPC", fields: [one("who", "Who", (state) => byName(state.npcs))] },
    { do: "RemoveWound", label: "Remove a wound", fields: [ANYONE, WOUND] },
    {
      do: "SetCondition",
      label: "Set a condition",
      fields: [ANY_PC, one("condition", "Condition", words("active", "dying", "stable", "dead", "escaped"))],
    },
    {
      do: "SetStats",
      label: "Change Rating, armour or a trait",
      fields: [ANYONE, number("rating", "Rating"), number("armor", "Armour"), text("trait", "Trait", false)],
      more: [
        number("amount", "The trait adds (0 removes it)", 1),
        one("always", "It counts", orNone("When named", ALWAYS)),
      ],
      build({ trait: name, amount, always, ...stats }, state) {
        if (!name) return stats;
        const kept = chosen(state, stats).traits.filter((trait) => trait.name !== name);
        return { ...stats, traits: amount ? [...kept, { name, amount, always }] : kept };
      },
    },
    {
      do: "Rename",
      label: "Rename",
      fields: [ANYONE, text("name", "New name")],
    },
    {
      do: "SetRulings",
      label: "Change the rulings",
      fields: RULINGS,
      start: (state) => state.rulings,
      build: (rulings) => ({ rulings }),
    },
    {
      do: "SetApproval",
      label: "Change which rolls wait for the GM",
      fields: [
        one("approval", "A player's roll waits", [
          ["gm_numbers", "If it has the GM's numbers"],
          ["all", "Always"],
          ["none", "Never"],
        ]),
      ],
      start: ({ approval }) => ({ approval }),
    },
    {
      do: "SetSecrets",
      label: "Change what is hidden",
      fields: SECRETS,
      start: (state) => state.secrets,
      build: (secrets) => ({ secrets }),
    },
  ]),
];
