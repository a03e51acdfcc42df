"""What each player was called when an event happened."""

from collections.abc import Iterator, Sequence

from darkest_rules._engine.model.names import undo_renamings

from .events import Left, PlayerChanged, SeatEvent


def rewind(events: Sequence[object], names: dict[str, str]) -> Iterator[object]:
    """Each event, newest first, while ``names`` is changed to hold the names at the time of that event."""
    for event in undo_renamings(events, names):
        if isinstance(event, SeatEvent) and event.player_name:
            names[event.who] = event.player_name
        elif isinstance(event, Left):
            names[event.who] = event.name
        elif isinstance(event, PlayerChanged):
            names[event.who] = event.after.name
        yield event
