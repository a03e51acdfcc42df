"""The GM's notes."""

from darkest_rules._engine.model.notes import Note, Noted
from darkest_rules.roulette._play.draft import Draft, handles
from darkest_rules.roulette._play.guards import seat_of


@handles(Note)
def _note(d: Draft, command: Note) -> None:
    for who in command.to or ():
        seat_of(d, who)
    d.events.append(Noted(command.text, command.to))
