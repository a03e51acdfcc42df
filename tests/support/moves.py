"""Random games of either kind, with any dice and policy, and random moves to make in them."""

import copy
import random
from typing import NamedTuple

import attrs

from darkest_rules import (
    ASK,
    GM,
    SPECTATOR,
    DicePrompt,
    RulesError,
    ScriptedDice,
    SeededDice,
    TableDice,
    house,
    roulette,
)

from . import house_moves, roulette_moves
from .choices import chance, part, several

GAMES = {"house": (house.Game, house_moves), "roulette": (roulette.Game, roulette_moves)}
DICE = ("seeded", "scripted", "table", "own")
BAD_ANSWERS = ("", 7, -1, 2.0, [], [0, 1, 2], {"level": 6}, b"123", object)


def makers(game):
    return house_moves if isinstance(game, house.Game) else roulette_moves


def faces(rng, count):
    """Faces that match more often than fair ones do, so that triples come up."""
    thrown = [rng.randint(1, 6) for _ in range(count)]
    return thrown[:1] * count if chance(rng, 0.2) else thrown


def script(rng):
    """Faces for ``ScriptedDice``. Only the first throws are chosen one by one, which keeps examples small."""
    opening = several(rng, lambda _: faces(rng, 3), range(10), share=0.8)
    rest = random.Random(rng.randint(0, 2**32))
    throws = opening + [faces(rest, 3) for _ in range(rng.randint(20, 300) - len(opening))]
    return [face for throw in throws for face in throw]


def legal_answer(rng, prompt):
    if isinstance(prompt, DicePrompt):
        return faces(rng, prompt.count)
    is_roulette = isinstance(prompt, roulette.FeyPrompt | roulette.DevilPrompt)
    return (roulette_moves if is_roulette else house_moves).legal_answer(rng, prompt)


def unnumbered(prompts):
    return [attrs.evolve(prompt, id="") for prompt in prompts]


class Whim(NamedTuple):
    """A policy with no memory: the same question in the same state gets the same random answer, or none."""

    seed: int

    def __call__(self, prompt, state):
        moment = state.turns if isinstance(state, roulette.State) else state.track
        rng = random.Random(ascii((self.seed, unnumbered([prompt]), moment, state.clock)))
        return ASK if rng.random() < 0.25 else legal_answer(rng, prompt)


class Move(NamedTuple):
    """``do`` a command, ``answer`` or ``cancel`` the nth open prompt, ``undo`` or ``redo``."""

    verb: str
    value: object = None
    nth: int = 0
    by: object = GM

    def __repr__(self):
        """The call that this move makes."""
        arguments = [f"game.pending[{self.nth}]"] if self.verb in ("answer", "cancel") else []
        arguments += [repr(self.value)] if self.verb in ("do", "answer") else []
        arguments += [] if self.by is GM else [f"by={self.by!r}"]
        return f"game.{self.verb}({', '.join(arguments)})"

    def attempt(self, game):
        """The events. A refusal is raised."""
        prompt = game.pending[self.nth] if self.nth < len(game.pending) else "p0"
        if self.verb == "do":
            return game.do(self.value, by=self.by)
        if self.verb == "answer":
            return game.answer(prompt, self.value, by=self.by)
        if self.verb == "cancel":
            return game.cancel(prompt, by=self.by)
        return getattr(game, self.verb)(by=self.by) or ()

    def make(self, game):
        """The events, or the code of the refusal."""
        try:
            return self.attempt(game)
        except RulesError as error:
            return error.code


def random_move(rng, game):
    """A move for this game, which is legal more often than not."""
    by = rng.choice((SPECTATOR, "gm", "ada", ["ada", "bo"])) if chance(rng, 0.07) else GM
    luck = rng.randint(0, 99)
    if luck >= 98:
        return Move("answer", rng.choice(BAD_ANSWERS), rng.randint(0, 1), by)
    if luck >= 93:
        return Move("undo", by=by)
    if getattr(game.state, "over", False) and game.can_undo and luck >= 60:
        return Move("undo")
    if game.pending and luck < 68:
        nth = rng.randint(0, len(game.pending) - 1)
        if luck >= 63:
            return Move("cancel", None, nth, by)
        return Move("answer", legal_answer(rng, game.pending[nth]), nth, by)
    return Move("do", makers(game).command(rng, game.state), by=by)


def _reply(rng, game):
    """An answer from whoever is asked, or a cancelling. The GM may change a proposal."""
    nth = rng.randint(0, len(game.pending) - 1)
    prompt = game.pending[nth]
    proposer = getattr(prompt, "proposer", None)
    if chance(rng, 0.1):
        return Move("cancel", None, nth, proposer or GM)
    if proposer and chance(rng, 0.3):
        return Move("answer", house_moves.in_place_of(rng, game.state, prompt.command), nth)
    return Move("answer", legal_answer(rng, prompt), nth, prompt.who or GM)


def shared_move(rng, game):
    """A move at a table where players speak for themselves, and do not wait for one another's answers."""
    luck = rng.randint(0, 99)
    if luck >= 98 or (luck >= 65 and game.can_redo):
        return Move("redo")
    if luck >= 78 or not isinstance(game, house.Game):
        return random_move(rng, game)
    if game.pending and luck < 36:
        return _reply(rng, game)
    if game.pending and luck >= 68:
        return Move("do", house_moves.upset(rng, game.state))
    who, command = house_moves.players_check(rng, game.state, game.pending)
    return Move("do", command, by=who)


def _policy(rng, maker):
    return rng.choice((None, maker.autopilot(rng), Whim(rng.randint(0, 2**32))))


def _dice(rng, kind):
    """Dice of this kind, and how one would type them."""
    if kind == "table":
        return TableDice(), "TableDice()"
    if kind == "scripted":
        thrown = script(rng)
        return ScriptedDice(thrown), f"ScriptedDice({' '.join(map(str, thrown))!r})"
    source, seed = SeededDice if kind == "seeded" else random.Random, rng.randint(0, 2**32)
    return source(seed), f"{source.__name__}({seed})"


def _as_typed(value):
    """A track's own ``repr`` leaves out its actions."""
    if isinstance(value, house.HouseTrack) and value.actions != house.HouseTrack().actions:
        return f"HouseTrack({value.next}, {value.lap}, {list(value.actions)})"
    return repr(value)


class Table:
    """A random game, and what a host needs to load it again.

    A ``crowded`` house has a full party and mostly no policy, so that many questions are open at once.
    """

    def __init__(self, rng, name, dice=None, crowded=False):
        kind, maker = GAMES[name]
        self.name, self.setup = name, part(rng, maker.setup, rng)
        self.policy = part(rng, _policy, rng, maker)
        if crowded and name == "house":
            self.setup = house_moves.crowded(rng, self.setup)
            self.policy = self.policy if chance(rng, 0.4) else None
        self.dice = dice or rng.choice(DICE)
        given, self._dice_as_typed = part(rng, _dice, rng, self.dice)
        self.source = given if self.dice == "own" else None
        self.game = kind(**self.setup, dice=given, policy=self.policy)

    def __repr__(self):
        """The call that began the game."""
        given = {name: value for name, value in (self.setup | {"policy": self.policy}).items() if value}
        arguments = [f"{name}={_as_typed(value)}" for name, value in given.items()]
        return f"game = {self.name}.Game({', '.join(arguments)}, dice={self._dice_as_typed})"

    def reloaded(self, *, history=True, in_parts=False):
        """Another table, with the game loaded from its save, or from all of its parts."""
        other, game = copy.copy(self), self.game
        other.source = copy.copy(self.source)
        options = {"policy": game.policy, "dice": other.source, "reactions": game.reactions}
        if in_parts:
            parts = game.dump_parts()
            other.game = game.load_parts(parts.head, parts.entries, **options)
        else:
            other.game = game.loads(game.dumps(history=history), **options)
        return other
