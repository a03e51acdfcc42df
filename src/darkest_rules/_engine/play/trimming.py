"""Forgetting the older part of a journal."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from darkest_rules.errors import RulesError

from .journal import Journal
from .replay import replay


def trimmed(journal: Journal, moves: int, link_at: Callable[[Journal, int], str]) -> Journal:
    """The journal from the oldest of its last so many standing moves on. Its entries keep their links."""
    state, first, events = journal.state, journal.length + 1, journal.log_length
    position = journal.dice.position if journal.dice else 0
    kept, under = 0, journal.top
    for first, entry in islice(journal.standing(), moves):
        state = state and journal.state_before(first, state)
        position, events, kept = entry.position or 0, events - len(entry.events), kept + 1
        under = entry.under
    old = journal.origin
    if state is None or (kept < moves and under > old.forgotten):
        journal.require_whole(f"keeping {moves:,} moves")
    if first == old.forgotten + 1:
        return journal
    link_at(journal, first - 1)
    origin = old._replace(
        state=state or _replayed_state(journal, kept),
        position=position,
        entries=first - 1,
        absent=0,
        chain=old.chain.since(first - 1),
        events=events,
    )
    return journal._replace(origin=origin, held=journal.held[first - 1 - old.entries :])


def _replayed_state(journal: Journal, kept: int) -> Any:
    """The state before the last so many moves, where a version 1 save has no steps back to it."""
    before = sum(1 for _ in journal.standing()) - kept
    try:
        return next(islice(replay(journal), before - 1, None))[1] if before else journal.origin.state
    except RulesError:  # the rules have changed since those moves were made
        return None
