"""Loading a package's parts on first use, since each record class takes time to define."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def lazy(
    package: str, modules: Mapping[str, str]
) -> tuple[list[str], Callable[[str], object], Callable[[], list[str]]]:
    """A package's ``__all__``, ``__getattr__`` and ``__dir__``, from the names that each module gives it."""
    homes = {name: module for module, names in modules.items() for name in names.split()}
    loaded = vars(sys.modules[package])

    def get(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return loaded.setdefault(name, getattr(import_module(homes[name], package), name))

    return sorted(homes), get, lambda: sorted({*loaded, *homes})
