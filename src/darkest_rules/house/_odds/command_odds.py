"""Exact odds of the first checks of a command, on the terms that the game itself would fix."""

from darkest_rules._engine.game import journal_of
from darkest_rules._engine.model.clock import PassTime
from darkest_rules._engine.model.speakers import GM, Speaking, speaker_of
from darkest_rules._engine.play.permission import try_command
from darkest_rules._limits import Name
from darkest_rules._percent import percent
from darkest_rules._records import Tabular, report
from darkest_rules.errors import RulesError, unknown
from darkest_rules.house._model.events import Forgone, RollForgone
from darkest_rules.house._model.pending import Pause, Purpose, Rolling
from darkest_rules.house._model.secrecy import hides_needed
from darkest_rules.house._model.state import State
from darkest_rules.house._play.commands import Command, Defend
from darkest_rules.house._play.flow import Flow
from darkest_rules.house._play.game import Game
from darkest_rules.house._rules.checks import Terms

from .check_odds import ALWAYS, NEVER, CheckOdds, odds_of
from .dry_run import trial_game, unrolled

SURE = CheckOdds(ALWAYS, NEVER, ALWAYS)
HOPELESS = CheckOdds(NEVER, NEVER, NEVER)


@report
class PcOdds(Tabular):
    """One PC's part in a command. With no ``terms`` no dice are rolled, and the ``odds`` are certain.

    That is because the roll is ``forgone``, or else because the PC is down and is simply hit.
    """

    who: Name
    purpose: Purpose
    odds: CheckOdds
    terms: Terms | None = None
    forgone: Forgone | None = None

    _omitted = ("terms",)


@report(repr=False)
class CommandOdds(Tabular):
    """What :func:`command_odds` finds, in party order. ``checks`` is empty if the command makes none."""

    checks: tuple[PcOdds, ...]

    _tables = ("checks",)

    @property
    def odds(self) -> dict[str, CheckOdds]:
        """Each PC's odds, by id."""
        return {each.who: each.odds for each in self.checks}

    def of(self, who: str) -> CheckOdds:
        """The odds of the PC with this id."""
        if not isinstance(who, str) or who not in self.odds:
            raise unknown("check by", who, self.odds)
        return self.odds[who]

    def __repr__(self) -> str:
        shown = [f"{each.who!r} succeeds {percent(each.odds.success)}" for each in self.checks]
        return f"<CommandOdds: {', '.join(shown) or 'no check'}>"


def _first_pause(draft: Flow, command: Command) -> list[Pause]:
    """Carry out a command as the GM would, and give the pause of its own thread, if it has one."""
    draft.carry_out(command)
    if isinstance(command, PassTime):
        draft.run()
    return [draft.pause] if draft.pause else []


def command_odds(game: Game | State, command: Command | None, *, by: Speaking = GM) -> CommandOdds:
    """The exact odds of the first checks that a command would make now. The game is not touched.

    All that bears on them counts: effects, waiting modifiers, marks, cursed items and the rulings.
    ``Hurt`` gives the check to stay up, and ``PassTime`` the first death check that falls due. With
    ``None`` for a command, it gives the checks whose faces the game is waiting for: a player gets
    their own. For what comes after the first checks, see :func:`forecast`.

    A proposal's odds assume approval. A command that the game would refuse from ``by`` is refused here.
    So is a player who asks about a check whose number needed is hidden from them.

    >>> from darkest_rules import house
    >>> game = house.Game([house.Character("ada", rating=4), house.Character("bo", rating=3)])
    >>> events = game.do(house.Modify("ada", boons=1))
    >>> house.command_odds(game, house.Act(["ada", "bo"], against=4))
    <CommandOdds: 'ada' succeeds 80.6%, 'bo' succeeds 41.7%>
    """
    speaker = speaker_of(by)
    journal = journal_of(trial_game(game))
    draft = Flow(journal.state, pending=journal.pending)
    found: dict[str, PcOdds] = {}
    if command is None:
        pauses = [thread.pause for thread in draft.threads()]
    else:
        try_command(journal, command, speaker)
        pauses = _first_pause(draft, command)
    for event in draft.events:
        if isinstance(event, RollForgone):
            odds = SURE if event.reason is Forgone.ROUTINE else HOPELESS
            found[event.who] = PcOdds(event.who, event.purpose, odds, forgone=event.reason)
    if isinstance(command, Defend):
        # A PC who is down is simply hit (H6). For each of the others, the loop below puts in their roll.
        found = {who: PcOdds(who, Purpose.DEFENCE, HOPELESS) for who in command.who}
    state = draft.state
    for pause in [each for each in pauses if isinstance(each, Rolling)]:
        for attempt in unrolled(pause):
            if attempt.terms and speaker.plays(attempt.who):
                if hides_needed(state, speaker, pause.stakes.purpose, pause.stakes.npc):
                    raise RulesError(
                        "not_allowed", "these odds would give away a Rating that the GM hides; ask the GM"
                    ).worded("refusal.odds.secret")
                found[attempt.who] = PcOdds(
                    attempt.who, pause.stakes.purpose, odds_of(attempt.terms), attempt.terms
                )
    return CommandOdds(tuple([found[pc.id] for pc in state.characters if pc.id in found]))
