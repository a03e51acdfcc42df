"""The corners of version 1 saves. Those in ``golden/v1-corners`` were written by release 0.1.0."""

import json
from pathlib import Path

import pytest

from darkest_rules import SeededDice, house
from support.examples import AUTOPILOT, refused

GOLDEN = Path(__file__).parent.parent / "golden"


def opened(name, edit=lambda save: None):
    save = json.loads((GOLDEN / f"{name}.json").read_bytes())
    edit(save)
    return house.Game.loads(json.dumps(save), policy=AUTOPILOT)


def undo_all(game):
    count = 0
    while game.can_undo:
        game.undo()
        count += 1
    return count


def test_a_long_log_verifies_and_its_last_hundred_moves_can_be_undone():
    game = house.Game.loads(opened("v1-corners/long").dumps())
    game.verify()
    assert (len(list(game.replay())), undo_all(game), game.state.clock) == (130, 100, 27)
    house.Game.loads(game.dumps()).verify()


@pytest.mark.parametrize("moves", [100, 101, 129, 130])
def test_a_long_log_can_be_trimmed_past_its_undo_steps(moves):
    game = opened("v1-corners/long")
    game.trim(moves)
    game = house.Game.loads(game.dumps())
    game.verify()
    assert len(list(game.replay())) == moves


def test_a_long_log_that_no_longer_replays_can_be_trimmed():
    game = opened("v1-corners/long", lambda save: save["history"]["log"][0]["move"].update(against=5))
    log = game.log
    game.trim(101)
    game = house.Game.loads(game.dumps())
    assert (game.log, repr(game)) == (log[-len(game.log) :], "<house.Game after 101 moves, 0 prompts open>")
    with refused("replay_mismatch", "trim it to 100 moves or fewer"):
        game.verify()
    game.trim(100), game.verify()


def test_a_blank_seed_still_opens_and_rolls_on():
    game = opened("v1-corners/blank-seed")
    events = game.log
    game.undo()
    assert (game.seed, game.do(house.Act("ada", 4))) == ("", events)
    house.Game.loads(game.dumps()).verify("")


def test_moves_on_earlier_dice_do_not_wind_the_present_ones():
    game = opened("v1-corners/other-dice")
    assert undo_all(game) == 2
    assert game.do(house.Act("ada", 4))[0].faces == SeededDice(2, position=5).roll(3)


@pytest.mark.parametrize(
    "edit",
    [
        lambda save: save["history"]["undo"][3].update(clock=0),
        lambda save: save["dice"].update(position=0),
        lambda save: save["dice"].update(seed="2"),
    ],
)
def test_tampering_is_noticed(edit):
    with refused("replay_mismatch"):
        opened("v1-corners/long", edit).verify(1)


@pytest.mark.parametrize(
    ("edit", "path"),
    [
        (lambda save: save["dice"].update(position=10**6), ".dice.position"),
        (lambda save: save["history"].update(log=[]), ".history.undo"),
        (lambda save: save["history"].update(start=None), ".history.start"),
        (lambda save: save["history"]["log"].insert(0, 7), ".history.log[0]"),
        (lambda save: save["history"]["undo"].__setitem__(0, []), ".history.undo[0]"),
    ],
)
def test_damage_is_refused_with_its_path(edit, path):
    with refused("bad_save", path=f"${path}"):
        opened("v1/house-chain-scripted", edit)
