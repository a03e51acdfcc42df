"""What is kept from whom. Views and text both ask here."""

from collections.abc import Iterable
from typing import TypeVar

from darkest_rules._engine.model.notes import is_kept_from
from darkest_rules._engine.model.speakers import Speaker
from darkest_rules._records import replace

from .prompts import DevilPrompt
from .state import State

E = TypeVar("E")


def may_see(viewer: Speaker, prompt: object) -> bool:
    """Whether a prompt is shown to this viewer.

    The Devil's is for the GM alone. The GM also throws for the empty seat, but everyone watches that.
    """
    return viewer.is_gm or not isinstance(prompt, DevilPrompt)


def events_for(viewer: Speaker, events: Iterable[E]) -> tuple[E, ...]:
    """The events that a viewer may see: all but the GM's own, and the notes that are for others."""
    return tuple([event for event in events if not is_kept_from(viewer, event)])


def state_for(viewer: Speaker, state: State) -> State:
    """A state as a viewer may see it. The host's values and the commands that wait are the GM's."""
    return state if viewer.is_gm else replace(state, values=(), queued=())
