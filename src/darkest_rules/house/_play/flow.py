"""The order in which things happen (H14): this is where the rules are joined to the engine."""

from collections.abc import Sequence
from typing import Any

from darkest_rules.house._model.prompts import Prompt
from darkest_rules.house._model.state import State

from . import pauses
from .consequences import apply_outcome
from .draft import Draft
from .house_actions import wake
from .time import tick
from .validation import check_owed


class Flow(Draft):
    """A draft that can make any move."""

    __slots__ = ()

    def run(self) -> bool:
        """A check's own consequences come first, then the house acts, and only then does time pass."""
        while self.pause is None:
            if self.outcomes:
                apply_outcome(self, self.outcomes.pop())
            elif self.waking:
                wake(self)
            elif self.until is not None:
                tick(self, self.until)
            else:
                return False
        return True

    def prompts(self) -> Sequence[Prompt]:
        return pauses.prompts_of(self, self.pause) if self.pause else ()

    def question(self, prompt: Prompt) -> tuple[object, ...]:
        assert self.pause is not None
        return type(prompt).__name__, prompt.who, self.state.clock, *pauses.question(self.pause, prompt)

    @staticmethod
    def check_loaded(state: State) -> None:
        if state.owed:
            check_owed(Flow(state), state.owed)

    def resolve(self, who: str | None, value: Any) -> None:
        pause, self.pause = self.pause, None
        assert pause is not None
        pauses.resolve(self, pause, who, value)

    def abandon(self, who: str | None) -> None:
        pause, self.pause = self.pause, None
        assert pause is not None
        pauses.abandon(self, pause, who)

    def review(self) -> None:
        pauses.review(self)
