"""What holds in every game, tried on random games with legal and illegal moves."""

import random
from typing import get_args

import attrs
import pytest
from hypothesis import given, settings, strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from darkest_rules import (
    ASK,
    GM,
    SPECTATOR,
    PromptWithdrawn,
    ScriptedDice,
    SeededDice,
    house,
    roulette,
    views,
)
from support import house_moves
from support.examples import only
from support.invariants import Referee
from support.moves import DICE, GAMES, Move, Table, Whim, legal_answer, makers, random_move

RNGS = st.integers(0, 2**32).map(random.Random)
BARRED = house.HouseAction("arrival", barred=True)
BOTH_GAMES = pytest.mark.parametrize("name", GAMES)


class Play(RuleBasedStateMachine):
    """The referee holds each move to the invariants: among them, that a refusal changes nothing."""

    def __init__(self, name):
        super().__init__()
        self.name, self.referee = name, None

    @property
    def game(self):
        return self.referee.table.game

    @initialize(rng=RNGS, dice=st.sampled_from(DICE))
    def sit_down(self, rng, dice):
        self.referee = Referee(Table(rng, self.name, dice))

    @rule(rng=RNGS)
    def play_on(self, rng):
        for _ in range(6):
            self.referee.make(random_move(rng, self.game))

    @rule(rng=RNGS)
    def the_same_move_after_an_undo_is_the_same(self, rng):
        move = random_move(rng, self.game)
        events, state = self.referee.make(move), self.game.state
        if move.verb != "undo" and not isinstance(events, str):
            self.referee.make(Move("undo"))
            assert (self.referee.make(move), self.game.state) == (events, state)

    @rule(rng=RNGS)
    def the_game_can_go_on(self, rng):
        self.referee.check_can_go_on(rng)

    @precondition(lambda self: len(self.game.pending) > 1)
    @rule(rng=RNGS)
    def the_order_of_answers_does_not_matter(self, rng):
        answers, results = [(p, legal_answer(rng, p)) for p in self.game.pending], set()
        for order in (answers, answers[::-1], rng.sample(answers, len(answers))):
            game = self.referee.table.reloaded(history=False).game
            outcome = [Move("answer", value, game.pending.index(p)).make(game) for p, value in order][-1]
            results.add(outcome if isinstance(outcome, str) else (game.log, game.dumps(history=False)))
        assert len(results) == 1

    def teardown(self):
        if self.referee:
            self.game.verify()


@BOTH_GAMES
def test_random_play(name):
    run_state_machine_as_test(lambda: Play(name), settings=settings(max_examples=50, stateful_step_count=25))


@BOTH_GAMES
@pytest.mark.parametrize("dice", DICE)
@pytest.mark.parametrize(("history", "moves"), [(True, 25), (False, 80)], ids=["full", "snapshot"])
@settings(max_examples=3)
@given(rng=RNGS)
def test_reloading_at_every_step_changes_nothing(name, dice, history, moves, rng):
    referee = Referee(Table(rng, name, dice))
    for _ in range(moves):
        referee.make_after_reload(random_move(rng, referee.table.game), history=history)
    referee.table.game.verify()


@pytest.mark.parametrize(("name", "module"), [("house", house), ("roulette", roulette)])
def test_random_play_reaches_every_command_event_and_prompt(name, module):
    wanted = {*get_args(module.Command), *get_args(module.Event), *get_args(module.Prompt)}
    for seed in range(200):
        rng = random.Random(seed)
        referee = Referee(Table(rng, name))
        for _ in range(100):
            referee.make(random_move(rng, referee.table.game))
        wanted -= set(referee.seen)
        if not wanted:
            break
    assert wanted == set()


@BOTH_GAMES
@settings(max_examples=30)
@given(rng=RNGS, dice=st.sampled_from(["seeded", "table", "own"]))
def test_a_person_and_a_policy_give_the_same_game(name, rng, dice):
    table = Table(rng, name, dice)
    automatic, by_hand = table.game, table.reloaded().game
    automatic.policy = policy = rng.choice((Whim(rng.random()), makers(automatic).autopilot(rng)))
    by_hand.policy, considered = None, set()
    for _ in range(60):
        move = random_move(rng, automatic)
        if move.verb == "undo" or isinstance(move.value, roulette.PlayOut):
            continue  # these take in more than one of a person's answers
        move.make(automatic), move.make(by_hand)
        while new := [prompt for prompt in by_hand.pending if prompt.id not in considered]:
            considered.add(new[0].id)
            if (answer := policy(new[0], by_hand.state)) is not ASK:
                by_hand.answer(new[0], answer)
        assert by_hand.log == automatic.log
        assert by_hand.dumps(history=False) == automatic.dumps(history=False)


def with_other_secrets(value):
    """A command or an NPC, with each number that the GM hides one higher."""
    match value:
        case house.Npc() | house.Hurt(who="n0" | "n1" | "n2" | "n3" | "n4"):
            return attrs.evolve(value, rating=value.rating + 1)
        case house.SetStats(who="n0" | "n1" | "n2" | "n3" | "n4"):
            return attrs.evolve(value, rating=value.rating + 1)
        case house.AddNpc():
            return house.AddNpc(with_other_secrets(value.npc))
        case house.Defend(against=int()) | house.Act(against=int(), npc=str()):
            return attrs.evolve(value, against=value.against + 1)
        case house.SetTrack():
            return attrs.evolve(
                value, next=value.next + 1, actions=value.actions and [BARRED, *value.actions]
            )
        case house.BarAction() | house.RewordAction():
            return attrs.evolve(value, number=value.number + 1)
    return value


def outcomes(game):
    """What the players are meant to learn from the moves since the game was loaded."""
    made = only((*game.log, *game.pending), house.CheckMade | house.CallPrompt)
    return (
        [(each.check.success, each.check.special) for each in made],
        [event.damage.wound_rating > 0 for event in only(game.log, house.DamageRolled)],
        [event.wound for event in only(game.log, house.Wounded)],
        only(game.log, house.NpcDied | house.NpcRestored | PromptWithdrawn),
    )


@settings(max_examples=12)
@given(rng=RNGS)
def test_games_that_differ_only_in_secrets_look_the_same_to_players(rng):
    setup, seed = house_moves.setup(rng), rng.getrandbits(32)
    track = setup["track"]
    others = {
        "npcs": map(with_other_secrets, setup["npcs"]),
        "track": house.HouseTrack(track.next + 1, track.lap, [BARRED, *track.actions]),
    }
    games = [
        house.Game(**setup, dice=SeededDice(seed)),
        house.Game(**setup | others, dice=ScriptedDice(SeededDice(seed).roll(900))),
    ]
    compared = 0
    for _ in range(90):
        move = random_move(rng, games[0])
        if isinstance(move.value, house.SetSecrets):
            continue
        tried = [house.Game.loads(game.dumps(history=False)) for game in games]
        results = [move.make(tried[0]), move._replace(value=with_other_secrets(move.value)).make(tried[1])]
        if outcomes(tried[0]) == outcomes(tried[1]):
            games, compared = tried, compared + 1
            assert len({result if isinstance(result, str) else None for result in results}) == 1
            for viewer in ("ada", SPECTATOR):
                assert views.view(games[0], viewer) == views.view(games[1], viewer)
    assert compared > 20
    assert views.view(games[0], GM) != views.view(games[1], GM)
