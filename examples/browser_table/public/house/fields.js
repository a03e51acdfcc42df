/** Fields that the Darkest House's set-up and commands share. */
import { number, text, tick } from "../fields.js";

export const CHARACTER = [text("name", "Name"), number("rating", "Rating", 3), number("armor", "Armour", 0)];

export const NPC = [
  text("name", "Name"),
  number("rating", "Rating", 3),
  tick("resets", "The house restores it"),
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

export const SECRETS = [tick("npc_ratings", "NPC Ratings", true), tick("track", "The house's track", true)];
