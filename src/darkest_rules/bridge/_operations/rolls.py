"""Operations that roll dice, with no game."""

from collections.abc import Callable
from typing import Any, TypeVar

from darkest_rules import house, roulette
from darkest_rules._limits import Against, Bonus, Rating, Small
from darkest_rules._records import record, report
from darkest_rules.bridge._protocol.operation import OperationTable
from darkest_rules.bridge._protocol.options import FRESH_DICE, PLAIN_TEXT, DiceSpec, TextSpec

T = TypeVar("T")

OPERATIONS = OperationTable()


@record(kw_only=True)
class Ratings:
    """A PC's ``rating``, and the Rating that they are up ``against``."""

    rating: Rating
    against: Against
    boons: Small = 0
    banes: Small = 0


@record(kw_only=True)
class CheckFields(Ratings):
    """What bears on a check."""

    bonus: Bonus = 0
    rulings: house.Rulings | None = None
    wounded: bool = False


@record(kw_only=True)
class DamageFields(Ratings):
    """What bears on damage dealt."""

    special: bool = False


@record(kw_only=True)
class DamageTakenFields(Ratings):
    """What bears on damage taken."""

    armor: Small = 0
    kind: house.Kind = house.Kind.PHYSICAL


@record(kw_only=True)
class CheckRequest(CheckFields):  # not RollCheckRequest: the manual has shown this name in a refusal
    """A check to roll."""

    dice: DiceSpec = FRESH_DICE


@record(kw_only=True)
class RollDamageRequest(DamageFields):
    """Damage to deal."""

    dice: DiceSpec = FRESH_DICE


@record(kw_only=True)
class RollDamageTakenRequest(DamageTakenFields):
    """Damage to take."""

    dice: DiceSpec = FRESH_DICE


@record(kw_only=True)
class RollRunesRequest:
    """Runes to throw."""

    dice: DiceSpec = FRESH_DICE


@report
class CheckResult:
    """A check, and the ``dice`` to send with the next roll."""

    check: house.Check
    dice: DiceSpec


@report
class DamageResult:
    """Damage, and the ``dice`` to send with the next roll."""

    damage: house.DamageRoll
    dice: DiceSpec


@report
class RunesResult:
    """A throw, and the ``dice`` to send with the next roll."""

    throw: roulette.Throw
    dice: DiceSpec


def _roll(roll: Callable[..., T], request: Any, but: str = "") -> tuple[T, DiceSpec]:
    """Call a roll with a request's fields, ``but`` for one, as its keywords."""
    dice = request.dice.for_roll()
    keywords = {name: value for name, value in vars(request).items() if name != but}
    return roll(**keywords | {"dice": dice}), request.dice.after(dice)


@OPERATIONS.add("house.roll_check")
def _roll_check(request: CheckRequest) -> CheckResult:
    """Roll a check."""
    return CheckResult(*_roll(house.roll_check, request))


@OPERATIONS.add("house.roll_damage")
def _roll_damage(request: RollDamageRequest) -> DamageResult:
    """Roll the damage that a PC deals."""
    return DamageResult(*_roll(house.roll_damage, request))


@OPERATIONS.add("house.roll_damage_taken")
def _roll_damage_taken(request: RollDamageTakenRequest) -> DamageResult:
    """Roll the damage that a PC takes."""
    return DamageResult(*_roll(house.roll_damage_taken, request))


@OPERATIONS.add("roulette.roll_runes")
def _roll_runes(request: RollRunesRequest) -> RunesResult:
    """Throw the three rune dice."""
    return RunesResult(*_roll(roulette.roll_runes, request))


@record(kw_only=True)
class QuickRollRequest:
    """A roll as someone typed it. The other fields add to its ``form``."""

    form: str | int
    against: Against | None = None
    boons: Small = 0
    banes: Small = 0
    bonus: Bonus = 0
    call: bool = False
    rulings: house.Rulings | None = None
    dice: DiceSpec = FRESH_DICE
    text: TextSpec | None = PLAIN_TEXT


@report
class QuickRollResult:
    """A check, with a target or without, its words, and the ``dice`` to send with the next roll."""

    check: house.Check | house.OpenCheck
    lines: tuple[str, ...]
    dice: DiceSpec


@OPERATIONS.add("house.quick_roll")
def _quick_roll(request: QuickRollRequest) -> QuickRollResult:
    """Roll a Rating or a short form such as ``tdh4bc+1``, with a target or without."""
    check, dice = _roll(house.quick_roll, request, but="text")
    spec = request.text
    lines = spec.packed(spec.narrator().roll(check)) if spec else ()
    return QuickRollResult(check, lines, dice)


@record(kw_only=True)
class CallUponHouseRequest:
    """A check that has been rolled."""

    check: house.Check


@OPERATIONS.add("house.call_upon_house")
def _call_upon_house(request: CallUponHouseRequest) -> house.Check:
    """Add the House Die to a check."""
    return request.check.call_upon_house()
