"""What lasts after a triple (R9)."""

from enum import StrEnum
from typing import cast

from attrs import field

from darkest_rules._limits import DAY, YEAR, Clock, Name
from darkest_rules._records import derived, record
from darkest_rules._values import checked
from darkest_rules.errors import invalid

from .runes import Special, SpecialLike


class MistPhase(StrEnum):
    """How far the undead have come."""

    GATHERING = "gathering"
    RISING = "rising"
    WANING = "waning"
    OVER = "over"


MIST_PHASES = {
    MistPhase.GATHERING: 0,
    MistPhase.RISING: DAY,
    MistPhase.WANING: 182 * DAY,
    MistPhase.OVER: YEAR,
}

# In minutes. The Celestial stays until the GM says otherwise.
DURATIONS = {
    Special.ELEMENTAL: 30,
    Special.CELESTIAL: None,
    Special.ONI: YEAR,
    Special.MIST: MIST_PHASES[MistPhase.OVER],
}


def _special(value: SpecialLike) -> Special:
    return cast(Special, value)


@record
class Effect:
    """An Elemental, a Celestial, an Oni or a mist, called up by ``who``'s turn at the minute ``since``.

    >>> mist = Effect("e1", "mist", "ada", since=0)
    >>> print(mist.phase(clock=1440), mist.until)
    rising 525600
    """

    id: Name
    kind: Special = field(converter=_special)
    who: Name
    since: Clock

    def _check_fields(self) -> None:
        if self.kind not in DURATIONS:
            raise invalid(f"the {self.kind} does not last; only {', '.join(DURATIONS)} do", ".kind")

    @derived
    def until(self) -> int | None:
        """The minute at which it ends by itself, if it does."""
        duration = DURATIONS[self.kind]
        return None if duration is None else self.since + duration

    def phase(self, clock: int) -> MistPhase | None:
        """A mist's phase at this minute; ``None`` for any other effect."""
        age = max(0, checked(clock, Clock, "clock") - self.since)
        if self.kind is not Special.MIST:
            return None
        return [phase for phase, start in MIST_PHASES.items() if age >= start][-1]
