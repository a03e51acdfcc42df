"""The ids that ``legal`` tries in Runic Roulette, where none is secret."""

from collections.abc import Collection
from typing import get_args

from darkest_rules._engine.play.legal import BaseCandidates

from .commands import Command


class Candidates(BaseCandidates):
    """The players, and the lasting effects."""

    kinds = get_args(Command)
    fields = frozenset({"who", "to", "effect"})

    def ids(self, field: str, who: str | None) -> Collection[str]:
        return [each.id for each in (self.state.effects if field == "effect" else self.state.players)]
