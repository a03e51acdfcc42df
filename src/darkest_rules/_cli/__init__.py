"""The ``darkest-rules`` command."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from darkest_rules.errors import RulesError

from ._arguments import parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status: 2 for a refusal."""
    args = parser().parse_args(argv)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name is no reason to fail on an old console
    try:
        import_module(f"._{args.command}", __name__).run(args)  # each loads only what it needs
        sys.stdout.flush()
    except RulesError as error:
        print(f"darkest-rules: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as with `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
