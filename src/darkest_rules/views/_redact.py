"""Hiding the GM's secrets in the Darkest House."""

from collections.abc import Iterable

from darkest_rules import house
from darkest_rules._engine.model.speakers import Speaker
from darkest_rules.house._model.secrecy import hides_needed, secrets_from, shows_npc_rating
from darkest_rules.house._model.witnesses import learns_of

from ._records import (
    HouseStateView,
    HouseViewEvent,
    HouseViewPrompt,
    NpcView,
    VeiledCallPrompt,
    VeiledCheck,
    VeiledCheckMade,
    VeiledDamageRolled,
    VeiledHouseActed,
    VeiledNpcWounded,
)


def _redact_check(check: house.Check) -> VeiledCheck:
    return VeiledCheck(
        check.dice,
        check.house_die,
        check.terms.edge,
        check.terms.cursed,
        check.called,
        check.kept,
        check.total,
        check.total_if_called,
        check.success,
        check.house_acts,
        check.partial,
        check.special,
        check.terms.rating,
        check.terms.bonus,
    )


def _without_ratings(event: HouseViewEvent) -> HouseViewEvent | None:
    match event:
        case house.CheckMade() if shows_npc_rating(event.purpose, event.npc):
            return VeiledCheckMade(
                event.who,
                event.purpose,
                _redact_check(event.check),
                event.npc,
                event.chosen,
                npc_name=event.npc_name,
            )
        case house.DiceRolled(secret=True):
            return None
        case house.DamageRolled(secret=True, damage=damage):
            return VeiledDamageRolled(
                event.who,
                damage.blow.taken,
                damage.wound_rating > 0,
                event.kind,
                event.npc,
                npc_name=event.npc_name,
            )
        case house.NpcWounded():
            return VeiledNpcWounded(event.who, event.wound.kind, npc_name=event.npc_name)
        case house.WoundRemoved(of_npc=True) | house.StatsChanged(armor=None):
            return None
        case _:
            return event


def _without_track(e: HouseViewEvent) -> HouseViewEvent | None:
    match e:
        case house.HouseActed():
            return VeiledHouseActed(
                e.who,
                e.effect,
                e.lap,
                e.room,
                e.section,
                e.target,
                e.item,
                e.form,
                e.description,
                npc_name=e.npc_name,
            )
        case house.ActionSkipped() | house.TrackChanged() | house.ActionChanged() | house.ChainDropped():
            return None
        case _:
            return e


def redact_events(
    events: Iterable[HouseViewEvent], state: house.State, viewer: Speaker
) -> tuple[HouseViewEvent, ...]:
    """The events that a viewer may see, some of them veiled."""
    secrets = secrets_from(viewer, state)
    events = [event for event in events if learns_of(state, viewer, event)]
    if secrets.npc_ratings:
        events = filter(None, map(_without_ratings, events))
    if secrets.track:
        events = filter(None, map(_without_track, events))
    return tuple(events)


def redact_prompt(prompt: HouseViewPrompt, state: house.State, viewer: Speaker) -> HouseViewPrompt | None:
    """A prompt as a viewer may see it. Only a proposer sees one of the GM's."""
    if prompt.who is None and not viewer.plays(getattr(prompt, "proposer", None)):
        return None
    if isinstance(prompt, house.CallPrompt) and hides_needed(state, viewer, prompt.purpose, prompt.npc):
        return VeiledCallPrompt(
            prompt.id, prompt.who, prompt.purpose, _redact_check(prompt.check), prompt.npc
        )
    return prompt


def redact_state(state: house.State, viewer: Speaker) -> HouseStateView:
    """The state as a viewer may see it."""
    secrets = secrets_from(viewer, state)
    npcs = [
        NpcView(
            npc.id,
            npc.name,
            npc.place,
            npc.dead,
            len(npc.wounds),
            None if secrets.npc_ratings else npc.rating,
            None if secrets.npc_ratings else npc.wounds,
        )
        for npc in state.npcs
    ]
    return HouseStateView(
        state.characters,
        tuple(npcs),
        state.objects,
        state.effects,
        None if secrets.track else state.entities,
        None if secrets.track else state.track,
        state.clock,
        state.rulings,
        state.secrets,
    )
