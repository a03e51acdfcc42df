"""What each creature in the house was called when an event happened."""

from collections.abc import Iterator, Sequence

from darkest_rules import house
from darkest_rules._engine.model.names import undo_renamings
from darkest_rules.house._model.events import NpcEvent


def _npc_in(event: NpcEvent) -> str:
    """The other side of a roll, the target of a house action, or else the subject."""
    fields = vars(event)
    if "who" not in fields:  # the record of an effect or an entity names it
        fields = vars(fields.get("effect") or fields["entity"])
    return str(fields.get("npc") or fields.get("target") or fields.get("who"))


def rewind(events: Sequence[object], names: dict[str, str]) -> Iterator[object]:
    """Each event, newest first, while ``names`` is changed to hold the names at the time of that event.

    ``names`` starts as the state's, by id. An event's own ``npc_name`` is always right. Other names are
    worked back through the renamings and removals among ``events``, and may be missing.
    """
    for event in undo_renamings(events, names):
        if isinstance(event, NpcEvent) and event.npc_name:
            names[_npc_in(event)] = event.npc_name
        elif isinstance(event, house.NpcRemoved | house.CharacterRemoved):
            names[event.who] = event.name
        yield event
