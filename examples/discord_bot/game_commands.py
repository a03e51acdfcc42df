"""/game: what both games share."""

from discord import app_commands

from darkest_rules import SPECTATOR, recaps

from .client import Interaction, change, look, serve
from .posts import NARRATOR, Press, Reply, announce, ask, say, tell
from .presses import Caller, closable
from .store import Refusal, Store
from .visits import Visit, id_of

group = app_commands.Group(name="game", description="This channel's game")


@group.command()
async def status(i: Interaction) -> None:
    """See the table at a glance."""
    await look(i, lambda v: tell(NARRATOR.status(v.game.state, viewer=v.by)))


@group.command()
async def prompts(i: Interaction) -> None:
    """Post the open prompts and their buttons again."""

    def read(v: Visit) -> Reply:
        reply = ask(v, v.game.pending)
        return reply if reply.public else tell("Nothing is waiting for an answer.")

    await look(i, read)


@group.command()
async def log(i: Interaction, lines: app_commands.Range[int, 1, 200] = 20) -> None:
    """Read what happened last. The GM sees the secrets too."""
    await look(
        i, lambda v: tell(NARRATOR.narrate(v.game.log, v.game.state, viewer=v.by)[-lines:] or "Nothing yet.")
    )


@group.command()
async def recap(i: Interaction) -> None:
    """Post a summary of the game so far."""
    await look(i, lambda v: Reply(say(NARRATOR.recap(recaps.recap(v.game, viewer=SPECTATOR), v.game.state))))


@group.command()
async def undo(i: Interaction) -> None:
    """GM: take back the last move."""

    def move(v: Visit) -> Reply:
        v.game.undo(by=v.by)
        names = v.game.state.names
        v.table.seats = {who: user for who, user in v.table.seats.items() if who in names}
        return announce(v, (), "The GM takes back the last move.")

    await change(i, move)


@group.command()
async def cancel(i: Interaction, who: str | None = None) -> None:
    """GM: close a character's prompt unanswered, or else the first that is open."""

    def move(v: Visit) -> Reply:
        for prompt in v.game.pending:
            if who is None or prompt.who == id_of(who):
                return announce(v, v.game.cancel(prompt, by=v.by), "The GM closes a prompt.")
        raise Refusal("No such prompt is open. /game prompts shows those that are.")

    await change(i, move)


@group.command()
async def end(i: Interaction) -> None:
    """GM or moderator: close the game and free the channel."""

    def job(store: Store, caller: Caller) -> Reply:
        confirm = "Delete the game", Press(closable(store, caller), "end")
        return Reply(private=say("This deletes the game and its log for good.", confirm))

    await serve(i, job)
