"""The ids that a game gives out, and checks on the ids in a loaded state."""

import re
from collections.abc import Collection
from hashlib import shake_128
from string import ascii_lowercase

from darkest_rules.errors import invalid, show, unknown, within

_LETTERS = bytes(ord(ascii_lowercase[byte % 26]) for byte in range(256))


def effect_id(number: int) -> str:
    """The id of a game's nth effect."""
    return f"e{number}"


def prompt_id(number: int, question: object) -> str:
    """The id of a game's nth prompt, such as ``p7kqzvma``.

    The letters are a digest of the question. If an older save is restored and played differently, its
    numbers come round again, and the letters keep an old button from answering another question.
    """
    return f"p{number}" + shake_128(ascii(question).encode()).digest(6).translate(_LETTERS).decode()


def short_id(prompt: str) -> str:
    """A prompt's id without its letters, which is enough for a person to type."""
    return prompt.rstrip(ascii_lowercase)


def require_made(given: str, made: int, what: str, path: str) -> None:
    """Refuse the id of an effect or a prompt if its number has not been given out yet."""
    found = re.fullmatch(f"{what[0]}([1-9][0-9]*)[a-z]*", given)
    if not found or int(found[1]) > made:
        raise invalid(f"no {what} {show(given)} has been made yet", path)


def require_known(who: str | None, known: Collection[str], what: str, path: str) -> None:
    """Refuse an id that names nothing. ``None`` is no id."""
    if who is not None and who not in known:
        raise within(path, unknown(what, who, known))
