"""Unofficial rules for *The Darkest House* and *Runic Roulette*.

>>> from darkest_rules import SeededDice, house
>>> house.roll_check(SeededDice("attic"), rating=4, against=5, boons=1).needed
12
"""

from typing import TYPE_CHECKING

from ._lazy import lazy

# Type checkers read the first list of names, and Python the second. A test holds them equal.
if TYPE_CHECKING:
    from ._engine.model.moves import PromptWithdrawn as PromptWithdrawn
    from ._engine.model.prompts import (
        ASK as ASK,
        SKIP as SKIP,
        Ask as Ask,
        DicePrompt as DicePrompt,
        Skip as Skip,
    )
    from ._engine.model.speakers import (
        GM as GM,
        SPECTATOR as SPECTATOR,
        Role as Role,
        Speaker as Speaker,
        Speaking as Speaking,
    )
    from ._engine.sampling import Progress as Progress
    from .dice import (
        Dice as Dice,
        DiceSource as DiceSource,
        RandomSource as RandomSource,
        ScriptedDice as ScriptedDice,
        SeededDice as SeededDice,
        TableDice as TableDice,
        parse_faces as parse_faces,
    )
    from .errors import ErrorCode as ErrorCode, RulesError as RulesError
else:
    __all__, __getattr__, __dir__ = lazy(
        __name__,
        {
            "._engine.model.moves": "PromptWithdrawn",
            "._engine.model.prompts": "ASK SKIP Ask DicePrompt Skip",
            "._engine.sampling": "Progress",
            "._engine.model.speakers": "GM SPECTATOR Role Speaker Speaking",
            ".dice": "Dice DiceSource RandomSource ScriptedDice SeededDice TableDice parse_faces",
            ".errors": "ErrorCode RulesError",
        },
    )
