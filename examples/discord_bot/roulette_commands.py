"""/roulette: Runic Roulette. Turns are taken with a button."""

from collections.abc import Callable
from typing import Any

from discord import app_commands

from darkest_rules import GM, TableDice, roulette

from . import client, odds
from .client import Interaction
from .posts import NARRATOR, Reply, announce, say
from .store import Table
from .suggestions import suggests
from .visits import Visit

group = app_commands.Group(name="roulette", description="Runic Roulette")


async def do(i: Interaction, command: Callable[[Visit], roulette.Command]) -> None:
    await client.change(i, lambda v: announce(v, v.roulette_game.do(command(v), by=v.by)))


@group.command()
async def start(i: Interaction, typed_dice: bool = False) -> None:
    """Start a game in this channel, with you as its GM."""
    await client.start(i, Table(i.user.id, None, typed_dice), "Sit down to the runes with /roulette join.")


@group.command()
async def join(i: Interaction, name: str, hp: int, resists: str = "") -> None:
    """Take a seat as a character of your own."""

    def move(v: Visit) -> Reply:
        fields: dict[str, Any] = {"id": v.seat(name), "name": name.strip(), "hp": hp, "resistances": resists}
        table, player = v.table, roulette.Player(**fields)
        if table.game is not None:
            return announce(v, v.roulette_game.do(roulette.Join(player), by=GM))  # anyone may sit down
        notice = f"**{NARRATOR.escape(player.name)}** takes a seat."
        if table.first_player is None:  # a game cannot be made for one
            table.first_player = fields
            return Reply(say(notice))
        players = [roulette.Player(**table.first_player), player]
        table.game = roulette.Game(players, dice=TableDice() if table.typed_dice else None)
        return announce(v, (), notice)

    await client.change(i, move)


@group.command(name="odds")
async def win_odds(i: Interaction) -> None:
    """See each player's chance to win."""
    await client.look(i, odds.of_winning)


@group.command()
@suggests("Pledge", "who")
async def pledge(i: Interaction, who: str | None = None) -> None:
    """Swear to play to the end."""
    await do(i, lambda v: roulette.Pledge(v.one(who)))


@group.command()
@suggests("Leave", "who")
async def leave(i: Interaction, who: str | None = None) -> None:
    """Give up your seat before the game starts."""
    await do(i, lambda v: roulette.Leave(v.one(who)))


@group.command()
@suggests("Flee", "who")
async def flee(i: Interaction, who: str | None = None) -> None:
    """Leave the table. The runes still fall for you."""
    await do(i, lambda v: roulette.Flee(v.one(who)))


@group.command(name="return")
@suggests("Return", "who")
async def come_back(i: Interaction, who: str | None = None) -> None:
    """Come back to the table."""
    await do(i, lambda v: roulette.Return(v.one(who)))


@group.command()
@suggests("Damage", "who")
async def damage(i: Interaction, who: str, amount: int, type: roulette.DamageType | None = None) -> None:
    """GM: deal damage from outside the dice."""
    await do(i, lambda v: roulette.Damage(v.several(who), amount, type))


@group.command()
@suggests("Heal", "who")
async def heal(i: Interaction, who: str, amount: int) -> None:
    """GM: heal a player who is still in."""
    await do(i, lambda v: roulette.Heal(v.one(who), amount))


@group.command()
async def time(i: Interaction, minutes: int) -> None:
    """GM: let time pass."""
    await do(i, lambda v: roulette.PassTime(minutes))


@group.command(name="put-out")
@suggests("PutOut", "who")
async def put_out(i: Interaction, who: str) -> None:
    """GM: put a player out of the game."""
    await do(i, lambda v: roulette.PutOut(v.one(who)))


@group.command(name="break-off")
async def break_off(i: Interaction) -> None:
    """GM: stop the game with no winner."""
    await do(i, lambda v: roulette.BreakOff())
