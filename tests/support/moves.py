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

GAMES = {"house": (house.Game, house_moves), "roulette": (roulette.Game, roulette_moves)}
DICE = ("seeded", "scripted", "table", "own")
BAD_ANSWERS = ("", 7, -1, 2.0, [], [0, 1, 2], {"level": 6}, b"123", object)


def makers(game):
    return house_moves if isinstance(game, house.Game) else roulette_moves


def faces(rng, count):
    """Faces that match more often than fair ones do, so that triples come up."""
    return [rng.randint(1, 6)] * count if rng.random() < 0.2 else rng.choices(range(1, 7), k=count)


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
    """``do`` a command, ``answer`` or ``cancel`` the nth open prompt, or ``undo``."""

    verb: str
    value: object = None
    nth: int = 0
    by: object = GM

    def make(self, game):
        """The events, or the code of the refusal."""
        prompt = game.pending[self.nth] if self.nth < len(game.pending) else "p0"
        try:
            if self.verb == "do":
                return game.do(self.value, by=self.by)
            if self.verb == "answer":
                return game.answer(prompt, self.value, by=self.by)
            if self.verb == "cancel":
                return game.cancel(prompt, by=self.by)
            return game.undo(by=self.by) or ()
        except RulesError as error:
            return error.code


def random_move(rng, game):
    """A move for this game, which is legal more often than not."""
    by = GM if rng.random() < 0.93 else rng.choice((SPECTATOR, "gm", "ada", ["ada", "bo"]))
    luck = rng.random()
    if luck < 0.05:
        return Move("undo", by=by)
    if luck < 0.07:
        return Move("answer", rng.choice(BAD_ANSWERS), rng.randint(0, 1), by)
    if getattr(game.state, "over", False) and game.can_undo and luck < 0.4:
        return Move("undo")
    if game.pending and luck < 0.75:
        nth = rng.randrange(len(game.pending))
        if luck < 0.12:
            return Move("cancel", None, nth, by)
        return Move("answer", legal_answer(rng, game.pending[nth]), nth, by)
    return Move("do", makers(game).command(rng, game.state), by=by)


class Table:
    """A random game, and what a host needs to load it again."""

    def __init__(self, rng, name, dice=None):
        kind, maker = GAMES[name]
        self.dice = dice or rng.choice(DICE)
        self.source = random.Random(rng.random()) if self.dice == "own" else None
        given = {
            "seeded": lambda: SeededDice(rng.getrandbits(32)),
            "scripted": lambda: ScriptedDice([f for _ in range(rng.randint(20, 300)) for f in faces(rng, 3)]),
            "table": TableDice,
            "own": lambda: self.source,
        }[self.dice]()
        policy = rng.choice((None, maker.autopilot(rng), Whim(rng.getrandbits(32))))
        self.game = kind(**maker.setup(rng), dice=given, policy=policy)

    def reloaded(self, *, history=True):
        """Another table, with the game loaded from its save."""
        other = copy.copy(self)
        other.source = copy.copy(self.source)
        other.game = self.game.loads(
            self.game.dumps(history=history), policy=self.game.policy, dice=other.source
        )
        return other
