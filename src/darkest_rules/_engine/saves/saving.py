"""Saving and loading. Loading never replays, so a later fix to a rule cannot break an old save."""

from typing import Any, TypeVar

from darkest_rules._engine.data.codec import read, write_short
from darkest_rules._engine.data.json_text import parse, render
from darkest_rules._engine.game import OTHER_DICE, AnyGame, checked_policy
from darkest_rules._engine.play.draft import prompt_id
from darkest_rules._limits import MAX_BYTES
from darkest_rules._records import replace, require_distinct
from darkest_rules.dice import DiceSource, ScriptedDice, SeededDice, TableDice, Tape, rewindable
from darkest_rules.errors import RulesError, invalid, show, within

from .format import FORMAT, VERSION, Save, SavedDice, SavedPrompt, Source
from .history import read_history, write_history

G = TypeVar("G", bound=AnyGame)

_NO_MORE_DICE = Tape()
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
        data["history"] = write_history(game)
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
    _attach_dice(game, saved_dice, _NO_MORE_DICE if saved_dice.source is Source.OWN else None)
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
        try:
            game._check_state(game._state)
        except RulesError as error:
            raise within(".state", error) from None
        _read_prompts(game, save.prompts, save.prompts_made)
        if save.history:
            read_history(game, save.history, save.dice, whole=whole)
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
        if (each.prompt.strip().lower(), each.who) != (type(prompt).__name__.lower(), prompt.who):
            wanted = f"a {type(prompt).__name__} for {show(prompt.who)}"
            raise invalid(f"the state is waiting on {wanted}", f".prompts[{index}]")
        number = int(each.id[1:]) if each.id[1:].isdecimal() else 0
        if not 0 < number <= made or each.id != prompt_id(number):
            raise invalid(f"no prompt {show(each.id)} has been made yet", f".prompts[{index}].id")
    game._pending = tuple(replace(prompt, id=each.id) for each, prompt in zip(saved, owed, strict=True))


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
