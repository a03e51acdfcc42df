"""``darkest-rules serve``: the bridge, as JSON lines."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import BinaryIO

from darkest_rules._limits import MAX_ESCAPED_REQUEST_BYTES
from darkest_rules.bridge import handle

_PIECE = 2**20


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line. Of one that is too long, only enough is kept for the bridge to refuse it."""
    while line := stream.readline(MAX_ESCAPED_REQUEST_BYTES + len(b"\r\n")):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(_PIECE)
        yield line.removesuffix(b"\n").removesuffix(b"\r")


def run(_: Namespace) -> None:
    """Answer each line that is not blank with one line, until the input ends."""
    for line in _lines(sys.stdin.buffer):
        if line.strip():
            print(handle(line), flush=True)
