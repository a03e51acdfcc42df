"""Operations that need no game: rolls, records and reference data."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from .. import house, roulette, text
from .._engine.save_format import VERSION
from .._limits import PARTY, Against, Bonus, Face, HitPoints, Rating, Signed, Small, Text, WoundRating
from .._records import record, report
from ..errors import invalid
from ..house._doom import NO_DOOM
from ..house._state import NEW_TRACK
from ..house._track import Position
from ..text import Style
from ._ops import all_ops, op
from ._parts import FRESH_DICE, PLAIN_TEXT, DiceSpec, TextSpec

T = TypeVar("T")


@record(kw_only=True)
class Sides:
    """A PC's ``rating``, and the Rating that they are up ``against``."""

    rating: Rating
    against: Against
    boons: Small = 0
    banes: Small = 0


@record(kw_only=True)
class CheckNumbers(Sides):
    """What bears on a check."""

    bonus: Bonus = 0
    rulings: house.Rulings | None = None
    wounded: bool = False


@record(kw_only=True)
class DealtNumbers(Sides):
    """What bears on damage dealt."""

    special: bool = False


@record(kw_only=True)
class TakenNumbers(Sides):
    """What bears on damage taken."""

    armor: Small = 0
    kind: house.Kind = house.Kind.PHYSICAL


@record(kw_only=True)
class CheckRequest(CheckNumbers):
    """A check to roll."""

    dice: DiceSpec = FRESH_DICE


@record(kw_only=True)
class DealtRequest(DealtNumbers):
    """Damage to deal."""

    dice: DiceSpec = FRESH_DICE


@record(kw_only=True)
class TakenRequest(TakenNumbers):
    """Damage to take."""

    dice: DiceSpec = FRESH_DICE


@record(kw_only=True)
class RunesRequest:
    """Runes to throw."""

    dice: DiceSpec = FRESH_DICE


@report
class RolledCheck:
    """A check, and the ``dice`` to send with the next roll."""

    check: house.Check
    dice: DiceSpec


@report
class RolledDamage:
    """Damage, and the ``dice`` to send with the next roll."""

    damage: house.DamageRoll
    dice: DiceSpec


@report
class RolledRunes:
    """A throw, and the ``dice`` to send with the next roll."""

    throw: roulette.Throw
    dice: DiceSpec


def _roll(roll: Callable[..., T], request: Any) -> tuple[T, DiceSpec]:
    """Call a roll with a request's fields as its keywords."""
    dice = request.dice.for_roll()
    return roll(**vars(request) | {"dice": dice}), request.dice.after(dice)


@op("house.roll_check")
def _roll_check(request: CheckRequest) -> RolledCheck:
    """Roll a check."""
    return RolledCheck(*_roll(house.roll_check, request))


@op("house.roll_damage")
def _roll_damage(request: DealtRequest) -> RolledDamage:
    """Roll the damage that a PC deals."""
    return RolledDamage(*_roll(house.roll_damage, request))


@op("house.roll_damage_taken")
def _roll_damage_taken(request: TakenRequest) -> RolledDamage:
    """Roll the damage that a PC takes."""
    return RolledDamage(*_roll(house.roll_damage_taken, request))


@op("roulette.roll_runes")
def _roll_runes(request: RunesRequest) -> RolledRunes:
    """Throw the three rune dice."""
    return RolledRunes(*_roll(roulette.roll_runes, request))


@record(kw_only=True)
class Calling:
    """A check that has been rolled."""

    check: house.Check


@op("house.call_upon_house")
def _call_upon_house(request: Calling) -> house.Check:
    """Add the House Die to a check."""
    return request.check.call_upon_house()


@record(kw_only=True)
class Wounding:
    """A character, and a wound for them."""

    character: house.Character
    rating: WoundRating
    kind: house.Kind = house.Kind.PHYSICAL


@op("house.with_wound")
def _with_wound(request: Wounding) -> house.Character:
    """Add a wound to a character's record."""
    return request.character.with_wound(request.rating, request.kind)


@record(kw_only=True)
class NpcWounding:
    """An NPC, and a wound for it."""

    npc: house.Npc
    rating: WoundRating
    kind: house.Kind = house.Kind.PHYSICAL
    rulings: house.Rulings | None = None


@op("house.npc_with_wound")
def _npc_with_wound(request: NpcWounding) -> house.Npc:
    """Add a wound to an NPC's record."""
    return request.npc.with_wound(request.rating, request.kind, rulings=request.rulings)


@record(kw_only=True)
class Dooming:
    """Doom to add from a ``cause``, or to remove with a negative ``amount``."""

    doom: house.Doom = NO_DOOM
    cause: Text = ""
    amount: Signed = 1


@op("house.adjust_doom")
def _adjust_doom(request: Dooming) -> house.Doom:
    """Change a record of Doom."""
    doom, amount = request.doom, request.amount
    return doom.lose(-amount) if amount < 0 else doom.gain(request.cause, amount)


@record(kw_only=True)
class Advancing:
    """A track, and the numbers of the actions that do not apply."""

    track: house.HouseTrack = NEW_TRACK
    inapplicable: Annotated[tuple[Position, ...], PARTY] = ()


@report
class Advanced:
    """The action that comes, and the track after it."""

    action: house.HouseAction
    track: house.HouseTrack


@op("house.advance_track")
def _advance_track(request: Advancing) -> Advanced:
    """Find the next house action."""
    return Advanced(*request.track.advance(lambda action: action.number not in request.inapplicable))


@record(kw_only=True)
class Damaging:
    """A player, and damage for them."""

    player: roulette.Player
    amount: HitPoints
    type: roulette.DamageType | None = None


@op("roulette.damaged")
def _damaged(request: Damaging) -> roulette.Player:
    """Apply damage to a player's record."""
    return request.player.damaged(request.amount, request.type)


@record(kw_only=True)
class Asking:
    """Whether a character is ``proficient`` with a gaming set, and the total of their interaction check."""

    proficient: bool = False
    check_total: Signed | None = None


@op("roulette.knows_of_game")
def _knows_of_game(request: Asking) -> bool:
    """Say whether a character has heard of Runic Roulette."""
    return roulette.knows_of_game(proficient=request.proficient, check_total=request.check_total)


@record(kw_only=True)
class Wording:
    """How to word the reply."""

    text: TextSpec = PLAIN_TEXT


@record(kw_only=True)
class Listening(Wording):
    """A rumour's ``number``, or the ``dice`` that pick one."""

    number: Face | None = None
    dice: DiceSpec = FRESH_DICE

    def _agree(self) -> None:
        if self.number is not None and self.dice != FRESH_DICE:
            raise invalid("give a rumour's number, or dice to pick one, but not both")


@report
class Heard:
    """A rumour, and the ``dice`` to send with the next roll."""

    number: int
    text: str
    dice: DiceSpec


@op("roulette.rumour")
def _rumour(request: Listening) -> Heard:
    """Tell one of the six rumours."""
    dice = request.dice.for_roll()
    number = request.number or roulette.roll_rumour(dice).number
    return Heard(number, request.text.narrator().rumour(number), request.dice.after(dice))


@op("house.laws")
def _laws(request: Wording) -> tuple[str, ...]:
    """Tell the six conditions inside the house."""
    return request.text.packed(tuple(request.text.narrator().laws()))


@record(kw_only=True)
class Escaping:
    """Text to make harmless in a ``style``."""

    text: str
    style: Style


@op("escape")
def _escape(request: Escaping) -> str:
    """Make a name or an error's message safe to show."""
    return text.Narrator(request.style).escape(request.text)


@record
class Nothing:
    """A request with no fields."""


@op("catalogue")
def _catalogue(request: Nothing) -> dict[str, str | list[str]]:
    """List the English messages, for a translator to start from."""
    return {key: words if isinstance(words, str) else list(words) for key, words in text.ENGLISH.items()}


@report
class About:
    """The newest save format that this release reads, and its operations."""

    save_version: int
    ops: tuple[str, ...]


@op("about")
def _about(request: Nothing) -> About:
    """Say what this release offers."""
    return About(VERSION, tuple(all_ops()))
