"""Runic Roulette in words."""

from ._events import narrate
from ._prompts import ask
from ._status import status

__all__ = ["ask", "narrate", "status"]
