"""What is kept from whom. Views and odds both ask here."""

from darkest_rules._engine.model.speakers import Speaker
from darkest_rules.house._rules.belongings import Place, same_place
from darkest_rules.house._rules.npcs import Npc
from darkest_rules.house._rules.scenery import Secrets

from .pending import Purpose
from .state import State

_NO_SECRETS = Secrets(npc_ratings=False, track=False)


def secrets_from(viewer: Speaker, state: State) -> Secrets:
    """What is hidden from this viewer."""
    return _NO_SECRETS if viewer.is_gm else state.secrets


def shows_npc_rating(purpose: Purpose, npc: str | None) -> bool:
    """Whether a check's number needed can be an NPC's Rating. Any attack by the GM may be an NPC's."""
    return npc is not None or purpose is Purpose.DEFENCE


def hides_needed(state: State, viewer: Speaker, purpose: Purpose, npc: str | None) -> bool:
    """Whether the number that a check needs is kept from this viewer."""
    return secrets_from(viewer, state).npc_ratings and shows_npc_rating(purpose, npc)


def sees_place(state: State, viewer: Speaker, place: Place) -> bool:
    """Whether a viewer knows what is in a room. In a split party, one of their PCs must be there (H20)."""
    return not secrets_from(viewer, state).split_party or any(map(viewer.plays, pcs_in(state, place)))


def pcs_in(state: State, place: Place) -> tuple[str, ...]:
    """The ids of the present PCs who are in a room."""
    return tuple([pc.id for pc in state.characters if pc.is_present and same_place(pc.place, place)])


def known_npcs(state: State, viewer: Speaker) -> tuple[Npc, ...]:
    """The NPCs that exist for a viewer (H20)."""
    if viewer.is_gm:
        return state.npcs
    return tuple([npc for npc in state.npcs if not npc.hidden and sees_place(state, viewer, npc.place)])
