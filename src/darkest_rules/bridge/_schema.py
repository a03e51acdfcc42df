"""The JSON Schema, generated from the records. Run as a module, it writes it to the path given.

A record has two forms. As a reply holds it, every field and derived property is there. As a request may
give it, under the name ``...Input``, defaults can be left out and a string can stand for a list of one.
"""

import inspect
import json
import re
import sys
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from types import NoneType
from typing import Any, get_args, get_origin

import attrs

from darkest_rules import house, roulette, views
from darkest_rules._engine.data.codec import derived_fields
from darkest_rules._engine.play.commands import CommandTable
from darkest_rules._limits import Span
from darkest_rules._records import family_of, tag_of
from darkest_rules._values import alternatives, unwrap
from darkest_rules.errors import ErrorCode
from darkest_rules.house._play.draft import Draft as HouseDraft
from darkest_rules.roulette._play.draft import Draft as RouletteDraft

from ._protocol.operation import Operation
from ._registry import all_operations

Schema = dict[str, Any]

_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}
_BOUNDS = {
    "integer": ("minimum", "maximum"),
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
}
_UNIONS = {
    house.Command: "HouseCommand",
    views.HouseViewEvent: "HouseEvent",
    views.HouseViewPrompt: "HousePrompt",
    roulette.Command: "RouletteCommand",
    roulette.Event: "RouletteEvent",
    roulette.Prompt: "RoulettePrompt",
}
_ID = {"type": ["string", "integer"]}


def _object(properties: Schema, required: list[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _name(cls: type) -> str:
    """A class's name with its game's as a prefix, since the games share names such as ``Join``."""
    package = cls.__module__.split(".")[1]
    prefix = package.title() if package in ("house", "roulette") else ""
    return cls.__name__ if cls.__name__.startswith(prefix) else prefix + cls.__name__


def _summary(cls: type) -> str:
    """A docstring without its examples or its Sphinx roles."""
    words = inspect.cleandoc(cls.__doc__ or "").partition(">>>")[0]
    return " ".join(re.sub(r":\w+:`~?(?:[\w.]+\.)?(\w+)`", r"`\1`", words).replace("``", "`").split())


class _Definitions:
    def __init__(self) -> None:
        self.defs: Schema = {}
        self._owners: dict[str, object] = {}

    def of(self, annotation: Any, *, given: bool) -> Schema:
        """The schema of an annotation: its form in a request if ``given``, or else its form in a reply."""
        kind, span = unwrap(annotation)
        parts = get_args(kind)
        if kind in _SCALARS:
            return _bounded({"type": _SCALARS[kind]}, span)
        if get_origin(kind) in (tuple, list):
            item = self.of(parts[0], given=given)
            array = _bounded({"type": "array", "items": item}, span)
            return {"anyOf": [array, item]} if given and _is_text(parts[0]) else array
        if get_origin(kind) is dict:
            return {"type": "object", "additionalProperties": self.of(parts[1], given=given)}
        if members := alternatives(kind) or (isinstance(kind, type) and family_of(kind)):
            union = {"anyOf": [self.of(member, given=given) for member in members]}
            return self._define(_UNIONS[kind] + "Input" * given, kind, union) if kind in _UNIONS else union
        if kind is object:
            return {}
        if kind is Fraction:
            properties = {"exact": {"type": "string"}, "value": {"type": "number"}}
            return self._define("Fraction", kind, _object(properties, list(properties)))
        if issubclass(kind, StrEnum):
            values = [member.value for member in kind]
            return self._define(_name(kind), kind, {"description": _summary(kind), "enum": values})
        reference = self._define(_name(kind) + "Input" * given, kind, self.record(kind, given=given))
        return (
            {"anyOf": [reference, {"type": "string"}]} if given and hasattr(kind, "_from_id") else reference
        )

    def record(self, cls: Any, *, given: bool) -> Schema:
        """The schema of a record itself."""
        properties: Schema = {tag: {"const": cls.__name__}} if (tag := tag_of(cls)) else {}
        required = list(properties)
        for field in attrs.fields(cls):
            kind = field.metadata.get("schema", field.type)
            properties[field.name] = self.of(
                field.metadata.get("given", kind) if given else kind, given=given
            )
            if field.default is attrs.NOTHING:
                required.append(field.name)
        for name, kind in derived_fields(cls).items():
            properties[name] = {"readOnly": True} if given else self.of(kind, given=False)
        return {"description": _summary(cls)} | _object(properties, required if given else list(properties))

    def operation(self, name: str, op: Operation) -> Schema:
        """Define an operation's request, and say where it and its result are."""
        request = self.record(op.request, given=True)
        request["description"] = f"{op.description} {request['description']}"
        request["properties"] = {"op": {"const": name}, "id": _ID} | request["properties"]
        request["required"].insert(0, "op")
        title = name.title().replace(".", "").replace("_", "")
        return {
            "description": op.description,
            "request": self._define(f"{title}Request", name, request),
            "result": self.of(op.result, given=False),
        }

    def _define(self, name: str, owner: object, schema: Schema) -> Schema:
        if self._owners.setdefault(name, owner) != owner:
            raise TypeError(f"{owner} and {self._owners[name]} would both be called {name}")
        self.defs[name] = schema
        return {"$ref": f"#/$defs/{name}"}


def _is_text(annotation: Any) -> bool:
    kind = unwrap(annotation)[0]
    return isinstance(kind, type) and issubclass(kind, str)


def _bounded(schema: Schema, span: Span | None) -> Schema:
    return schema | dict(zip(_BOUNDS[schema["type"]], span, strict=True)) if span else schema


def _player_commands(table: CommandTable[Any]) -> list[str]:
    """The names of the commands that are not the GM's alone."""
    return sorted(kind.__name__ for kind, handler in table.items() if handler.player_may)


def generate() -> Schema:
    """The whole schema. ``x-ops`` pairs each operation's request with its result."""
    definitions = _Definitions()
    ops = {name: definitions.operation(name, op) for name, op in all_operations().items()}
    results = {json.dumps(op["result"]): op["result"] for op in ops.values()}
    error = _object(
        {"code": {"$ref": "#/$defs/ErrorCode"}, "message": {"type": "string"}, "text": {"type": "string"}},
        ["code", "message", "text"],
    )
    envelopes = {
        "ErrorCode": {"enum": list(get_args(ErrorCode))},
        "Request": {"anyOf": [op["request"] for op in ops.values()]},
        "Success": _object({"id": _ID, "result": {"anyOf": list(results.values())}}, ["result"]),
        "Refusal": _object({"id": _ID, "error": error}, ["error"]),
        "Reply": {"anyOf": [{"$ref": "#/$defs/Success"}, {"$ref": "#/$defs/Refusal"}]},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "The darkest-rules bridge",
        "anyOf": [{"$ref": "#/$defs/Request"}, {"$ref": "#/$defs/Reply"}],
        "x-ops": ops,
        "x-player-commands": {
            "house": _player_commands(HouseDraft.commands),
            "roulette": _player_commands(RouletteDraft.commands),
        },
        "$defs": envelopes | dict(sorted(definitions.defs.items())),
    }


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(generate(), indent=1) + "\n")
