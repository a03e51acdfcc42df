"""Tables, JSON and a progress bar."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from time import monotonic
from typing import TYPE_CHECKING

from darkest_rules.errors import printable

if TYPE_CHECKING:
    from darkest_rules._engine.sampling import Progress

Row = Sequence[str]

_BAR = 30
_PATIENCE = 0.5  # seconds before a bar appears


def percent(chance: Fraction | float) -> str:
    """A chance for a table. Only what is certain or impossible reads as 100% or 0%."""
    shown = f"{float(chance):.2%}"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(shown, shown) if 0 < chance < 1 else shown


def print_table(rows: Sequence[Row]) -> None:
    """Rows with the first column to the left and the rest to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        print("  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip())


def print_json(value: object) -> None:
    """A result, in the form that the bridge gives it."""
    from darkest_rules._engine.data.codec import write_full
    from darkest_rules._engine.data.json_text import render

    print(render(write_full(value)))


@contextmanager
def progress_bar() -> "Iterator[Progress | None]":
    """A callback that draws a bar on standard error, once a run in a terminal has proved long."""
    if not sys.stderr.isatty():
        yield None
        return
    next_draw = monotonic() + _PATIENCE
    drawn = ""

    def draw(done: int, total: int) -> None:
        nonlocal next_draw, drawn
        if monotonic() >= next_draw:
            next_draw = monotonic() + 0.1
            drawn = f"[{'#' * (_BAR * done // total):{_BAR}}] {done:,} of {total:,}"
            print("\r" + drawn, end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if drawn:
            print("\r" + " " * len(drawn) + "\r", end="", file=sys.stderr, flush=True)
