"""Games in parts, and the databases of release 0.1.0."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from discord_bot.fake_discord import ADA, BO, CHANNEL, GM, Discord, Message

from darkest_rules import house, roulette
from examples.discord_bot.store import TAIL, Table

RELEASED = Path(__file__).with_name("release-0.1.0.sql").read_text(encoding="utf-8")


def rows(server, query):
    with closing(sqlite3.connect(server.database)) as db:
        return db.execute(query).fetchall()


@pytest.fixture
def upgraded(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as db:
        db.executescript(RELEASED)
    Discord(tmp_path / "old.sqlite3")  # so the tests' own start is the second
    return Discord(tmp_path / "old.sqlite3")


@pytest.fixture
def long_night(server):
    game = house.Game([house.Character("ada", rating=4)])
    for _ in range(3 * TAIL):
        game.do(house.PassTime(1))
    server.store.create(CHANNEL, Table(GM, game, False, {"ada": ADA}))
    return server


@pytest.mark.parametrize(("channel", "kind"), [(500, house.Game), (501, roulette.Game)])
def test_a_released_game_keeps_its_whole_log_through_its_move_into_parts(upgraded, channel, kind):
    ((save,),) = rows(upgraded, f"SELECT save FROM games WHERE channel = {channel}")
    old = kind.loads(save)
    upgraded.slash(GM, "game note", channel=channel, text="Welcome back.")
    assert rows(upgraded, "SELECT channel FROM games WHERE stored") == [(channel,)]
    game = upgraded.store.load(channel, tail=None).game
    assert (game.state, game.log[:-1]) == (old.state, old.log)
    game.verify()
    for _ in range(2):
        upgraded.slash(GM, "game undo", channel=channel)
    old.undo()
    assert upgraded.store.load(channel).game.state == old.state


def test_a_released_games_buttons_and_names_still_work(upgraded):
    (id,) = re.findall(r"button: (\S+)", RELEASED)
    button = {"type": 2, "style": 2, "label": "Call upon", "custom_id": id}
    message = Message(1, None, CHANNEL, "Call?", [{"type": 1, "components": [button]}])
    assert "gains 1 Doom" in upgraded.click(ADA, "Call upon", message).posted
    upgraded.slash(ADA, "house attack", who="O'Hare", npc="Old Man")
    assert [prompt.who for prompt in upgraded.game.pending] == ["o\u2019hare"]


def test_a_released_table_still_waits_for_its_second_player(upgraded):
    upgraded.slash(BO, "roulette join", channel=502, name="Bo", hp=9)
    assert upgraded.store.load(502).game.state.player("ada").resistances == ("fire",)


def test_a_move_reads_only_a_tail_and_a_recap_reads_all(long_night, monkeypatch):
    load, counts = house.Game.load_parts, []
    monkeypatch.setattr(
        house.Game, "load_parts", lambda head, tail: counts.append(len(tail)) or load(head, tail)
    )
    before = rows(long_night, "SELECT * FROM entries")
    long_night.slash(GM, "house time", minutes=1)
    assert long_night.slash(ADA, "game recap").posted
    assert counts == [TAIL, 3 * TAIL + 1]
    assert rows(long_night, "SELECT * FROM entries")[:-1] == before


def test_undo_and_redo_reach_past_the_tail(long_night):
    long_night.run(*[long_night.command(GM, "game undo") for _ in range(3 * TAIL)])
    assert long_night.game.state.clock == 0
    assert long_night.slash(GM, "game undo").public == []
    long_night.run(*[long_night.command(GM, "game redo") for _ in range(3 * TAIL)])
    assert long_night.game.state.clock == 3 * TAIL
    assert long_night.slash(GM, "game redo").public == []


def test_closing_a_game_deletes_its_entries(long_night):
    long_night.slash(GM, "game end")
    long_night.click(GM, "Delete")
    assert rows(long_night, "SELECT * FROM entries") == []
