"""Whether the bot can post where it was called."""

from typing import Any

import discord


async def missing_access(interaction: discord.Interaction[Any]) -> str | None:
    """What someone must do before the bot can post in the interaction's channel, if anything."""
    has, channel = interaction.app_permissions, interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    needed = {"View Channel": has.view_channel}
    if thread is None:
        needed["Send Messages"] = has.send_messages
    else:
        needed["Send Messages in Threads"] = has.send_messages_in_threads
        needed["Manage Threads (or unlock this thread)"] = has.manage_threads or not thread.locked
    if lacking := [name for name, granted in needed.items() if not granted]:
        return f"I cannot post here. Ask a moderator to grant me: {', '.join(lacking)}."
    if thread and thread.is_private() and not has.manage_threads and thread.me is None:
        try:  # an interaction does not always say whether the bot is a member
            await thread.fetch_member(interaction.client.user.id)
        except (discord.Forbidden, discord.NotFound):
            return "I am not in this private thread. Mention me here to add me, or grant me Manage Threads."
    return None
