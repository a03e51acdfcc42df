"""Records as pydantic types. This module is loaded only when pydantic asks a record for its schema.

pydantic does none of the work: it calls ``from_data`` and ``to_data``, and files our JSON Schemas.
"""

import re
from collections.abc import Callable
from typing import Any

from pydantic import GetJsonSchemaHandler
from pydantic_core import (
    CoreSchema,
    PydanticCustomError,
    PydanticSerializationUnexpectedValue,
    ValidationError,
    core_schema as core,
)

from darkest_rules._records import is_record, tag_of
from darkest_rules._values import alternatives
from darkest_rules.errors import RulesError

from .codec import named_by
from .descriptions import schema_name
from .json_schema import Schema, record_schema
from .plain import from_data, to_data


def core_schema(cls: type[Any], *_: object) -> CoreSchema:
    """How pydantic validates and dumps a record."""
    tag, name = tag_of(cls), cls.__name__
    own_name, wanted = name.lower(), {"tag": tag, "name": name}

    def validate(data: Any, _: object) -> Any:
        if isinstance(data, cls):
            return data
        # pydantic tries a union's members in turn, so the tag is required, and a mismatch is cheap.
        if tag and not (type(data) is dict and named_by(data.get(tag)) == own_name):
            raise PydanticCustomError(
                "other_record", 'this is not an object whose "{tag}" is "{name}"', wanted
            )
        try:
            return from_data(cls, data)
        except RulesError as error:
            raise _as_pydantic(error, name, data) from None

    validate.__name__ = name  # which labels its errors within a union
    # This is never run. It is where ``Field(discriminator="do")`` looks for the tag.
    fields = {tag: core.typed_dict_field(core.literal_schema([name]))} if tag else {}
    return core.no_info_wrap_validator_function(
        validate,
        core.typed_dict_schema(fields),
        ref=_ref(cls),
        serialization=core.plain_serializer_function_ser_schema(_dump),
    )


def json_schema(cls: type[Any], _: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
    """A record's JSON Schema. Those that it refers to join pydantic's own definitions."""
    given = handler.mode == "validation"
    return {"title": schema_name(cls)} | record_schema(cls, _Definitions(handler), given=given)


def _dump(value: object) -> Any:
    # Any record will do, so that the first member of a union serves for them all.
    if not is_record(type(value)):
        raise PydanticSerializationUnexpectedValue(f"expected a record, not {type(value).__name__}")
    return to_data(value)


def _as_pydantic(error: RulesError, title: str, data: object) -> ValidationError:
    steps = re.findall(r"\.(\w+)|\[(\d+)\]", error.path)
    place = tuple([key or int(index) for key, index in steps])
    message = error.message.removeprefix(f"at {error.path}: ")
    fault = PydanticCustomError(error.code, "{message}", {"message": message})
    return ValidationError.from_exception_data(title, [{"type": fault, "loc": place, "input": data}])


def _ref(cls: type) -> str:
    """In pydantic's own form. It names the definition by the middle part, unless that is taken."""
    return f"{cls.__module__}.{schema_name(cls)}:{id(cls)}"


class _Definitions:
    """pydantic's definitions. It tells the two forms of a record apart itself, by its mode."""

    def __init__(self, handler: GetJsonSchemaHandler) -> None:
        self.handler = handler

    def refer(self, kind: Any, build: Callable[[], Schema], *, given: bool) -> Schema:
        if alternatives(kind):
            return build()
        # A handler cannot add a definition. So pydantic is shown an empty one, which is then filled.
        ref = _ref(kind)
        empty = core.definitions_schema(core.definition_reference_schema(ref), [core.any_schema(ref=ref)])
        reference = self.handler(empty)
        if not (definition := self.handler.resolve_ref_schema(reference)):
            definition["title"] = schema_name(kind)
            definition.update(build())
        return reference
