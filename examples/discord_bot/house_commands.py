"""/house: The Darkest House. The library decides who may give each command."""

from collections.abc import Callable
from typing import Literal

from discord import app_commands

from darkest_rules import GM, TableDice, house

from . import client, odds
from .client import Interaction
from .posts import Reply, announce
from .store import Table
from .visits import Visit, id_of

group = app_commands.Group(name="house", description="The Darkest House")

Kind = Literal["physical", "mental"]


async def do(i: Interaction, command: Callable[[Visit], house.Command]) -> None:
    await client.change(i, lambda v: announce(v, v.house_game.do(command(v), by=v.by)))


def maybe(name: str | None) -> str | None:
    return name and id_of(name)


@group.command()
async def start(i: Interaction, typed_dice: bool = False) -> None:
    """Start a game in this channel, with you as its GM."""
    game = house.Game([], dice=TableDice() if typed_dice else None)
    await client.start(i, Table(i.user.id, game, typed_dice), "Enter the Darkest House with /house join.")


@group.command()
async def join(i: Interaction, name: str, rating: int, armor: int = 0) -> None:
    """Enter the house as a character of your own."""

    def move(v: Visit) -> Reply:
        pc = house.Character(id_of(name), rating, armor, name=name.strip())
        events = v.house_game.do(house.Join(pc), by=GM)  # the door is open to anyone in the channel
        v.table.seats[pc.id] = v.user
        return announce(v, events)

    await client.change(i, move)


@group.command()
async def act(
    i: Interaction,
    against: int | None = None,
    npc: str | None = None,
    who: str | None = None,
    boons: int = 0,
    banes: int = 0,
    item: str | None = None,
) -> None:
    """Try something, against a Rating or an NPC."""
    await do(
        i,
        lambda v: house.Act(
            v.several(who), against, npc=maybe(npc), item=maybe(item), boons=boons, banes=banes
        ),
    )


@group.command(name="odds")
async def act_odds(
    i: Interaction,
    against: int | None = None,
    npc: str | None = None,
    who: str | None = None,
    boons: int = 0,
    banes: int = 0,
) -> None:
    """See the exact chances of an action before you try it."""
    await client.look(
        i,
        lambda v: odds.of_action(
            v, house.Act(v.several(who), against, npc=maybe(npc), boons=boons, banes=banes)
        ),
    )


@group.command()
async def attack(
    i: Interaction, npc: str, who: str | None = None, boons: int = 0, banes: int = 0, kind: Kind = "physical"
) -> None:
    """Attack an NPC."""
    await do(i, lambda v: house.Attack(v.one(who), id_of(npc), kind=kind, boons=boons, banes=banes))


@group.command()
async def defend(
    i: Interaction,
    against: int | None = None,
    npc: str | None = None,
    who: str | None = None,
    boons: int = 0,
    banes: int = 0,
    kind: Kind = "physical",
) -> None:
    """Defend against an attack of some Rating, or an NPC's."""
    await do(
        i, lambda v: house.Defend(v.several(who), against, kind, npc=maybe(npc), boons=boons, banes=banes)
    )


@group.command()
async def sleep(i: Interaction, who: str | None = None) -> None:
    """Sleep, and dream."""
    await do(i, lambda v: house.Sleep(v.several(who)))


@group.command()
async def recover(i: Interaction, wound: str, who: str | None = None) -> None:
    """Rest, and try to heal a wound."""
    await do(i, lambda v: house.Recover(v.one(who), id_of(wound)))


@group.command()
async def use(i: Interaction, item: str, who: str | None = None) -> None:
    """Use an item."""
    await do(i, lambda v: house.UseItem(v.one(who), id_of(item)))


@group.command(name="npc")
async def add_npc(i: Interaction, name: str, rating: int) -> None:
    """GM: add an inhabitant. Only you see its Rating."""
    await do(i, lambda v: house.AddNpc(house.Npc(id_of(name), rating, name=name.strip())))


@group.command()
async def stats(i: Interaction, who: str, rating: int | None = None, armor: int | None = None) -> None:
    """GM: change a Rating, or a character's armor."""
    await do(i, lambda v: house.SetStats(v.one(who), rating, armor))


@group.command()
async def hurt(i: Interaction, who: str, rating: int, kind: Kind = "physical") -> None:
    """GM: give a character or an NPC a wound."""
    await do(i, lambda v: house.Hurt(v.one(who), rating, kind))


@group.command()
async def revive(i: Interaction, who: str, cancel_death_check: bool = False) -> None:
    """GM: bring round a character who is down."""
    await do(i, lambda v: house.Revive(v.one(who), cancel_death_check))


@group.command()
async def doom(i: Interaction, who: str, amount: int, cause: str = "") -> None:
    """GM: give Doom, or remove it with a negative amount."""
    await do(i, lambda v: house.AdjustDoom(v.one(who), amount, cause))


@group.command()
async def give(i: Interaction, who: str, item: str, flame: bool = False) -> None:
    """GM: give a character an item."""
    await do(i, lambda v: house.GiveItem(v.one(who), house.Item(id_of(item), item.strip(), flame=flame)))


@group.command()
async def effect(
    i: Interaction, who: str, name: str, boons: int = 0, banes: int = 0, minutes: int | None = None
) -> None:
    """GM: start an ongoing effect."""
    await do(i, lambda v: house.AddEffect(v.several(who), name, boons=boons, banes=banes, minutes=minutes))


@group.command()
async def move(i: Interaction, who: str, room: str, section: str | None = None) -> None:
    """GM: put characters or NPCs in a room."""
    await do(i, lambda v: house.Move(v.several(who), room, section))


@group.command()
async def time(i: Interaction, minutes: int) -> None:
    """GM: let time pass."""
    await do(i, lambda v: house.PassTime(minutes))


@group.command()
async def bar(i: Interaction, number: int, barred: bool = True) -> None:
    """GM: have the house skip an action that is too much for your table."""
    await do(i, lambda v: house.BarAction(number, barred))


@group.command()
async def escape(i: Interaction, who: str) -> None:
    """GM: let a character out of the house."""
    await do(i, lambda v: house.Escape(v.one(who)))
