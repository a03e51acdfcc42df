"""The table of operations. Each is a function from one request record to one result record."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from darkest_rules.errors import RulesError, hint, show

F = TypeVar("F", bound=Callable[[Any], object])


class Op(NamedTuple):
    """An operation, with the types that its schema is generated from."""

    run: Callable[[Any], object]
    request: Any
    result: Any
    description: str


_OPS: dict[str, Op] = {}
_MODULES = (
    "darkest_rules.bridge._operations.games",
    "darkest_rules.bridge._operations.rolls",
    "darkest_rules.bridge._operations.sheets",
    "darkest_rules.bridge._operations.reference",
    "darkest_rules.bridge._operations.odds",
)  # loaded in turn, until an operation is found


def offer(
    name: str, run: Callable[[Any], object], request: Any, result: Any, description: str | None
) -> None:
    """Add an operation."""
    _OPS[name] = Op(run, request, result, description or "")


def op(name: str) -> Callable[[F], F]:
    """Offer a function as the operation ``name``, with the types in its annotations."""

    def register(run: F) -> F:
        offer(name, run, run.__annotations__["request"], run.__annotations__["return"], run.__doc__)
        return run

    return register


def all_ops() -> dict[str, Op]:
    """Every operation, by name."""
    for module in _MODULES:
        import_module(module, __package__)
    return dict(sorted(_OPS.items()))


def find_op(name: object) -> Op:
    """The operation with this name, in any letter case."""
    wanted = name.strip().lower() if isinstance(name, str) else ""
    for module in _MODULES:
        if wanted not in _OPS:
            import_module(module, __package__)
    if wanted not in _OPS:
        problem = 'a request needs an "op"' if name is None else f"no op {show(name)}"
        raise RulesError("bad_request", f"{problem}; {hint(name, all_ops())}")
    return _OPS[wanted]
