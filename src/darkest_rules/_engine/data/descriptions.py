"""What records and their fields mean, in words for the JSON Schema and the API reference."""

import inspect
import re
import tomllib
from functools import cache
from importlib.resources import files

FILE = "descriptions.toml"


def schema_name(cls: type) -> str:
    """A class's name with its game's as a prefix, since the games share names such as ``Join``."""
    game = re.match(r"darkest_rules\.(house|roulette)\.", cls.__module__)
    prefix = game[1].title() if game else ""
    return cls.__name__ if cls.__name__.startswith(prefix) else prefix + cls.__name__


def summary(documented: object) -> str:
    """A docstring without its examples or its Sphinx roles."""
    words = inspect.cleandoc(documented.__doc__ or "").partition(">>>")[0]
    return " ".join(re.sub(r":\w+:`~?(?:[\w.]+\.)?(\w+)`", r"`\1`", words).replace("``", "`").split())


@cache
def descriptions() -> dict[tuple[str, str], str]:
    """Each description, by the name of its record, or ``"any"``, and of its field."""
    tables = tomllib.loads((files(__package__) / FILE).read_text(encoding="utf-8"))
    return {
        (owner, field): words
        for field, table in tables.items()
        for owners, words in table.items()
        for owner in owners.split()
    }


def describe(cls: type, field: str) -> str:
    """What a field means: as given for the nearest class that has words for it, or else for any record."""
    owners = [name for base in cls.__mro__ for name in (schema_name(base), base.__name__)]
    for owner in (*owners, "any"):
        if words := descriptions().get((owner, field)):
            return words
    raise LookupError(
        f'{cls.__name__}.{field} has no description: add {field}.{cls.__name__} = "..." to '
        f"src/darkest_rules/_engine/data/{FILE}"
    )
