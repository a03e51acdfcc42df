"""Start the bot, with its token in DISCORD_TOKEN."""

import argparse
import os
import sqlite3
import sys
from pathlib import Path

from .store import Store


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.discord_bot", description=__doc__)
    parser.add_argument("--database", type=Path, default="games.sqlite3", help="default: %(default)s")
    database: Path = parser.parse_args().database
    if not (token := os.environ.get("DISCORD_TOKEN", "").strip()):
        sys.exit(
            "Set DISCORD_TOKEN to the token on your application's Bot page in Discord's developer portal."
        )
    try:
        from discord import LoginFailure

        from .bot import build
    except ModuleNotFoundError as error:
        sys.exit(f"{error}. Install what the bot needs: pip install . 'discord.py>=2.7,<3'")
    try:
        build(Store(database)).run(token, root_logger=True)
    except sqlite3.Error as error:
        sys.exit(f"Cannot keep games in {database}: {error}. Name another file with --database.")
    except LoginFailure:
        sys.exit("Discord refused DISCORD_TOKEN. Reset the token on your application's Bot page.")


if __name__ == "__main__":
    main()
