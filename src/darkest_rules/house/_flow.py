"""The order in which things happen (H14): this is where the rules are joined to the engine."""

from collections.abc import Sequence
from typing import Any

from . import _pauses
from ._acting import COMMANDS
from ._correcting import CORRECTIONS
from ._draft import Draft
from ._harm import follow
from ._haunting import wake
from ._prompts import Prompt
from ._stocking import STOCKING
from ._time import tick


class Flow(Draft):
    """A draft that can make any move."""

    __slots__ = ()
    handlers = COMMANDS | STOCKING | CORRECTIONS

    def run(self) -> bool:
        """A check's own consequences come first, then the house acts, and only then does time pass."""
        while self.pause is None:
            if self.outcomes:
                follow(self, self.outcomes.pop())
            elif self.waking:
                wake(self)
            elif self.until is not None:
                tick(self, self.until)
            else:
                return False
        return True

    def prompts(self) -> Sequence[Prompt]:
        return _pauses.prompts_of(self, self.pause) if self.pause else ()

    def resolve(self, who: str | None, value: Any) -> None:
        pause, self.pause = self.pause, None
        assert pause is not None
        _pauses.resolve(self, pause, who, value)

    def abandon(self, who: str | None) -> None:
        pause, self.pause = self.pause, None
        assert pause is not None
        _pauses.abandon(self, pause, who)
