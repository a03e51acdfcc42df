"""Laying a result out as tables.

A result's single figures make one row, its ``summary``. A record can declare any of these:

    _tables    the fields that make a table each, with a row for each entry. The first is the main one
    _columns   by table, the dotted paths to show, in place of all the figures
    _omitted   the fields that are not among its figures
    _amounts   the fractions and floats that are not chances
    _exact     the fields that the record's ``margin`` does not apply to
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from fractions import Fraction
from math import nan
from typing import Any, NamedTuple

import attrs

from darkest_rules.errors import hint, invalid, show

SUMMARY = "summary"


class Cell(NamedTuple):
    """One plain value. An estimate has an ``interval``, or else is ``sampled`` within its result's margin."""

    value: float | str | None
    is_chance: bool = False
    interval: tuple[float, float] | None = None
    sampled: bool = False


Row = dict[str, Cell]


def table_names(result: object) -> tuple[str, ...]:
    """The names of a result's tables, the main one first."""
    listed: tuple[str, ...] = getattr(result, "_tables", ())
    return (*listed, SUMMARY) if _row(result, SUMMARY, result) else listed


def table(result: object, name: str, most: int | None = None) -> tuple[list[Row], int]:
    """The first ``most`` rows of a table, and how many it has in all."""
    entries = _entries(result, name)
    return [_row(result, name, entry) for entry in entries[:most]], len(entries)


def plain_rows(result: object, name: str | None) -> list[dict[str, Any]]:
    """A table as dicts that hold only numbers and strings."""
    names = table_names(result)
    if name is not None and not (isinstance(name, str) and name in names):
        raise invalid(f"no table {show(name)}; {hint(name, names)}")
    rows, _ = table(result, name or names[0])
    return [dict(_plain(row)) for row in rows]


def _plain(row: Row) -> Iterator[tuple[str, float | str]]:
    for name, cell in row.items():
        yield name, nan if cell.value is None else cell.value  # None would make a column of objects
        if cell.interval:
            yield from zip((f"{name}_low", f"{name}_high"), cell.interval, strict=True)


def _entries(result: Any, name: str) -> Sequence[object]:
    if name == SUMMARY:
        return [result]
    if isinstance(result, dict):
        return [(("id", id), ("chance", chance)) for id, chance in result.items()]
    # A bare number is the chance of its own index.
    return [
        (("value", index), ("chance", entry)) if isinstance(entry, float) else entry
        for index, entry in enumerate(getattr(result, name))
    ]


def _row(result: object, name: str, entry: object) -> Row:
    figures: Iterable[tuple[str, object]]
    if paths := getattr(result, "_columns", {}).get(name):
        figures = [(path.replace(".", "_"), _at(entry, path)) for path in paths.split()]
    else:
        figures = entry if isinstance(entry, tuple) else _figures(entry)
    amounts, exact = getattr(entry, "_amounts", ()), getattr(result, "_exact", ())
    sampled = bool(getattr(result, "margin", 0)) and name not in exact
    return {
        column: _cell(value, column not in amounts, sampled and column not in exact)
        for column, value in figures
    }


def _figures(record: Any) -> Iterator[tuple[str, object]]:
    """A record's single values, derived ones included, and those of any result that is part of it."""
    kind: Any = type(record)
    fields = [field.name for field in attrs.fields(kind)] if attrs.has(kind) else []
    # `derived` is known by its name, since its module imports this one.
    derived = [name for name, member in vars(kind).items() if type(member).__name__ == "derived"]
    for name in fields + derived:
        value = getattr(record, name)
        if isinstance(value, tuple | dict) or name in getattr(record, "_omitted", ()):
            continue
        if not attrs.has(type(value)) or _is_estimate(value):
            yield name, value
        else:
            yield from _figures(value)


def _at(value: Any, path: str) -> object:
    """What a dotted path leads to. One that passes through a tuple gives a list in words."""
    if isinstance(value, tuple):
        return ", ".join(str(_at(each, path)) for each in value)
    name, _, rest = path.partition(".")
    return _at(getattr(value, name), rest) if name else value


def _is_estimate(value: object) -> bool:
    return hasattr(value, "low") and hasattr(value, "high")


def _cell(value: Any, is_chance: bool, sampled: bool) -> Cell:
    if _is_estimate(value):
        return Cell(value.value, is_chance, (value.low, value.high))
    if isinstance(value, Fraction | float):
        return Cell(float(value), is_chance, sampled=sampled and isinstance(value, Fraction))
    return Cell(value.value if isinstance(value, Enum) else value)
