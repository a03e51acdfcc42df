"""A prompt in words."""

from darkest_rules._records import report

from ._splitting import shortened

_LONGEST_LABEL = 80


@report
class Choice:
    """One answer on offer.

    In every style, ``label`` is harmless plain text that is not escaped, and fits a Discord button's
    80 characters. A web page must set it as text, not as HTML.
    """

    label: str
    value: object
    """What to give to ``game.answer``."""


@report
class PromptText:
    """A ``question`` in the narrator's style, and its ``choices`` in the order of the prompt's options."""

    question: str
    choices: tuple[Choice, ...] = ()


def choice(label: str, value: object) -> Choice:
    """A choice whose label fits a button."""
    return Choice(shortened(label, _LONGEST_LABEL), value)
