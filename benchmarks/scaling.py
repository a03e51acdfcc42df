"""Whether a long game slows down, in memory or in a store, or takes more memory than its log does."""

import json
import sqlite3
import subprocess
import tempfile
import tracemalloc
from collections.abc import Sequence
from pathlib import Path
from time import process_time
from typing import Any

from timing import HERE, TURNS, duration, print_head, print_row

from darkest_rules import Parts, SeededDice, bridge, house, views

_WINDOW = 2000
_STORED = (100, 50_000)
_TAIL = 20  # entries loaded for each call, which is how far undo and feeds reach
_TURN = 30
_POLICY = house.Autopilot("to_succeed")
_COMMANDS = [house.Act(f"pc{n}", against=20) for n in range(6)]
_MOVE = {"command": {"do": "Act", "who": "pc0", "against": 20}, "policy": {"call": "to_succeed"}}
_VIEWER = {"role": "player", "characters": ["pc0"]}


def _night() -> house.Game:
    """A night that never ends, since the party is too strong to fall."""
    party = [house.Character(f"pc{n}", rating=20) for n in range(6)]
    return house.Game(party, dice=SeededDice("long"), policy=_POLICY)


def _play(game: house.Game, moves: int) -> None:
    for number in range(moves):
        game.do(_COMMANDS[number % len(_COMMANDS)])


def _cost(game: house.Game) -> float:
    start = process_time()
    _play(game, _WINDOW)
    return (process_time() - start) / _WINDOW


class _Host:
    """A host that keeps nothing between calls but a game's parts, in SQLite, and one viewer's cursor."""

    def __init__(self, parts: Parts, file: Path) -> None:
        self.db = sqlite3.connect(file)
        self.db.executescript(
            "CREATE TABLE head (text TEXT, stored INTEGER); INSERT INTO head VALUES ('', 0);"
            "CREATE TABLE entries (number INTEGER PRIMARY KEY, text TEXT)"
        )
        self.cursor: str | None = None
        self.write(parts.head, parts.entries, parts.stored)

    def read(self) -> tuple[str, list[str], int]:
        head, stored = self.db.execute("SELECT text, stored FROM head").fetchone()
        rows = self.db.execute("SELECT text FROM entries WHERE number > ? ORDER BY number", [stored - _TAIL])
        return head, [text for (text,) in rows], stored

    def write(self, head: str, entries: Sequence[str], stored: int) -> None:
        with self.db:
            self.db.execute("UPDATE head SET text = ?, stored = ?", [head, stored])
            self.db.executemany("INSERT INTO entries (text) VALUES (?)", [[text] for text in entries])

    def move(self) -> None:
        head, entries, stored = self.read()
        game = house.Game.load_parts(head, entries, policy=_POLICY)
        game.do(_COMMANDS[0])
        parts = game.dump_parts(stored=stored)
        self.write(parts.head, parts.entries, parts.stored)

    def poll(self) -> None:
        head, entries, _ = self.read()
        self.cursor = views.feed(house.Game.load_parts(head, entries), "pc0", self.cursor).cursor


class _BridgeHost(_Host):
    """The same, through the bridge."""

    def call(self, op: str, **fields: object) -> Any:
        head, entries, _ = self.read()
        request = json.dumps({"op": op, "save": head, "entries": entries, **fields})
        return json.loads(bridge.handle(request))["result"]

    def move(self) -> None:
        reply = self.call("house.do", **_MOVE)
        self.write(reply["save"], reply["parts"]["entries"], reply["parts"]["stored"])

    def poll(self) -> None:
        self.cursor = self.call("house.feed", viewer=_VIEWER, cursor=self.cursor)["cursor"]


def _turn(host: _Host) -> tuple[float, float]:
    """Seconds for a move, and for the poll that follows it."""
    moving = polling = 0.0
    for _ in range(_TURN):
        start = process_time()
        host.move()
        moved = process_time()
        host.poll()
        moving, polling = moving + moved - start, polling + process_time() - moved
    return moving / _TURN, polling / _TURN


def _in_python(kind: type[_Host], games: list[Parts]) -> list[list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        hosts = [kind(parts, Path(folder, str(parts.stored))) for parts in games]
        turns = [[_turn(host) for host in hosts] for _ in range(TURNS)]
        for host in hosts:
            host.db.close()
    return [[min(times) for times in zip(*each, strict=True)] for each in zip(*turns, strict=True)]


def _in_a_session(games: list[Parts]) -> list[list[float]]:
    tails = [{"head": parts.head, "entries": parts.entries[-_TAIL:]} for parts in games]
    job = json.dumps({"games": tails, "viewer": _VIEWER, **_MOVE})
    output = subprocess.check_output(
        ["node", "bench-session.mjs"], input=job, text=True, cwd=HERE.parent / "js"
    )
    times: list[list[float]] = json.loads(output)
    return times


def _print_stored(*, pyodide: bool) -> None:
    games = []
    for moves in _STORED:
        _play(game := _night(), moves)
        games.append(game.dump_parts())
    hosts = {"Python, SQLite": _in_python(_Host, games), "Bridge, SQLite": _in_python(_BridgeHost, games)}
    if pyodide:
        hosts["JavaScript session"] = _in_a_session(games)
    print_head("In parts", *(f"From {moves:,} moves" for moves in _STORED), "Ratio")
    for name, (short, long) in hosts.items():
        for work, early, late in zip(("a stored move", "a poll"), short, long, strict=True):
            print_row(f"{name}: {work}", duration(early), duration(late), f"{late / early:.2f}")
    print_row("The head", *(f"{len(parts.head):,} bytes" for parts in games), "")


def _print_in_memory() -> None:
    print_head("Moves so far", "A move", "Memory for each move", "With a feed")
    for moves in (100, 10_000):
        costs = []
        for _ in range(3):
            _play(game := _night(), moves)
            costs.append(_cost(game))
        tracemalloc.start()
        _play(game := _night(), moves + _WINDOW)
        sizes = [tracemalloc.get_traced_memory()[0]]
        views.feed(game, "pc0")
        sizes.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
        print_row(f"{moves:,}", duration(min(costs)), *(f"{s / (moves + _WINDOW):,.0f} bytes" for s in sizes))


def run(*, pyodide: bool) -> None:
    """Print the tables."""
    _print_stored(pyodide=pyodide)
    _print_in_memory()
