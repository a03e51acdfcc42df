"""Playing a journal again, to show that it follows from the rules and from the seed."""

from collections.abc import Iterator
from typing import Any

from darkest_rules._engine.model.moves import (
    Answer,
    BaseCommand,
    Cancel,
    Rolled,
    Undo,
    prompt_key,
)
from darkest_rules._engine.model.prompts import ASK
from darkest_rules._records import replace
from darkest_rules._streams import SeedFaces, Stream, Tape
from darkest_rules.errors import RulesError, illegal

from .agenda import as_recorded
from .draft import Rules
from .journal import Entry, Journal


def _mismatch(message: str) -> RulesError:
    return RulesError("replay_mismatch", message)


def _legal(move: BaseCommand, pending: tuple[Any, ...]) -> BaseCommand:
    """A logged move, checked as the game would have checked it."""
    if not isinstance(move, Answer | Cancel):
        return move
    for prompt in pending:
        if prompt_key(prompt) == prompt_key(move):
            return replace(move, value=prompt.accept(move.value)) if isinstance(move, Answer) else move
    raise illegal("no such prompt was open")


def _played(rules: Rules, state: object, entry: Entry, count: int) -> Any:
    """The state after the log's nth move, made again with the faces and the replies that it holds."""
    roll = None if entry.position is None else Stream(Tape(entry.faces)).draw

    def reply(*_: object) -> object:
        # By position, since the log also has a reply for each prompt that no policy is asked about.
        index = len(draft.replies)
        return entry.replies[index] if index < len(entry.replies) else ASK

    pending = rules(state).numbered_prompts()
    draft = rules(state, roll, reply, pending, 0, as_recorded(entry.reacted))
    try:
        draft.make(_legal(entry.move, pending))
    except RulesError as error:
        raise _mismatch(f"move {count} of the log cannot be made: {error}") from None
    if tuple(draft.events) != entry.events:
        raise _mismatch(f"move {count} of the log does not give the events that are logged for it")
    return draft.freeze()


def _first_state(journal: Journal) -> Any:
    journal.require_whole("a replay")
    if journal.origin.state is None:
        raise _mismatch(
            "the log was trimmed to a point whose state is not known; trim it to 100 moves or fewer"
        )
    return journal.origin.state


def replay(journal: Journal) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """The events of each move that stands, and the state after it."""
    state = _first_state(journal)
    for count, (_, entry) in enumerate(reversed(list(journal.standing())), 1):
        state = _played(journal.origin.rules, state, entry, count)
        yield entry.events, state


def _counted(journal: Journal) -> Iterator[tuple[int, int, Entry]]:
    """Each entry, after its number and the count of moves so far."""
    count = 0
    for number in journal.numbers():
        entry = journal.entry(number)
        count += not isinstance(entry.move, Undo)
        yield number, count, entry


def verify_moves(journal: Journal) -> None:
    """Refuse unless every move, undone or not, follows from the rules and steps back to where it began."""
    state, bad_step = _first_state(journal), None
    for number, count, entry in _counted(journal):
        if isinstance(entry.move, Undo):
            after = journal.state_before(entry.move.number, state)
        else:
            after = _played(journal.origin.rules, state, entry, count)
        if entry.back is not None and _step_back(journal, number, after) != state:
            bad_step = bad_step or count
        state = after
    if state != journal.state:
        raise _mismatch("the log does not lead to the game's present state")
    if bad_step:
        raise _mismatch(f"the undo step of move {bad_step} of the log does not lead to the state before it")


def _step_back(journal: Journal, number: int, after: object) -> object:
    try:
        return journal.state_before(number, after)
    except RulesError:
        return None


def verify_dice(journal: Journal, seed: str, start: int | None) -> None:
    """Refuse unless every face that was drawn, and every face to come, is the seed's, with none left out.

    ``start`` is the position at which the dice were promised to begin, if any was.
    """
    first_move = next((entry for _, _, entry in _counted(journal)), None)
    promised = SeedFaces(seed)
    position = began = (first_move.position or 0) if first_move else journal.origin.position
    if start not in (None, position):
        raise _mismatch(f"the log begins at position {position:,} of the dice, not at {start:,}")
    for number, count, entry in _counted(journal):
        if isinstance(entry.move, Undo):
            position = journal.entry(entry.move.number).position or 0
            continue
        typed = any(isinstance(event, Rolled) and event.typed for event in entry.events)
        if typed or entry.position is None or number < journal.origin.dice_since:
            raise _mismatch(f"move {count} of the log was not rolled on this seed")
        if entry.position != position:
            raise _mismatch(f"before move {count} of the log, faces were drawn that it does not account for")
        if entry.faces != promised.read(position, len(entry.faces)):
            raise _mismatch(f"the faces in move {count} of the log are not those of the seed")
        position += len(entry.faces)
    dice = journal.dice
    if dice and (dice.kept or dice.position != position):
        raise _mismatch("the dice are not at the place in the seed where the log leaves them")
    if not dice or not _follow_seed(dice.stream.faces, promised, position, position > began):
        raise _mismatch("the game's dice are not those of this seed")


def _follow_seed(faces: SeedFaces | Tape, promised: SeedFaces, position: int, any_drawn: bool) -> bool:
    if isinstance(faces, SeedFaces):
        return faces.seed == promised.seed
    ahead = faces.count_from(position)
    return faces.read(position, ahead) == promised.read(position, ahead) if ahead else any_drawn
