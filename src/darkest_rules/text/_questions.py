"""A prompt in words."""

from .._records import report


@report
class Choice:
    """One answer on offer. ``label`` is harmless plain text in every style, so it is not escaped."""

    label: str
    value: object
    """What to give to ``game.answer``."""


@report
class PromptText:
    """A ``question`` in the narrator's style, and its ``choices`` in the order of the prompt's options."""

    question: str
    choices: tuple[Choice, ...] = ()
