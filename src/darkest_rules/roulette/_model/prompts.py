"""What the Fey and the Devil ask (R3, R9)."""

from typing import Annotated, TypeAlias, TypeVar

import attrs

from darkest_rules._engine.model.prompts import BasePrompt, DicePrompt, bad_answer
from darkest_rules._limits import Label, Name, Span, Text
from darkest_rules._records import derived, record, report
from darkest_rules.errors import RulesError, restated

_LEVELS = Span(0, 5)
_CHALLENGES = Span(1, 5)


@record
class Spell:
    """What is asked of the Fey: a spell of level 5 or lower, where 0 is a cantrip."""

    level: Annotated[int, _LEVELS]
    name: Label = ""


@record
class Service:
    """What the Devil does: its challenge rating, from 1 to 5, and the task that the GM allows."""

    cr: Annotated[int, _CHALLENGES]
    task: Text = ""


Favour = TypeVar("Favour", Spell, Service)


def _favour(kind: type[Favour], span: Span, value: object) -> Favour | None:
    if value is None or isinstance(value, kind):
        return value
    number, words = attrs.fields_dict(kind)
    try:
        if type(value) is int:
            return kind(value)
        if isinstance(value, dict) and number in value and value.keys() <= {number, words}:
            return kind(**value)
    except RulesError as error:
        raise restated(error, "invalid_answer", error.message) from None
    raise bad_answer(
        f"a {kind.__name__}, its {number} from {span.low} to {span.high}, or None", value
    ).worded("refusal.value.number", field=number, low=span.low, high=span.high)


@report
class FeyPrompt(BasePrompt[Spell | int | None]):
    """Asks the player which spell the Fey casts: a :class:`Spell`, its level alone, or ``None`` for none."""

    @derived
    def options(self) -> tuple[int | None, ...]:
        """The levels, then ``None``."""
        return (*range(_LEVELS.low, _LEVELS.high + 1), None)

    def accept(self, value: object) -> Spell | None:
        """The spell, unless its level is above 5."""
        return _favour(Spell, _LEVELS, value)


@report
class DevilPrompt(BasePrompt[Service | int | None]):
    """Asks the GM what the Devil does for ``player``: a :class:`Service`, its CR alone, or ``None``."""

    player: Name

    @derived
    def options(self) -> tuple[int | None, ...]:
        """The challenge ratings, then ``None``."""
        return (*range(_CHALLENGES.low, _CHALLENGES.high + 1), None)

    def accept(self, value: object) -> Service | None:
        """The service, unless its CR is outside 1 to 5."""
        return _favour(Service, _CHALLENGES, value)


Prompt: TypeAlias = DicePrompt | FeyPrompt | DevilPrompt
"""Every prompt of Runic Roulette."""
