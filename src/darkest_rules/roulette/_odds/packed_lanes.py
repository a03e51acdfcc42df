"""A speed trick: arithmetic on one number from each of many games, all in a single operation.

The numbers sit side by side in one long integer, each in a 64-bit *lane*. Python adds long integers in C,
so one ``+`` does the work of a loop over 20,000 games. With three decimal digits to a lane:

    [5, 12, 7] + [1, 30, 2]    is    005_012_007 + 001_030_002 = 006_042_009

Subtracting, and multiplying by a plain number, work in the same way, provided that no lane spills into the
next: each result must stay from 0 to below ``2**63``, or ``2**27`` if it is to be divided.

To compare, set the top bit of each lane of ``a``, and subtract ``b``. Where ``a >= b`` the bit is still
there, and elsewhere it has been borrowed. With 100 standing for the top bit:

    105_112_107 - 001_030_002 = 104_082_105    so the first and last are at least b, by 4 and by 5

The bits that are left make a *mask*, all ones in those lanes and zeros in the others, and ``x & mask`` takes
the place of an ``if``.

Settling a game of four under ``"inherit"`` takes 0.5 µs this way, and 1.4 µs in a plain loop, which would
make ``simulate`` take more than twice as long.
"""

from collections.abc import Sequence
from struct import Struct

_TOP = 63
_DIVIDEND_BITS = 27
_POINT = 35  # binary places of a reciprocal: enough for an exact quotient by up to 256


class Lanes:
    """The operations on ``count`` numbers at a time. ``ones`` has 1 in every lane."""

    def __init__(self, count: int) -> None:
        self._struct = Struct(f"<{count}Q")
        self.ones = int.from_bytes((1).to_bytes(8, "little") * count, "little")
        self._tops = self.ones << _TOP
        self._quotients = (self.ones << _DIVIDEND_BITS) - self.ones

    def pack(self, numbers: Sequence[int]) -> int:
        """``numbers``, one to a lane."""
        return int.from_bytes(self._struct.pack(*numbers), "little")

    def unpack(self, lanes: int) -> tuple[int, ...]:
        """The number in each lane."""
        return self._struct.unpack(lanes.to_bytes(self._struct.size, "little"))

    def excess(self, a: int, b: int) -> int:
        """By how much ``a`` is more than ``b``, or 0."""
        difference = (a | self._tops) - b
        tops = difference & self._tops
        return difference & tops - (tops >> _TOP)

    def at_least(self, a: int, b: int) -> int:
        """A mask of the lanes in which ``a >= b``."""
        tops = (a | self._tops) - b & self._tops
        return tops - (tops >> _TOP)

    def max(self, a: int, b: int) -> int:
        """The greater in each lane."""
        return b + self.excess(a, b)

    def divmod(self, a: int, divisor: int) -> tuple[int, int]:
        """The quotients and remainders by a plain number."""
        # Lanes cannot be divided, so multiply by the reciprocal, rounded up, and cut off the fractions.
        quotient = a * -(-(1 << _POINT) // divisor) >> _POINT & self._quotients
        return quotient, a - quotient * divisor
