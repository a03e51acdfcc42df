"""A save's history: the log, and earlier states as their differences from later ones."""

from collections.abc import Iterable
from functools import cache, reduce
from itertools import islice, pairwise
from operator import or_
from typing import Any

from darkest_rules._engine.data.codec import read, write_short
from darkest_rules._engine.game import AnyGame, Entry, Unread
from darkest_rules._engine.model.ids import require_known
from darkest_rules._engine.model.moves import Answer, Cancel
from darkest_rules._engine.model.prompts import ASK
from darkest_rules._limits import SAVED_UNDO
from darkest_rules.errors import RulesError, invalid, show, within

from .format import History, SavedDice, SavedMove

_ASKED = {"ask": True}


def write_history(game: AnyGame) -> dict[str, object]:
    """The data of a :class:`History`."""
    states = [game._state, *islice(reversed(game._earlier), SAVED_UNDO)]
    undo = [_difference(older, newer) for newer, older in pairwise(states)]
    return {
        "start": _difference(game._start, game._state),
        "log": [*game._unread.log, *_write_log(game._journal, game._log)],
        "undo": [*undo, *game._unread.undo][:SAVED_UNDO],
    }


def read_history(game: AnyGame, history: History, dice: SavedDice, *, whole: bool) -> None:
    """Give a game its history: ``whole``, or with the log and the undo steps unread."""
    game._start = _earlier(game._state, history.start, ".history.start")
    game._check_state(game._start)
    if whole or not _carry(game, history):
        _read_log(game, history, dice)
        state = game._state
        for index, changes in enumerate(history.undo):
            state = _earlier(state, changes, f".history.undo[{index}]")
            game._check_state(state)
            game._earlier.appendleft(state)


def _write_log(journal: list[Entry], log: list[object]) -> list[dict[str, object]]:
    events = map(write_short, log)
    entries = []
    for move, replies, count, position in journal:
        entry = {"move": write_short(move), "events": list(islice(events, count))}
        if replies.count(ASK) < len(replies):
            entry["replies"] = [_ASKED if reply is ASK else write_short(reply) for reply in replies]
        if position is not None:
            entry["position"] = position
        entries.append(entry)
    return entries


def _difference(older: object, newer: object) -> dict[str, object]:
    """The fields in which ``older`` differs. In a list, ``None`` stands for an entry that does not."""
    changes: dict[str, object] = {}
    for name, old in vars(older).items():
        new = getattr(newer, name)
        if old is new or old == new:
            continue
        if type(old) is tuple:
            changes[name] = [
                None if old[i : i + 1] == new[i : i + 1] else write_short(old[i]) for i in range(len(old))
            ]
        else:
            changes[name] = write_short(old)
    return changes


def _earlier(newer: object, changes: object, path: str) -> Any:
    """The state that :func:`_difference` describes."""
    if type(changes) is not dict:
        raise invalid(f"this must be an object, not {show(changes)}", path)
    if not changes:
        return newer
    fields = vars(newer) | changes
    for name, entries in changes.items():
        if type(entries) is list and type(new := vars(newer).get(name)) is tuple:
            fields[name] = [
                new[i] if each is None and i < len(new) else each for i, each in enumerate(entries)
            ]
    return read(type(newer), fields, path)


@cache
def _union(kinds: Iterable[type]) -> Any:
    return reduce(or_, kinds)


def _carry(game: AnyGame, history: History) -> bool:
    """Keep a history unread. False if it is not even in the right shape, and reading it must say why."""
    entries: Any = history.log
    try:
        game._unread = Unread(entries, history.undo, sum([len(entry["events"]) for entry in entries]))
    except (KeyError, TypeError):
        return False
    return True


def _read_log(game: AnyGame, history: History, dice: SavedDice) -> None:
    moves = _union((*game._draft.commands, Answer, Cancel))
    known = game._state.names
    strangers: dict[str, str] = {}  # ids that the state lacks, unless the log goes on to say why
    for index, data in enumerate(history.log):
        try:
            entry: SavedMove = read(SavedMove, data)
            happened = read(game._events_type, list(entry.events), ".events")
            for number, event in enumerate(happened):
                if (who := getattr(event, "who", None)) not in known and who is not None:
                    strangers.setdefault(who, f".history.log[{index}].events[{number}].who")
                    if hasattr(event, "_ends_who"):
                        del strangers[who]
            if entry.position is not None and not dice.reaches(entry.position):
                raise invalid("the dice have no such position", ".position")
            replies = tuple([ASK if reply == _ASKED else reply for reply in entry.replies])
            game._journal.append((read(moves, entry.move, ".move"), replies, len(happened), entry.position))
        except RulesError as error:
            raise within(f".history.log[{index}]", error) from None
        game._log += happened
    for who, path in strangers.items():
        require_known(who, known, "character", path)
