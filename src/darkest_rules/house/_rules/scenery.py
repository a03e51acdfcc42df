"""What a game tracks besides its creatures: room objects, effects, entities and secrets."""

from typing import Annotated, Literal, TypeAlias, cast

from attrs import field

from darkest_rules._limits import Bonus, Count, Label, Name, Small, Span
from darkest_rules._records import record, same_as
from darkest_rules._values import Word

from .belongings import NOWHERE, Place

Checks = Annotated[int, Span(1, 1_000_000)]


class Repair(Word):
    """The state of a room object."""

    INTACT = "intact"
    DAMAGED = "damaged"
    DESTROYED = "destroyed"


RepairLike: TypeAlias = Repair | Literal["intact", "damaged", "destroyed"]


def _repair(value: RepairLike) -> Repair:
    return cast(Repair, value)


@record
class RoomObject:
    """Something that belongs in a room. A reset repairs it and brings it back to its ``place`` (H17)."""

    id: Name
    place: Place = NOWHERE
    name: Name = field(default=same_as("id"), kw_only=True)
    repair: Repair = field(default=Repair.INTACT, converter=_repair, kw_only=True)
    moved_to: Place | None = field(default=None, kw_only=True)


@record
class Effect:
    """Something ongoing on a PC, which adds to each of their checks while it lasts.

    On an NPC it counts the other way, in each PC's check against that NPC (H2).

    It ends after ``checks`` more rolled checks or at the minute ``until``, whichever comes first. A draft
    can end it if it is ``beneficial`` (H13).
    """

    id: Name
    who: Name
    name: Name
    beneficial: bool
    boons: Small = 0
    banes: Small = 0
    bonus: Bonus = 0
    checks: Checks | None = None
    until: Count | None = None


class Presence(Word):
    """How near a section's entity is, after actions 1, 5 and 9."""

    NEARER = "nearer"
    CLOSE = "close"
    ARRIVED = "arrived"


PresenceLike: TypeAlias = Presence | Literal["nearer", "close", "arrived"]


def _presence(value: PresenceLike) -> Presence:
    return cast(Presence, value)


@record
class Entity:
    """The entity of one section, as the house last moved it (H13)."""

    section: Label
    presence: Presence = field(converter=_presence)


@record(kw_only=True)
class Secrets:
    """What the GM hides from players and spectators. The seed is always hidden."""

    npc_ratings: bool = True

    track: bool = True

    split_party: bool = False


DEFAULT_SECRETS = Secrets()
