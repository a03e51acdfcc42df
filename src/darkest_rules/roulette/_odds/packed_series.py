"""A speed trick: lists of chances packed into long integers, so that one multiplication convolves them.

The solver keeps asking for the chances of a sum of two random numbers, which is the *convolution* of their
lists of chances. Long multiplication is the same sum of products, and Python does it in C. Say that one
number is 0 or 1 with the chances 0.2 and 0.8, and another with 0.5 and 0.5. Write each chance in tenths, in
a field of three digits, with the chance of 0 on the right:

    008_002 * 005_005 = 040_050_010    so their sum is 0, 1 or 2 with the chances 0.10, 0.50 and 0.40

The real fields have 88 bits. A *series* is such an integer with 44 binary places in each field, so its
entries round to about 3e-14. A *kernel* is the other factor, and has 43, so that a product fits its field.
After each product the fields are rounded back to 44 places.

With lists of floats, ``win_odds`` takes 3 times as long for four players of 30 HP (33 ms against 11), and
4.4 times for six of 100 HP.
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
    """A distribution in the form that :func:`convolved` takes."""
    # Running totals are rounded, and not each chance, so that rounding errors do not add up.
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
    """At most ``count`` entries, from ``start``, of the convolution of a series with the kernel ``by``."""
    # Entries that could only land outside the window are cut from both factors first.
    end = start + count
    packed = window(packed, 0, end)
    first = max(0, start - size(packed) + 1)
    product = window(packed * window(by, first, end - first), start - first, count)
    halves, mask, _ = _layout(_blocks(product))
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
    reader = _layout(_blocks(packed))[2]
    return reader.unpack(packed.to_bytes(reader.size, "little"))


def _blocks(packed: int) -> int:
    """The size in blocks of 16 entries, rounded up, so that few layouts need be kept."""
    return size(packed) + 15 >> 4


@lru_cache(maxsize=64)
def _layout(blocks: int) -> tuple[int, int, Struct]:
    """For every field: a half to add in rounding, the mask of the bits to keep, and a reader of them."""
    ones = int.from_bytes((1).to_bytes(_BYTES, "little") * 16 * blocks, "little")
    mask = (ones << _POINT + 1) - ones
    return ones << _KERNEL_POINT - 1, mask, Struct("<" + f"Q{_BYTES - 8}x" * 16 * blocks)
