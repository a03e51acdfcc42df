"""Changing what someone is called, in either game."""

from collections.abc import Iterator, Sequence

from darkest_rules._limits import Name
from darkest_rules._records import record, report

from .moves import Correction, WitnessedEvent


@record
class Rename(Correction):
    """Change the name that is shown for ``who``. Their id stays."""

    who: Name
    name: Name


@report
class Renamed(WitnessedEvent):
    """``who`` was called ``before``, and is now called ``name``."""

    who: Name
    before: Name
    name: Name


def undo_renamings(events: Sequence[object], names: dict[str, str]) -> Iterator[object]:
    """Each event, newest first. ``names``, by id, is changed to follow the renamings back."""
    for event in reversed(events):
        yield event
        if type(event) is Renamed:
            names[event.who] = event.before
