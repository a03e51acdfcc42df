"""Make random, overlapping moves in both games, with all options and reloads, until an invariant breaks.

Usage: python tools/soak.py [MOVES] [--seed SEED]
"""

import argparse
import random
import sys
import time
from collections import Counter
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
moves = import_module("support.moves")
invariants = import_module("support.invariants")


def play(seed: str, most: int) -> Counter[str]:
    """One random game of at most so many moves. Returns counts of what was done."""
    rng = random.Random(seed)
    name = rng.choice(("house", "roulette"))
    referee = invariants.Referee(moves.Table(rng, name, crowded=rng.random() < 0.7))
    counts = Counter({"games": 1})
    for _ in range(min(most, rng.randint(20, 200 if name == "house" else 80))):
        move = moves.shared_move(rng, referee.table.game)
        luck = rng.random()
        if luck < 0.03:
            referee.make_after_reload(move, history=luck < 0.004, in_parts=luck < 0.002)
            counts["reloads"] += 1
        else:
            referee.make(move)
        counts["moves"] += 1
    counts["moves that left several questions open"] = referee.seen["overlaps"]
    counts["refusals"] = referee.refusals
    referee.table.game.verify()
    referee.check_can_go_on(rng)
    return counts


def main() -> None:
    """Soak, and print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("moves", nargs="?", type=int, default=1_000_000)
    parser.add_argument("--seed", default="soak")
    arguments = parser.parse_args()
    if not __debug__:
        parser.error("the invariants are assert statements, so run without -O")
    totals: Counter[str] = Counter()
    while totals["moves"] < arguments.moves:
        seed = f"{arguments.seed} {totals['games']}"
        try:
            totals.update(play(seed, arguments.moves - totals["moves"]))
        except Exception as error:
            error.add_note(f"in the game with the seed {seed!r}")
            raise
    figures = ", ".join(f"{count:,} {what}" for what, count in totals.items())
    print(f"No invariant broken: {figures}; {time.process_time():.0f} s of CPU time.")


if __name__ == "__main__":
    main()
