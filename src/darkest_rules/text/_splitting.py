"""Fitting text into Discord's messages and buttons."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated
from unicodedata import category

from darkest_rules._limits import Span
from darkest_rules._values import checked

from ._styles import BOLD, QUOTE, not_a_list

_Limit = Annotated[int, Span(20, 1_000_000)]

_BOLD_SPAN = r"\*\*(?:\\.|[^\\])+?\*\*"
_WORD = re.compile(rf"(?:{_BOLD_SPAN}|\\.|[^ ])+ *| +")
_SPAN_OR_REST = re.compile(rf"({_BOLD_SPAN})|((?:\\.|(?!\*\*).)+|.)")
_CHARACTER = re.compile("\\\\.|@\u200b|[\ud800-\udbff][\udc00-\udfff]|[\U0001f1e6-\U0001f1ff]{2}|.")
_GAP = "..."
_JOINER = "\u200d"


def split(lines: str | Iterable[str], limit: int = 2000) -> tuple[str, ...]:
    """Pack a narrator's lines into as few messages of at most ``limit`` characters as keep their order.

    A line is cut only if it is too long for a message of its own, and then between words if it can be.
    No cut falls inside an escape, an emoji or a surrogate pair, and a name or a quotation that is cut
    is marked up again. No message is blank. ``limit`` is at least 20.

    Discord's server counts code points, while JavaScript clients count UTF-16 units. This counts the
    latter, which are never fewer.

    >>> split(["The door shuts.", "It locks.", "Something breathes."], limit=30)
    ('The door shuts.\\nIt locks.', 'Something breathes.')
    """
    limit = checked(limit, _Limit, "limit")
    whole = "\n".join(checked(lines, tuple[str, ...], "lines"))
    pieces = (piece for line in whole.split("\n") for piece in _cut(line, limit))
    return tuple(message for message in _pack(pieces, limit, "\n") if message.strip())


def shortened(plain: str, limit: int) -> str:
    """Plain text of at most ``limit`` characters. The middle is cut, since an id may be at the end."""
    if _size(plain) <= limit:
        return plain
    half = (limit - len(_GAP)) // 2
    letters = _letters(plain, half)
    tail = next(_pack((letter[::-1] for letter in reversed(letters)), half))[::-1]
    return next(_pack(letters, half)) + _GAP + tail


def _size(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _pack(parts: Iterable[str], room: int, between: str = "") -> Iterator[str]:
    """Join neighbours for as long as they fit."""
    held: list[str] = []
    used = 0
    for part in parts:
        size = _size(part)
        if held and used + size > room:
            yield between.join(held)
            held, used = [], 0
        held.append(part)
        used += size + len(between)
    if held:
        yield between.join(held)


def _cut(line: str, limit: int) -> list[str]:
    if _size(line) <= limit:
        return [line]
    quote = QUOTE if line.startswith(QUOTE) else ""
    room = limit - len(quote) - 1  # not_a_list may add a backslash
    parts = (part for word in _WORD.findall(line, len(quote)) for part in _parts(word, room))
    pieces = [piece.strip(" ") for piece in _pack(parts, room) if piece.strip()]
    return [quote + piece for piece in (*pieces[:1], *map(not_a_list, pieces[1:]))]


def _parts(word: str, room: int) -> Iterator[str]:
    """A word, in parts that each fit and are whole in their markup."""
    if _size(word) <= room:
        yield word
        return
    inside = room - 2 * len(BOLD)
    for span, rest in _SPAN_OR_REST.findall(word):
        if span:
            letters = _letters(span[len(BOLD) : -len(BOLD)], inside)
            yield from (BOLD + part + BOLD if part.strip() else part for part in _pack(letters, inside))
        else:
            yield from _letters(rest, room)


def _letters(text: str, room: int) -> list[str]:
    """What a reader sees as one letter each: accents, skin tones and joined emoji stay together."""
    letters: list[str] = []
    for each in _CHARACTER.findall(text):
        if (
            letters
            and (letters[-1][-1] == _JOINER or _joins_previous(each[0]))
            and _size(letters[-1] + each) <= room
        ):
            letters[-1] += each
        else:
            letters.append(each)
    return letters


def _joins_previous(character: str) -> bool:
    """Whether this is an accent, a format character or a skin tone."""
    return category(character) in ("Mn", "Mc", "Me", "Cf") or "\U0001f3fb" <= character <= "\U0001f3ff"
