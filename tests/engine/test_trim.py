"""Forgetting the older part of the log."""

import json

import pytest

from darkest_rules import RulesError, SeededDice, house


def played(moves):
    game = house.Game([house.Character("ada", 20)], dice=SeededDice(1), policy=house.Autopilot())
    return game, [game.do(house.Act("ada", against=4)) for _ in range(moves)]


@pytest.mark.parametrize(("moves", "kept"), [(0, 0), (1, 1), (3, 3), (8, 8), (50, 8)])
def test_only_the_last_moves_stay(moves, kept):
    game, events = played(8)
    snapshot = game.dumps(history=False)
    game.trim(moves)
    assert game.dumps(history=False) == snapshot
    assert game.log == sum(events[8 - kept :], ())
    game = house.Game.loads(game.dumps())
    game.verify()
    for _ in range(kept):
        game.undo()
    assert (game.can_undo, game.log, game.state) == (False, (), played(8 - kept)[0].state)


def test_the_default_keeps_what_a_save_can_undo():
    game, events = played(103)
    game.trim()
    assert game.log == sum(events[3:], ())


@pytest.mark.parametrize(
    ("arguments", "code"), [({"moves": -1}, "invalid_value"), ({"by": "ada"}, "not_allowed")]
)
def test_a_refusal_forgets_nothing(arguments, code):
    game, _ = played(3)
    save = game.dumps()
    with pytest.raises(RulesError) as refusal:
        game.trim(**{"moves": 0} | arguments)
    assert (refusal.value.code, game.dumps()) == (code, save)


@pytest.mark.parametrize(("moves", "kept"), [(120, 120), (500, 150)])
def test_more_can_be_kept_than_can_be_undone(moves, kept):
    game, events = played(150)
    game = house.Game.loads(game.dumps())
    game.trim(moves)
    assert game.log == sum(events[-kept:], ())
    house.Game.loads(game.dumps()).verify()


def test_trimming_as_far_as_undo_goes_needs_no_replay():
    game, events = played(101)
    data = json.loads(game.dumps())
    data["history"]["log"][0]["move"]["against"] = 5  # as if the rules had changed since
    game = house.Game.loads(json.dumps(data))
    game.trim()
    assert game.log == sum(events[1:], ())
