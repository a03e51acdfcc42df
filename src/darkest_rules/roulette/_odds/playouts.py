"""The winner and the length of many games, from their players' lifetimes alone.

These follow from the theorems in ``skip_solver`` and ``inherit_solver``. Each function takes the seats'
lifetimes in the order of the coming round, and gives the winning seats and the lengths. Every integer here
holds one number for each game, as ``packed_lanes.py`` explains, so read the code as if for a single game:
``n * ones`` is the plain number *n*, and ``x & lanes.at_least(a, b)`` is ``x if a >= b else 0``.
"""

from .packed_lanes import Lanes

# To find which seat has the greatest of some number, the seat is put in that number's lowest bits.
# The maximum then says whose it is, and the seat breaks any tie.
_SEAT_BITS = 7
_LAST_SEAT = (1 << _SEAT_BITS) - 1


def play_skipping(lanes: Lanes, lives: list[int]) -> tuple[int, int]:
    """Play under ``"skip"``: the game ends when the runner-up falls."""
    ones = lanes.ones
    best = second = 0
    for seat, life in enumerate(lives):
        moment = (life << _SEAT_BITS) + seat * ones
        lead = lanes.excess(moment, best)
        best, second = best + lead, lanes.max(second, moment - lead)
    seats = _LAST_SEAT * ones
    winner = best & seats
    # All but the winner suffer their whole lifetimes; the winner, a throw for each round until then.
    survived = second - winner
    unspent = best - winner - (survived - (survived & seats))
    return winner, sum(lives) - (unspent >> _SEAT_BITS)


def play_inheriting(lanes: Lanes, lives: list[int]) -> tuple[int, int]:
    """Play under ``"inherit"``. A seat whose player is out already has a lifetime of 0."""
    ones, seats = lanes.ones, len(lives)
    winner = _winner_inheriting(lanes, lives)
    start = winner + ones
    # Rotate each game's seats so that its line begins after its winner. Games need different rotations,
    # so rotate by 1, 2, 4... seats, each time only in the games whose ``start`` has that bit.
    line = lives
    for bit in range(seats.bit_length()):
        moves = lanes.at_least(start >> bit & ones, ones)
        step = (1 << bit) % seats
        line = [a ^ (a ^ b) & moves for a, b in zip(line, line[step:] + line[:step], strict=True)]
    # The game ends once each run of seats from the start of the line has had as many turns as its
    # players can suffer. Turns are counted from a round early, so that none is negative.
    end = throws = 0
    for run, life in enumerate(line[:-1], 1):
        throws += life
        rounds, extra = lanes.divmod(throws + (run - 1) * ones, run)
        # A run that wraps past the last seat has its first turns at the start of a round.
        outside = (seats - run) * ones
        wrapped = lanes.excess(start, outside)
        turn = rounds * seats + extra + (start - wrapped & lanes.at_least(extra, wrapped))
        end = lanes.max(end, turn)
    return winner, end - (seats - 1) * ones


def _winner_inheriting(lanes: Lanes, lives: list[int]) -> int:
    """Who would be in, one turn before every lifetime had been spent.

    The line can end at only one seat: the first at which lifetimes are furthest ahead of turns.
    """
    ones = lanes.ones
    ahead = sum(lives)  # any start will do that keeps it from going below 0
    rounds, extra = lanes.divmod(ahead - ones, len(lives))
    best = 0
    for seat, life in enumerate(lives):
        one_more = lanes.at_least(extra, (seat + 1) * ones) & ones
        ahead += life - rounds - one_more
        best = lanes.max(best, (ahead << _SEAT_BITS) + (_LAST_SEAT - seat) * ones)
    seats = _LAST_SEAT * ones
    return seats - (best & seats)
