"""The commands that a state holds until their turn comes."""

from typing import TYPE_CHECKING, ClassVar, TypeAlias

from darkest_rules._engine.model.moves import BaseCommand
from darkest_rules._engine.model.queued import AnyCommand, BatchNumber
from darkest_rules._records import report

if TYPE_CHECKING:
    RouletteCommand: TypeAlias = BaseCommand
else:

    @report
    class RouletteCommand(AnyCommand):
        """Any command of this game but a batch."""

        _family: ClassVar[bool] = True
        _home: ClassVar[str] = "darkest_rules.roulette._play.commands"


@report
class Queued:
    """A ``command`` that is waiting: in the ``batch`` with this number, or with 0, from a reaction."""

    command: RouletteCommand
    batch: BatchNumber = 0
