"""Policies, and the one that comes with the game."""

from collections.abc import Callable
from typing import TypeAlias

from darkest_rules._engine.model.prompts import ASK, Ask, DicePrompt
from darkest_rules._records import record

from .prompts import Prompt
from .state import State

Policy: TypeAlias = Callable[[Prompt, State], object]
"""A function that answers a prompt, or returns :data:`~darkest_rules.ASK`."""


@record
class Autopilot:
    """The policy that declines the Fey and the Devil, and leaves dice to those who roll them."""

    def __call__(self, prompt: Prompt, state: State) -> Ask | None:
        return ASK if isinstance(prompt, DicePrompt) else None
