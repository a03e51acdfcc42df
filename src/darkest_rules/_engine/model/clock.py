"""The game clock, which counts whole minutes and moves only when told to."""

from darkest_rules._limits import MAX_CLOCK, Clock, Minutes
from darkest_rules._records import record, report
from darkest_rules.errors import RulesError

from .moves import BaseCommand, BaseEvent


@record
class PassTime(BaseCommand):
    """Move the clock on by up to 100 years. What falls due on the way happens at its time (H16, R9)."""

    minutes: Minutes


@report
class TimePassed(BaseEvent):
    """The clock moved on by ``minutes``, and now reads ``clock``."""

    minutes: Minutes
    clock: Clock


def later(clock: int, minutes: int) -> int:
    """What the clock will read."""
    if clock + minutes > MAX_CLOCK:
        raise RulesError("limit_exceeded", f"the clock cannot pass {MAX_CLOCK:,} minutes").worded(
            "refusal.clock"
        )
    return clock + minutes
