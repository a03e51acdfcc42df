"""Forgetting the older part of the log."""

import json

import pytest

from darkest_rules import RulesError, SeededDice, bridge, house, recaps
from support.examples import refused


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
def test_many_moves_can_be_kept(moves, kept):
    game, events = played(150)
    game = house.Game.loads(game.dumps())
    game.trim(moves)
    assert game.log == sum(events[-kept:], ())
    house.Game.loads(game.dumps()).verify()


@pytest.mark.parametrize("kept", [100, 101])
def test_trimming_needs_no_replay(kept):
    game, events = played(102)
    data = json.loads(game.dumps())
    data["history"]["log"][0]["move"]["against"] = 5  # as if the rules had changed since
    game = house.Game.loads(json.dumps(data))
    game.trim(kept)
    assert game.log == sum(events[-kept:], ())
    game.verify()


def test_undone_moves_within_the_span_are_kept_and_verified():
    game, _ = played(3)
    game.undo()
    last = game.do(house.Act("ada", against=5))
    game.do(house.Act("ada", against=6)), game.undo(), game.trim(1)
    game = house.Game.loads(game.dumps())
    game.verify()
    assert (game.log, game.undo(), game.can_undo) == (last, None, False)
    house.Game.loads(game.dumps()).verify()


def checks_since(game, since, **until):
    return recaps.recap(game, since=since, **until).characters[0].checks


def test_a_bookmark_is_right_after_a_trim_or_else_refused():
    game, _ = played(5)
    index, mark, first = len(game.log), game.bookmark, played(1)[0].bookmark
    for _ in range(3):
        game.do(house.Act("ada", against=4))
    expected = checks_since(game, index)
    assert checks_since(game, mark) == expected >= 3
    game.trim(6)
    game = house.Game.loads(game.dumps())
    assert (
        checks_since(game, f" {mark.upper()} ")
        == expected
        == checks_since(game, 0) - checks_since(game, 0, until=mark)
    )
    for since, words in (
        (index, "note game.bookmark"),
        (first, "forgotten"),
        ("5", "must be a game's bookmark"),
    ):
        with refused("invalid_value", words):
            checks_since(game, since)
    with refused("invalid_value", "forgotten"):
        checks_since(house.Game.loads(game.dumps(history=False)), mark)


def test_the_bridge_counts_events_from_the_games_start_whatever_is_trimmed():
    def call(op, save, **fields):
        reply = json.loads(bridge.handle(json.dumps({"op": f"house.{op}", "save": save, **fields})))
        return reply.get("result") or reply["error"]["code"]

    game, events = played(8)
    since, save = len(sum(events[:5], ())), call("trim", game.dumps(), moves=4)["save"]
    assert call("view", save)["log_length"] == len(game.log)
    assert call("recap", save, since=since) == call("recap", game.dumps(), since=since)
    assert len(call("view", save, since=since)["view"]["events"]) == len(game.log) - since
    assert call("recap", save, since=1) == "invalid_value"


def test_a_bookmark_is_right_after_an_undo_and_an_index_is_refused_after_a_snapshot():
    game, _ = played(0)
    game.do(house.PassTime(1)), game.do(house.PassTime(2))
    mark, snapshot = game.bookmark, house.Game.loads(game.dumps(history=False))
    game.undo()
    for each in (game, snapshot):
        each.do(house.PassTime(100)), each.do(house.PassTime(1000))
        assert recaps.recap(each, since=mark).minutes == 1100
    with refused("invalid_value", "note game.bookmark"):
        recaps.recap(snapshot, since=1)
