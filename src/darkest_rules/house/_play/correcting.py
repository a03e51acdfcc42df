"""What each correction does. Afterwards, a prompt that has lost its meaning is withdrawn."""

from collections.abc import Callable
from typing import Any

from darkest_rules._engine.model.ids import effect_id
from darkest_rules._engine.model.names import Rename, Renamed
from darkest_rules._limits import MANY
from darkest_rules._records import find, replace, require_distinct, without
from darkest_rules.errors import RulesError, illegal, show
from darkest_rules.house._model import corrections, events
from darkest_rules.house._model.pending import Choosing
from darkest_rules.house._rules.belongings import Item, Modifiers, Place
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.conditions import Turn
from darkest_rules.house._rules.doom import adjusted
from darkest_rules.house._rules.npcs import Npc, revised
from darkest_rules.house._rules.scenery import Effect
from darkest_rules.house._rules.track import HouseTrack

from .acting import present
from .draft import Draft
from .pauses import stale_parts, withdraw
from .roster import admitted_ability, require_room

Handler = Callable[[Draft, Any], None]


def _edit(d: Draft, creature: Character | Npc, event: events.Event, **changes: object) -> None:
    if isinstance(creature, Npc):
        d.change_npc(revised(creature, **changes), event)
    else:
        d.change(replace(creature, **changes), event)


def _move(d: Draft, c: corrections.Move) -> None:
    for who in c.who:
        creature = d.creature(who)
        place = Place(c.room, creature.place.section if c.section is None else c.section)
        _edit(d, creature, events.Moved(who, place), place=place)


def _rename(d: Draft, c: Rename) -> None:
    creature = d.creature(c.who)
    _edit(d, creature, Renamed(c.who, creature.name, c.name), name=c.name)


def _remove_wound(d: Draft, c: corrections.RemoveWound) -> None:
    creature = d.creature(c.who)
    wound = find(creature.wounds, c.wound, "wound")
    _edit(
        d,
        creature,
        events.WoundRemoved(c.who, wound, isinstance(creature, Npc)),
        wounds=without(creature.wounds, wound.id),
    )


def _set_stats(d: Draft, c: corrections.SetStats) -> None:
    creature = d.creature(c.who)
    rating = c.rating or creature.rating
    if isinstance(creature, Character):
        armor = creature.armor if c.armor is None else c.armor
        _edit(d, creature, events.StatsChanged(c.who, rating, armor), rating=rating, armor=armor)
    elif c.armor is None:
        _edit(d, creature, events.StatsChanged(c.who, rating), rating=rating)
    else:
        raise illegal(f"{show(c.who)} is an NPC, and has no armor; raise its rating instead")


def _set_condition(d: Draft, c: corrections.SetCondition) -> None:
    if d.pc(c.who).condition is c.condition:
        raise illegal(f"{show(c.who)} is {c.condition} already")
    d.turn(c.who, Turn.CORRECTED, to=c.condition)


def _adjust_doom(d: Draft, c: corrections.AdjustDoom) -> None:
    pc = d.pc(c.who)
    doom = adjusted(pc.doom, c.amount, c.cause)
    _edit(d, pc, events.DoomChanged(pc.id, c.amount, doom.total, events.DoomReason.GM, c.cause), doom=doom)


def _give(d: Draft, who: str, item: Item) -> None:
    pc = d.pc(who)
    require_room(pc.items, MANY, "a character's items")
    require_distinct([each.id for each in (*pc.items, item)], f"items of {show(who)}")
    _edit(d, pc, events.ItemChanged(who, item, events.ItemChange.GIVEN), items=(*pc.items, item))


def _give_item(d: Draft, c: corrections.GiveItem) -> None:
    _give(d, c.who, c.item)


def _take_item(d: Draft, c: corrections.TakeItem) -> None:
    pc = d.pc(c.who)
    item = pc.item(c.item)
    _edit(d, pc, events.ItemChanged(pc.id, item, events.ItemChange.TAKEN), items=without(pc.items, item.id))
    if c.to is not None:
        _give(d, c.to, item)
    if isinstance(d.pause, Choosing) and (d.pause.target, d.pause.item) == (pc.id, item.id):
        withdraw(d, [None])  # or the object would be back in their hands as it came alive


def _give_ability(d: Draft, c: corrections.GiveAbility) -> None:
    pc = d.pc(c.who)
    require_room(pc.abilities, MANY, "a character's abilities")
    abilities = (*pc.abilities, admitted_ability(c.ability, d.clock))
    require_distinct([each.id for each in abilities], f"abilities of {show(pc.id)}")
    _edit(d, pc, events.AbilityChanged(pc.id, abilities[-1], gained=True), abilities=abilities)


def _take_ability(d: Draft, c: corrections.TakeAbility) -> None:
    pc = d.pc(c.who)
    ability = pc.ability(c.ability)
    _edit(
        d,
        pc,
        events.AbilityChanged(pc.id, ability, gained=False),
        abilities=without(pc.abilities, ability.id),
    )


def _modify(d: Draft, c: corrections.Modify) -> None:
    pc = present(d.pc(c.who))
    old = pc.waiting or Modifiers()
    try:
        waiting = Modifiers(old.boons + c.boons, old.banes + c.banes, old.bonus + c.bonus)
    except RulesError as error:
        raise RulesError(
            "limit_exceeded", f"with what is already waiting for {show(pc.id)}, {error}"
        ) from None
    modified = events.Modified(pc.id, c.boons, c.banes, c.bonus)
    _edit(d, pc, modified, waiting=None if waiting == Modifiers() else waiting)


def _clear_marks(d: Draft, c: corrections.ClearMarks) -> None:
    _edit(d, d.pc(c.who), events.MarksCleared(c.who), thwarted=False, cursed=False, waiting=None)


def _add_effect(d: Draft, c: corrections.AddEffect) -> None:
    require_room(d.effects, MANY, "the list of effects", more=len(c.who))
    beneficial = (c.banes == 0 and c.bonus >= 0) if c.beneficial is None else c.beneficial
    until = c.minutes and d.clock + c.minutes
    for pc in d.party(c.who):
        d.effects_made += 1
        new_id = effect_id(d.effects_made)
        effect = Effect(
            new_id, present(pc).id, c.name, beneficial, c.boons, c.banes, c.bonus, c.checks, until
        )
        d.effects += (effect,)
        d.events.append(events.EffectStarted(effect))


def _end_effect(d: Draft, c: corrections.EndEffect) -> None:
    d.end_effects([find(d.effects, c.effect, "effect")], events.EffectEnd.GM)


def _set_track(d: Draft, c: corrections.SetTrack) -> None:
    old = d.track
    d.track = HouseTrack(c.next, old.lap if c.lap is None else c.lap, c.actions or old.actions)
    moved = (d.track.next, d.track.actions) != (old.next, old.actions)
    d.events.append(events.TrackChanged(d.track.next, d.track.lap))
    if moved and isinstance(d.pause, Choosing):
        withdraw(d, [None])


def _change_action(d: Draft, number: int, **changes: object) -> None:
    action = replace(d.track.action(number), **changes)
    actions = [action if each.number == number else each for each in d.track.actions]
    d.track = HouseTrack(d.track.next, d.track.lap, actions)
    d.events.append(events.ActionChanged(action))


def _bar_action(d: Draft, c: corrections.BarAction) -> None:
    _change_action(d, c.number, barred=c.barred)


def _reword_action(d: Draft, c: corrections.RewordAction) -> None:
    _change_action(d, c.number, descriptions=c.descriptions)


def _set_rulings(d: Draft, c: corrections.SetRulings) -> None:
    d.rulings = c.rulings
    d.events.append(events.RulingsChanged(c.rulings))


def _set_secrets(d: Draft, c: corrections.SetSecrets) -> None:
    d.secrets = c.secrets
    d.events.append(events.SecretsChanged(c.secrets))


def _reviewed(correct: Handler) -> Handler:
    def handle(d: Draft, command: Any) -> None:
        correct(d, command)
        if d.pause and (gone := stale_parts(d, d.pause)):
            withdraw(d, gone)

    return handle


_CORRECTIONS: dict[type, Handler] = {
    corrections.Move: _move,
    corrections.AdjustDoom: _adjust_doom,
    corrections.RemoveWound: _remove_wound,
    corrections.GiveItem: _give_item,
    corrections.TakeItem: _take_item,
    corrections.GiveAbility: _give_ability,
    corrections.TakeAbility: _take_ability,
    corrections.Modify: _modify,
    corrections.ClearMarks: _clear_marks,
    corrections.AddEffect: _add_effect,
    corrections.EndEffect: _end_effect,
    Rename: _rename,
    corrections.SetStats: _set_stats,
    corrections.SetCondition: _set_condition,
    corrections.SetTrack: _set_track,
    corrections.BarAction: _bar_action,
    corrections.RewordAction: _reword_action,
    corrections.SetRulings: _set_rulings,
    corrections.SetSecrets: _set_secrets,
}
CORRECTIONS = {kind: _reviewed(correct) for kind, correct in _CORRECTIONS.items()}
