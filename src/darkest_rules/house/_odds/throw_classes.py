"""Sorting the throws of a roll into classes, so that the rules need be run only once for each class.

A check has 216 throws, or 1,296 with a Boon or Bane, but the rules look at little of it: say, whether it
succeeded and whether the house acts. Two throws that agree on all that the rules look at must lead to
the same game. For that example there are four classes, and four runs take the place of 216.

Nothing here says what the rules look at, because a new ruling would make such a list wrong. It is
recorded. In each run the rules are handed a :class:`WatchedCheck`, which notes every attribute that they
read. If they read one by which the throws have not been sorted, the classes were too coarse:
:class:`ThrowClasses` adds that reading and raises :class:`ClassesChangedError`, and the caller starts
again. That happens a few times, in the first few runs. If the rules use a check as a whole, by copying,
comparing or keeping it, then every throw is a class of its own, which is plain enumeration.

Damage has only 6 or 36 throws, so each of them is played.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias, cast

from darkest_rules.house._model.pending import Harming, Pause, Purpose, Rolling
from darkest_rules.house._rules.checks import Check, Terms

from .check_odds import FACES, every_check
from .dry_run import unrolled

Faces: TypeAlias = tuple[int, ...]

Reading: TypeAlias = tuple[str, ...]
"""The way from a check to one value, such as ``("success",)`` or ``("call_upon_house", "success")``."""

WHOLE: Reading = ()


class Branches(NamedTuple):
    """The ``classes`` of all ``out_of`` throws, largest first, and how many ``ways`` each holds."""

    classes: tuple[tuple[Faces, ...], ...]
    ways: tuple[int, ...]
    out_of: int


class ClassesChangedError(Exception):
    """The rules have told apart two throws of one class, so all work on the old classes is void."""


class WatchedCheck:
    """A stand-in for a check, which adds to ``readings`` whatever is read from it."""

    __slots__ = ("_check", "_path", "_readings")

    def __init__(self, check: Check, readings: set[Reading], path: Reading = ()) -> None:
        self._check = check
        self._readings = readings
        self._path = path

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._check, name)
        if name == "call_upon_house":
            return lambda: WatchedCheck(value(), self._readings, (*self._path, name))
        self._readings.add(WHOLE if name.startswith("_") or callable(value) else (*self._path, name))
        return value

    def _whole(self) -> Check:
        self._readings.add(WHOLE)
        return self._check

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # pyright: ignore[reportIncompatibleMethodOverride]
        return Check  # so that isinstance and match take the same path as in play

    def __eq__(self, other: object) -> bool:
        return self._whole() == other

    def __hash__(self) -> int:
        return hash(self._whole())


def as_branches(classes: Iterable[list[Faces]]) -> Branches:
    """These classes, which between them hold every throw."""
    largest = sorted(map(tuple, classes), key=len, reverse=True)
    ways = tuple(map(len, largest))
    return Branches(tuple(largest), ways, sum(ways))


@cache
def _every_throw(count: int) -> Branches:
    return as_branches([[faces] for faces in product(FACES, repeat=count)])


@lru_cache(maxsize=1024)
def _values(terms: Terms, reading: Reading) -> list[object]:
    """What a reading gives for each throw."""
    checks = every_check(terms)
    for method in reading[:-1]:
        checks = [getattr(check, method)() for check in checks]
    return [getattr(check, reading[-1]) for check in checks]


@lru_cache(maxsize=1024)
def _classes(terms: Terms, readings: frozenset[Reading]) -> Branches:
    if WHOLE in readings:
        return _every_throw(terms.count)
    throws = product(FACES, repeat=terms.count)
    classes: dict[object, list[Faces]] = {}
    for faces, *values in zip(throws, *[_values(terms, each) for each in readings], strict=True):
        classes.setdefault(tuple(values), []).append(cast(Faces, faces))
    return as_branches(classes.values())


class ThrowClasses:
    """What the rules and one policy have been seen to read of each kind of check."""

    def __init__(self, *, merging: bool) -> None:
        # A user's own policy or reaction is promised real checks, so with one of those there is no merging.
        self._first_guess = frozenset[Reading]() if merging else frozenset({WHOLE})
        self._readings: dict[Purpose, frozenset[Reading]] = {}

    def rolls(self, pause: Pause) -> list[tuple[str, Branches]]:
        """Who is to roll in a pause, and the classes of their throws."""
        if isinstance(pause, Harming):
            return [(pause.who, _every_throw(pause.blow.count))]
        assert isinstance(pause, Rolling)
        readings = self._readings.setdefault(pause.stakes.purpose, self._first_guess)
        return [(each.who, _classes(each.terms, readings)) for each in unrolled(pause) if each.terms]

    def are_merged(self, pause: Rolling) -> bool:
        """Whether one throw stands for others in this pause, so that its checks must be watched."""
        return WHOLE not in self._readings[pause.stakes.purpose]

    def confirm(self, pause: Rolling, readings: Iterable[Reading]) -> None:
        """Raise :class:`ClassesChangedError` if a run read more of a check than its class had in common."""
        purpose = pause.stakes.purpose
        known = self._readings[purpose]
        if not known.issuperset(readings):
            self._readings[purpose] = known.union(readings)
            # Most of it will be read of the next kind of check too, and guessing so saves a fresh start.
            self._first_guess |= self._readings[purpose] - {WHOLE}
            raise ClassesChangedError
