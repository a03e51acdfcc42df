"""Saving and loading. Loading never replays, so a later fix to a rule cannot break an old save."""

from collections.abc import Iterable
from functools import cache, reduce
from itertools import islice, pairwise
from operator import or_
from typing import Any, TypeVar

from .._limits import MAX_BYTES, SAVED_UNDO
from .._records import replace, require_distinct
from ..dice import DiceSource, ScriptedDice, SeededDice, TableDice, Tape, rewindable
from ..errors import RulesError, invalid, show, within
from .codec import read, write_short
from .draft import prompt_id
from .game import OTHER_DICE, BaseGame, Entry, Unread, checked_policy
from .jsontext import parse, render
from .moves import Answer, Cancel
from .prompts import ASK
from .sanity import require_known
from .save_format import FORMAT, VERSION, History, Save, SavedDice, SavedMove, SavedPrompt, Source

AnyGame = BaseGame[Any, Any, Any, Any]
G = TypeVar("G", bound=AnyGame)

_ASKED = {"ask": True}
_DIGITS = bytes.maketrans(bytes(range(1, 7)), b"123456")
_FACES = bytes.maketrans(b"123456", bytes(range(1, 7)))


def dumps(game: AnyGame, *, history: bool) -> str:
    """A game as JSON text."""
    data = {
        "format": FORMAT,
        "version": VERSION,
        "game": game._name,
        "state": write_short(game._state),
        "dice": _write_dice(game._dice, history),
        "prompts": [{"id": p.id, "prompt": type(p).__name__, "who": p.who} for p in game._pending],
        "prompts_made": game._serial,
    }
    if history:
        states = [game._state, *islice(reversed(game._earlier), SAVED_UNDO)]
        undo = [_difference(older, newer) for newer, older in pairwise(states)]
        data["history"] = {
            "start": _difference(game._start, game._state),
            "log": [*game._unread.log, *_write_log(game._journal, game._log)],
            "undo": [*undo, *game._unread.undo][:SAVED_UNDO],
        }
    text = render(data)
    if len(text) > MAX_BYTES:
        way_out = "; trim() the log, or use dumps(history=False)" if history else ""
        raise RulesError("limit_exceeded", f"this save would be over 64 MiB, too large to load{way_out}")
    return text


def _write_dice(dice: SeededDice | Tape | None, history: bool) -> dict[str, object]:
    if dice is None:
        return {"source": Source.TABLE}
    if isinstance(dice, SeededDice):
        return {"source": Source.SEEDED, "seed": dice.seed, "position": dice.position}
    first = 0 if history else dice.position
    return {
        "source": Source.SCRIPTED if isinstance(dice, ScriptedDice) else Source.OWN,
        "faces": dice._faces[first:].translate(_DIGITS).decode(),
        "position": dice.position - first,
    }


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


def loads(
    cls: type[G], text: object, policy: Any, dice: DiceSource | TableDice | None, *, whole: bool = True
) -> G:
    """The game in a save.

    Unless it is wanted ``whole``, its log and undo steps are carried along unread, for ``dumps`` to add
    to. Such a game is good for one move, which is what the bridge needs, and at a quarter of the cost.
    """
    checked_policy(policy)
    game, saved_dice = _restore(cls, text, whole=whole or dice is not None)
    game.policy = policy
    _attach_dice(game, saved_dice, dice)
    return game


def opened(cls: type[G], text: object, *, whole: bool = False) -> G:
    """The game in a save, to be looked at and not played, so that a user's own dice are not needed."""
    game, saved_dice = _restore(cls, text, whole=whole)
    if saved_dice.source is not Source.OWN:
        _attach_dice(game, saved_dice, None)
    return game


def _game_of(data: object) -> object:
    """Which game a save's data says that it is of, if it is a save that this release can read."""
    if type(data) is not dict or data.get("format") != FORMAT:
        raise RulesError("bad_save", f'this is not a save: it must be an object whose "format" is "{FORMAT}"')
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise RulesError(
            "newer_save",
            f"this save has format version {show(version)}, from a newer release; "
            f"this one reads up to version {VERSION}, so upgrade darkest-rules",
        )
    if type(version) is not int or version < 1:
        raise _damaged(invalid(f"the version must be a whole number from 1, not {show(version)}", ".version"))
    if data.get("game") not in ("house", "roulette"):
        raise _damaged(
            invalid(f'the game must be "house" or "roulette", not {show(data.get("game"))}', ".game")
        )
    return data["game"]


def _damaged(error: RulesError) -> RulesError:
    code = error.code if error.code == "limit_exceeded" else "bad_save"
    return RulesError(code, f"the save is damaged at ${error.path}: {error}", f"${error.path}")


def _restore(cls: type[G], text: object, *, whole: bool) -> tuple[G, SavedDice]:
    """The game in a save, as yet without its dice."""
    if isinstance(text, str) and text[-5:].lower() == ".json":
        raise RulesError("bad_save", f"{show(text)} looks like a file's name; give the file's contents")
    data = parse(text, "a save", "bad_save")
    if (name := _game_of(data)) != cls._name:
        raise RulesError("wrong_game", f"this is a save of {name}, not {cls._name}; use {name}.Game.loads")
    game = cls.__new__(cls)
    try:
        save: Save = read(Save, data)
        game._begin(read(cls._state_type, save.state, ".state"), TableDice(), None)
        _read_prompts(game, save.prompts, save.prompts_made)
        if history := save.history:
            game._start = _earlier(game._state, history.start, ".history.start")
            if whole or not _carry(game, history):
                _read_history(game, history, save.dice)
    except RulesError as error:
        raise _damaged(error) from None
    return game, save.dice


def _read_prompts(game: AnyGame, saved: tuple[SavedPrompt, ...], made: int) -> None:
    game._serial = made
    owed = game._numbered(game._state, 0)
    if len(saved) != len(owed):
        raise invalid(f"the state is waiting on {len(owed)} prompts, not {len(saved)}", ".prompts")
    require_distinct([each.id for each in saved], "prompts", ".prompts")
    for index, (each, prompt) in enumerate(zip(saved, owed, strict=True)):
        if (each.prompt, each.who) != (type(prompt).__name__, prompt.who):
            wanted = f"a {type(prompt).__name__} for {show(prompt.who)}"
            raise invalid(f"the state is waiting on {wanted}", f".prompts[{index}]")
        number = int(each.id[1:]) if each.id[1:].isdecimal() else 0
        if not 0 < number <= made or each.id != prompt_id(number):
            raise invalid(f"no prompt {show(each.id)} has been made yet", f".prompts[{index}].id")
    game._pending = tuple(replace(prompt, id=each.id) for each, prompt in zip(saved, owed, strict=True))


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


def _read_history(game: AnyGame, history: History, dice: SavedDice) -> None:
    moves = _union((*game._draft.handlers, Answer, Cancel))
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
    state = game._state
    for index, changes in enumerate(history.undo):
        state = _earlier(state, changes, f".history.undo[{index}]")
        game._earlier.appendleft(state)


def _attach_dice(game: AnyGame, saved: SavedDice, given: DiceSource | TableDice | None) -> None:
    """Give a game its saved dice, or the ones that replace them."""
    faces = saved.faces.encode().translate(_FACES)
    ours = isinstance(given, SeededDice | ScriptedDice)
    dice: SeededDice | Tape | None
    if given is None:
        if saved.source is Source.OWN:
            raise RulesError("dice_needed", "this game rolled on dice of your own; pass them as dice=")
        if saved.source is Source.TABLE:
            return
        dice = SeededDice(saved.seed) if saved.source is Source.SEEDED else ScriptedDice(saved.faces)
    elif isinstance(given, SeededDice) and given.seed == saved.seed and given.position <= saved.position:
        dice = given  # the same stream goes on, and does not start again
    elif (
        saved.source is Source.OWN
        and not isinstance(given, TableDice)
        and (faces[saved.position :] or not ours)
    ):
        rewindable(given)  # to refuse what is not dice
        dice = Tape(faces, given)  # the faces that were kept come first
    else:
        game._dice = None if isinstance(given, TableDice) else rewindable(given)
        game._journal = [(*entry[:3], None if entry[3] is None else OTHER_DICE) for entry in game._journal]
        return
    dice._seek(saved.position)
    game._dice = dice
