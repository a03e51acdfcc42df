"""Exact odds when the turns of those who are out pass to the next player (R5, ``"inherit"``).

**Theorem.** Read the seats in a line that starts after player *w* and ends with *w*. While *w* is
in, turns pass only down that line. So after a given number of turns all the others are out if and
only if, for each run of seats from the start of the line, their lifetimes add up to no more than
the turns that those seats have had; *w* has suffered the turns left over. If *w* then played on
alone, they would at exactly one moment have one throw left, so the chances of that moment add up
to the chance that *w* wins.

For example, take seats A, B and C with lifetimes of 2, 3 and 5, and let *w* be C. After 7 turns the
seats have had 3, 2 and 2. A's lifetime fits into 3 turns, and A's and B's together into 5, so both are
out: B suffered the turn that A passed on. C has suffered the other 2.

**Both ends.** The seats early in a round have had one turn more than the rest. So :class:`_Line` works
forwards from the start of the line, finding how many turns are passed on (the *heads*), and backwards
from its end, finding how many must be (the *tails*). Each new turn only moves the place where the two
meet, which costs one convolution and not a whole line of them.

**The long tail.** Once only the *m* players whom damage cannot fell are left, every turn puts one
out with the same chance, whoever suffers it. So each chance, taken a round at a time, is a
geometric decay times a polynomial of degree below *m*, so *m* rounds are worked out, and the rest are
found by fitting that polynomial through them (Lagrange's formula).

Each function takes the seats' :func:`survival` lists in the order of the coming round, with
``OUT`` for a player who is out already.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain, repeat
from math import hypot, isclose, prod
from operator import mul, sub

from .lifetimes import HORIZON, Hazard, longest_life, out_chances, outlasts_damage, usual_life
from .packed_series import CERTAIN_ZERO, convolved, dot, entries, kernel, series, size, window

OUT = [0.0]

_UNFINISHED = 5e-11  # lengths are followed until the chance of a longer game is this small
_SPREAD = HORIZON // 20  # in turns: about one and a half mean waits for a transformation


class _Seats:
    """Each seat's lifetime as a kernel, forwards and mirrored. Only ``turns`` turns are of interest."""

    def __init__(self, lives: list[list[float]], turns: int) -> None:
        self.lives = lives
        self.turns = turns
        self.kernels = [kernel(out_chances([1.0, *life])) for life in lives]
        self.mirrors = [kernel(out_chances([1.0, *life])[::-1]) for life in lives]

    def left_alone(self, winner: int, weights: list[float]) -> Iterator[float]:
        """After 0, 1, 2... turns, the chance that all but ``winner`` are out.

        Each case counts ``weights[n]`` times, where ``n`` is how many throws the winner has suffered.
        """
        lives, seats = self.lives, len(self.lives)
        rounds = self.turns // seats + 1
        settled = max([len(life) for life in lives if not _ignores_damage(life)], default=0)
        samples = _rounds_to_fit(settled, sum(map(_ignores_damage, lives)), seats)
        if not _ignores_damage(lives[winner]) or samples[-1] >= rounds:
            line = _Line(self, winner, weights, rounds)
            for done in range(line.rounds):
                yield from line.round(done)
            return
        line = _Line(self, winner, weights, samples[-1] + 1)
        for done in range(settled):
            yield from line.round(done)
        by_turn = list(zip(*map(line.round, samples), strict=True))
        decay = lives[winner][1] ** seats
        for done in range(settled, rounds):
            shares = [
                decay ** (done - i) * prod((done - j) / (i - j) for j in samples if j != i) for i in samples
            ]
            yield from [sum(map(mul, shares, known)) for known in by_turn]

    def totals(self, start: int, seats: list[int], most: int) -> list[int]:
        """The series ``start``, then with each seat's lifetime added in turn, up to ``most`` throws."""
        totals = [start]
        for seat in seats:
            totals.append(convolved(totals[-1], self.kernels[seat], 0, most + 1))
        return totals


def _ignores_damage(life: list[float]) -> bool:
    """Whether every throw is as likely as the first to put this player out."""
    return len(life) > HORIZON and isclose(life[-2], life[1] ** (len(life) - 2))


def _rounds_to_fit(first: int, count: int, seats: int) -> list[int]:
    """The rounds to which the long tail is fitted. Gaps that widen keep the fit's rounding errors small."""
    return [first + n + _SPREAD * n * n // (count * seats) for n in range(count)]


class _Line:
    """The seats in a line that ends with ``winner``, for at most ``rounds`` rounds."""

    def __init__(self, table: _Seats, winner: int, weights: list[float], rounds: int) -> None:
        seats = len(table.lives)
        self.table = table
        self.others = [(winner + place) % seats for place in range(1, seats)]
        self.first = seats - 1 - winner  # the place of the seat that starts each round
        self.own = series(weights)
        # The most throws that the seats from each place to the end of the line can take.
        self.reach = list(map(size, table.totals(self.own, self.others[::-1], rounds * seats)))[::-1]
        self.rounds = min(rounds, size(self.own), self.reach[0] // seats + 1)
        self.ready: dict[int, tuple[list[int], list[int]]] = {}

    def round(self, done: int) -> list[float]:
        """What :meth:`_Seats.left_alone` gives for each turn of the round that follows ``done`` rounds."""
        heads, tails = self.ready.pop(done) if done in self.ready else self.ends(done)
        spare = heads[-1]
        early = [dot(spare, tails.pop())]
        for place in range(self.first, len(self.others)):
            spare = self.forward(spare, place, done + 1)
            early.append(dot(spare, tails.pop()))
        heads, tails = self.ready[done + 1] = self.ends(done + 1)
        needed = tails[-1]
        late = []
        for place in reversed(range(self.first)):
            needed = self.backward(needed, place, done)
            late.append(dot(heads[place], needed))
        return early + late[::-1]

    def ends(self, turns: int) -> tuple[list[int], list[int]]:
        """The line from each end as far as the seat that starts a round, if each seat has had ``turns``."""
        heads, tails = [CERTAIN_ZERO], [window(self.own, turns, len(self.others) * (turns + 1) + 1)]
        for place in range(self.first):
            heads.append(self.forward(heads[-1], place, turns))
        for place in reversed(range(self.first, len(self.others))):
            tails.append(self.backward(tails[-1], place, turns))
        return heads, tails

    def forward(self, spare: int, place: int, turns: int) -> int:
        """The turns that the seats up to this place pass on, if it has had ``turns``."""
        seat = self.others[place]
        life = self.table.lives[seat]
        useful = self.reach[place + 1] - (len(self.others) - place) * (turns - 1)
        if life is OUT:
            return window(spare, -turns, useful)
        return convolved(spare, self.table.mirrors[seat], len(life) - 1 - turns, useful)

    def backward(self, needed: int, place: int, turns: int) -> int:
        """The turns that the seats from this place on need to be passed, if it has had ``turns``."""
        seat = self.others[place]
        useful = place * (turns + 1) + 1
        if self.table.lives[seat] is OUT:
            return window(needed, turns, useful)
        return convolved(needed, self.table.kernels[seat], turns, useful)


def wins(lives: list[list[float]]) -> list[float]:
    """Each seat's chance to win."""
    table = _Seats(lives, sum(map(len, lives)))
    # The longest-lived player is the slowest to work out, so their chance is found as 1 less the others'.
    hardiest = lives.index(max(lives, key=len))
    chances = [
        0.0 if seat == hardiest or life is OUT else sum(table.left_alone(seat, out_chances(life)))
        for seat, life in enumerate(lives)
    ]
    chances[hardiest] = 1 - sum(chances)
    return chances


def lengths(lives: list[list[float]], most: int | None = None) -> list[float]:
    """The chance of each length of game, up to ``most`` turns."""
    turns = min(len(lives) * sorted(map(len, lives))[-2], sum(map(len, lives)))
    table = _Seats(lives, min(turns, most or turns))
    # With the winner playing on, a game is over when one player is in, or none is.
    cases = [table.left_alone(seat, life) for seat, life in enumerate(lives) if life is not OUT]
    everyone = table.totals(CERTAIN_ZERO, list(range(len(lives))), table.turns)[-1]
    cases.append(accumulate(chain(entries(everyone), repeat(0.0))))
    running = [1.0]
    while running[-1] > _UNFINISHED and len(running) <= table.turns:
        running.append(1 - sum([next(case, 0.0) for case in cases]))
    return out_chances(running)


def cost(hazards: list[Hazard], seats: int, *, of_lengths: bool = False) -> float:
    """Roughly how many microseconds :func:`wins` or :func:`lengths` takes, given those who are in.

    The constants are fitted to measured times. The figure only decides which tables are refused.
    """
    longest = list(map(longest_life, hazards))
    usual = list(map(usual_life, hazards))
    throws = sum(usual) + hypot(*map(sub, longest, usual))
    mortal = [life for life, hazard in zip(longest, hazards, strict=True) if not outlasts_damage(hazard)]
    rounds = min(sorted(longest)[-2], throws / seats, max(mortal, default=0))

    def round_cost(done: float) -> float:
        width = 1 + min(done * seats, throws) / 2
        products = sum(8 + width * min(width, life) ** 0.585 / 16 for life in longest)
        return seats * (4 + width / 12) + products * (len(hazards) - 2) / len(hazards)

    winners = sorted(longest) if of_lengths else sorted(longest)[:-1]
    spans = Counter(min(rounds, life) for life in winners)
    steady = len(hazards) - len(mortal)
    tail = steady * sum(
        2 * round_cost(done) + steady * HORIZON for done in _rounds_to_fit(int(rounds), steady, seats)
    )
    return tail + sum(count * span * round_cost(span / 2) for span, count in spans.items())
