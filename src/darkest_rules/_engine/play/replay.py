"""Playing a log again, to show that it follows from the rules and from the seed."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from darkest_rules._engine.game import OTHER_DICE, AnyGame
from darkest_rules._engine.model.moves import Answer, BaseCommand, Cancel, Correction, Rolled
from darkest_rules._engine.model.prompts import ASK
from darkest_rules._records import replace
from darkest_rules.dice import SeededDice, Tape
from darkest_rules.errors import RulesError, illegal


def _mismatch(message: str) -> RulesError:
    return RulesError("replay_mismatch", message)


def _moves(game: AnyGame) -> list[tuple[BaseCommand, tuple[object, ...], tuple[Any, ...], int | None]]:
    events = iter(game._log)
    return [(move, replies, tuple(islice(events, count)), at) for move, replies, count, at in game._journal]


def _drawn(events: tuple[Any, ...]) -> tuple[int, ...]:
    return tuple(face for e in events if isinstance(e, Rolled) and not e.typed for face in e.faces)


def _legal(move: BaseCommand, pending: tuple[Any, ...]) -> BaseCommand:
    """A logged move, checked as the game would have checked it."""
    if not isinstance(move, Answer | Cancel):
        if pending and not isinstance(move, Correction):
            raise illegal("a prompt was open")
        return move
    for prompt in pending:
        if prompt.who == move.who:
            return replace(move, value=prompt.accept(move.value)) if isinstance(move, Answer) else move
    raise illegal("no such prompt was open")


def replay(game: AnyGame) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Each move's events and the state after it, with the faces and the replies that the log holds."""
    state = game._start
    pending = game._numbered(state, 0)
    for number, (move, replies, events, position) in enumerate(_moves(game), 1):
        roll = None if position is None else Tape(_drawn(events))._draw
        script = iter(replies)
        draft = game._draft(state, roll, lambda *_, script=script: next(script, ASK), pending)
        try:
            pending = draft.make(_legal(move, pending))
        except RulesError as error:
            raise _mismatch(f"move {number} of the log cannot be made: {error}") from None
        if tuple(draft.events) != events:
            raise _mismatch(f"move {number} of the log does not give the events that are logged for it")
        state = draft.freeze()
        yield events, state


def verify(game: AnyGame, seed: str | int | None) -> None:
    """Refuse a game that its log, or its seed, does not account for."""
    if (seed := game.seed if seed is None else seed) is not None:
        _check_faces(game, SeededDice(seed))
    state = game._start
    for _, state in replay(game):  # noqa: B007 - only the last state is wanted
        pass
    if state != game._state:
        raise _mismatch("the log does not lead to the game's present state")


def _check_faces(game: AnyGame, dice: SeededDice) -> None:
    for number, (_, _, events, position) in enumerate(_moves(game), 1):
        if (
            position is None
            or position == OTHER_DICE
            or any(isinstance(e, Rolled) and e.typed for e in events)
        ):
            raise _mismatch(f"move {number} of the log was not rolled on this seed")
        if number == 1:
            dice._seek(position)
        if position != dice.position:
            raise _mismatch(f"before move {number} of the log, faces were drawn that it does not account for")
        faces = _drawn(events)
        if faces != dice.roll(len(faces)):
            raise _mismatch(f"the faces in move {number} of the log are not those of the seed")
