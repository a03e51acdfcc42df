"""*Runic Roulette*, a fifth-edition mini-game by Vincent Bettenfeld. This implementation is unofficial."""

from darkest_rules._lazy import lazy

__getattr__, __dir__ = lazy(__name__)  # the names are listed in __init__.pyi
