"""Giving up a seat before the start (R2)."""

import pytest

from darkest_rules import recaps, roulette as r, text
from support.examples import refused, refuses, table

NARRATOR = text.Narrator()


def gathering(*commands):
    players = [r.Player(who, 9, name=who.title()) for who in ("ada", "bo", "cy")]
    game = table("123", players, pledged=False)
    for command in commands:
        game.do(command)
    return game


def test_the_game_starts_when_the_last_doubter_leaves():
    game = gathering(r.Pledge("ada"), r.Pledge("cy"))
    refuses(game, r.Leave("bo"), "not_allowed", by="ada")
    refuses(game, r.Leave("di"), "unknown_id")
    assert game.do(r.Leave("bo"), by="bo") == (r.Left("bo", "Bo", 1), r.GameStarted())
    refuses(game, r.Leave("cy"), "illegal_move", "they can Flee")
    game = r.Game.loads(game.dumps())
    game.verify()
    game.undo()
    assert (list(game.state.names), game.state.started) == (["ada", "bo", "cy"], False)


def test_nobody_leaves_a_game_that_was_broken_off():
    game = gathering(r.Leave("ada"), r.Leave("bo"), r.BreakOff())
    refuses(game, r.Leave("cy"), "illegal_move", "over")
    assert r.win_odds(game.state) == {"cy": 0}
    assert NARRATOR.status(game.state)[-1] == "The game was broken off."


@pytest.mark.parametrize("leavers", [("bo", "cy"), ("bo", "cy", "ada")])
def test_a_table_of_one_or_none_waits_for_more(leavers):
    game = r.Game.loads(gathering(r.Pledge("ada"), *map(r.Leave, leavers)).dumps())
    state = game.state
    assert (state.started, state.over, state.winner) == (False, False, None)
    assert state.thrower == state.current_player == (None if "ada" in leavers else "ada")
    assert NARRATOR.status(state)[-1] == "The game cannot start until two players are seated."
    refuses(game, r.TakeTurn(), "illegal_move", "at least two players", by="ada")
    refuses(game, r.PlayOut(), "illegal_move", "at least two players")
    for odds in (r.win_odds, r.game_odds, r.simulate):
        with refused("illegal_move", "at least two players"):
            odds(state)
    for who in ("di", "ed"):
        game.do(r.Join(r.Player(who, 5)))
    game.do(r.Pledge("di"))
    assert game.do(r.Pledge("ed"))[-1] == r.GameStarted()


def test_the_story_keeps_the_names_of_the_time_when_an_id_is_used_again():
    game = gathering()
    pledge = game.do(r.Pledge("bo"))
    for command in (r.Rename("bo", "Boris"), r.Leave("bo"), r.Join(r.Player("bo", 3, name="Bonnie"))):
        game.do(command)
    assert not game.state.player("bo").pledged
    story = NARRATOR.narrate(r.Game.loads(game.dumps()).log, game.state)
    assert [line.split()[0] for line in story] == ["Bo", "Bo", "Boris", "Bonnie"]
    assert NARRATOR.narrate(pledge, game.state) == story[:1]


def test_a_recap_has_those_who_were_seated_at_its_end():
    game = gathering(r.Leave("ada"))
    end = game.bookmark
    for command in (r.Rename("bo", "Boris"), r.Leave("bo"), r.Join(r.Player("bo", 3, name="Bonnie"))):
        game.do(command)
    then, now = recaps.recap(game, until=end), recaps.recap(game)
    assert [(each.who, each.name) for each in then.players] == [("bo", "Bo"), ("cy", None)]
    assert [line.split()[0] for line in NARRATOR.recap(then, game.state)[1:]] == ["Bo", "Cy"]
    assert [line.split()[0] for line in NARRATOR.recap(now, game.state)[1:]] == ["Cy", "Bonnie"]
