"""Finding an operation by its name, among the modules of ``_operations``."""

from collections.abc import Iterator
from importlib import import_module

from darkest_rules._engine.saves.format import VERSION
from darkest_rules._records import record, report
from darkest_rules.errors import RulesError, hint, show

from ._protocol.operation import Operation, OperationTable

# Importing a module takes time, so the search goes in this order and stops at the first that has the name.
_MODULES = ("games", "feeds", "legality", "rolls", "sheets", "reference", "odds")

OPERATIONS = OperationTable()  # only "about", which is here because it lists all the others


def _tables() -> Iterator[OperationTable]:
    yield OPERATIONS
    for module in _MODULES:
        yield import_module(f"._operations.{module}", __package__).OPERATIONS


def all_operations() -> dict[str, Operation]:
    """Every operation, by name."""
    return dict(sorted(entry for table in _tables() for entry in table.items()))


def find_operation(name: object) -> Operation:
    """The operation with this name, in any letter case."""
    wanted = name.strip().lower() if isinstance(name, str) else ""
    for table in _tables():
        if wanted in table:
            return table[wanted]
    problem = 'a request needs an "op"' if name is None else f"no op {show(name)}"
    raise RulesError("bad_request", f"{problem}; {hint(name, all_operations())}")


@record
class AboutRequest:
    """A request with no fields."""


@report
class Release:
    """The newest save format that this release reads, and its operations."""

    save_version: int
    ops: tuple[str, ...]


@OPERATIONS.add("about")
def _about(request: AboutRequest) -> Release:
    """Say what this release offers."""
    return Release(VERSION, tuple(all_operations()))
