"""A roll that was made with no game, in words."""

from collections.abc import Iterator

from darkest_rules import house
from darkest_rules.errors import invalid, show

from ._voice import Voice


def tell_roll(v: Voice, roll: "house.Check | house.OpenCheck") -> Iterator[str]:
    """The dice, what they come to, what the house does, and what calling upon it would gain."""
    if not isinstance(roll, house.Check | house.OpenCheck):
        raise invalid(f"roll must be what quick_roll or roll_check returns, not {show(roll)}")
    faces = v.terms(*map(str, roll.dice))
    if len(roll.dice) > len(roll.kept):
        yield v.say("house.quick.dice.kept", faces=faces, kept=v.listed(roll.kept), die=roll.house_die)
    else:
        yield v.say("house.quick.dice", faces=faces, die=roll.house_die)
    yield from _with_target(v, roll) if isinstance(roll, house.Check) else _with_no_target(v, roll)


def _with_target(v: Voice, check: "house.Check") -> Iterator[str]:
    if check.success:
        verdict = "special" if check.special else "success"
    else:
        verdict = "partial" if check.partial else "failure"
    yield v.say(f"house.quick.{verdict}", total=check.total, needed=check.needed)
    if check.house_acts:
        yield _house_acts(v, check.called)
    if check.success_if_called and not check.success:
        yield v.say("house.quick.could_succeed")


def _with_no_target(v: Voice, roll: "house.OpenCheck") -> Iterator[str]:
    if roll.beats is None:
        yield v.say("house.quick.beats_none", total=roll.total)
    else:
        yield v.say("house.quick.beats", total=roll.total, rating=roll.beats)
    yield _house_acts(v, roll.called) if roll.house_acts else v.say("house.quick.still")
    if roll.beats_if_called != roll.beats:
        yield v.say("house.quick.could_beat", rating=roll.beats_if_called)


def _house_acts(v: Voice, called: bool) -> str:
    return v.say("house.quick.called" if called else "house.quick.acts")
