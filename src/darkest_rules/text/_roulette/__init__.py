"""Runic Roulette in words."""

from ._events import narrate
from ._prompts import ask
from ._status import names_known, status

__all__ = ["ask", "names_known", "narrate", "status"]
