"""One game for each channel, in SQLite."""

import json
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from darkest_rules import house, roulette

T = TypeVar("T")

NO_GAME = "This channel has no game. Start one with /house start or /roulette start."


class Refusal(Exception):
    """The bot's own no, beside the library's ``RulesError``. Its text is for whoever asked."""


@dataclass
class Table:
    """A game, and what the library leaves to its host: which user is who."""

    gm: int
    game: house.Game | roulette.Game | None
    """``None`` while a roulette table waits for its second player."""
    typed_dice: bool
    seats: dict[str, int] = field(default_factory=dict[str, int])
    """The user who plays each character."""
    first_player: dict[str, Any] | None = None
    """The arguments for ``roulette.Player`` of the one who waits."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    """Goes in every button, since prompt ids start again in each game."""
    revision: int = 0
    """Rises with every change, an undo included."""


def _row(table: Table) -> tuple[str, int, int, str, str, str | None]:
    seating = {"typed_dice": table.typed_dice, "seats": table.seats, "first_player": table.first_player}
    kind = "house" if isinstance(table.game, house.Game) else "roulette"
    save = None if table.game is None else table.game.dumps()
    return table.id, table.revision, table.gm, json.dumps(seating), kind, save


class Store:
    """Holds nothing in memory, so any number of threads and processes can share one file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._run(
            "CREATE TABLE IF NOT EXISTS games (channel INTEGER PRIMARY KEY, id TEXT, revision INTEGER,"
            " gm INTEGER, seating TEXT, kind TEXT, save TEXT)"
        )

    def _run(self, statement: str, *values: object) -> Any:
        """One statement as one transaction. Returns its first row, if it has one."""
        with closing(sqlite3.connect(self._path, timeout=30)) as db, db:
            return next(iter(db.execute(statement, values).fetchall()), None)

    def create(self, channel: int, table: Table) -> None:
        """Keep a new game. A channel that has one is refused."""
        insert = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING 1"
        if not self._run(insert, channel, *_row(table)):
            raise Refusal("This channel already has a game. Its GM can close it with /game end.")

    def load(self, channel: int) -> Table:
        """The channel's game. Changes to it are not kept."""
        row = self._run("SELECT id, revision, gm, seating, kind, save FROM games WHERE channel = ?", channel)
        if not row:
            raise Refusal(NO_GAME)
        id, revision, gm, seating, kind, save = row
        game = None if save is None else (house.Game if kind == "house" else roulette.Game).loads(save)
        return Table(gm, game, id=id, revision=revision, **json.loads(seating))

    def change(self, channel: int, move: Callable[[Table], T]) -> T:
        """Make a move and keep the result. If ``move`` raises, nothing is kept.

        If someone else changed the game meanwhile, the move is tried again on their result. That is
        where the second of two clicks finds that it is stale.
        """
        update = (
            "UPDATE games SET (id, revision, gm, seating, kind, save) = (?, ?, ?, ?, ?, ?)"
            " WHERE channel = ? AND id = ? AND revision = ? RETURNING 1"
        )
        while True:
            table = self.load(channel)
            table.revision += 1
            result = move(table)
            if self._run(update, *_row(table), channel, table.id, table.revision - 1):
                return result

    def owner(self, channel: int) -> tuple[str, int]:
        """The game's id and its GM. The save is not read, so even a damaged game can be closed."""
        if not (row := self._run("SELECT id, gm FROM games WHERE channel = ?", channel)):
            raise Refusal(NO_GAME)
        return row[0], row[1]

    def delete(self, channel: int, id: str) -> bool:
        """Forget the channel's game if it is this one, and say whether it was."""
        return bool(self._run("DELETE FROM games WHERE channel = ? AND id = ? RETURNING 1", channel, id))
