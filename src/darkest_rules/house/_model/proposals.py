"""Which of a check's numbers a player may choose, and which wait for the GM (H19)."""

from typing import ClassVar, Literal, TypeAlias, cast

from darkest_rules._engine.model.moves import BaseCommand
from darkest_rules._engine.play.commands import named_in
from darkest_rules._limits import Bonus, Name, Small
from darkest_rules._records import report
from darkest_rules._values import Word
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.traits import Always, trait_that_counts


class Approval(Word):
    """Which of the players' rolls wait for the GM: those that hold one of the GM's numbers, all, or none."""

    GM_NUMBERS = "gm_numbers"
    ALL = "all"
    NONE = "none"


ApprovalLike: TypeAlias = Approval | Literal["gm_numbers", "all", "none"]


def approval(value: ApprovalLike) -> Approval:
    return cast(Approval, value)


@report(kw_only=True)
class CheckCommand(BaseCommand):
    """What every command that leads to a check takes. Boons and Banes are told from the PC's side."""

    _family: ClassVar[bool] = True
    _side: ClassVar[Always | None] = None  # of a fight, for the traits that always count

    boons: Small = 0
    banes: Small = 0
    bonus: Bonus = 0
    trait: Name | None = None


@report
class PlayersCheck(BaseCommand):
    """A ``command`` as the journal holds it when it came from a player."""

    command: CheckCommand


_PLAYERS_NUMBERS = ("against", "boons", "banes")
_GMS_NUMBERS = ("bonus", "damage_boons", "damage_banes")


def numbers_in(command: CheckCommand) -> tuple[str, ...]:
    """The names of the numbers that a command gives. An ``against`` of 0 is one; no Boons are not."""
    given = {name: getattr(command, name, None) for name in (*_PLAYERS_NUMBERS, *_GMS_NUMBERS)}
    return tuple([name for name, number in given.items() if number or (name == "against" and number == 0)])


def _avoids_penalty(command: CheckCommand, pc: Character) -> bool:
    """Whether a command names a trait of this PC's in place of a penalty that always counts (H21)."""
    usual = trait_that_counts(pc.traits, command._side)
    if usual is None or usual.amount >= 0 or pc.id not in named_in(command):
        return False
    return trait_that_counts(pc.traits, command._side, command.trait) is not usual


def needs_approval(command: CheckCommand, setting: Approval, party: tuple[Character, ...]) -> bool:
    """Whether a player's command is a proposal. The Rating of an NPC is the GM's, like any bonus."""
    if setting is not Approval.GM_NUMBERS:
        return setting is Approval.ALL
    if command.trait and any(_avoids_penalty(command, pc) for pc in party):
        return True
    gms = _GMS_NUMBERS if getattr(command, "npc", None) is None else (*_GMS_NUMBERS, "against")
    return any(name in gms for name in numbers_in(command))
