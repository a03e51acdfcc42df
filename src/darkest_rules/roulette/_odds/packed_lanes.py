"""Arithmetic on a number from each of many games at once, side by side in one long integer.

Such integers can be added, subtracted and multiplied by a plain number as they are, provided
that each result stays from 0 to below ``2**27``, or ``2**63`` if it is not to be divided.
"""

from collections.abc import Sequence
from struct import Struct

_TOP = 63
_DIVIDEND_BITS = 27
_POINT = 35  # enough for an exact quotient by up to 256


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

    def min(self, a: int, b: int) -> int:
        """The lesser in each lane."""
        return a - self.excess(a, b)

    def divmod(self, a: int, divisor: int) -> tuple[int, int]:
        """The quotients and remainders by a plain number."""
        quotient = a * -(-(1 << _POINT) // divisor) >> _POINT & self._quotients
        return quotient, a - quotient * divisor
