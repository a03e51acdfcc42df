"""Runic Roulette's odds as one would find them without this library.

Each function takes the players' HP in seat order, and imports its own library when called. The
rules are written out afresh here, so the answers are also a check on ours.
"""

from collections import Counter, defaultdict
from itertools import product
from math import prod

ONI = 10**9  # as damage, enough to put anyone out


def damage(a: int, b: int, c: int) -> int:
    """What a throw of three dice costs its player."""
    if a == b == c:
        return ONI if a == 4 else 0
    if a == b:
        return 2 * c
    if a == c:
        return 2 * b
    return 2 * a if b == c else 0


def icepool_skip(hps: list[int]) -> list[float]:
    """Win chances under "skip": step one player's HP die in icepool to 1e-12, then compare lifetimes.

    Players with equal HP share the work.
    """
    import icepool

    throw = icepool.map(damage, icepool.d6, icepool.d6, icepool.d6)
    out_by = {}
    for hp in set(hps):
        left = icepool.Die([hp])
        out_by[hp] = [0.0]
        while out_by[hp][-1] < 1 - 1e-12:
            left = (left - throw).clip(0, None)
            out_by[hp].append(left.quantity(0) / left.denominator())
    rounds = max(map(len, out_by.values()))
    outs = [out_by[hp] + [1.0] * (rounds - len(out_by[hp])) for hp in hps]
    return [
        sum(
            (own[t] - own[t - 1]) * prod(out[t if j < i else t - 1] for j, out in enumerate(outs) if j != i)
            for t in range(1, rounds)
        )
        for i, own in enumerate(outs)
    ]


def chain_inherit(hps: list[int]) -> list[float]:
    """Win chances under "inherit", from the whole table's Markov chain in floats.

    HP only fall, so each table is visited once, from the healthiest down, and the throws that
    change nothing are summed as a geometric series.
    """
    ways = Counter(damage(*faces) for faces in product(range(1, 7), repeat=3))
    nothing = ways.pop(0) / 216
    losses = [(loss, count / 216) for loss, count in ways.items()]
    seats = len(hps)
    wins = [0.0] * seats
    # By total HP, then by table: the chance of arriving there with each seat next.
    arrivals = defaultdict(lambda: defaultdict(lambda: [0.0] * seats))
    arrivals[sum(hps)][tuple(hps)][0] = 1.0
    for total in range(sum(hps), 0, -1):
        for table, chances in arrivals.pop(total, {}).items():
            if table.count(0) == seats - 1:
                wins[table.index(total)] += sum(chances)
                continue
            for seat in range(seats):
                visits = sum(chances[seat - n] * nothing**n for n in range(seats)) / (1 - nothing**seats)
                current = seat
                while not table[current]:
                    current = (current + 1) % seats
                before, hp, after = table[:current], table[current], table[current + 1 :]
                for loss, chance in losses:
                    left = hp - loss if loss < hp else 0
                    arrivals[total - hp + left][(*before, left, *after)][(seat + 1) % seats] += (
                        visits * chance
                    )
    return wins


def d20_simulate(hps: list[int], games: int) -> list[int]:
    """Win counts under "inherit": a bare loop of the game on d20's dice, with the expression parsed once."""
    import d20

    runes = d20.parse("3d6")
    seats = len(hps)
    wins = [0] * seats
    for _ in range(games):
        table = list(hps)
        still_in, seat = seats, 0
        while still_in > 1:
            current = seat
            while table[current] <= 0:
                current = (current + 1) % seats
            table[current] -= damage(*[die.number for die in d20.roll(runes).expr.roll.values])
            still_in -= table[current] <= 0
            seat = (seat + 1) % seats
        wins[table.index(max(table))] += 1
    return wins
