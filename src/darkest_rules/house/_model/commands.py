"""What the characters and the GM do. These are refused while a prompt is open."""

from enum import StrEnum
from typing import cast

from attrs import field

from darkest_rules._engine.model.moves import BaseCommand
from darkest_rules._limits import Against, Bonus, Label, Name, Names, Small, WoundId, WoundRating
from darkest_rules._records import record, report, require_distinct, texts
from darkest_rules.errors import invalid
from darkest_rules.house._rules.belongings import Place
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.npcs import Npc
from darkest_rules.house._rules.scenery import Repair, RoomObject
from darkest_rules.house._rules.wounds import Kind, kind


class Forgone(StrEnum):
    """Why an action gets no roll. The GM declares the first two; ``thwarted`` is action 5's doing."""

    ROUTINE = "routine"
    IMPOSSIBLE = "impossible"
    THWARTED = "thwarted"


def _forgone(value: str | None) -> Forgone | None:
    return cast("Forgone | None", value)


def _repair(value: str | None) -> Repair | None:
    return cast("Repair | None", value)


def distinct(who: tuple[str, ...]) -> None:
    """Refuse a command that names someone twice."""
    if len(who) > 1:
        require_distinct(who, "characters named", ".who")


@report(kw_only=True)
class CheckCommand(BaseCommand):
    """What every command that leads to a check takes. Boons and Banes are told from the PC's side."""

    boons: Small = 0
    banes: Small = 0
    bonus: Bonus = 0


@record
class Act(CheckCommand):
    """One PC or several try something ``against`` its Rating (H1), using ``item`` if one is named.

    An action against an ``npc`` takes that one's Rating unless ``against`` is given, and keeps it secret.
    In place of either, the GM can declare the ``outcome`` ``"routine"`` or ``"impossible"``.
    """

    who: Names = field(converter=texts)
    against: Against | None = None
    outcome: Forgone | None = field(default=None, converter=_forgone, kw_only=True)
    item: Name | None = field(default=None, kw_only=True)
    npc: Name | None = field(default=None, kw_only=True)

    def _check_fields(self) -> None:
        distinct(self.who)
        rolled = self.against is not None or self.npc is not None
        if rolled == (self.outcome is not None) or self.outcome is Forgone.THWARTED:
            raise invalid('Act needs either against (or an npc), or an outcome of "routine" or "impossible"')


@record
class Attack(CheckCommand):
    """A PC attacks an NPC: a check against its Rating, and damage on a success (H5)."""

    who: Name
    npc: Name
    kind: Kind = field(default=Kind.PHYSICAL, converter=kind, kw_only=True)
    item: Name | None = field(default=None, kw_only=True)
    damage_boons: Small = field(default=0, kw_only=True)
    damage_banes: Small = field(default=0, kw_only=True)


@record
class Defend(CheckCommand):
    """One PC or several are attacked: a defence check each, and damage on a failure (H6).

    The attack's Rating is ``against``, or else that of the ``npc`` who makes it.
    """

    who: Names = field(converter=texts)
    against: Against | None = None
    kind: Kind = field(default=Kind.PHYSICAL, converter=kind)
    npc: Name | None = field(default=None, kw_only=True)
    damage_boons: Small = field(default=0, kw_only=True)
    damage_banes: Small = field(default=0, kw_only=True)

    def _check_fields(self) -> None:
        distinct(self.who)
        if self.against is None and self.npc is None:
            raise invalid("Defend needs against, or the npc who attacks")


@record
class Sleep(CheckCommand):
    """One PC or several sleep, and suffer a mental attack of Rating 5. The clock does not move (H17)."""

    who: Names = field(converter=texts)

    def _check_fields(self) -> None:
        distinct(self.who)


@record
class Recover(CheckCommand):
    """A PC rests and tries to heal the wound with this id. Each wound allows one try a day (H10)."""

    who: Name
    wound: WoundId


@record
class Tend(BaseCommand):
    """Skilled care ends the wait after a failed try to heal this wound. It helps each wound once a day."""

    who: Name
    wound: WoundId


@record
class Hurt(BaseCommand):
    """The GM gives a PC or an NPC a wound, with all that follows from it. Armor does not count (H7)."""

    who: Name
    rating: WoundRating
    kind: Kind = field(default=Kind.PHYSICAL, converter=kind)


@record
class Revive(BaseCommand):
    """The GM brings round a PC who is down. A dying one needs ``cancel_death_check`` (H8)."""

    who: Name
    cancel_death_check: bool = False


@record
class Escape(BaseCommand):
    """The GM lets a PC out of the house. A dying one cannot go (H8, H17)."""

    who: Name


@record
class Join(BaseCommand):
    """A PC joins the party, last in order."""

    character: Character


@record
class AddNpc(BaseCommand):
    """An inhabitant enters the game."""

    npc: Npc


@record
class RemoveNpc(BaseCommand):
    """An NPC leaves the game, and every view of it. The log keeps what it did, under its id."""

    who: Name


@record
class AddObject(BaseCommand):
    """Start tracking a room object."""

    object: RoomObject


@record
class Disturb(BaseCommand):
    """A room object is left in this state of ``repair``, or ``moved_to`` another place, until a reset."""

    object: Name
    repair: Repair | None = field(default=None, converter=_repair)
    moved_to: Place | None = None

    def _check_fields(self) -> None:
        if self.repair is None and self.moved_to is None:
            raise invalid("Disturb needs a repair, a moved_to, or both")


@record
class Reset(BaseCommand):
    """The house restores its objects, and the NPCs that reset: all, or those of a room or section (H17)."""

    room: Label | None = None
    section: Label | None = None


@record
class UseItem(BaseCommand):
    """A PC uses an item. One that is alive is refused; a cursed one fails their next check (H13)."""

    who: Name
    item: Name


@record
class Light(BaseCommand):
    """A PC lights a torch or a candle, or puts it out. This is a use of the item."""

    who: Name
    item: Name
    lit: bool = True


@record
class UseAbility(BaseCommand):
    """A PC spends one of an ability's uses for the day."""

    who: Name
    ability: Name


@record
class Contact(BaseCommand):
    """A PC tries to reach the world outside, or an ``other`` PC from afar, and reaches the house (H17)."""

    who: Name
    other: Name | None = None


@record
class ForceExit(BaseCommand):
    """A PC tries to force a way out, and fails with no roll (H17)."""

    who: Name
