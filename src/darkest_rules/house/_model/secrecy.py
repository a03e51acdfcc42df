"""What is kept from whom. Views and odds both ask here."""

from darkest_rules._engine.model.speakers import Speaker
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
