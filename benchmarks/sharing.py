"""What a shared table costs: ``legal``, and a stored move and a poll through the Discord bot."""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import HERE, duration, print_head, print_row, warm

from darkest_rules import SeededDice, house, views

sys.path.append(str(HERE.parent))

from examples.discord_bot.posts import announce
from examples.discord_bot.store import Store, Table
from examples.discord_bot.visits import Visit

_STORED = (100, 50_000)
_CHANNEL, _GM, _PLAYER = 1, 2, 3


def _game(pcs: int = 4, npcs: int = 2, items: int = 2) -> house.Game:
    party = [house.Character(f"pc{n}", 4, items=[f"item{n}-{k}" for k in range(items)]) for n in range(pcs)]
    return house.Game(party, [house.Npc(f"npc{n}", 3) for n in range(npcs)], dice=SeededDice(1))


def _play(game: house.Game, moves: int) -> house.Game:
    """A night that never ends, since the house has only its first action, which does no harm."""
    game.policy = house.Autopilot()
    game.do(house.SetTrack(1, actions=house.HouseTrack().actions[:1]))
    for n in range(moves - 1):
        game.do(house.Act(f"pc{n % 4}", against=3))
    return game


def _print_legal() -> None:
    game = _play(_game(), 100)
    save = game.dumps()
    listing, loading = warm(lambda: game.legal(by="pc0"), lambda: house.Game.loads(save))
    print_head("`legal` for a player", "`loads` of 100 moves", "Ratio (goal: under 0.05)")
    print_row(duration(listing), duration(loading), f"{listing / loading:.3f}")
    print_head("`legal` for the GM", "Options and ids listed", "Time", "For each")
    for size in ({"pcs": 10}, {"pcs": 100}, {"npcs": 100}, {"npcs": 1000}, {"items": 100}, {"items": 1000}):
        large = _game(**size)
        listed = sum(1 + sum(map(len, option.ids.values())) for option in large.legal())
        (seconds,) = warm(large.legal)
        ((what, count),) = size.items()
        print_row(f"{count:,} {what}", f"{listed:,}", duration(seconds), duration(seconds / listed))


def _stored_move(store: Store) -> None:
    """All that the bot does for a command, short of talking to Discord: load, move, narrate and store."""

    def move(table: Table) -> object:
        visit = Visit(table, _PLAYER)
        visit.house_game.policy = house.Autopilot()
        return announce(visit, visit.house_game.do(house.Act(visit.one("pc0"), against=3), by=visit.by))

    store.change(_CHANNEL, move)


def _poll(store: Store) -> Callable[[], object]:
    """A poll of the bot's store, by a player who is one move behind. The bot itself posts as it moves."""

    def feed(cursor: str | None) -> views.HouseFeed:
        return views.feed(Visit(store.load(_CHANNEL), _PLAYER).house_game, "pc0", cursor)

    cursor = feed(None).cursor
    _stored_move(store)
    return partial(feed, cursor)


def _print_bot() -> None:
    with tempfile.TemporaryDirectory() as folder:
        stores = [Store(Path(folder, str(moves))) for moves in _STORED]
        for store, moves in zip(stores, _STORED, strict=True):
            store.create(_CHANNEL, Table(_GM, _play(_game(), moves), False, {"pc0": _PLAYER}))
        polls = warm(*map(_poll, stores))
        stored_moves = warm(*[partial(_stored_move, store) for store in stores])
    print_head("The Discord bot", *(f"From {moves:,} moves" for moves in _STORED), "Ratio")
    for work, (early, late) in (("A stored move", stored_moves), ("A poll", polls)):
        print_row(work, duration(early), duration(late), f"{late / early:.2f}")


def run() -> None:
    """Print the tables."""
    _print_legal()
    _print_bot()
