"""The outer parts of a save. The states, moves and events within are each game's own records."""

from enum import StrEnum
from typing import Annotated

from darkest_rules._limits import MAX_EXACT, PARTY, SAVED_UNDO, Count, Name, Span, Text
from darkest_rules._records import record
from darkest_rules.errors import invalid, show

FORMAT = "darkest-rules"
VERSION = 1


class Source(StrEnum):
    """Which kind of dice a game had."""

    SEEDED = "seeded"
    SCRIPTED = "scripted"
    TABLE = "table"
    OWN = "own"


@record
class SavedDice:
    """``position`` counts the faces drawn: of the seed's stream, or of ``faces``."""

    source: Source
    seed: Text | None = None
    faces: str = ""
    position: Count = 0

    def _check_fields(self) -> None:
        seeded = self.source is Source.SEEDED
        if seeded != (self.seed is not None):
            raise invalid("seeded dice have a seed, and no others do", ".seed")
        if self.faces.strip("123456") or (self.faces and (seeded or self.source is Source.TABLE)):
            raise invalid(f"{self.source} dice cannot have the faces {show(self.faces)}", ".faces")
        if not self.reaches(self.position):
            raise invalid(f"there are only {len(self.faces)} faces to have drawn", ".position")

    def reaches(self, position: int) -> bool:
        """Whether these dice can be wound to this position."""
        return self.source is Source.SEEDED or position <= len(self.faces)


@record
class SavedPrompt:
    """An open prompt's id. All else about it follows from the state."""

    id: Name
    prompt: Name
    who: Name | None


@record
class SavedMove:
    """One entry of the log: a move, the policy's replies, the dice's position before it, its events."""

    move: object
    events: tuple[object, ...] = ()
    replies: tuple[object, ...] = ()
    position: Annotated[int, Span(-1, MAX_EXACT)] | None = None


@record
class History:
    """The log, and the states before it and before its last moves, newest first.

    Each state is written as its difference from a later one: ``start`` and the first of ``undo`` from
    the present state, and each other from the one before it in the list.
    """

    start: object
    log: tuple[object, ...]  # of SavedMove
    undo: Annotated[tuple[object, ...], Span(0, SAVED_UNDO)]

    def _check_fields(self) -> None:
        if len(self.undo) > len(self.log):
            raise invalid(f"there are {len(self.undo)} undo steps for {len(self.log)} moves", ".undo")


@record
class Save:
    """A whole save."""

    format: str
    version: int
    game: str
    state: object
    dice: SavedDice
    prompts: Annotated[tuple[SavedPrompt, ...], PARTY]
    prompts_made: Count
    history: History | None = None
