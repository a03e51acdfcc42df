"""Timing by CPU time. The best of several turns is taken, and rivals take turns, so noise hits both."""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter, process_time

HERE = Path(__file__).parent
TURNS = 7
_LONG_ENOUGH = 0.05


def _once(work: Callable[[], object], times: int) -> float:
    start = process_time()
    for _ in range(times):
        work()
    return (process_time() - start) / times


def warm(*rivals: Callable[[], object]) -> list[float]:
    """Seconds for one call of each, once it has been called before. The garbage collector stays on."""
    first = [_once(work, 1) for work in rivals]
    if max(first) > 2:
        return first
    counts = [max(1, int(_LONG_ENOUGH / max(_once(work, 1), 1e-6))) for work in rivals]
    turns = [[_once(*pair) for pair in zip(rivals, counts, strict=True)] for _ in range(TURNS)]
    return [min(times) for times in zip(*turns, strict=True)]


_COLD = """
import gc, json, time
start = time.process_time()
{imports}
imported = time.process_time()
gc.collect()  # or a collection of what the imports left falls, by chance, within one side's call
ready = time.process_time()
{call}
call = time.process_time() - ready
print(json.dumps([call, imported - start + call]))
"""


def cold(*rivals: tuple[str, str], turns: int = TURNS) -> list[tuple[float, float]]:
    """Seconds for each rival's first call in a fresh process: without its imports, and with them."""

    def run(imports: str, call: str) -> list[float]:
        script = _COLD.format(imports=imports, call=call)
        times: list[float] = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=HERE))
        return times

    results = [[run(*rival) for rival in rivals] for _ in range(turns)]
    return [(min(t[0] for t in times), min(t[1] for t in times)) for times in zip(*results, strict=True)]


def command(arguments: Sequence[str]) -> float:
    """Seconds on the clock for the whole ``darkest-rules`` command, from start to exit."""
    best = float("inf")
    for _ in range(3):
        start = perf_counter()
        subprocess.run([sys.executable, "-m", "darkest_rules", *arguments], check=True, capture_output=True)
        best = min(best, perf_counter() - start)
    return best


def duration(seconds: float | None) -> str:
    """A time to two or three figures."""
    if seconds is None:
        return ""
    scale, unit = next((s, u) for s, u in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")) if seconds >= s or u == "µs")
    value = seconds / scale
    return f"{value:.{0 if value >= 10 else 1}f} {unit}"


def print_row(*cells: str) -> None:
    """One row of a Markdown table."""
    print("| " + " | ".join(cells) + " |", flush=True)


def print_head(*cells: str) -> None:
    """The head of a Markdown table."""
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))
