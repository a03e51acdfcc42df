"""A Discord bot for both games. Start it with ``python -m examples.discord_bot``."""
