"""A prompt in words."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from darkest_rules._records import report

from ._splitting import shortened
from ._voice import Voice

_LONGEST_LABEL = 80


@report
class Choice:
    """One answer on offer.

    In every style, ``label`` is harmless plain text that is not escaped, and fits a Discord button's
    80 characters. A web page must set it as text, not as HTML.
    """

    label: str
    value: object


@report
class PromptText:
    """A ``question`` in the narrator's style, and its ``choices`` in the order of the prompt's options."""

    question: str
    choices: tuple[Choice, ...] = ()


def choices(plain: Voice, labels: Mapping[Any, str]) -> tuple[Choice, ...]:
    """A choice for each answer in ``labels``, with labels that fit a button and all differ.

    Labels that would read the same get their ids, which is safe because only the GM chooses by id.
    If some still do, because the ids were shortened too, every label gets its number instead.
    """

    def fitted(label: str, note: str = "") -> str:
        return shortened(plain.noted(label, note), _LONGEST_LABEL)

    uses = Counter(map(fitted, labels.values()))
    shown = [
        fitted(label, plain.text(value) if isinstance(value, str) and uses[fitted(label)] > 1 else "")
        for value, label in labels.items()
    ]
    if len(set(shown)) < len(shown):
        shown = [fitted(label, str(number)) for number, label in enumerate(labels.values(), 1)]
    return tuple(map(Choice, shown, labels))
