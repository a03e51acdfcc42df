"""Loading a package's parts on first use, since each record class takes time to define."""

import sys
from collections.abc import Callable
from importlib import import_module


def lazy(package: str, *modules: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's ``__getattr__`` and ``__dir__``. Names in its ``__all__`` are sought in ``modules``."""
    names = vars(sys.modules[package])

    def get(name: str) -> object:
        if name in names["__all__"]:
            for module in modules:
                found = vars(import_module(module, package))
                if name in found:
                    return names.setdefault(name, found[name])
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return get, lambda: sorted({*names, *names["__all__"]})
