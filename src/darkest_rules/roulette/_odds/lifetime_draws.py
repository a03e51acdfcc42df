"""Drawing a player's lifetime for many games at once, the same on every platform."""

from bisect import bisect, bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import shake_128
from itertools import accumulate, count
from operator import itemgetter
from struct import unpack
from typing import TypeAlias

from .lifetimes import Hazard, survival, survival_cost

Draw: TypeAlias = Callable[[bytes, int], Sequence[int]]
"""From a key and a number of games, that many lifetimes."""

_THROWING_COST = 5  # in microseconds, for one lifetime
_TRANSFORMED = 255
_CELL_BITS = 16
_FINE_BITS = 32


def lifetime_draw(hazard: Hazard, games: int) -> Draw:
    """The quicker way to draw this many lifetimes. It can be pickled."""
    if survival_cost(hazard) > games * _THROWING_COST:
        return partial(by_throwing, hazard)
    return partial(by_table, bounds_of(hazard))


def bounds_of(hazard: Hazard) -> list[int]:
    """Of all 48-bit numbers, how many stand for a lifetime of at most 0, 1, 2... throws."""
    return [round((1 - chance) * (1 << _CELL_BITS + _FINE_BITS)) for chance in survival(hazard)]


def by_table(bounds: list[int], key: bytes, games: int) -> list[int]:
    """Draw a random 48-bit number for each game, and find its lifetime in ``bounds``.

    Searching for each would be slow. So a table gives the lifetime for each value of the first 16 bits, a
    *cell*. Only where a bound falls inside the cell are the other 32 bits drawn, and the search made.
    """
    cells: list[int] = []  # 0 where a bound falls inside the cell
    for life, bound in enumerate(bounds):
        cells += [life] * ((bound >> _FINE_BITS) - len(cells))
        if len(cells) << _FINE_BITS < bound:
            cells.append(0)
    # One draw too many, since itemgetter gives a tuple only for two or more.
    drawn = unpack(f"<{games + 1}H", shake_128(key).digest(2 * games + 2))
    lives = list(itemgetter(*drawn)(cells)[:games])
    unsettled = lives.count(0)
    game = -1
    for fine in unpack(f"<{unsettled}I", shake_128(key + b" fine").digest(4 * unsettled)):
        game = lives.index(0, game + 1)
        lives[game] = bisect(bounds, drawn[game] << _FINE_BITS | fine)
    return lives


def by_throwing(hazard: Hazard, key: bytes, games: int) -> list[int]:
    """Draw lifetimes by making the throws, for a player whose table would take too long to work out.

    Each random byte is translated into one throw's loss, or into the mark of a transformation. The stream
    is cut at those marks, and each piece is one life, which ends sooner if its losses reach the pool.
    """
    outcomes = b"".join(bytes([loss]) * ways for loss, ways in hazard.losses)
    outcomes += bytes([_TRANSFORMED]) * hazard.transforming
    table, biased = outcomes.ljust(256), bytes(range(len(outcomes), 256))
    lives: list[int] = []
    unfinished = b""
    blocks = count()
    while len(lives) < games:
        noise = shake_128(b"%b %d" % (key, next(blocks))).digest(256 * min(games - len(lives), 256))
        *runs, unfinished = (unfinished + noise.translate(table, biased)).split(bytes([_TRANSFORMED]))
        lives += [
            1 + (len(run) if sum(run) < hazard.pool else bisect_left(list(accumulate(run)), hazard.pool))
            for run in runs
        ]
    return lives[:games]
