"""Operations that say what a speaker can do now. They change nothing, so no save comes back."""

from darkest_rules import house, roulette
from darkest_rules._engine.model.options import Option
from darkest_rules._engine.model.speakers import Speaker
from darkest_rules._records import record, report
from darkest_rules.bridge._protocol.operation import OperationTable
from darkest_rules.bridge._protocol.replies import Saved

OPERATIONS = OperationTable()


@record(kw_only=True)
class LegalRequest(Saved):
    """``by`` has no default, so that no player is shown what the GM can do."""

    by: Speaker


@record(kw_only=True)
class HouseCanRequest(LegalRequest):
    """A command to ask about, and who would give it."""

    command: house.Command


@record(kw_only=True)
class RouletteCanRequest(LegalRequest):
    """A command to ask about, and who would give it."""

    command: roulette.Command


@report
class CanReply:
    """Whether ``do`` would take the command, as far as its first die."""

    can: bool


@report
class LegalReply:
    """One option for each kind of command and ``who``. All of it can go to the speaker."""

    options: tuple[Option, ...]


@OPERATIONS.add("house.can")
def _house_can(request: HouseCanRequest) -> CanReply:
    """Say whether a speaker can give a command now."""
    return CanReply(request.game(house.Game).can(request.command, by=request.by))


@OPERATIONS.add("roulette.can")
def _roulette_can(request: RouletteCanRequest) -> CanReply:
    """Say whether a speaker can give a command now."""
    return CanReply(request.game(roulette.Game).can(request.command, by=request.by))


@OPERATIONS.add("house.legal")
def _house_legal(request: LegalRequest) -> LegalReply:
    """List the commands that a speaker can give now."""
    return LegalReply(request.game(house.Game).legal(by=request.by))


@OPERATIONS.add("roulette.legal")
def _roulette_legal(request: LegalRequest) -> LegalReply:
    """List the commands that a speaker can give now."""
    return LegalReply(request.game(roulette.Game).legal(by=request.by))
