"""Whom the open questions hold, and the refusal of a command that names one of them (H18)."""

from darkest_rules._engine.model.clock import PassTime
from darkest_rules._engine.model.moves import BaseCommand, Correction
from darkest_rules._engine.play.commands import named_in
from darkest_rules._engine.play.draft import waiting_for
from darkest_rules.errors import RulesError, show
from darkest_rules.house._model.pending import busy_in
from darkest_rules.house._model.proposals import PlayersCheck

from .draft import Draft


def _busy(d: Draft) -> set[str]:
    return set(d.waking).union(*map(busy_in, d.threads()))


def must_wait(d: Draft, command: BaseCommand) -> bool:
    """Whether a player's command will be refused for naming a busy PC."""
    return not isinstance(command, Correction) and not _busy(d).isdisjoint(named_in(command))


def require_free(d: Draft, command: BaseCommand) -> None:
    """Refuse a command that names a busy PC, and a ``PassTime`` while anything is open."""
    if isinstance(command, PassTime):
        raise waiting_for(d.open_prompts()[0], d.state)
    busy = _busy(d)
    for who in named_in(command.command if isinstance(command, PlayersCheck) else command):
        if who in busy:
            for prompt in d.open_prompts():
                if who in (prompt.who, getattr(prompt, "proposer", None)):
                    raise waiting_for(prompt, d.state)
            raise RulesError(
                "prompt_open",
                f"{show(who)} is part of a check or a house action that is waiting for someone's answer; "
                "it must be answered, or the GM can cancel it or undo",
            ).worded("refusal.code.prompt_open.busy", who=d.pc(who).name)
