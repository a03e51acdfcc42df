"""Starting the bot, short of connecting."""

import os
import re
import subprocess
import sys

import discord
import pytest
from discord_bot.fake_discord import ROOT

from examples.discord_bot.__main__ import main


def characters(node):
    """Check a command or an option against Discord's limits, and count its text."""
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", node["name"])
    assert 1 <= len(node["description"]) <= 100
    assert not node["description"].endswith("…"), "discord.py cut it short, or found none"
    options, choices = node.get("options", []), node.get("choices", [])
    assert len({each["name"] for each in options}) == len(options) <= 25
    assert len(choices) <= 25
    required = [each.get("required", False) for each in options]
    assert required == sorted(required, reverse=True)
    words = [node["name"], node["description"], *(each[key] for each in choices for key in ("name", "value"))]
    assert all(len(word) <= 100 for word in words)
    return sum(map(len, words)) + sum(map(characters, options))


def test_the_commands_that_are_synced_fit_discords_limits(server):
    server.run()
    assert [group["name"] for group in server.commands] == ["game", "house", "roulette"]
    for group in server.commands:
        assert characters(group) <= 8000
        assert group["contexts"] == group["integration_types"] == [0]  # servers only


def test_the_docs_name_every_command(server):
    server.run()
    page = (ROOT / "docs" / "discord.md").read_text(encoding="utf-8")
    for group in server.commands:
        rows = " ".join(line for line in page.splitlines() if line.startswith(f"| `/{group['name']}` |"))
        assert set(re.findall(r"`([a-z-]+)`", rows)) == {each["name"] for each in group["options"]}


def test_a_missing_token_is_named(tmp_path):
    command = [sys.executable, "-m", "examples.discord_bot", "--database", tmp_path / "games.sqlite3"]
    run = subprocess.run(
        command, cwd=ROOT, env=os.environ | {"DISCORD_TOKEN": " "}, capture_output=True, text=True
    )
    assert run.returncode == 1
    assert run.stderr.startswith("Set DISCORD_TOKEN")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("database", "message"), [("games.sqlite3", "Discord refused"), ("missing/games.sqlite3", "--database")]
)
def test_a_wrong_token_or_database_is_named(tmp_path, monkeypatch, database, message):
    def refuse(self, token, **options):
        assert token == "wrong"
        raise discord.LoginFailure

    monkeypatch.setattr(discord.Client, "run", refuse)
    monkeypatch.setenv("DISCORD_TOKEN", "wrong\n")
    monkeypatch.setattr(sys, "argv", ["bot", "--database", str(tmp_path / database)])
    with pytest.raises(SystemExit, match=message):
        main()
