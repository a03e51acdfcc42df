"""The talk with Discord: acknowledge, work in a thread, store, and only then speak.

Whatever answers an interaction is ephemeral, and whatever is public is a plain channel message. So the
options typed into a command, an NPC's Rating among them, are never attached to a public message.
"""

import asyncio
import logging
import re
from collections.abc import Callable, Sequence
from typing import Any, Self, cast, get_args
from weakref import WeakValueDictionary

import discord
from discord import app_commands, ui

from darkest_rules import RulesError

from .posts import NARRATOR, Action, Post, Press, Reply, say, tell
from .presses import Caller, pressed
from .store import Refusal, Store, Table
from .visits import Visit

log = logging.getLogger(__name__)

_ID = re.compile(rf"(\w+):({'|'.join(get_args(Action))}):(\w*):(\w*)")
_BROKEN = "Something went wrong in the bot. /game log and /game prompts show where the game stands."
_UNSENT = (
    "I could not post in this channel, but nothing is lost. Check that I may send messages here; "
    "then /game log shows what happened, and /game prompts brings back the buttons."
)


class Bot(discord.Client):
    """A client that reads no messages and mentions nobody."""

    def __init__(self, store: Store) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.store = store
        self.queues = WeakValueDictionary[int, asyncio.Lock]()
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.add_dynamic_items(Button)

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def on_interaction(self, interaction: "Interaction") -> None:
        # discord.py forgets its forms in a restart, so they are read here, by their id alone.
        if interaction.type is discord.InteractionType.modal_submit:
            form = cast(Any, interaction.data)
            if match := _ID.fullmatch(form["custom_id"]):
                press = _press(match)._replace(choice=form["components"][0]["component"]["value"])
                await serve(interaction, lambda store, caller: pressed(store, caller, press))


Interaction = discord.Interaction[Bot]


def _press(match: re.Match[str]) -> Press:
    return Press(match[1], cast(Action, match[2]), match[3], match[4])


class Button(ui.DynamicItem[ui.Button[ui.View]], template=_ID):
    """Every button of the bot. discord.py makes it anew from its id on each click."""

    def __init__(self, label: str, press: Press) -> None:
        super().__init__(ui.Button(label=label, custom_id=":".join(press)))
        self.press = press

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls("", _press(match))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        if self.press.action == "type":
            form = ui.Modal(title="Your answer", custom_id=self.custom_id)
            form.add_item(ui.Label(text="Type it here", component=ui.TextInput[ui.Modal](max_length=200)))
            form.stop()
            await interaction.response.send_modal(form)
            return
        done = await serve(interaction, lambda store, caller: pressed(store, caller, self.press))
        if done and self.press.action in ("answer", "throw", "end"):
            await interaction.edit_original_response(view=None)


def _view(post: Post) -> ui.View:
    view = ui.View(timeout=None)
    for label, press in post.buttons:
        view.add_item(Button(label, press))
    view.stop()  # so that discord.py does not hold on to it
    return view


async def _whisper(interaction: Interaction, posts: Sequence[Post]) -> None:
    if interaction.type is not discord.InteractionType.component:
        first, *posts = posts or say("Done.")  # takes the place of "thinking..."
        await interaction.edit_original_response(content=first.content, view=_view(first))
    for post in posts:
        await interaction.followup.send(post.content, view=_view(post), ephemeral=True)


async def serve(interaction: Interaction, job: Callable[[Store, Caller], Reply]) -> bool:
    """Run a job for an interaction, and send its reply or its refusal. Returns whether it was done."""
    # Discord waits three seconds for this, and then fifteen minutes for the rest.
    clicked = interaction.type is discord.InteractionType.component
    await interaction.response.defer(ephemeral=True, thinking=not clicked)
    bot, done = interaction.client, False
    caller = Caller(interaction.channel_id or 0, interaction.user.id, interaction.permissions.manage_channels)
    # The store keeps moves apart by itself. This keeps their telling in order.
    async with bot.queues.setdefault(caller.channel, asyncio.Lock()):
        try:
            reply, done = await asyncio.to_thread(job, bot.store, caller), True
        except RulesError as error:
            reply = tell(NARRATOR.refusal(error))
        except Refusal as refusal:
            reply = tell(NARRATOR.escape(str(refusal)))
        except Exception:
            log.exception("A job failed in channel %s", caller.channel)
            reply = tell(_BROKEN)
        try:
            for post in reply.public:
                await bot.get_partial_messageable(caller.channel).send(post.content, view=_view(post))
        except Exception:  # a refusal by Discord, a dropped connection or a timeout
            log.exception("Could not post in channel %s", caller.channel)
            reply = Reply(private=[*say(_UNSENT), *reply.private])
    await _whisper(interaction, reply.private)
    return done


async def start(interaction: Interaction, table: Table, welcome: str) -> None:
    """Open a new table in the interaction's channel."""

    def job(store: Store, caller: Caller) -> Reply:
        store.create(caller.channel, table)
        return Reply(say(f"**{NARRATOR.escape(interaction.user.display_name)}** is the GM. {welcome}"))

    await serve(interaction, job)


async def look(interaction: Interaction, read: Callable[[Visit], Reply]) -> None:
    """Answer a question about the channel's game."""
    await serve(interaction, lambda store, caller: read(Visit(store.load(caller.channel), caller.user)))


async def change(interaction: Interaction, move: Callable[[Visit], Reply]) -> None:
    """Make a move in the channel's game."""
    await serve(
        interaction,
        lambda store, caller: store.change(caller.channel, lambda table: move(Visit(table, caller.user))),
    )
