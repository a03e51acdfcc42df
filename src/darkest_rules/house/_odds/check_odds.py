"""Exact odds of one check. This module loads little, so that the first answer is quick.

Every number is read from :class:`Check`. To read few, the tables lean on four facts about the rules,
which the tests hold against every throw:

- only the kept dice and the House Die count;
- the Ratings and the bonus move every throw's margin (its total less the number needed) alike, and
  success asks for some least margin;
- what calling adds depends only on the House Die;
- whether the house acts depends only on the House Die being high enough for the higher kept die.
"""

from bisect import bisect_left
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, combinations_with_replacement, zip_longest

from attrs import asdict

from darkest_rules._records import replace, report
from darkest_rules.house._rules.checks import Check, Terms, checked_terms, kept_dice, terms_for
from darkest_rules.house._rules.quick_checks import check_of
from darkest_rules.house._rules.rulings import Rulings

FACES = range(1, 7)
NEVER, ALWAYS = Fraction(0), Fraction(1)

THROWS = 6**4  # every table counts out of this, with a Boon or Bane or without
_ORDERS = (6, 3, 1)  # in which three sorted dice can fall, by how many neighbours match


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
            for name, chance in asdict(self).items()
            if chance or name not in ("partial", "special")
        ]
        return f"<CheckOdds: {', '.join(shown)}>"


@cache
def _pairs(edge: int) -> dict[tuple[int, int], int]:
    """How many of 216 throws of the action dice keep each pair."""
    if not edge:
        return {(low, high): 6 if low == high else 12 for low in FACES for high in range(low, 7)}
    ways = dict.fromkeys(_pairs(0), 0)
    keep = kept_dice.__wrapped__  # each is asked for once, so its cache would only cost
    for dice in combinations_with_replacement(FACES, 3):
        ways[keep(dice, edge)] += _ORDERS[(dice[0] == dice[1]) + (dice[1] == dice[2])]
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


def _waking_faces(terms: Terms, high: int) -> int:
    """How many faces of the House Die wake the house, with this as the higher kept die."""
    return len(FACES) - bisect_left(FACES, True, key=lambda die: check_of((1, high, die), terms).house_acts)


class _Readings:
    """What plain checks come to under some rulings. A ``rise`` is how far a total is above the lowest."""

    def __init__(self, rulings: Rulings, cursed: bool) -> None:
        terms = terms_for(1, 0, 0, 0, 0, rulings, False, cursed)
        worst = check_of((1, 1, 1), terms)
        lowest = worst.total
        self.rises = {pair: check_of((*pair, 1), terms).total - lowest for pair in _pairs(0)}
        self.gains = [check_of((1, 1, die), terms).call_upon_house().total - lowest for die in FACES]
        self.wakings = {high: _waking_faces(terms, high) for high in FACES}
        bonuses = range(-32, 32)
        least = bisect_left(bonuses, True, key=lambda n: check_of((1, 1, 1), replace(terms, bonus=n)).success)
        self.least_margin = lowest + bonuses[least] - worst.needed if least < len(bonuses) else None


_readings = cache(_Readings)


@cache
def _table(edge: int, rulings: Rulings, cursed: bool) -> tuple[int | None, list[CheckOdds]]:
    """The least margin that succeeds, and the odds for each rise that a check may need to reach it."""
    readings = _readings(rulings, cursed)
    uncalled = [0] * (max(readings.rises.values()) + 1)
    wakings = 0
    for pair, ways in _pairs(edge).items():
        uncalled[readings.rises[pair]] += ways
        wakings += ways * readings.wakings[pair[1]]
    called = [0] * (len(uncalled) + max(readings.gains))
    for gain in readings.gains:
        for rise, ways in enumerate(uncalled, gain):
            called[rise] += ways
    house_acts = Fraction(wakings, THROWS)
    return readings.least_margin, [
        CheckOdds(plain, house_acts, helped)
        for plain, helped in zip_longest(_at_least(uncalled), _at_least(called), fillvalue=NEVER)
    ]


def _at_least(ways: list[int]) -> list[Fraction]:
    """The chance of each index or more, down to the 0 that lies past the last."""
    total = sum(ways)
    return [Fraction(total - below, total) for below in accumulate(ways, initial=0)]


@lru_cache(maxsize=1024)
def _extras(terms: Terms) -> tuple[Fraction, Fraction]:
    checks = weighted_checks(terms)
    return (
        Fraction(sum([ways for check, ways in checks if check.partial]), THROWS),
        Fraction(sum([ways for check, ways in checks if check.special]), THROWS),
    )


def odds_of(terms: Terms) -> CheckOdds:
    """The odds of a check on these terms."""
    rulings = terms.rulings
    least_margin, rows = _table(terms.edge, rulings, terms.cursed)
    worst = check_of((1,) * terms.count, terms)
    rise = len(rows) if least_margin is None else least_margin - (worst.total - worst.needed)
    odds = rows[0 if rise < 0 else rise if rise < len(rows) else -1]
    if rulings.partial_successes or rulings.special_successes:
        partial, special = _extras(terms)
        return replace(odds, partial=partial, special=special)
    return odds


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
