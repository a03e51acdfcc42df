"""Who learns of an event (H20). A move writes that on each event, and views and narrators read it."""

from typing import Any, TypeVar

from darkest_rules._engine.model.moves import Audience, WitnessedEvent
from darkest_rules._engine.model.names import Renamed
from darkest_rules._engine.model.notes import is_kept_from
from darkest_rules._engine.model.speakers import Speaker
from darkest_rules._records import replace
from darkest_rules.house._rules.belongings import Place, same_name

from . import events
from .secrecy import Setting, pcs_in
from .state import State

E = TypeVar("E")

EVERYONE = Audience()
GM_ALONE = Audience((), hidden=True)
_PROPOSALS = (events.Proposed, events.ProposalClosed)


def for_audience(event: E, audience: Audience) -> E:
    """An event with this audience."""
    witnessed: Any = event
    marked: E = replace(witnessed, audience=audience)
    return marked


def with_witnesses(state: State, event: E) -> E:
    """An event that has just happened in a split party, with its audience if it can have one and has none."""
    if not isinstance(event, WitnessedEvent) or event.audience is not None:
        return event
    return for_audience(event, Audience(_witnesses(state, event)))


def _witnesses(state: State, event: object) -> tuple[str, ...] | None:
    match event:
        case events.EntityArrived():
            return pcs_in(state, Place(event.room, event.section))
        case events.ObjectChanged():
            return pcs_in(state, event.object.moved_to or event.object.place)
        case events.HouseReset(room=None, section=None):
            return None
        case events.HouseReset():
            return tuple([pc.id for pc in state.characters if pc.is_present and in_reset(pc.place, event)])
        case Renamed() if any(pc.id == event.who for pc in state.characters):
            return None  # who is at the table is no secret
    who = _subject(event)
    for pc in state.characters:
        if pc.id == who:
            return tuple(dict.fromkeys((*pcs_in(state, pc.place), pc.id)))
    return next((pcs_in(state, npc.place) for npc in state.npcs if npc.id == who), ())


def in_reset(place: Place, reset: events.HouseReset) -> bool:
    """Whether a reset reaches this place."""
    room, section = reset.room, reset.section
    return (room is None or same_name(room, place.room)) and (
        section is None or same_name(section, place.section)
    )


def _subject(event: object) -> str | None:
    """The PC or NPC in whose room an event happens. A house action happens where it falls."""
    if isinstance(event, events.EffectStarted | events.EffectEnded):
        return event.effect.who
    return getattr(event, "target", None) or getattr(event, "who", None)


def learns_of(state: Setting, viewer: Speaker, event: object) -> bool:
    """Whether a viewer may learn of an event at all. It may still need a veil."""
    if is_kept_from(viewer, event):
        return False
    if isinstance(event, _PROPOSALS):
        return viewer.plays(event.who)
    if viewer.is_gm or not isinstance(event, WitnessedEvent):
        return True
    audience = event.audience
    if audience and audience.hidden:
        return False
    if not state.secrets.split_party:
        return True
    if audience is None:  # from before the party was split, when no witnesses were noted
        return viewer.plays(_subject(event))
    return audience.witnesses is None or any(map(viewer.plays, audience.witnesses))
