"""*The Darkest House*, by Monte Cook Games. This implementation of its rules is unofficial."""

from darkest_rules._lazy import lazy

__getattr__, __dir__ = lazy(__name__)  # the names are listed in __init__.pyi
