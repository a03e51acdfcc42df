"""What is kept from whom. Views and text both ask here."""

from collections.abc import Iterable
from typing import TypeVar

from darkest_rules._engine.model.notes import Noted, may_read
from darkest_rules._engine.model.speakers import Speaker

from .prompts import DevilPrompt

E = TypeVar("E")


def may_see(viewer: Speaker, prompt: object) -> bool:
    """Whether a prompt is shown to this viewer.

    The Devil's is for the GM alone. The GM also throws for the empty seat, but everyone watches that.
    """
    return viewer.is_gm or not isinstance(prompt, DevilPrompt)


def events_for(viewer: Speaker, events: Iterable[E]) -> tuple[E, ...]:
    """The events that a viewer may see: all but the notes that are for others."""
    return tuple([event for event in events if not isinstance(event, Noted) or may_read(viewer, event)])
