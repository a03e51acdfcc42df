"""Unofficial rules for *The Darkest House* and *Runic Roulette*.

>>> from darkest_rules import SeededDice, house
>>> house.roll_check(SeededDice("attic"), rating=4, against=5, boons=1).needed
12
"""

from typing import TYPE_CHECKING

from ._lazy import lazy
from .dice import Dice, DiceSource, RandomSource, ScriptedDice, SeededDice, TableDice, parse_faces
from .errors import ErrorCode, RulesError

__all__ = [
    "ASK",
    "GM",
    "SKIP",
    "SPECTATOR",
    "Ask",
    "Dice",
    "DicePrompt",
    "DiceSource",
    "ErrorCode",
    "PromptWithdrawn",
    "RandomSource",
    "Role",
    "RulesError",
    "ScriptedDice",
    "SeededDice",
    "Skip",
    "Speaker",
    "TableDice",
    "parse_faces",
]

if TYPE_CHECKING:
    from ._engine.moves import PromptWithdrawn
    from ._engine.prompts import ASK, SKIP, Ask, DicePrompt, Skip
    from ._engine.speakers import GM, SPECTATOR, Role, Speaker
else:
    __getattr__, __dir__ = lazy(__name__, "._engine.prompts", "._engine.speakers", "._engine.moves")
