"""The journal's entries in a save."""

from collections.abc import Iterable
from functools import cache, partial, reduce
from itertools import islice
from operator import or_
from typing import Any

from darkest_rules._engine.data.codec import read, write_short
from darkest_rules._engine.data.differences import difference, patched
from darkest_rules._engine.model.ids import require_known
from darkest_rules._engine.model.moves import Answer, Cancel, Undo
from darkest_rules._engine.model.prompts import ASK
from darkest_rules._engine.play.draft import Rules
from darkest_rules._engine.play.journal import Entry, Journal, Origin, holds_state
from darkest_rules.errors import RulesError, damaged, invalid, show, within

from .format import History, SavedEntry

_ASKED = {"ask": True}
_STEPS_CHECKED = 100  # when a save is loaded; an older step back is checked when it is used


def write_history(journal: Journal) -> dict[str, object]:
    """The data of a :class:`History`."""
    origin = journal.origin
    counts = {
        "top": journal.top,
        "position": origin.position,
        "entries_before": origin.entries,
        "events_before": origin.events,
        "trimmed": origin.trimmed,
        "dice_since": origin.dice_since,
    }
    return {
        "start": origin.state and difference(origin.state, journal.state),
        "log": [write_entry(journal, number) for number in journal.numbers()],
    } | {name: count for name, count in counts.items() if count}


def write_entry(journal: Journal, number: int) -> object:
    """The data of the entry with this number. One that was never read is passed on as it came."""
    entry = journal.held[number - journal.origin.entries - 1]
    if type(entry) is not Entry:
        return entry
    data = {"move": write_short(entry.move)}
    if entry.events:
        data["events"] = write_short(entry.events)
    if entry.replies.count(ASK) < len(entry.replies):
        data["replies"] = [_ASKED if reply is ASK else write_short(reply) for reply in entry.replies]
    if entry.position is not None:
        data["position"] = entry.position
    if entry.under != number - 1:
        data["under"] = entry.under
    if holds_state(entry):
        after = journal.state if number == journal.length else journal.entry(number + 1).back
        data["back"] = difference(entry.back, after)
    elif entry.back is not None:
        data["back"] = entry.back
    return data


@cache
def _union(kinds: Iterable[type]) -> Any:
    return reduce(or_, kinds)


def _read_entry(rules: Rules, data: object, number: int, path: str) -> Entry:
    try:
        saved: SavedEntry = read(SavedEntry, data)
        under = number - 1 if saved.under is None else saved.under
        if under >= number:
            raise invalid(f"entry {under} does not come before this one", ".under")
        if saved.back is not None and type(saved.back) is not dict:
            raise invalid(f"this must be an object, not {show(saved.back)}", ".back")
        move = read(_union((*rules.commands, Answer, Cancel, Undo)), saved.move, ".move")
        events = read(rules.events_type, list(saved.events), ".events")
    except RulesError as error:
        raise damaged(within(path, error)) from None
    replies = tuple([ASK if reply == _ASKED else reply for reply in saved.replies])
    return Entry(move, replies, events, saved.position, under, saved.back)


def with_history(journal: Journal, history: History) -> Journal:
    """A loaded head with its entries, which are read only when they are needed."""
    rules, start = journal.origin.rules, None
    if history.start is not None:
        try:
            start = patched(journal.state, history.start)
            rules.check_loaded(start)
        except RulesError as error:
            raise within(".history.start", error) from None
    if history.events_before > journal.log_length:
        raise invalid(f"the log has only {journal.log_length} events", ".history.events_before")
    origin = Origin(
        rules,
        start,
        history.position,
        history.entries_before,
        history.events_before,
        history.trimmed,
        history.dice_since,
        partial(_read_entry, rules),
    )
    length = history.entries_before + len(history.log)
    return journal._replace(length=length, top=history.top, origin=origin, held=list(history.log))


def check_entries(journal: Journal) -> None:
    """Read every entry, and refuse those that do not fit one another or the head."""
    for number in journal.numbers():
        journal.entry(number)
    try:
        _check_order(journal)
        _check_names(journal)
    except RulesError as error:
        raise damaged(error) from None
    state = journal.state
    for number, _ in islice(journal.standing(), _STEPS_CHECKED):
        state = state and journal.state_before(number, state)


def _check_order(journal: Journal) -> None:
    """Each entry must follow the move that stood last, and each undo must take that move back."""
    forgotten = top = journal.origin.entries
    events = journal.origin.events
    for number in journal.numbers():
        entry = journal.entry(number)
        if max(entry.under, forgotten) != top:
            raise invalid(f"the move that stood last is entry {top}", f"{journal.path(number)}.under")
        if not isinstance(entry.move, Undo):
            top, events = number, events + len(entry.events)
        elif entry.move.number == top > forgotten and (move := journal.entry(top)).back is not None:
            top, events = max(move.under, forgotten), events - len(move.events)
        else:
            raise invalid("this move could not be undone here", f"{journal.path(number)}.move.number")
    if max(journal.top, forgotten) != top:
        raise invalid(f"the move that stands last is entry {top}", ".history.top")
    if journal.log_length != events:
        raise invalid(f"the log has {events} events", ".log_length")


def _check_names(journal: Journal) -> None:
    """Whoever an event names must be in the state, unless a later event says that they left."""
    known = dict(journal.state.names)
    for number, entry in journal.standing():
        for index, event in reversed(list(enumerate(entry.events))):
            who = getattr(event, "who", None)
            if isinstance(event, journal.origin.rules.departures):
                known[who] = ""
            elif who not in known:
                require_known(who, known, "character", f"{journal.path(number)}.events[{index}].who")
