"""What a speaker can do now."""

from darkest_rules._limits import Name
from darkest_rules._records import report


@report
class Option:
    """A kind of command that a speaker can give now for ``who``, which is ``None`` if it has no such field.

    ``do`` is the name of its class. ``ids`` has the legal values of each of its other id fields, such as
    ``npc`` or ``item``. Each is legal with some choice of the other fields, but not always with every one.
    """

    do: str
    who: Name | None
    ids: dict[str, tuple[str, ...]]
