"""What can be done at the table."""

from typing import TypeAlias

from attrs import field

from darkest_rules._engine.model.clock import PassTime
from darkest_rules._engine.model.moves import BaseCommand, Correction
from darkest_rules._engine.model.names import Rename
from darkest_rules._limits import HitPoints, Name, Names
from darkest_rules._records import record, require_distinct, texts
from darkest_rules.errors import invalid
from darkest_rules.roulette._rules.players import Player, Status, status
from darkest_rules.roulette._rules.runes import DamageType, damage_type


@record
class Join(BaseCommand):
    """Seat one more player, last in order. Nobody joins a game that has started (R2)."""

    player: Player


@record
class Teach(BaseCommand):
    """Teach ``who`` the rules, so that they can pledge (R2)."""

    who: Name


@record
class Pledge(BaseCommand):
    """``who`` swears to play to the end. The game starts when all have (R2)."""

    who: Name


@record
class TakeTurn(BaseCommand):
    """Throw the runes for the current player (R3)."""


@record
class PlayOut(Correction):
    """What :meth:`Game.play` does, as a command."""


@record
class Damage(BaseCommand):
    """Damage from outside the dice, to one player or to several at once (R7)."""

    who: Names = field(converter=texts)
    amount: HitPoints
    type: DamageType | None = field(default=None, converter=damage_type)

    def _check_fields(self) -> None:
        require_distinct(self.who, "players named", ".who")


@record
class Heal(BaseCommand):
    """Healing that is not a rest, for a player who is still in (R7)."""

    who: Name
    amount: HitPoints


@record
class Rest(BaseCommand):
    """``who`` rests. From the start to the end of the game only an Oni may, and no HP change (R7)."""

    who: Name


@record
class Flee(BaseCommand):
    """``who`` leaves the table. They stay in the game, and still suffer their turns (R8)."""

    who: Name


@record
class Return(BaseCommand):
    """``who`` comes back to the table after fleeing (R8)."""

    who: Name


@record
class PutOut(Correction):
    """The GM puts ``who`` out of the game, as ``"fallen"``, ``"dead"`` or ``"oni"`` (R6)."""

    who: Name
    status: Status = field(default=Status.FALLEN, converter=status)

    def _check_fields(self) -> None:
        if self.status is Status.PLAYING:
            raise invalid('PutOut.status must be "fallen", "dead" or "oni", not "playing"', ".status")


@record
class BreakOff(Correction):
    """The GM ends the game with no winner, as when the Celestial prevails (R6)."""


@record
class EndEffect(Correction):
    """The GM ends the lasting effect with this id. A restored Oni does not rejoin the game (R9)."""

    effect: Name


Command: TypeAlias = (
    Join
    | Teach
    | Pledge
    | TakeTurn
    | PlayOut
    | Damage
    | Heal
    | Rest
    | Flee
    | Return
    | PassTime
    | PutOut
    | BreakOff
    | EndEffect
    | Rename
)
"""Every command of Runic Roulette."""
