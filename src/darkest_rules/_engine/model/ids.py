"""Checks that the states of both games make of themselves."""

from collections.abc import Collection

from darkest_rules.errors import invalid, show, unknown, within


def require_known(who: str | None, known: Collection[str], what: str, path: str) -> None:
    """Refuse an id that names nothing. ``None`` is no id."""
    if who is not None and who not in known:
        raise within(path, unknown(what, who, known))


def effect_id(number: int) -> str:
    """The id of a game's nth effect."""
    return f"e{number}"


def require_made(given: str, made: int, path: str) -> None:
    """Refuse an effect whose id would be given out again."""
    if not (given[1:].isdecimal() and int(given[1:]) <= made):
        raise invalid(f"no effect {show(given)} has been made yet", path)
