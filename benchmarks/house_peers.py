"""The Darkest House's odds as one would find them without this library.

The rules are written out afresh here, so the answers are also a check on ours.
"""

from fractions import Fraction

Table = dict[tuple[int, int], tuple[Fraction, Fraction, Fraction]]

GAPS = range(-10, 11)
"""The task's Rating less the character's."""


def dyce_checks() -> Table:
    """``(success, house_acts, success_if_called)`` by ``(edge, gap)``, where an edge of 1 is a Boon.

    Each edge's distributions are built once, and shared by all 21 gaps.
    """
    from dyce import H, P

    def chance(outcomes: H) -> Fraction:
        return Fraction(outcomes.get(True, 0), outcomes.total)

    d6 = H(6)
    two, three = 2 @ P(d6), 3 @ P(d6)
    bases = {
        0: (two.h(), two.at(-1)),
        1: (three.at(1, 2), three.at(2)),
        -1: (three.at(0, 1), three.at(1)),
    }
    odds = {}
    for edge, (total, higher) in bases.items():
        house_acts = chance(d6.gt(higher))
        called = total + d6
        for gap in GAPS:
            odds[edge, gap] = chance(total.ge(7 + gap)), house_acts, chance(called.ge(7 + gap))
    return odds


def our_checks() -> Table:
    """The same table, from ``check_odds``."""
    from darkest_rules.house import check_odds

    odds = {}
    for edge in (0, 1, -1):
        for gap in GAPS:
            found = check_odds(11, 11 + gap, boons=max(edge, 0), banes=max(-edge, 0))
            odds[edge, gap] = found.success, found.house_acts, found.success_if_called
    return odds
