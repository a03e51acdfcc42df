"""Exact odds when the seats of those who are out are passed over (R5, ``"skip"``).

**Theorem.** Each player who is in suffers one throw a round, so a lifetime of *t* ends in round
*t*. The winner is the one whose lifetime is longest, and the later seat on a tie.

Each function takes the players' :func:`survival` lists, in the order of the coming round.
"""

from cmath import rect
from collections.abc import Iterator
from itertools import accumulate, repeat
from math import exp, tau
from operator import mul

from .lifetimes import out_chances

_MOST_STEPS = 6_000_000  # for the distribution of the length: about four seconds


def wins(lives: list[list[float]]) -> list[float]:
    """Each player's chance to win."""
    return [
        sum(map(mul, out_chances(life), alone)) for life, alone in zip(lives, _others_out(lives), strict=True)
    ]


def expected_turns(lives: list[list[float]]) -> float:
    """The mean length: a throw is made if its player is in, and not alone."""
    return sum(
        sum(life) - sum(map(mul, life, alone)) for life, alone in zip(lives, _others_out(lives), strict=True)
    )


def _others_out(lives: list[list[float]]) -> Iterator[list[float]]:
    """For each player, the chance that all the others are out when their turn comes in each round."""
    rounds = max(map(len, lives))
    outs = [[1 - chance for chance in life] + [1.0] * (rounds - len(life)) for life in lives]
    earlier = [1.0] * rounds
    later = [earlier]
    for out in outs[:0:-1]:
        later.append(list(map(mul, later[-1], out)))
    for out in outs:
        yield list(map(mul, earlier, later.pop()))
        earlier = list(map(mul, earlier, out[1:]))


def mean_power(lives: list[list[float]], base: complex) -> complex:
    """The mean of ``base`` to the power of the game's length."""
    rounds = _most_rounds(lives)
    powers = list(accumulate(repeat(base, rounds), mul, initial=base**0))
    # A game that ends in round t has a winner, a last player to fall, and others who were out already.
    # The seats are taken in order, and each is tried in each part. For every t, these four lists add up
    # the cases in which the seats so far include neither of the two, the winner, the last to fall, or
    # both. A case counts as its chance, times ``base`` for each throw that those seats have made.
    neither: list[complex] = [1.0] * rounds
    winner: list[complex] = [0.0] * rounds
    last, both = winner[:], winner[:]
    for life in lives:
        was_out: complex = 0.0
        was_in: complex = 1.0
        before = 1.0
        for t, (power, after) in enumerate(zip(powers[1:], life[1:] + [0.0] * rounds, strict=False)):
            falls_now = (before - after) * power
            is_out, is_in = was_out + falls_now, after * power
            # Those seated after the last to fall have had one throw fewer.
            both[t] = both[t] * was_out + last[t] * was_in + winner[t] * falls_now
            last[t] = last[t] * was_out + neither[t] * falls_now
            winner[t] = winner[t] * is_out + neither[t] * is_in
            neither[t] *= is_out
            was_out, was_in, before = is_out, is_in, after
    return sum(both)


def lengths(lives: list[list[float]]) -> list[float]:
    """The chance of each length, or nothing if that would take too long.

    They are the coefficients of :func:`mean_power`, found from its values at the roots of unity.
    """
    rounds = _most_rounds(lives)
    size = 1 << sum(min(len(life), rounds) for life in lives).bit_length()
    # Chernoff's bound often shows that the upper half of the lengths is out of reach.
    if mean_power(lives, exp(200 / size)).real < exp(200 / 2 - 28):
        size //= 2
    if size // 2 * rounds * len(lives) > _MOST_STEPS:
        return []
    values = [mean_power(lives, rect(1, tau * k / size)) for k in range(size // 2 + 1)]
    values += [value.conjugate() for value in values[-2:0:-1]]
    return [value.real / size for value in _fourier(values)]


def _most_rounds(lives: list[list[float]]) -> int:
    return sorted(map(len, lives))[-2]


def _fourier(values: list[complex]) -> list[complex]:
    """The fast Fourier transform of a list whose length is a power of two."""
    if len(values) == 1:
        return values
    even = _fourier(values[::2])
    odd = [value * rect(1, -tau * k / len(values)) for k, value in enumerate(_fourier(values[1::2]))]
    return [a + sign * b for sign in (1, -1) for a, b in zip(even, odd, strict=True)]
