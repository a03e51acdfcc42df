"""The ``darkest-rules`` command."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import BytesIO, StringIO, TextIOWrapper

from darkest_rules.errors import RulesError

from ._arguments import parser

_OUTPUT_CLOSED = 141  # what a shell reports for a program that SIGPIPE stopped


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status: 2 for a refusal."""
    # Python gives None for a stream that was closed before it started, as by `>&-`.
    if not sys.stdout:
        return _OUTPUT_CLOSED
    sys.stdin = sys.stdin or TextIOWrapper(BytesIO())
    sys.stderr = sys.stderr or StringIO()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name is no reason to fail on an old console
    try:
        _run(argv)
    except RulesError as error:
        print(f"darkest-rules: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python flushes the output as it exits, and would report the same failure again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, ConnectionError):  # the reader has gone, as with `| head`
            return _OUTPUT_CLOSED
        print(f"darkest-rules: {error}", file=sys.stderr)
        return 1
    return 0


def _run(argv: Sequence[str] | None) -> None:
    try:
        args = parser().parse_args(argv)
        import_module(f"._{args.command}", __name__).run(args)  # each loads only what it needs
    finally:
        sys.stdout.flush()  # also after --help, which ends by raising SystemExit
