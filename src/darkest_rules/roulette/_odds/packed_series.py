"""Lists of chances packed into long integers, so that one multiplication convolves them.

A *series* holds entry *i*, in fixed point, in its *i*-th field. Entries round to about 3e-14.
"""

from functools import lru_cache
from itertools import accumulate, pairwise
from operator import mul
from struct import Struct

_BYTES = 11
_BITS = 8 * _BYTES
_POINT = 44  # a series' binary places
_KERNEL_POINT = _BITS - _POINT - 1  # a kernel's, so that a product of up to 1 fits a field

CERTAIN_ZERO = 1 << _POINT
"""The series of a number that is always 0."""


def _packed(fields: list[int]) -> int:
    return int.from_bytes(b"".join([field.to_bytes(_BYTES, "little") for field in fields]), "little")


def series(chances: list[float]) -> int:
    """``chances`` as a series."""
    return _packed([round(chance * CERTAIN_ZERO) for chance in chances])


def kernel(chances: list[float]) -> int:
    """A distribution in the form that :func:`convolved` takes. Its rounding errors do not add up."""
    totals = [round(total * (1 << _KERNEL_POINT)) for total in accumulate(chances, initial=0.0)]
    return _packed([after - before for before, after in pairwise(totals)])


def size(packed: int) -> int:
    """How many entries there are, up to the last that is not 0."""
    return -(-packed.bit_length() // _BITS)


def window(packed: int, start: int, count: int) -> int:
    """At most ``count`` entries from ``start``, which may be negative."""
    if count <= 0 or count <= -start:
        return 0
    if start:
        packed = packed >> start * _BITS if start > 0 else packed << -start * _BITS
    return packed & (1 << count * _BITS) - 1 if packed.bit_length() > count * _BITS else packed


def convolved(packed: int, by: int, start: int, count: int) -> int:
    """The same window on the convolution of a series with a kernel."""
    # Only part of each can reach the window.
    end = start + count
    packed = window(packed, 0, end)
    first = max(0, start - size(packed) + 1)
    product = window(packed * window(by, first, end - first), start - first, count)
    halves, mask, _ = _layout(size(product) + 15 >> 4)
    return product + halves >> _KERNEL_POINT & mask


def entries(packed: int) -> list[float]:
    """The chances in a series."""
    return [field / CERTAIN_ZERO for field in _fields(packed)]


def dot(one: int, other: int) -> float:
    """The sum of the products of two series' entries."""
    count = min(size(one), size(other))
    total: int = sum(map(mul, _fields(window(one, 0, count)), _fields(window(other, 0, count))))
    return total / (CERTAIN_ZERO * CERTAIN_ZERO)


def _fields(packed: int) -> tuple[int, ...]:
    reader = _layout(size(packed) + 15 >> 4)[2]
    return reader.unpack(packed.to_bytes(reader.size, "little"))


@lru_cache(maxsize=64)
def _layout(sixteens: int) -> tuple[int, int, Struct]:
    """What rounds, masks and reads a series of this many times 16 entries."""
    ones = int.from_bytes((1).to_bytes(_BYTES, "little") * 16 * sixteens, "little")
    mask = (ones << _POINT + 1) - ones
    return ones << _KERNEL_POINT - 1, mask, Struct("<" + f"Q{_BYTES - 8}x" * 16 * sixteens)
