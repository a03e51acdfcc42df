/** Cards for the party, the inhabitants and the rooms' objects. */
import { chip, chips, h, panel } from "../dom.js";
import { capital, duration } from "../format.js";

const stat = (label, value, kind = "plain") =>
  h(`div.stat.${kind}`, null, h("dt", null, label), h("dd", null, value));
const where = ({ room, section }) => [room, section].filter(Boolean).join(", ");
const noted = (name, ...notes) => {
  const said = notes.filter(Boolean).join(", ");
  return said ? `${name} (${said})` : name;
};

function edge({ boons, banes, bonus }) {
  return [boons && `Boons ${boons}`, banes && `Banes ${banes}`, bonus && `bonus ${bonus}`]
    .filter(Boolean)
    .join(", ");
}

function wounds(list, clock) {
  const wait = ({ next_try }) => next_try > clock && `retry in ${duration(next_try - clock)}`;
  return chips(
    "Wounds",
    list.map((wound) => chip(wound.kind, noted(`${capital(wound.kind)} ${wound.rating}`, wait(wound)))),
  );
}

function effects({ id }, state) {
  const { clock } = state;
  const lasts = ({ checks, until }) => [
    checks && `checks left: ${checks}`,
    until !== null && duration(until - clock),
  ];
  return state.effects
    .filter(({ who }) => who === id)
    .map((effect) =>
      chip(effect.beneficial ? "boon" : "mark", noted(effect.name, edge(effect), ...lasts(effect))),
    );
}

function traits(creature) {
  const each = ({ name, amount, always }) =>
    chip(amount < 0 ? "mark" : "boon", noted(`${name} ${amount < 0 ? "" : "+"}${amount}`, always));
  return chips("Traits", (creature.traits ?? []).map(each));
}

function heading({ name, place }, badge, ...stats) {
  const title = h(
    "div",
    null,
    h("h3", null, name),
    badge && h("span.badge", null, badge),
    where(place) && h("p.hint", null, where(place)),
  );
  return h("div.heading", null, title, h("dl", null, stats));
}

function characterCard(pc, state) {
  const { clock } = state;
  const left = ({ id }) => state.uses_left.find(({ who, ability }) => who === pc.id && ability === id).left;
  const due = pc.death_due !== null && `death check in ${duration(pc.death_due - clock)}`;
  return h(
    `article.card.${pc.condition}`,
    { "aria-label": pc.name },
    heading(
      pc,
      pc.condition !== "active" && noted(capital(pc.condition), due),
      stat("Rating", pc.rating),
      pc.armor > 0 && stat("Armour", pc.armor),
      stat("Doom", pc.doom.total, pc.doom.total ? "doom" : "plain"),
    ),
    wounds(pc.wounds, clock) || h("p.hint", null, "Unhurt"),
    traits(pc),
    chips(
      "Items and abilities",
      pc.items.map((item) =>
        chip(
          item.cursed || item.alive ? "mark" : item.flame && item.lit ? "flame" : "item",
          noted(
            item.name,
            item.flame && (item.lit ? "lit" : "out"),
            item.cursed && "cursed",
            item.alive && "alive",
            item.damage_bonus && `damage bonus ${item.damage_bonus}`,
          ),
        ),
      ),
      pc.abilities.map((ability) =>
        chip("item", noted(ability.name, `${left(ability)} of ${ability.uses_per_day}`)),
      ),
    ),
    chips(
      "Effects",
      effects(pc, state),
      pc.waiting && chip("item", `Next check: ${edge(pc.waiting)}`),
      pc.thwarted && chip("mark", "Next action fails"),
      pc.cursed && chip("mark", "Next check fails"),
    ),
  );
}

function npcCard(npc, state) {
  return h(
    `article.card.${npc.dead ? "dead" : "npc"}`,
    { "aria-label": npc.name },
    heading(npc, npc.dead ? "Dead" : npc.hidden && "Hidden", stat("Rating", npc.rating ?? "?")),
    npc.wounds
      ? wounds(npc.wounds, state.clock)
      : npc.wound_count > 0 && h("p.hint", null, `Wounds: ${npc.wound_count}`),
    traits(npc),
    chips("Effects", effects(npc, state)),
  );
}

export function cards(state) {
  const object = ({ name, place, moved_to, repair }) =>
    chip("item", noted(name, where(moved_to ?? place), repair));
  return [
    panel(
      "cards",
      "The party",
      state.characters.map((pc) => characterCard(pc, state)),
    ),
    state.npcs.length > 0 &&
      panel(
        "cards",
        "Inhabitants",
        state.npcs.map((npc) => npcCard(npc, state)),
      ),
    state.objects.length > 0 && panel("cards", "Objects", chips("Objects", state.objects.map(object))),
  ];
}
