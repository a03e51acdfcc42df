"""The order in which things happen (H14, H18): this is where the rules are joined to the engine."""

from collections.abc import Sequence
from typing import Any, cast

from darkest_rules._engine.model.moves import BaseCommand, Correction, prompt_key
from darkest_rules._engine.model.prompts import ASK
from darkest_rules._engine.model.speakers import Speaker
from darkest_rules.house._model.pending import Thread
from darkest_rules.house._model.prompts import ApprovalPrompt, Prompt
from darkest_rules.house._model.queued import Queued
from darkest_rules.house._model.state import State

from . import approvals, pauses, threads
from .busy import require_free
from .consequences import apply_outcome
from .draft import Draft
from .house_actions import wake
from .queueing import batch_waits, house_waits, reaction_waits
from .time import tick
from .validation import check_owed


class Flow(Draft):
    """A draft that can make any move."""

    __slots__ = ()

    def run(self) -> bool:
        """The order is: consequences, other open questions, reactions, the house, the clock, batches."""
        agenda = self.agenda
        while True:
            if self.pause is not None:
                if (self.parked is None and not agenda) or not self._set_aside():
                    break
            elif agenda:
                agenda.show_events(self)
            parked = self.parked
            if self.outcomes:
                apply_outcome(self, self.outcomes.pop())
            elif (parked and threads.attend_to(self, parked)) or (
                agenda and agenda.reacting and agenda.start_reaction(self, reaction_waits)
            ):
                continue
            elif self.waking and (not parked or self._house_may_act(parked)):
                wake(self)
            elif self.until is not None and (not parked or threads.time_may_pass(self, parked)):
                tick(self, self.until)
            elif not (agenda and agenda.batches and agenda.start_batch(self, batch_waits)):
                break
        if agenda:
            agenda.keep(self)
        self.note_witnesses()
        return self.pause is not None or bool(self.parked)

    def _set_aside(self) -> bool:
        """Park the thread that has paused, if anything else might go on beside it."""
        if threads.has_new_prompt(self):
            return False
        if agenda := self.agenda:
            agenda.show_events(self)
            if self.parked is None and not (agenda.reacting or agenda.batches):
                return False
        self.park()
        return True

    def _house_may_act(self, parked: list[Thread]) -> bool:
        return threads.house_may_act(self, parked) and not (self.agenda and house_waits(self, self.agenda))

    def start(self, queued: Queued) -> None:
        """A reaction's command is part of the house's chain, and a batch's starts its own (H15)."""
        self.note_witnesses()
        self.park()
        self.holds_house = not queued.batch
        if queued.batch and not self.parked:
            self.acted, self.dropping = 0, False
        super().start(queued)

    def make_way(self, command: BaseCommand) -> None:
        if not isinstance(command, Correction):
            require_free(self, command)
            self.dropping = False  # a drop holds for the rest of its own command, and no other's (H15)
        self.park()

    @classmethod
    def players_move(cls, speaker: Speaker, command: BaseCommand, state: State) -> BaseCommand:
        return approvals.players_move(speaker, command, state)

    def prompts(self) -> Sequence[Prompt]:
        if not self.parked:
            return pauses.prompts_of(self, self.pause) if self.pause else ()
        keys = [pc.id for pc in self.state.characters]
        order = {key: place for place, key in enumerate([*keys, None, *[(key,) for key in keys]])}
        prompts = [prompt for thread in self.threads() for prompt in pauses.prompts_of(self, thread.pause)]
        return sorted(prompts, key=lambda prompt: order[prompt_key(prompt)])

    def question(self, prompt: Prompt) -> tuple[object, ...]:
        pause = threads.thread_asking(self, prompt_key(prompt)).pause if self.parked else self.pause
        asked = pauses.question(cast(pauses.Asking, pause), prompt)
        return type(prompt).__name__, prompt.who, self.state.clock, *asked

    def decide(self, prompt: Prompt, state: State) -> object:
        return ASK if isinstance(prompt, ApprovalPrompt) else super().decide(prompt, state)

    @staticmethod
    def check_loaded(state: State) -> None:
        if state.owed:
            check_owed(Flow(state), state.owed)

    def resolve(self, key: Any, value: Any) -> None:
        pauses.resolve(self, self._take_pause(key), key, value)

    def abandon(self, key: Any) -> None:
        pauses.abandon(self, self._take_pause(key), key)

    def _take_pause(self, key: Any) -> pauses.Asking:
        """Resume the thread that has the prompt with this key, and take its pause off it."""
        if self.parked:
            self.park()
            self.resume(threads.thread_asking(self, key))
        pause, self.pause = self.pause, None
        return cast(pauses.Asking, pause)
