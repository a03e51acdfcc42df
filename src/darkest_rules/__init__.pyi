# The public names. Type checkers read this file, and so does `lazy`, which loads each on first use.

from ._engine.data.plain import from_data as from_data, to_data as to_data
from ._engine.model.moves import PromptWithdrawn as PromptWithdrawn
from ._engine.model.options import Option as Option
from ._engine.model.parts import Parts as Parts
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
