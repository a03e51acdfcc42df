"""Filling in messages, for one style and one catalogue."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from darkest_rules._limits import DAY

from ._catalogue import ENGLISH, Messages, parts, variants
from ._styles import MARKUP, Style

_HOUR = 60
_UNITS = (("time.days", DAY), ("time.hours", _HOUR), ("time.minutes", 1))


class Phrasebook(dict[str, tuple[str, ...]]):
    """Each message's variants as format strings whose own text is escaped, made on first use."""

    def __init__(self, style: Style, messages: Messages) -> None:
        self.markup = MARKUP[style]
        self.messages = messages

    def __missing__(self, key: str) -> tuple[str, ...]:
        made = self[key] = tuple(map(self._prepare, variants(self.messages[key])))
        return made

    def _prepare(self, template: str) -> str:
        escape = self.markup.escape
        return "".join(
            escape(words).replace("{", "{{").replace("}", "}}") + (f"{{{name}}}" if name else "")
            for words, name in parts(template)
        )


IN_ENGLISH = {style: Phrasebook(style, ENGLISH) for style in Style}


@lru_cache(maxsize=1024)
def _marked_name(name: str, escape: Callable[[str], str], pattern: str) -> str:
    return pattern.format(escape(name))


class Voice:
    """Says messages about one table.

    A placeholder takes a number, or what one of these methods returned. Anything that a person wrote
    must go through ``text``, ``name`` or ``who`` first.
    """

    __slots__ = ("_book", "_names", "text")

    def __init__(self, book: Phrasebook, names: Mapping[str, str]) -> None:
        self._book = book
        self._names = names
        self.text = book.markup.escape

    def say(self, key: str, /, **values: object) -> str:
        """The message with this key."""
        return self._book[key][0].format_map(values)

    def vary(self, key: str, turn: int, /, **values: object) -> str:
        """The variant whose turn it is."""
        wordings = self._book[key]
        return wordings[turn % len(wordings)].format_map(values)

    def count(self, key: str, count: int, /, **values: object) -> str:
        """The form of a message that goes with this count."""
        digits = str(count)
        messages = self._book.messages
        for form in (digits, "*" + digits[-3:], "*" + digits[-2:], "*" + digits[-1]):
            if f"{key}.{form}" in messages:
                return self.say(f"{key}.{form}", count=count, **values)
        return self.say(f"{key}.other", count=count, **values)

    def name(self, name: str) -> str:
        """A creature's name, marked up."""
        markup = self._book.markup
        return _marked_name(name, markup.escape, markup.name)

    def who(self, id: str) -> str:
        """The name of the creature with this id, or else the id."""
        return self.name(self._names.get(id, id))

    def aloud(self, line: str) -> str:
        """A whole line, marked as one to read aloud."""
        return self._book.markup.aloud.format(line)

    def series(self, items: Iterable[str]) -> str:
        """Like "a, b, c". Empty items are left out."""
        return self.say("separator.list").join(filter(None, items))

    def listed(self, items: Sequence[object]) -> str:
        """Like "a, b and c"."""
        *most, last = map(str, items or [""])
        return f"{self.series(most)}{self.say('separator.last')}{last}" if most else last

    def sentences(self, *sentences: str) -> str:
        """Whole sentences, one after another. Empty ones are left out."""
        return self.say("separator.sentence").join(filter(None, sentences))

    def noted(self, thing: str, *notes: str) -> str:
        """Like "thing (a, b)", or the thing alone if all its notes are empty."""
        return self.say("noted", thing=thing, notes=self.series(notes)) if any(notes) else thing

    def duration(self, minutes: int) -> str:
        """Like "1 day and 5 minutes"."""
        spans = []
        for key, length in _UNITS:
            count, minutes = divmod(minutes, length)
            if count:
                spans.append(self.count(key, count))
        return self.listed(spans) if spans else self.count("time.minutes", 0)

    def clock(self, minute: int) -> str:
        """A sentence that says what the game's clock reads."""
        key = "status.clock" if minute < _HOUR else "status.clock.long"
        return self.say(key, minute=minute, duration=self.duration(minute))
