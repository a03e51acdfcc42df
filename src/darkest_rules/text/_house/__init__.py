"""The Darkest House in words."""

from darkest_rules.views._redact import names_known

from ._events import narrate
from ._prompts import ask
from ._status import status

__all__ = ["ask", "names_known", "narrate", "status"]
