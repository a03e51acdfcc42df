"""Types and signatures as a user would write them: by public names, and without their limits."""

import inspect
import re
from collections.abc import Callable
from concurrent.futures import Executor
from enum import Enum
from importlib import import_module
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from darkest_rules._records import family_of

PACKAGE = "darkest_rules"
PARTS = ("house", "roulette", "views", "text", "recaps", "bridge")
MODULES = {name: import_module(name) for name in (PACKAGE, *(f"{PACKAGE}.{part}" for part in PARTS))}
PUBLIC = [(home, name, getattr(module, name)) for home, module in MODULES.items() for name in module.__all__]

# What the source imports only for type checkers.
_UNIMPORTED = {"Executor": Executor} | {
    name: value for home, name, value in PUBLIC if home.endswith(("recaps", "views"))
}
_GAMES = (f"{PACKAGE}.house", f"{PACKAGE}.roulette")
_EITHER_GAME = {"BasePrompt": "Prompt", "BaseEvent": "Event"}


def _members(annotation: Any) -> tuple[Any, ...]:
    """What a union holds. A private base class that stands for its subclasses counts as one."""
    if isinstance(annotation, type):
        return tuple(family_of(annotation))
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else ()


class Writer:
    """Writes for a reader of one public ``module``, within the class ``owner`` if there is one."""

    def __init__(self, module: str, owner: type | None = None) -> None:
        self.module = module
        self.owner = owner
        self.public = sorted(PUBLIC, key=lambda entry: entry[0] != module)
        self.bound: dict[Any, Any] = {Self: owner}
        for base in getattr(owner, "__orig_bases__", ()):
            self.bound.update(
                zip(getattr(get_origin(base), "__parameters__", ()), get_args(base), strict=False)
            )

    def _link(self, home: str, name: str) -> str:
        # A name from a sibling keeps its prefix, since both games have a Game, a State and so on.
        return f"~{home}.{name}" if home in (self.module, PACKAGE) else f"{home.rpartition('.')[2]}.{name}"

    def type(self, annotation: Any, *, spell_out: bool = False) -> str:
        """An annotation. With ``spell_out``, an alias is not replaced by its own name."""
        if isinstance(annotation, TypeVar) or annotation is Self:
            if annotation not in self.bound:  # a function's own
                return annotation.__name__
            annotation = self.bound[annotation]
        origin, parts = get_origin(annotation), get_args(annotation)
        if isinstance(annotation, list):
            return f"[{', '.join(map(self.type, annotation))}]"
        if annotation in (None, NoneType, ...):
            return "..." if annotation is ... else "None"
        if origin is Annotated:
            return self.type(parts[0])
        for home, name, value in () if spell_out else self.public:
            if value == annotation:
                return self._link(home, name)
        if members := _members(annotation):
            return " | ".join(dict.fromkeys(self._alternatives(members)))
        if origin is Literal:
            return f"Literal[{', '.join(map(repr, parts))}]"
        if isinstance(quoted := getattr(annotation, "__forward_arg__", annotation), str):
            return self._link(self.module, quoted)
        name = (origin or annotation).__name__
        if name in _EITHER_GAME:
            games = [self.module] if self.module in _GAMES else _GAMES
            return " | ".join(self._link(game, _EITHER_GAME[name]) for game in games)
        written = f"{name}[{', '.join(map(self.type, parts))}]" if parts else name
        policy = f"Callable[[~{self.module}.Prompt, ~{self.module}.State], object]"
        return self._link(self.module, "Policy") if written == policy and not spell_out else written

    def _alternatives(self, parts: tuple[Any, ...]) -> list[str]:
        """The members of a union, where a public alias stands for any that it wholly covers."""
        shown = {part: self.type(part) for part in parts}
        for home, name, value in self.public:
            if (covered := set(_members(value))) and covered < set(parts):
                shown.update(dict.fromkeys(covered, self._link(home, name)))
        return list(shown.values())

    def value(self, value: Any) -> str:
        """A default."""
        if value is attrs.NOTHING:
            return "..."
        if isinstance(value, Enum):
            return repr(value.value)
        if attrs.has(type(value)) or (isinstance(value, tuple) and value):
            return next((name for _, name, each in PUBLIC if each is value), f"{type(value).__name__}()")
        return repr(value)

    def hints(self, function: Callable[..., Any]) -> dict[str, Any]:
        """A function's annotations, with those in quotes evaluated."""
        return get_type_hints(function, localns=_UNIMPORTED | {"State": _state(self.module)})

    def signature(self, function: Callable[..., Any], *, typed: bool = True) -> str:
        """A function's parameters, and its result unless it is a constructor."""
        hints = self.hints(function) if typed else {}
        words: list[str] = []
        for each in inspect.signature(function).parameters.values():
            if each.kind is each.KEYWORD_ONLY and "*" not in words:
                words.append("*")
            word = f"{each.name}: {self.type(hints[each.name])}" if each.name in hints else each.name
            if each.default is not each.empty:
                word += f"{' = ' if typed else '='}{self.value(each.default)}"
            if each.name not in ("self", "cls"):
                words += [word, "/"] if each.kind is each.POSITIONAL_ONLY else [word]
        returns = typed and function.__name__ != "__init__"
        return f"({', '.join(words)})" + (f" -> {self.type(hints['return'])}" if returns else "")


def _state(module: str) -> type | None:
    return getattr(MODULES[module], "State", None)


def full_name(short: str) -> str | None:
    """The full name of ``house.Game`` or ``RulesError``, if that is public."""
    home, _, name = f"{PACKAGE}.{re.sub(r'[(].*', '', short)}".rpartition(".")
    return f"{home}.{name}" if home in MODULES and name in MODULES[home].__all__ else None
