"""The order in which things happen (H14, H18): this is where the rules are joined to the engine."""

from collections.abc import Sequence
from typing import Any, cast

from darkest_rules._engine.model.moves import BaseCommand, Correction, prompt_key
from darkest_rules._engine.model.prompts import ASK
from darkest_rules._engine.model.speakers import Speaker
from darkest_rules.house._model.prompts import ApprovalPrompt, Prompt
from darkest_rules.house._model.state import State

from . import approvals, pauses, threads
from .busy import require_free
from .consequences import apply_outcome
from .draft import Draft
from .house_actions import wake
from .time import tick
from .validation import check_owed


class Flow(Draft):
    """A draft that can make any move."""

    __slots__ = ()

    def run(self) -> bool:
        """A check's consequences come first, then other open questions, then the house, then the clock."""
        while self.pause is None or (self.parked is not None and threads.set_aside(self)):
            parked = self.parked
            if self.outcomes:
                apply_outcome(self, self.outcomes.pop())
            elif parked and threads.attend_to(self, parked):
                continue
            elif self.waking and (not parked or threads.house_may_act(self, parked)):
                wake(self)
            elif self.until is not None and (not parked or threads.time_may_pass(self, parked)):
                tick(self, self.until)
            else:
                break
        if self.state.secrets.split_party:
            self.note_witnesses()
        return self.pause is not None or bool(self.parked)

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
