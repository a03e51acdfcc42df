"""Playing sample games on from the unfinished nodes of a forecast's graph.

The dice have a fixed seed, so the same forecast always has the same samples. Two things make the samples
more even than chance would, so that fewer are needed. Neither favours any outcome.

- The branches that were not followed are laid along a line from 0 to 1, each as long as it is likely, and
  are picked by steps of the golden ratio round that line.
- Where the rest of a group has still to roll, each PC is dealt a throw from their own shuffled deck of all
  throws. So after 216 games each has had every plain throw once.
"""

from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate, chain
from random import Random

from darkest_rules.dice import SeededDice

from .dry_run import DryRun
from .forecast_graph import ForecastGraph, Node, Weights
from .throw_classes import Branches, Faces

_GOLDEN = (5**0.5 - 1) / 2


def sample_games(graph: ForecastGraph, found: Weights, seed: str) -> Iterator[tuple[Node, DryRun]]:
    """Games without end, each with the node from which it was played."""
    dice = SeededDice(seed)
    random = Random(seed)  # only random() is used, since only its results are the same in every Python
    decks: dict[tuple[str, int], list[Faces]] = {}

    def any_of(throws: tuple[Faces, ...]) -> Faces:
        return throws[int(random.random() * len(throws))]

    def deal(who: str, branches: Branches) -> Faces:
        deck = decks.setdefault((who, branches.out_of), [])
        if not deck:
            deck += sorted(chain(*branches.classes), key=lambda _: random.random())
        return deck.pop()

    for node, branch in _unfollowed_branches(found):
        # No run has shown that the throws of these classes are alike, so one cannot stand for the others.
        taken = (*node.taken, branch)
        faces = [any_of(branches.classes[n]) for (_, branches), n in zip(node.rolls, taken, strict=False)]
        faces += [deal(who, branches) for who, branches in node.rolls[len(taken) :]]
        yield node, graph.play_out(node, faces, dice.roll)


def _unfollowed_branches(found: Weights) -> Iterator[tuple[Node, int]]:
    total = sum([ways for _, ways in found.unfinished])
    bounds = [ways / total for ways in accumulate([ways for _, ways in found.unfinished], initial=0)]
    point = 0.5
    while True:
        index = bisect(bounds, point) - 1
        node = found.unfinished[index][0]
        within = (point - bounds[index]) / (bounds[index + 1] - bounds[index])
        followed = len(node.children)
        ways = list(accumulate(node.branches.ways[followed:]))
        yield node, followed + bisect(ways, within * ways[-1], hi=len(ways) - 1)
        point = (point + _GOLDEN) % 1
