"""What goes into a move and what comes out of it, in the forms that both games share."""

from typing import ClassVar

from darkest_rules._limits import Count, Name
from darkest_rules._records import report


class BaseCommand:
    """Something done to a game. It is refused while a prompt is open."""

    _tag: ClassVar[str] = "do"


class Correction(BaseCommand):
    """A command that is taken even while a prompt is open."""


@report
class Answer(BaseCommand):
    """An answer to the prompt that is open for ``who``; nobody has two at once."""

    who: Name | None
    value: object


@report
class Cancel(BaseCommand):
    """The GM's cancelling of the prompt that is open for ``who``."""

    who: Name | None


@report
class Undo(BaseCommand):
    """The GM's taking back of the move that is the journal's entry with this ``number``."""

    number: Count


class BaseEvent:
    """Something that happened."""

    _tag: ClassVar[str] = "event"


class Rolled(BaseEvent):
    """Dice came to rest. A replay draws its faces from these events."""

    faces: tuple[int, ...]
    typed: bool


@report
class PromptWithdrawn(BaseEvent):
    """The prompt for ``who`` closed unanswered: the GM ``cancelled`` it, or it lost its meaning."""

    who: Name | None
    cancelled: bool = False
