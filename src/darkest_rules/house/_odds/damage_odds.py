"""Exact odds of one damage roll."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

from darkest_rules._limits import Count, Small
from darkest_rules._percent import percent
from darkest_rules._records import Tabular, derived, report
from darkest_rules._values import checked
from darkest_rules.house._rules.damage import Blow, blow_dealt, blow_taken, checked_sides, damage_of
from darkest_rules.house._rules.wounds import Kind, KindLike

from .check_odds import FACES, NEVER


@report(repr=False)
class Chance:
    """The ``chance`` that a number comes out as ``value``."""

    value: Count
    chance: Fraction

    def __repr__(self) -> str:
        return f"<{self.value}: {percent(self.chance)}>"


def as_chances(ways: Mapping[int, int], out_of: int) -> tuple[Chance, ...]:
    """Counts as chances, lowest value first."""
    return tuple([Chance(value, Fraction(ways[value], out_of)) for value in sorted(ways) if ways[value]])


@report(repr=False)
class DamageOdds(Tabular):
    """The chance of each Rating that the wound can have, lowest first. 0 is no wound."""

    wounds: tuple[Chance, ...]

    _tables = ("wounds",)
    _amounts = ("mean",)

    @derived
    def mean(self) -> Fraction:
        """The mean Rating, with no wound counted as 0."""
        return sum([each.value * each.chance for each in self.wounds], NEVER)

    @derived
    def any_wound(self) -> Fraction:
        """The chance that there is a wound."""
        return sum([each.chance for each in self.wounds if each.value], NEVER)

    @property
    def chances(self) -> dict[int, Fraction]:
        """The chance of each Rating, by Rating."""
        return {each.value: each.chance for each in self.wounds}

    def __repr__(self) -> str:
        low, high = self.wounds[0].value, self.wounds[-1].value
        mean = f"{float(self.mean):.2f}"
        return f"<DamageOdds: {low} to {high}, mean {mean}, any_wound {percent(self.any_wound)}>"


@lru_cache(maxsize=1024)
def _blow_odds(blow: Blow) -> DamageOdds:
    wounds = Counter(damage_of(faces, blow).wound_rating for faces in product(FACES, repeat=blow.count))
    return DamageOdds(as_chances(wounds, wounds.total()))


def damage_odds(
    rating: int, against: int, *, boons: int = 0, banes: int = 0, special: bool = False
) -> DamageOdds:
    """The exact odds of the wound that :func:`roll_damage` would deal. It refuses the same numbers.

    >>> odds = damage_odds(rating=3, against=5)
    >>> odds.any_wound, odds.mean, odds.chances[4]
    (Fraction(2, 3), Fraction(5, 3), Fraction(1, 6))
    """
    sides = checked_sides(rating, against, boons, banes)
    return _blow_odds(blow_dealt(*sides, checked(special, bool, "special")))


def damage_taken_odds(
    rating: int,
    against: int,
    *,
    armor: int = 0,
    kind: KindLike = Kind.PHYSICAL,
    boons: int = 0,
    banes: int = 0,
) -> DamageOdds:
    """The exact odds of the wound that :func:`roll_damage_taken` would give. It refuses the same numbers.

    >>> damage_taken_odds(rating=4, against=3, armor=1)
    <DamageOdds: 0 to 4, mean 1.67, any_wound 66.7%>
    """
    sides = checked_sides(rating, against, boons, banes)
    return _blow_odds(blow_taken(*sides, checked(armor, Small, "armor"), Kind(checked(kind, Kind, "kind"))))
