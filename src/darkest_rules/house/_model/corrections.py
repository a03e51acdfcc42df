"""The GM's bookkeeping. These are taken even while a prompt is open."""

from typing import Annotated

from attrs import field

from darkest_rules._engine.model.moves import Correction
from darkest_rules._limits import PARTY, YEAR, Bonus, Label, Name, Names, Rating, Small, Span, Text, WoundId
from darkest_rules._records import record, texts
from darkest_rules.errors import invalid
from darkest_rules.house._rules.belongings import Ability, Item, item
from darkest_rules.house._rules.conditions import Condition, condition
from darkest_rules.house._rules.doom import MOST_AT_ONCE
from darkest_rules.house._rules.rulings import Rulings
from darkest_rules.house._rules.scenery import Checks, Secrets
from darkest_rules.house._rules.track import Descriptions, HouseAction, Position, actions

from .commands import distinct


@record
class Move(Correction):
    """Put one or several PCs or NPCs in a room. With no ``section`` each stays in the one they are in."""

    who: Names = field(converter=texts)
    room: Label
    section: Label | None = None

    def _check_fields(self) -> None:
        distinct(self.who)


@record
class AdjustDoom(Correction):
    """Give a PC Doom from this ``cause``, or remove some with a negative ``amount`` (H12)."""

    who: Name
    amount: Annotated[int, Span(-MOST_AT_ONCE, MOST_AT_ONCE)]
    cause: Text = ""

    def _check_fields(self) -> None:
        if self.amount == 0:
            raise invalid(
                "AdjustDoom.amount must be above 0 to give Doom, or below 0 to remove it", ".amount"
            )


@record
class RemoveWound(Correction):
    """Take a wound off a PC or an NPC. An NPC that it had killed lives again; a PC's condition stays."""

    who: Name
    wound: WoundId


@record
class GiveItem(Correction):
    """Give a PC an item. An id that they already hold is refused: take that one first."""

    who: Name
    item: Item = field(converter=item)


@record
class TakeItem(Correction):
    """Take an item from a PC, or pass it as it is ``to`` another."""

    who: Name
    item: Name
    to: Name | None = None


@record
class GiveAbility(Correction):
    """Give a PC an ability."""

    who: Name
    ability: Ability


@record
class TakeAbility(Correction):
    """Take an ability from a PC."""

    who: Name
    ability: Name


@record
class Modify(Correction):
    """Leave Boons, Banes or a bonus for a PC's next rolled check, forced or not. They add up (H1)."""

    who: Name
    boons: Small = 0
    banes: Small = 0
    bonus: Bonus = 0


@record
class ClearMarks(Correction):
    """Clear all that waits for a PC's next check: action 5's mark, a curse's, and what ``Modify`` left."""

    who: Name


@record
class AddEffect(Correction):
    """Start an ongoing effect on one PC or several, for so many ``checks`` or ``minutes`` or until ended.

    Unless you say whether it is ``beneficial``, it is when it has no Banes and no penalty.
    """

    who: Names = field(converter=texts)
    name: Name
    boons: Small = field(default=0, kw_only=True)
    banes: Small = field(default=0, kw_only=True)
    bonus: Bonus = field(default=0, kw_only=True)
    checks: Checks | None = field(default=None, kw_only=True)
    minutes: Annotated[int, Span(1, 100 * YEAR)] | None = field(default=None, kw_only=True)
    beneficial: bool | None = field(default=None, kw_only=True)

    def _check_fields(self) -> None:
        distinct(self.who)


@record
class EndEffect(Correction):
    """End the ongoing effect with this id."""

    effect: Name


@record
class SetStats(Correction):
    """Change the ``rating`` of a PC or an NPC, or a PC's ``armor``."""

    who: Name
    rating: Rating | None = None
    armor: Small | None = None

    def _check_fields(self) -> None:
        if self.rating is None and self.armor is None:
            raise invalid("SetStats needs a rating, an armor, or both")


@record
class SetCondition(Correction):
    """Put a PC in any condition, as when one who escaped comes back another night."""

    who: Name
    condition: Condition = field(converter=condition)


@record
class SetTrack(Correction):
    """Set which action comes ``next``, and the ``lap`` and the list of ``actions`` if they are given."""

    next: Position
    lap: Annotated[int, Span(0, 1_000_000)] | None = None
    actions: Annotated[tuple[HouseAction, ...], PARTY] = field(default=(), converter=actions, kw_only=True)


@record
class BarAction(Correction):
    """Have the house always skip the action with this number, or allow it again."""

    number: Position
    barred: bool = True


@record
class RewordAction(Correction):
    """Describe the action with this number in the GM's own words. With none, the catalogue's return."""

    number: Position
    descriptions: Descriptions = field(default=(), converter=texts)


@record
class SetRulings(Correction):
    """Play on under other rulings. A check that is open keeps the old ones."""

    rulings: Rulings


@record
class SetSecrets(Correction):
    """Change what views hide, for the log so far as well as from now on."""

    secrets: Secrets
