"""A speed trick: following a player's total loss from throw to throw, with one multiplication for each.

The chance of each total is one field of a long integer, and a throw is another such integer, which holds
the number of ways to lose each amount. Multiplying them makes the throw, as ``packed_series.py`` explains.
With two decimal digits to a field, a total of 0 on the right, and a throw that loses 0 in two ways and 1 in
one way:

    01 * 01_02 = 01_02        after one throw
    01_02 * 01_02 = 01_04_04  after two: of 9 ways, 4 have lost nothing, 4 have lost 1, and 1 has lost 2

A player with a pool of 2 is out in that last way, so its field is cut off, which leaves 04_04. The sum of
the fields is the remainder on dividing by 99, as in casting out nines: 404 % 99 is 8, of 9 ways.

With a list of floats it takes 5 times as long for 100 HP (2.4 ms against 0.5), and 10 times for 1,000 HP.
"""

from collections.abc import Iterator

_BITS = 72
_FIELD = (1 << _BITS) - 1


def chances_below(pool: int, losses: tuple[tuple[int, int], ...], outcomes: int) -> Iterator[float]:
    """After 1, 2, 3... throws, the chance that each was one of ``losses``, and their total is below ``pool``.

    ``losses`` pairs each loss, least first, with how many of all ``outcomes`` give it. There must be from
    128 to 256 outcomes.
    """
    spared = sum(ways for _, ways in losses) / outcomes
    throw = sum(ways << _BITS * loss for loss, ways in losses)
    mask = int.from_bytes((_FIELD >> 8).to_bytes(_BITS // 8) * (pool + losses[-1][0]))
    totals = 1 << _BITS - 10
    certain = least_certain = float(totals)  # what a field would hold for a chance of 1
    room = pool * _BITS
    chance = 1.0
    while True:
        # A throw makes each field up to 256 times larger. Dropping 7 or 8 bits keeps it within its width.
        shift = 8 if certain * outcomes >= least_certain * 256 else 7
        certain *= outcomes / (1 << shift)
        totals = totals * throw >> shift & mask
        chance *= spared
        if totals.bit_length() > room:
            totals &= (1 << room) - 1
            chance = min(chance, totals % _FIELD / certain)
        while totals and not totals & _FIELD:  # drop the lowest totals once their chance has rounded to 0
            totals >>= _BITS
            room -= _BITS
        if not totals:
            return
        yield chance
