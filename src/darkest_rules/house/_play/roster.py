"""Who and what is in the house: entering, leaving, and being put back (H17)."""

from collections.abc import Callable, Sized
from typing import Any, TypeVar

from darkest_rules._limits import MANY, PARTY, Span
from darkest_rules._records import find, put, replace, require_distinct, without
from darkest_rules._values import check_length
from darkest_rules.errors import RulesError, show
from darkest_rules.house._model import commands, events
from darkest_rules.house._rules.belongings import Ability, Place, same_name
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.conditions import DEATH_DELAY, DYING
from darkest_rules.house._rules.npcs import Npc
from darkest_rules.house._rules.scenery import Repair

from .draft import Draft

Creature = TypeVar("Creature", Character, Npc)


def require_room(held: Sized, limit: Span, what: str, more: int = 1) -> None:
    """Refuse to grow a collection past its limit."""
    check_length(len(held) + more, limit, what)


def admitted_ability(ability: Ability, clock: int) -> Ability:
    """An ability as it enters a game, with no use dated after the clock."""
    return replace(ability, used_at=tuple([min(minute, clock) for minute in ability.used_at]))


def admitted(pc: Character, clock: int) -> Character:
    """A PC as they enter a game: one who is dying has a minute, and no wait is dated after the clock.

    The second matters for a PC who comes from another game, whose clock ran on its own.
    """

    def now_at_latest(minute: int | None) -> int | None:
        return minute and min(minute, clock)

    if pc.condition is DYING:
        pc = replace(pc, death_due=clock + DEATH_DELAY)
    if pc.wounds or pc.abilities:
        wounds = [
            replace(wound, tried_at=now_at_latest(wound.tried_at), tended_at=now_at_latest(wound.tended_at))
            for wound in pc.wounds
        ]
        abilities = [admitted_ability(each, clock) for each in pc.abilities]
        pc = replace(pc, wounds=tuple(wounds), abilities=tuple(abilities))
    return pc


def _newcomer(d: Draft, creature: Creature) -> Creature:
    """One who enters the game. They may have a removed NPC's id, so their wounds count on from any such."""
    require_distinct([*d.freeze().names, creature.id], "characters and NPCs")
    return replace(creature, wounds_taken=max(creature.wounds_taken, d.wounds_retired))


def _join(d: Draft, c: commands.Join) -> None:
    if any(pc.id == c.character.id and not pc.is_present for pc in d.characters):
        raise RulesError(
            "duplicate_id", f"{show(c.character.id)} has joined before; SetCondition brings them back"
        )
    pc = _newcomer(d, c.character)
    require_room(d.characters, PARTY, "the party")
    d.change(admitted(pc, d.clock), events.Joined(pc.id))


def _add_npc(d: Draft, c: commands.AddNpc) -> None:
    npc = _newcomer(d, c.npc)
    require_room(d.npcs, MANY, "the list of NPCs")
    d.npcs += (npc,)
    d.events.append(events.NpcAdded(npc.id))


def _remove_npc(d: Draft, c: commands.RemoveNpc) -> None:
    npc = d.npc(c.who)
    d.npcs = without(d.npcs, npc.id)
    d.wounds_retired = max(d.wounds_retired, npc.wounds_taken)
    d.events.append(events.NpcRemoved(npc.id, npc.name))


def _add_object(d: Draft, c: commands.AddObject) -> None:
    require_room(d.objects, MANY, "the list of objects")
    d.objects += (c.object,)
    require_distinct([each.id for each in d.objects], "objects")
    d.events.append(events.ObjectChanged(c.object))


def _disturb(d: Draft, c: commands.Disturb) -> None:
    thing = find(d.objects, c.object, "object")
    thing = replace(thing, repair=c.repair or thing.repair, moved_to=c.moved_to or thing.moved_to)
    d.objects = put(d.objects, thing)
    d.events.append(events.ObjectChanged(thing))


def _reset(d: Draft, c: commands.Reset) -> None:
    def within(place: Place) -> bool:
        return _same_place(c.room, place.room) and _same_place(c.section, place.section)

    d.events.append(events.HouseReset(c.room, c.section))
    for thing in d.objects:
        if within(thing.place) and (thing.moved_to or thing.repair is not Repair.INTACT):
            restored = replace(thing, repair=Repair.INTACT, moved_to=None)
            d.objects = put(d.objects, restored)
            d.events.append(events.ObjectChanged(restored, restored=True))
    for npc in d.npcs:
        if npc.resets and npc.wounds and within(npc.place):
            d.restore(npc)


def _same_place(wanted: str | None, name: str) -> bool:
    return wanted is None or same_name(wanted, name)


STOCKING: dict[type, Callable[[Draft, Any], None]] = {
    commands.Join: _join,
    commands.AddNpc: _add_npc,
    commands.RemoveNpc: _remove_npc,
    commands.AddObject: _add_object,
    commands.Disturb: _disturb,
    commands.Reset: _reset,
}
