"""Whether a long game slows down, or takes more memory than its log does."""

import tracemalloc
from collections.abc import Callable
from time import process_time

from timing import duration, print_head, print_row

from darkest_rules import SeededDice, house

_WINDOW = 2000


def _night() -> Callable[[int], None]:
    """A way to make moves in a night that never ends, since the party is too strong to fall."""
    party = [house.Character(f"pc{n}", rating=20) for n in range(6)]
    game = house.Game(party, dice=SeededDice("long"), policy=house.Autopilot("to_succeed"))
    commands = [house.Act(pc.id, against=20) for pc in party]

    def play(moves: int) -> None:
        for number in range(moves):
            game.do(commands[number % len(commands)])

    return play


def _cost(play: Callable[[int], None]) -> float:
    start = process_time()
    play(_WINDOW)
    return (process_time() - start) / _WINDOW


def run() -> None:
    """Print the table."""
    print_head("Moves so far", "A move", "Memory for each move")
    for moves in (100, 100_000):
        costs = []
        for _ in range(3):
            play = _night()
            play(moves)
            costs.append(_cost(play))
        tracemalloc.start()
        play = _night()
        play(moves + _WINDOW)
        size = tracemalloc.get_traced_memory()[0] / (moves + _WINDOW)
        tracemalloc.stop()
        print_row(f"{moves:,}", duration(min(costs)), f"{size:,.0f} bytes")
