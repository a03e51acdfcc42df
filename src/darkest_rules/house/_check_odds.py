"""Exact odds of one check. This module loads little, so that the first answer is quick.

The tables lean on two facts about the rules: a check sees only its kept dice and its House Die, and
a higher total never turns a success into a failure. All else is read from :class:`Check`.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, combinations_with_replacement, product
from typing import NamedTuple

from .._records import replace, report
from ._checks import Check, Terms, check_of, checked_terms, kept_dice, terms_for
from ._rulings import Rulings

FACES = range(1, 7)
NEVER, ALWAYS = Fraction(0), Fraction(1)

_THROWS = 6**4  # every table counts out of this, with a Boon or Bane or without
_ORDERS = {1: 1, 2: 3, 3: 6}  # in which three dice can fall, by how many faces differ


def percent(chance: Fraction) -> str:
    """A chance as a repr shows it. Only what is impossible or certain reads as 0% or 100%."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(shown, shown)


@report(repr=False)
class CheckOdds:
    """The chances of one check. All but ``success_if_called`` are for a player who does not call.

    ``partial`` and ``special`` are 0 unless their rulings are on.
    """

    success: Fraction
    house_acts: Fraction
    success_if_called: Fraction
    partial: Fraction = NEVER
    special: Fraction = NEVER

    def __repr__(self) -> str:
        shown = [
            f"{name} {percent(chance)}"
            for name, chance in vars(self).items()
            if chance or name not in ("partial", "special")
        ]
        return f"<CheckOdds: {', '.join(shown)}>"


@cache
def _pairs(edge: int) -> Counter[tuple[int, int]]:
    """How many of 216 throws of the action dice keep each pair."""
    ways: Counter[tuple[int, int]] = Counter()
    if edge:
        for dice in combinations_with_replacement(FACES, 3):
            ways[kept_dice(dice, edge)] += _ORDERS[len(set(dice))]
    else:
        for two in product(FACES, FACES):
            ways[kept_dice(two, edge)] += 6
    return ways


def weighted_checks(terms: Terms) -> list[tuple[Check, int]]:
    """One check for each kept pair and House Die, with how many of 1,296 throws it stands for."""
    return [
        (check_of((*pair, *_discarded(pair, terms.edge), die), terms), ways)
        for pair, ways in _pairs(terms.edge).items()
        for die in FACES
    ]


def _discarded(pair: tuple[int, int], edge: int) -> tuple[int, ...]:
    return () if not edge else (pair[0],) if edge > 0 else (pair[1],)


class _Ladder(NamedTuple):
    """A sample check for each total, lowest first, and the chance of that total or more."""

    samples: list[Check]
    at_least: list[Fraction]

    def chance(self, terms: Terms) -> Fraction:
        plain = replace(terms, edge=0)  # the samples hold only their kept dice
        return self.at_least[bisect_left(self.samples, True, key=lambda c: replace(c, terms=plain).success)]


@cache
def _readings(rulings: Rulings) -> list[tuple[tuple[int, int], bool, int, int, Check, Check]]:
    """For each kept pair and House Die: whether the house acts, and the check uncalled and called."""
    terms = terms_for(1, 0, 0, 0, 0, rulings, False, False)
    rows = []
    for pair in _pairs(0):
        for die in FACES:
            check = check_of((*pair, die), terms)
            called = check.call_upon_house()
            rows.append((pair, check.house_acts, check.total, called.total, check, called))
    return rows


def _ladder(rows: Iterable[tuple[int, Check, int]]) -> _Ladder:
    samples: dict[int, Check] = {}
    ways: dict[int, int] = {}
    for total, check, count in rows:
        samples[total] = check
        ways[total] = ways.get(total, 0) + count
    totals = sorted(ways)
    below = accumulate([ways[total] for total in totals], initial=0)
    return _Ladder([samples[total] for total in totals], [Fraction(_THROWS - n, _THROWS) for n in below])


@cache
def _tables(edge: int, rulings: Rulings) -> tuple[_Ladder, Fraction, _Ladder]:
    ways, rows = _pairs(edge), _readings(rulings)
    return (
        _ladder([(total, check, ways[pair]) for pair, _, total, _, check, _ in rows]),
        Fraction(sum([ways[row[0]] for row in rows if row[1]]), _THROWS),
        _ladder([(total, called, ways[pair]) for pair, _, _, total, _, called in rows]),
    )


@lru_cache(maxsize=1024)
def _extras(terms: Terms) -> tuple[Fraction, Fraction]:
    checks = weighted_checks(terms)
    return (
        Fraction(sum([ways for check, ways in checks if check.partial]), _THROWS),
        Fraction(sum([ways for check, ways in checks if check.special]), _THROWS),
    )


def odds_of(terms: Terms) -> CheckOdds:
    """The odds of a check on these terms."""
    rulings = terms.rulings
    uncalled, house_acts, called = _tables(terms.edge, rulings)
    extras = _extras(terms) if rulings.partial_successes or rulings.special_successes else ()
    return CheckOdds(uncalled.chance(terms), house_acts, called.chance(terms), *extras)


def check_odds(
    rating: int,
    against: int,
    *,
    boons: int = 0,
    banes: int = 0,
    bonus: int = 0,
    rulings: Rulings | None = None,
    wounded: bool = False,
) -> CheckOdds:
    """The exact odds of the check that :func:`roll_check` would roll. It refuses the same numbers.

    >>> odds = check_odds(rating=4, against=4, boons=1)
    >>> odds.success, odds.house_acts
    (Fraction(29, 36), Fraction(25, 144))
    >>> odds
    <CheckOdds: success 80.6%, house_acts 17.4%, success_if_called 97.0%>
    """
    return odds_of(checked_terms(rating, against, boons, banes, bonus, rulings, wounded))
