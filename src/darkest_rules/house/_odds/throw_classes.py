"""Sorting the throws of a roll into those that lead to the same game."""

from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from darkest_rules.house._model.autopilot import Autopilot, CallRule, Policy, calls
from darkest_rules.house._model.pending import Harming, Pause, Purpose, Rolling
from darkest_rules.house._rules.checks import Terms
from darkest_rules.house._rules.damage import Blow

from .check_odds import FACES, weighted_checks
from .damage_odds import throws_by_wound
from .dry_run import unrolled

Faces: TypeAlias = tuple[int, ...]


class Branches(NamedTuple):
    """One throw from each class, likeliest first, and how many of all ``out_of`` throws each stands for."""

    faces: tuple[Faces, ...]
    ways: tuple[int, ...]
    out_of: int


def _sorted(throws: Iterable[tuple[Hashable, Faces, int]]) -> Branches:
    classes: dict[Hashable, tuple[Faces, int]] = {}
    for key, faces, ways in throws:
        sample, so_far = classes.get(key, (faces, 0))
        classes[key] = sample, so_far + ways
    samples, counts = zip(*sorted(classes.values(), key=lambda each: -each[1]), strict=True)
    return Branches(samples, counts, sum(counts))


@cache
def _every_throw(count: int) -> Branches:
    return _sorted((faces, faces, 1) for faces in product(FACES, repeat=count))


@lru_cache(maxsize=1024)
def _of_damage(blow: Blow) -> Branches:
    return _sorted((wound, throws[0], len(throws)) for wound, throws in throws_by_wound(blow).items())


@lru_cache(maxsize=1024)
def _of_check(terms: Terms, purpose: Purpose, rule: CallRule) -> Branches:
    throws = []
    for rolled, ways in weighted_checks(terms):
        reply = calls(rule, rolled)
        check = rolled.call_upon_house() if reply is True else rolled
        # What an action achieves is the GM's to tell, and only an attack gains from being special.
        success = check.success and purpose is not Purpose.ACTION
        special = check.special and purpose is Purpose.ATTACK
        throws.append(((reply, check.house_acts, success, special), (*check.dice, check.house_die), ways))
    return _sorted(throws)


def rolls_of(pause: Pause, policy: Policy | None) -> list[tuple[str, Branches]]:
    """Who is to roll, and what can come of it.

    A policy of the user's own may read any face of a check, so for it no two throws are alike. No
    policy sees the faces of damage.
    """
    if isinstance(pause, Harming):
        return [(pause.who, _of_damage(pause.blow))]
    assert isinstance(pause, Rolling)
    checks = [(each.who, each.terms) for each in unrolled(pause) if each.terms]
    if policy is not None and type(policy) is not Autopilot:
        return [(who, _every_throw(terms.count)) for who, terms in checks]
    rule = policy.call if isinstance(policy, Autopilot) else CallRule.NEVER
    return [(who, _of_check(terms, pause.stakes.purpose, rule)) for who, terms in checks]
