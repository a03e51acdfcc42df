"""Changing what someone is called, in either game."""

from darkest_rules._limits import Name
from darkest_rules._records import record, report

from .moves import BaseEvent, Correction


@record
class Rename(Correction):
    """Change the name that is shown for ``who``. Their id stays."""

    who: Name
    name: Name


@report
class Renamed(BaseEvent):
    """``who`` was called ``before``, and is now called ``name``."""

    who: Name
    before: Name
    name: Name
