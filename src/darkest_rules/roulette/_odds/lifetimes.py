"""How many throws each player can suffer, which is all that odds and simulation need of the rules.

A throw touches only the player who suffers it (R3, R4), and losses add up. So each player's
*lifetime*, the number of their throws up to the one that puts them out, is independent of the
others' and of how the turns pass.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, islice, product, repeat
from math import gcd, sqrt
from operator import mul, sub
from typing import NamedTuple

from darkest_rules._engine.play.agenda import reactions_needed
from darkest_rules._values import checked
from darkest_rules.errors import illegal, invalid
from darkest_rules.roulette._model.state import State, new_state, require_enough
from darkest_rules.roulette._rules.players import Player, damage_taken, lose, transforms
from darkest_rules.roulette._rules.runes import RUNE_DICE, RUNES_ARE_MAGICAL, Special, Throw, throw_of
from darkest_rules.roulette._rules.seats import Rulings, turn_at

from .packed_losses import chances_below

NEGLIGIBLE = 1e-13
HORIZON = 6500  # no lifetime is followed further: so many throws without a given triple are negligible
_LOG_NEGLIGIBLE = 30.0  # e to the minus this is about NEGLIGIBLE


class Hazard(NamedTuple):
    """What a throw can do to one player, who is out on losing ``pool`` or on being transformed.

    ``losses`` pairs each loss with the number of throws that give it.
    """

    pool: int
    losses: tuple[tuple[int, int], ...]
    transforming: int

    @property
    def outcomes(self) -> int:
        """How many equally likely throws there are."""
        return self.transforming + sum(ways for _, ways in self.losses)

    def moment(self, power: int) -> float:
        """The mean of a throw's loss, raised to ``power``."""
        total: int = sum(loss**power * ways for loss, ways in self.losses)
        return total / (self.outcomes - self.transforming)


def table_of(players: Iterable[Player] | State, rulings: Rulings | None) -> State:
    """The game that is asked about: a state as it is, or a new table."""
    if not isinstance(players, State):
        if isinstance(getattr(players, "state", None), State):
            raise invalid("players must be a list of players or a State; for a Game, give game.state")
        return new_state(players, rulings)
    if checked(rulings, Rulings | None, "rulings") not in (None, players.rulings):
        raise invalid("a State brings its own rulings, and these differ; leave rulings out")
    if not players.over:
        if players.reacting:
            raise reactions_needed(
                "these odds cannot run them; for the plain rules, set a copy's reactions to ()"
            )
        if players.queued:
            raise illegal("these odds cannot run the commands that are waiting; answer the open prompt first")
        require_enough(players.players)
    return players


def next_round(state: State) -> list[Player]:
    """Whose seats have a turn in the coming round, in order. Under ``"inherit"`` some may be out (R5)."""
    seats: list[int] = []
    seat = turn_at(state.players, state.seat, state.rulings)[0]
    while seat not in seats:
        seats.append(seat)
        seat = turn_at(state.players, (seat + 1) % len(state.players), state.rulings)[0]
    return [state.players[seat] for seat in seats]


@cache
def throws() -> tuple[tuple[Throw, int], ...]:
    """Each throw, with the number of orders in which its dice can fall."""
    ways = Counter(map(tuple, map(sorted, product(range(1, 7), repeat=RUNE_DICE))))
    return tuple((throw_of(faces), count) for faces, count in ways.items())


def hazard_of(player: Player, without: Special | None = None) -> Hazard:
    """What the dice do to a player who is in, if they never call up the effect ``without``."""
    losses: dict[int, int] = {}
    transforming = 0
    for throw, ways in throws():
        if without is not None and throw.special is without:
            continue
        if transforms(throw):
            transforming += ways
        else:
            loss = damage_taken(player, throw.damage, throw.damage_type, RUNES_ARE_MAGICAL)
            losses[loss] = losses.get(loss, 0) + ways
    # Ask the rules for the least loss that puts the player out: double a guess, and then bisect.
    enough = 1
    while lose(player, enough).is_in:
        enough *= 2
    pool = bisect(range(enough), False, enough // 2, key=lambda loss: not lose(player, loss).is_in)
    unit = gcd(*losses)  # counting in this unit shortens every list; it is 0 if no throw can hurt
    if not unit:
        return Hazard(1, tuple(losses.items()), transforming)
    return Hazard(-(-pool // unit), tuple(sorted((n // unit, w) for n, w in losses.items())), transforming)


def survival(hazard: Hazard) -> list[float]:
    """The chance of being in after 0, 1, 2... throws, until it is negligible or the horizon comes.

    The list starts with 1 and ends with 0. It is the same, bit for bit, on every platform.
    """
    outcomes = hazard.outcomes
    spared = (outcomes - hazard.transforming) / outcomes
    if outlasts_damage(hazard):
        return [*accumulate(repeat(spared, HORIZON - 1), mul, initial=1.0), 0.0]
    chances = [1.0]
    for chance in islice(chances_below(hazard.pool, hazard.losses, outcomes), HORIZON - 1):
        if chance <= NEGLIGIBLE:
            break
        chances.append(chance)
    return [*chances, 0.0]


def out_chances(chances: list[float]) -> list[float]:
    """From :func:`survival`, the chance of going out on the first throw, the second, and so on."""
    return list(map(sub, chances, chances[1:]))


def outlasts_damage(hazard: Hazard) -> bool:
    """Whether damage has a negligible chance of telling within the horizon, by Hoeffding's inequality."""
    worst = hazard.losses[-1][0]
    return hazard.pool > hazard.moment(1) * HORIZON + worst * sqrt(HORIZON * _LOG_NEGLIGIBLE / 2)


def usual_life(hazard: Hazard) -> float:
    """Roughly how many throws a player lasts."""
    rate = hazard.moment(1) / hazard.pool + hazard.transforming / hazard.outcomes
    return 1 / max(rate, 1 / HORIZON)


def longest_life(hazard: Hazard) -> int:
    """Roughly how long :func:`survival` is, without working it out."""
    loss, square, transformed = hazard.moment(1), hazard.moment(2), hazard.transforming / hazard.outcomes

    def rarity(throws: int) -> float:
        """About minus the log of the chance to last so long: the Oni's part, and a bell curve's tail."""
        excess = max(0.0, loss * throws - hazard.pool)
        return transformed * throws + (
            excess and excess * excess / (square * (throws + hazard.pool / loss)) * 1.5
        )

    return bisect(range(HORIZON), _LOG_NEGLIGIBLE, 1, key=rarity)


def survival_cost(hazard: Hazard) -> float:
    """Roughly how many microseconds :func:`survival` takes."""
    if outlasts_damage(hazard):
        return HORIZON / 20
    length = longest_life(hazard)
    fields = min(hazard.pool, 8 * sqrt(hazard.moment(2) * length))
    return length * (1 + fields * (hazard.losses[-1][0] + 4) / 300)
