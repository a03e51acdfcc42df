"""An older state as its difference from a newer one: JSON data that is no larger than the change.

A difference is an object that holds the fields that differ. Each has one of these forms:

- a number, a string, a bool or ``null`` is the old value itself, and so is ``{"=": value}``;
- any other object is the difference of a record within;
- a list rebuilds a tuple, piece by piece. ``[2, 5]`` is the newer tuple's entries 2 to 4, ``{"=": value}``
  is an entry that the newer one lacks, and ``{"@": 7, ...}`` is the difference of its entry 7.
"""

from functools import cache
from typing import Any, TypeVar, cast

import attrs

from darkest_rules.errors import invalid, show

from .codec import read, write_short

T = TypeVar("T")

_field_names: Any = cache(attrs.fields_dict)


@cache
def _undone_fields(cls: type[Any]) -> list[str]:
    return [field.name for field in attrs.fields(cls) if not field.metadata.get("outlasts_undo")]


def difference(older: object, newer: object) -> dict[str, object]:
    """What :func:`patched` needs to turn the record ``newer`` back into ``older``."""
    changes: dict[str, object] = {}
    if older is not newer:
        for name in _undone_fields(cast(Any, type(older))):
            old, new = getattr(older, name), getattr(newer, name)
            if old is not new and (change := _change(old, new)) != {}:
                changes[name] = change
    return changes


def _change(old: Any, new: Any) -> object:
    """``{}`` if there is none."""
    if type(old) is tuple and type(new) is tuple:
        pieces = _pieces(old, new)
        return {} if pieces == ([[0, len(new)]] if new else []) else pieces
    if type(old) is type(new) and attrs.has(type(old)):
        return difference(old, new)
    if old == new and type(old) is type(new):
        return {}
    return old if old is None or isinstance(old, int | str) else {"=": write_short(old)}


def _key(entry: object) -> object:
    return getattr(entry, "id", None) or getattr(entry, "who", None) or entry


def _pieces(old: tuple[Any, ...], new: tuple[Any, ...]) -> list[Any]:
    pieces: list[Any] = []
    places: dict[object, int] | None = None  # where each of the newer entries is; made only if one has moved
    at = 0
    for entry in old:
        if at >= len(new) or (new[at] is not entry and _key(new[at]) != _key(entry)):
            places = places or {_key(each): place for place, each in enumerate(new)}
            if _key(entry) not in places:
                pieces.append({"=": write_short(entry)})
                continue
            at = places[_key(entry)]
        change = {} if new[at] is entry else _change(entry, new[at])
        if change != {}:
            pieces.append({"@": at} | change if isinstance(change, dict) else {"=": write_short(entry)})
        elif pieces and type(pieces[-1]) is list and pieces[-1][1] == at:
            pieces[-1][1] += 1
        else:
            pieces.append([at, at + 1])
        at += 1
    return pieces


def patched(newer: T, changes: object, path: str = "") -> T:
    """The older record that a :func:`difference` describes. It is checked as any saved record is."""
    if type(changes) is not dict:
        raise invalid(f"this must be an object, not {show(changes)}", path)
    if not changes:
        return newer
    fields = {name: getattr(newer, name) for name in _field_names(type(newer))}
    old = {name: _old_value(fields.get(name), change, f"{path}.{name}") for name, change in changes.items()}
    older: T = read(type(newer), fields | old, path)
    return older


def _old_value(new: object, change: Any, path: str) -> object:
    if type(change) is list and type(new) is tuple:
        return _old_entries(new, change, path)
    if type(change) is not dict:
        return change
    if "=" in change:
        return change["="]
    if not attrs.has(type(new)):
        raise invalid("there is no record here to differ from", path)
    return patched(new, change, path)


def _old_entries(new: tuple[object, ...], pieces: list[Any], path: str) -> list[object]:
    entries: list[object] = []
    taken = 0
    for index, piece in enumerate(pieces):
        match piece:
            case [int(start), int(stop)] if 0 <= start < stop <= len(new):
                entries += new[start:stop]
                taken += stop - start
            case {"=": value}:
                entries.append(value)
            case {"@": int(at), **changes} if 0 <= at < len(new):
                entries.append(_old_value(new[at], changes, f"{path}[{index}]"))
            case _:
                raise invalid(f"{show(piece)} is not a piece of a list of {len(new)}", f"{path}[{index}]")
        if taken > max(1000, len(new)):  # or a few bytes could stand for any number of entries
            raise invalid("this uses the same entries over and over", path)
    return entries
