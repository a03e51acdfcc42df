"""The holder: one immutable state, with its dice, prompts, log and undo steps."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar, cast, overload

from darkest_rules._limits import MAX_UNDO, SAVED_UNDO, Count
from darkest_rules._records import replace
from darkest_rules._values import checked
from darkest_rules.dice import DiceSource, SeededDice, TableDice, Tape, rewindable
from darkest_rules.errors import RulesError, invalid, show

from .model.moves import Answer, BaseCommand, Cancel, Correction
from .model.prompts import BasePrompt
from .model.speakers import GM, Speaker, Speaking, require_gm, speaker_of
from .play.draft import BaseDraft, E, P, S, prompt_id

A = TypeVar("A")
C = TypeVar("C", bound=BaseCommand)

Entry: TypeAlias = tuple[BaseCommand, tuple[object, ...], int, int | None]
"""A move, the policy's replies in it, how many events it gave, and where the dice stood before it.

The position is ``None`` when people roll, and ``OTHER_DICE`` if the game has changed dice since.
"""

OTHER_DICE = -1


class Unread(NamedTuple):
    """The earlier part of a history, still as a save's data, and how many events its log holds."""

    log: tuple[object, ...]
    undo: tuple[object, ...]
    events: int


NOTHING_UNREAD = Unread((), (), 0)


class BaseGame(Generic[S, C, E, P]):
    """Everything about driving a game that does not depend on which game it is."""

    _name: ClassVar[str]
    _draft: ClassVar[type[BaseDraft[Any, Any, Any]]]
    _state_type: ClassVar[type[Any]]
    _events_type: ClassVar[Any]

    @staticmethod
    def _check_state(state: Any) -> None:
        """Refuse a loaded state that only the rules can tell is damaged."""

    def _begin(
        self, state: S, dice: DiceSource | TableDice | None, policy: Callable[[P, S], object] | None
    ) -> None:
        self.policy = policy
        self._dice: SeededDice | Tape | None = None
        if not isinstance(dice, TableDice):
            self._dice = SeededDice() if dice is None else rewindable(dice)
        self._start = self._state = state
        self._pending: tuple[P, ...] = ()
        self._serial = 0  # of prompts; the one thing that undo leaves alone
        self._log: list[E] = []
        self._journal: list[Entry] = []
        self._earlier: deque[S] = deque(maxlen=MAX_UNDO)
        self._unread: Unread = NOTHING_UNREAD
        self._busy = False

    @property
    def state(self) -> S:
        """The game as it stands: an immutable value that holds no dice."""
        return self._state

    @property
    def pending(self) -> tuple[P, ...]:
        """The open prompts, in party order."""
        return self._pending

    @property
    def log(self) -> tuple[E, ...]:
        """Every event so far. Each read makes a copy; :meth:`do` and :meth:`answer` return the new ones."""
        return tuple(self._log)

    def _split_log(self, since: int, until: int | None = None) -> tuple[tuple[E, ...], tuple[E, ...]]:
        """The events of a span of the log, and those after it. A place past its end is refused."""
        length = len(self._log)
        end = length if until is None else checked(until, Count, "until")
        if end > length:
            raise invalid(f"until must be from 0 to {length:,}, the length of the log, not {end:,}")
        if checked(since, Count, "since") > end:
            last = "the length of the log" if until is None else "which is until"
            raise invalid(f"since must be from 0 to {end:,}, {last}, not {since:,}")
        return tuple(self._log[since:end]), tuple(self._log[end:])

    @property
    def can_undo(self) -> bool:
        """Whether :meth:`undo` has a move to take back."""
        return bool(self._earlier)

    @property
    def seed(self) -> str | None:
        """The seed of the game's :class:`~darkest_rules.SeededDice`, or ``None``. Keep it from players."""
        return self._dice.seed if isinstance(self._dice, SeededDice) else None

    @property
    def policy(self) -> Callable[[P, S], object] | None:
        """What answers new prompts, if anything does. It can be changed between moves."""
        return self._policy

    @policy.setter
    def policy(self, policy: Callable[[P, S], object] | None) -> None:
        self._policy = checked_policy(policy)

    def do(self, command: C, *, by: Speaking = GM) -> tuple[E, ...]:
        """Carry out a command, and all that follows from it up to the next prompt.

        Returns the new events. A move is all or nothing: after a refusal, or an exception from your
        dice or policy, the game is as it was. While a prompt is open, only corrections are taken.
        """
        if type(command) not in self._draft.commands:
            raise invalid(f"do() takes a command of darkest_rules.{self._name}, not {show(command)}")
        if by is not GM and not (speaker := speaker_of(by)).is_gm and not self._permits(speaker, command):
            raise RulesError(
                "not_allowed",
                f"this {type(command).__name__} is not yours to make; "
                "a player acts only for their own characters, and the rest is the GM's",
            )
        if self._pending and not isinstance(command, Correction):
            waiting = self._pending[0]
            raise RulesError(
                "prompt_open",
                f"the game is waiting for {_whose(waiting)} answer to prompt {show(waiting.id)}; "
                "answer it, or have the GM cancel it or undo",
            )
        return self._make(command)

    @overload
    def answer(self, prompt: BasePrompt[A], value: A, *, by: Speaking = GM) -> tuple[E, ...]: ...
    @overload
    def answer(self, prompt: str, value: object, *, by: Speaking = GM) -> tuple[E, ...]: ...
    def answer(self, prompt: BasePrompt[Any] | str, value: object, *, by: Speaking = GM) -> tuple[E, ...]:
        """Answer an open prompt, given itself or by its id, and go on. Returns the new events.

        A prompt that is no longer open is refused as stale. After an illegal answer it stays open.
        """
        speaker = speaker_of(by)
        found = self._find(prompt)
        if not speaker.plays(found.who):
            raise RulesError("not_allowed", f"prompt {show(found.id)} is {_whose(found)} to answer")
        return self._make(Answer(found.who, found.accept(value)))

    def cancel(self, prompt: BasePrompt[Any] | str, *, by: Speaking = GM) -> tuple[E, ...]:
        """Close a prompt unanswered, and go on. Only the GM may.

        An offer counts as declined, a GM's choice as skipped, and a roll is not made.
        """
        require_gm(by, "cancel a prompt")
        return self._make(Cancel(self._find(prompt).who))

    def undo(self, *, by: Speaking = GM) -> None:
        """Go back to before the last move, dice included. Open prompts get new ids.

        Only the GM may, since whoever undoes a roll knows the faces to come. The last 1,000 moves
        can be undone, of which a save keeps 100.
        """
        require_gm(by, "undo")
        self._require_idle()
        if not self._earlier:
            raise RulesError("nothing_to_undo", "there is no move left to undo")
        self._state = self._earlier.pop()
        _, _, events, position = self._journal.pop()
        del self._log[len(self._log) - events :]
        if self._dice is not None and position is not None and position != OTHER_DICE:
            self._dice._seek(position)
        self._pending = self._numbered(self._state, self._serial)
        self._serial += len(self._pending)

    def trim(self, moves: int = SAVED_UNDO, *, by: Speaking = GM) -> None:
        """Forget all of the log but the last so many moves, to keep a long campaign's saves small.

        The state, the dice and the prompts stay as they are. What is forgotten can no longer be undone,
        replayed or recapped. Only the GM may.
        """
        require_gm(by, "trim the log")
        self._require_idle()
        kept = min(checked(moves, Count, "moves"), len(self._journal))
        if kept <= len(self._earlier):
            self._start = self._earlier[-kept] if kept else self._state
        else:  # further back than undo goes
            for _, state in deque(islice(self.replay(), len(self._journal) - kept), maxlen=1):
                self._start = state
        while len(self._earlier) > kept:
            self._earlier.popleft()
        del self._journal[: len(self._journal) - kept]
        del self._log[: len(self._log) - sum(entry[2] for entry in self._journal)]

    def dumps(self, *, history: bool = True) -> str:
        """The game as JSON, with the log and the last 100 undo steps unless ``history`` is false.

        A save holds the seed and everything that the GM hides, so it is not for players' eyes.
        """
        from .saves import saving

        self._require_idle()
        return saving.dumps(self, history=checked(history, bool, "history"))

    @classmethod
    def loads(
        cls,
        text: str | bytes | bytearray,
        *,
        policy: Callable[[P, S], object] | None = None,
        dice: DiceSource | TableDice | None = None,
    ) -> Self:
        """The game that :meth:`dumps` saved. A damaged save is refused, with the path of the fault.

        A policy is not saved, so give it again. ``dice`` is needed if the game had a source of your
        own, and otherwise replaces the saved dice.
        """
        from .saves import saving

        return saving.loads(cls, text, policy, dice)

    def replay(self) -> Iterator[tuple[tuple[E, ...], S]]:
        """Play the log again under today's rules, yielding each move's events and the state after it.

        The game itself is not touched. A move that comes out differently is refused.
        """
        from .play import replay

        return replay.replay(self)

    def verify(self, seed: str | int | None = None) -> None:
        """Refuse unless the log replays to the present state, with the faces that the seed gives.

        The seed is the game's own unless one is given, such as one that the GM promised beforehand.
        A game with neither has only its moves checked.
        """
        from .play import replay

        replay.verify(self, seed)

    def _permits(self, speaker: Speaker, command: C) -> bool:
        player_may = self._draft.commands[type(command)].player_may
        return player_may is not None and player_may(speaker, command, self._state)

    def _numbered(self, state: S, serial: int) -> tuple[P, ...]:
        prompts = self._draft(state).prompts()
        return tuple(replace(prompt, id=prompt_id(n)) for n, prompt in enumerate(prompts, serial + 1))

    def _find(self, prompt: BasePrompt[Any] | str) -> P:
        if not isinstance(prompt, BasePrompt | str):
            raise invalid(f"give a prompt from game.pending, or its id, not {show(prompt)}")
        wanted = prompt.strip().lower() if isinstance(prompt, str) else prompt.id
        for each in self._pending:
            if each.id == wanted and (isinstance(prompt, str) or prompt._question() == each._question()):
                return each
        now = f"open now: {show([each.id for each in self._pending])}" if self._pending else "none is open"
        raise RulesError(
            "stale_prompt",
            f"prompt {show(wanted)} is stale: answered, undone or never asked in this game; {now}",
        )

    def _require_idle(self) -> None:
        if self._busy:
            raise RulesError(
                "illegal_move", "a move is under way; a policy, dice or another thread cannot use the game"
            )

    def _make(self, move: BaseCommand) -> tuple[E, ...]:
        if self._busy:
            self._require_idle()
        dice = self._dice
        position, roll = (None, None) if dice is None else (dice.position, dice._draw)
        self._busy = True
        try:
            draft = self._draft(self._state, roll, self._policy, self._pending, self._serial)
            pending = draft.make(move)
            state = draft.freeze()
        except BaseException:
            if dice is not None and position is not None:
                dice._seek(position)
            raise
        finally:
            self._busy = False
        events: tuple[Any, ...] = tuple(draft.events)
        self._earlier.append(self._state)
        self._journal.append((move, tuple(draft.replies), len(events), position))
        self._log += events
        self._serial += len(draft.replies)
        self._state = state
        self._pending = pending
        return events

    def __repr__(self) -> str:
        return f"<{self._name}.Game after {len(self._journal)} moves, {len(self._pending)} prompts open>"


AnyGame: TypeAlias = BaseGame[Any, Any, Any, Any]


def checked_policy(policy: A) -> A:
    """``policy``, if it is ``None`` or can be called with a prompt and a state."""
    if policy is not None and (not callable(policy) or isinstance(policy, type)):
        raise invalid(f"a policy is a function of (prompt, state), such as Autopilot(), not {show(policy)}")
    return cast(A, policy)


def _whose(prompt: BasePrompt[Any]) -> str:
    return "the GM's" if prompt.who is None else f"{show(prompt.who)}'s"
