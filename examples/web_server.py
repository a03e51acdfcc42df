"""Play the Darkest House by post: ``python examples/web_server.py ada bo``, then open /docs."""

import argparse
import hashlib
import secrets
import sqlite3
from collections.abc import Generator
from contextlib import closing, contextmanager
from typing import Annotated

import uvicorn
from fastapi import Body, Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, JsonValue

from darkest_rules import GM, ErrorCode, Option, RulesError, Speaker, house, text, views

NARRATOR = text.Narrator()


class Answer(BaseModel):
    value: JsonValue


class Refusal(BaseModel):
    code: ErrorCode
    text: str


class Page(BaseModel):
    feed: views.HouseFeed
    lines: dict[str, tuple[str, ...]]  # each entry in words, by its id


app = FastAPI(title="The Darkest House by post", responses={409: {"model": Refusal}})


@contextmanager
def transaction(*, write: bool = False) -> Generator[sqlite3.Connection]:
    """Writers take turns, so no two moves start from the same head. An exception rolls back."""
    with closing(sqlite3.connect(app.state.database, timeout=30)) as db, db:
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield db


def store(db: sqlite3.Connection, game: house.Game) -> None:
    (stored,) = db.execute("SELECT coalesce(max(number), 0) FROM entries").fetchone()
    parts = game.dump_parts(stored=stored)
    db.execute("REPLACE INTO game VALUES (1, ?)", [parts.head])
    db.executemany("INSERT INTO entries VALUES (?, ?)", enumerate(parts.entries, stored + 1))


@contextmanager
def opened(*, write: bool = False, log: bool = False) -> Generator[house.Game]:
    """The stored game. A move needs only its head; undo and feeds need its ``log``."""
    with transaction(write=write) as db:
        (head,) = db.execute("SELECT head FROM game").fetchone()
        rows = db.execute("SELECT entry FROM entries ORDER BY number").fetchall() if log else []
        game = house.Game.load_parts(head, [entry for (entry,) in rows])
        yield game
        if write:
            store(db, game)


def digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def seat_of(bearer: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> Speaker:
    with transaction() as db:
        for known, who in db.execute("SELECT digest, who FROM seats").fetchall():
            if secrets.compare_digest(known, digest(bearer.credentials)):
                return GM if who is None else Speaker("player", who)
    raise HTTPException(401, "No seat has this token", {"WWW-Authenticate": "Bearer"})


Seat = Annotated[Speaker, Depends(seat_of)]


@app.exception_handler(RulesError)
def refuse(_: Request, error: RulesError) -> JSONResponse:
    return JSONResponse(Refusal(code=error.code, text=NARRATOR.refusal(error)).model_dump(), 409)


@app.get("/view")
def view(seat: Seat) -> views.HouseView:
    """The table as you may see it, and the open prompts."""
    with opened() as game:
        return views.view(game, seat, events=())


@app.get("/legal")
def legal(seat: Seat) -> tuple[Option, ...]:
    """The commands that you can give now."""
    with opened() as game:
        return game.legal(by=seat)


@app.get("/feed")
def feed(seat: Seat, cursor: str | None = None) -> Page:
    """The story so far, or what is new since the cursor of your last page."""
    with opened(log=True) as game:
        page = views.feed(game, seat, cursor)
    return Page(feed=page, lines=NARRATOR.feed(page, game.state, viewer=seat))


@app.post("/moves")
def move(seat: Seat, command: Annotated[house.Command, Body(discriminator="do")]) -> views.HouseView:
    """Give a command."""
    with opened(write=True) as game:
        return views.view(game, seat, events=game.do(command, by=seat))


@app.post("/prompts/{prompt}")
def answer(seat: Seat, prompt: str, reply: Answer) -> views.HouseView:
    """Answer an open prompt, with one of its options."""
    with opened(write=True) as game:
        return views.view(game, seat, events=game.answer(prompt, reply.value, by=seat))


@app.post("/undo", status_code=204)
def undo(seat: Seat) -> None:
    """Take back the last move. Only the GM may."""
    with opened(write=True, log=True) as game:
        game.undo(by=seat)


def set_up(players: list[str]) -> dict[str | None, str]:
    """Start a game if there is none, and return its seats' tokens. The GM's is under ``None``."""
    with transaction(write=True) as db:
        if db.execute("SELECT name FROM sqlite_master WHERE name = 'game'").fetchone():
            return {}
        db.execute("CREATE TABLE game (id INTEGER PRIMARY KEY, head TEXT NOT NULL)")
        db.execute("CREATE TABLE entries (number INTEGER PRIMARY KEY, entry TEXT NOT NULL)")
        db.execute("CREATE TABLE seats (digest BLOB NOT NULL, who TEXT)")
        store(db, house.Game([house.Character(who, rating=4) for who in players]))
        tokens = {who: secrets.token_urlsafe() for who in (None, *players)}
        db.executemany("INSERT INTO seats VALUES (?, ?)", [(digest(tokens[who]), who) for who in tokens])
        return tokens


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=["ada", "bo"], help="the PCs' ids, for a new game")
    parser.add_argument("--database", default="house.sqlite3")
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()
    app.state.database = options.database
    for who, token in set_up(options.players).items():
        print(f"Token for {who or 'the GM'}: {token}", flush=True)
    uvicorn.run(app, host="127.0.0.1", port=options.port)
