"""What happens at the table."""

from typing import Annotated, TypeAlias

from darkest_rules._engine.model.clock import TimePassed
from darkest_rules._engine.model.moves import BaseEvent, PromptWithdrawn, Rolled
from darkest_rules._engine.model.names import Renamed
from darkest_rules._limits import Count, Face, HitPoints, Name, Span
from darkest_rules._records import report
from darkest_rules.roulette._rules.effects import Effect, MistPhase
from darkest_rules.roulette._rules.players import Status
from darkest_rules.roulette._rules.runes import DamageType, Throw

from .prompts import Service, Spell


@report
class Joined(BaseEvent):
    """``who`` took a seat."""

    who: Name


@report
class Taught(BaseEvent):
    """``who`` learned the rules."""

    who: Name


@report
class Pledged(BaseEvent):
    """``who`` swore to play to the end."""

    who: Name


@report
class GameStarted(BaseEvent):
    """The last pledge was given."""


@report
class DiceRolled(Rolled):
    """The runes fell, thrown by ``who`` (``None`` for the empty seat). ``typed`` faces came from a person."""

    who: Name | None
    faces: Annotated[tuple[Face, ...], Span(3, 3)]
    typed: bool


@report
class TurnTaken(BaseEvent):
    """``who`` suffers this ``throw``. ``seat`` is whose turn it was: another's, if it was inherited."""

    who: Name
    seat: Name
    throw: Throw


@report
class Damaged(BaseEvent):
    """Of ``amount`` damage, ``who`` has ``taken`` this much, and has ``hp`` and ``temp_hp`` left."""

    who: Name
    amount: HitPoints
    type: DamageType | None
    taken: Count
    hp: HitPoints
    temp_hp: HitPoints = 0


@report
class Healed(BaseEvent):
    """``who`` regained ``amount`` HP, and now has ``hp``."""

    who: Name
    amount: HitPoints
    hp: HitPoints


@report
class PlayerOut(BaseEvent):
    """``who`` is out of the game, with this ``status``."""

    who: Name
    status: Status


@report
class EffectStarted(BaseEvent):
    """A lasting effect began."""

    effect: Effect


@report
class MistChanged(BaseEvent):
    """A mist entered a new ``phase``."""

    effect: Effect
    phase: MistPhase


@report
class EffectEnded(BaseEvent):
    """A lasting effect ended: it ``expired``, or else the GM ended it."""

    effect: Effect
    expired: bool


@report
class FeyDeparted(BaseEvent):
    """The Fey left, having cast ``spell`` for ``who``, or nothing."""

    who: Name
    spell: Spell | None


@report
class DevilDeparted(BaseEvent):
    """The Devil left, having done ``service`` for ``who``, or nothing."""

    who: Name
    service: Service | None


@report
class Rested(BaseEvent):
    """``who`` was allowed to rest. What that restores is the host's business."""

    who: Name


@report
class PledgeBroken(BaseEvent):
    """``who`` fled. The dire fate is the GM's to name."""

    who: Name


@report
class Returned(BaseEvent):
    """``who`` came back to the table."""

    who: Name


@report
class GameEnded(BaseEvent):
    """The game is over. There is no ``winner`` if it was ``broken_off``, or if the last fell together."""

    winner: Name | None
    broken_off: bool = False


Event: TypeAlias = (
    Joined
    | Taught
    | Pledged
    | GameStarted
    | DiceRolled
    | TurnTaken
    | Damaged
    | Healed
    | PlayerOut
    | EffectStarted
    | MistChanged
    | EffectEnded
    | FeyDeparted
    | DevilDeparted
    | Rested
    | PledgeBroken
    | Returned
    | GameEnded
    | TimePassed
    | Renamed
    | PromptWithdrawn
)
"""Every event of Runic Roulette."""
