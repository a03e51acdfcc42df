"""Playing a table many times over."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from operator import mul
from typing import TYPE_CHECKING

from darkest_rules._engine.sampling import (
    Estimate,
    Progress,
    checked_seed,
    checked_trials,
    mean,
    proportion,
    run_batches,
)
from darkest_rules._limits import Count, Name, Text
from darkest_rules._records import Tabular, report
from darkest_rules.roulette._model.state import State
from darkest_rules.roulette._rules.players import Player
from darkest_rules.roulette._rules.seats import FallenTurns, Rulings

from . import playouts
from .lifetime_draws import Draw, lifetime_draw
from .lifetimes import hazard_of, next_round, table_of
from .packed_lanes import Lanes

if TYPE_CHECKING:
    from concurrent.futures import Executor

_BATCH = 20_000  # changing this changes what each seed gives


@report
class PlayerTally:
    """How many games one player won, and so their chance to win."""

    id: Name
    wins: Count
    chance: Estimate


@report
class Simulation(Tabular):
    """What :func:`simulate` finds. ``turns`` is the mean number of turns left; ``seed`` repeats the run."""

    games: Count
    seed: Text
    players: tuple[PlayerTally, ...]
    turns: Estimate

    _tables = ("players",)
    _amounts = ("turns",)

    @property
    def wins(self) -> dict[str, int]:
        """How many games each player won, by id."""
        return {player.id: player.wins for player in self.players}

    @property
    def chances(self) -> dict[str, Estimate]:
        """Each player's chance to win, by id."""
        return {player.id: player.chance for player in self.players}


def simulate(
    players: Iterable[Player] | State,
    *,
    games: int = 100_000,
    seed: str | int | None = None,
    rulings: Rulings | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play up to ten million games, and count the wins and the turns, with 95% confidence intervals.

    ``players`` is as for :func:`win_odds`, but no table is too large. The same table, ``games`` and
    ``seed`` give the same result on every platform, with any ``executor`` or none. With no seed, a
    fresh one is made. These are not the games that a :class:`Game` would play with that seed.

    ``progress(done, total)`` is called as the games finish; raise from it to stop the run. A
    million games take about a second with four players, and about twenty with a hundred.

    >>> from darkest_rules import roulette
    >>> players = [roulette.Player("ada", hp=20), roulette.Player("bo", hp=20)]
    >>> result = roulette.simulate(players, games=10_000, seed="attic")
    >>> result.wins
    {'ada': 4627, 'bo': 5373}
    >>> result.chances["ada"].low < roulette.win_odds(players)["ada"] < result.chances["ada"].high
    True
    """
    state = table_of(players, rulings)
    games = checked_trials(games, "games")
    seed = checked_seed(seed)
    if state.over:
        work = partial(_count_winner, state.winner)
    else:
        seats = next_round(state)
        hazards = {player.id: hazard_of(player) for player in seats if player.is_in}
        draws = {hazard: lifetime_draw(hazard, games * n) for hazard, n in Counter(hazards.values()).items()}
        table = [(player.id, draws[hazards[player.id]] if player.is_in else None) for player in seats]
        work = partial(_play_batch, table, state.rulings.fallen_turns)
    wins: Counter[str] = Counter()
    turns = squares = 0
    for batch in run_batches(work, games, size=_BATCH, seed=seed, executor=executor, progress=progress):
        wins.update(batch[0])
        turns += batch[1]
        squares += batch[2]
    tallies = [PlayerTally(who, wins[who], proportion(wins[who], games)) for who in state.names]
    return Simulation(games, seed, tuple(tallies), mean(turns, squares, games))


def _play_batch(
    table: list[tuple[str, Draw | None]], fallen_turns: FallenTurns, seed: str, games: int
) -> tuple[dict[str, int], int, int]:
    """One batch's wins, and the sums of its lengths and of their squares."""
    lanes = Lanes(games)
    lives = [
        lanes.pack(draw(f"{seed} {seat}".encode(), games)) if draw else 0
        for seat, (_, draw) in enumerate(table)
    ]
    play = playouts.play_skipping if fallen_turns is FallenTurns.SKIP else playouts.play_inheriting
    winners, lengths = map(lanes.unpack, play(lanes, lives))
    won = bytes(winners)
    wins = {who: won.count(seat) for seat, (who, _) in enumerate(table)}
    return wins, sum(lengths), sum(map(mul, lengths, lengths))


def _count_winner(winner: str | None, seed: str, games: int) -> tuple[dict[str, int], int, int]:
    """A batch of a game that is already over."""
    return {} if winner is None else {winner: games}, 0, 0
