"""What a move in the house still owes, in the form in which the rules change it (H14, H18)."""

from typing import Any

from darkest_rules._engine.play.draft import BaseDraft
from darkest_rules._records import replace
from darkest_rules.house._model.events import Event
from darkest_rules.house._model.pending import Outcome, Owed, Pause, Thread
from darkest_rules.house._model.prompts import Prompt
from darkest_rules.house._model.state import State
from darkest_rules.house._rules.npcs import Npc


class Owing(BaseDraft[State, Event, Prompt]):
    """The part of a draft that holds ``state.owed``, field by field, until :meth:`freeze`.

    The rules work on one thread at a time, whose fields are ``pause``, ``outcomes``, ``group`` and
    ``holds_house``. Any other threads are ``parked``, which is ``None`` if this move has met no other.
    ``chosen`` names the numbers that a player gave in the command that is being carried out.
    ``witnessed`` counts the events whose witnesses have been noted.
    """

    __slots__ = (
        "acted",
        "chosen",
        "dropping",
        "group",
        "holds_house",
        "outcomes",
        "parked",
        "pause",
        "until",
        "waking",
        "witnessed",
    )

    pause: Pause | None
    outcomes: list[Outcome]
    group: tuple[str, ...]
    holds_house: bool
    parked: list[Thread] | None
    waking: list[str]
    acted: int
    witnessed: int
    dropping: bool
    until: int | None
    chosen: tuple[str, ...]

    def thaw(self, state: State) -> None:
        self.pause = self.parked = self.until = None
        self.outcomes, self.waking = [], []
        self.group = self.chosen = ()
        self.holds_house = self.dropping = False
        self.acted = self.witnessed = 0
        if owed := state.owed:
            self.waking += owed.waking
            self.acted, self.dropping, self.until = owed.acted, owed.dropping, owed.until
            if owed.others:
                self.parked = list(owed.threads)
            else:
                self.resume(owed)

    def freeze(self) -> State:
        if self.pause is None and not self.parked:
            return self.state if self.state.owed is None else replace(self.state, owed=None)
        first, *others = self.threads()
        house = tuple(self.waking), self.acted, self.dropping, self.until
        owed = Owed(
            first.pause,
            first.outcomes,
            *house,
            tuple(others),
            group=first.group,
            holds_house=first.holds_house,
        )
        return replace(self.state, owed=owed)

    def threads(self) -> list[Thread]:
        """Every thread that is paused, with the present one last."""
        threads = list(self.parked or ())
        if self.pause:
            threads.append(
                Thread(self.pause, tuple(self.outcomes), group=self.group, holds_house=self.holds_house)
            )
        return threads

    def park(self) -> None:
        """Set the present thread aside, if it is paused, and start an empty one."""
        self.parked = self.threads()
        self.pause, self.outcomes, self.group, self.holds_house = None, [], (), False

    def resume(self, thread: Thread) -> None:
        """Make this the present thread. No other may be under way."""
        self.parked = self.parked and [each for each in self.parked if each is not thread]
        self.pause, self.outcomes = thread.pause, list(thread.outcomes)
        self.group, self.holds_house = thread.group, thread.holds_house

    def release(self, npc: Npc) -> None:
        """Let the open rolls that concern an NPC do without it, since it has died or been removed (H18)."""

        def without_npc(waiting: Any) -> Any:
            stakes = getattr(waiting, "stakes", None)
            if stakes is None or stakes.npc != npc.id or stakes.npc_gone:
                return waiting
            against = stakes.rating_of(npc) if stakes.npc_rating else stakes.against
            return replace(waiting, stakes=replace(stakes, against=against, npc_gone=npc.name))

        self.parked = self.parked and [
            replace(each, pause=without_npc(each.pause), outcomes=tuple(map(without_npc, each.outcomes)))
            for each in self.parked
        ]
