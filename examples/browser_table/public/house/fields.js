/** Fields that the Darkest House's set-up and commands share. */
import { number, text, tick } from "../fields.js";

export const CHARACTER = [text("name", "Name"), number("rating", "Rating", 3), number("armor", "Armour", 0)];

export const NPC = [
  text("name", "Name"),
  number("rating", "Rating", 3),
  tick("resets", "The house restores it"),
  tick("hidden", "Hidden"),
];

export const RULINGS = [
  tick("house_wins_ties", "The House Die wins ties"),
  tick("wounds_give_bane", "Any wound gives a Bane"),
  tick("death_needs_grave_wound", "Only a wound above your Rating can kill"),
  tick("massive_wound_fells_npc", "One massive wound fells an NPC"),
  tick("survival_lifts_doom", "Surviving a death check lifts one Doom"),
  tick("partial_successes", "Partial successes"),
  tick("special_successes", "Special successes"),
];

export const SECRETS = [
  tick("npc_ratings", "NPC Ratings", true),
  tick("track", "The house's track", true),
  tick("split_party", "What happens in other rooms"),
];

export const EDGE = [
  number("boons", "Boons", 0),
  number("banes", "Banes", 0),
  number("bonus", "Bonus", 0),
].map((field) => ({ ...field, once: true }));

export const DAMAGE = [number("damage_boons", "Damage Boons", 0), number("damage_banes", "Damage Banes", 0)];
