"""Refusals that several commands share."""

from darkest_rules._records import find
from darkest_rules.errors import illegal, show
from darkest_rules.roulette._model.state import has_started, require_enough
from darkest_rules.roulette._play.draft import Draft
from darkest_rules.roulette._rules.players import Player, require_in


def seat_of(d: Draft, who: str) -> tuple[int, Player]:
    """The seat and the player with this id."""
    player = find(d.players, who, "player")
    return [each.id for each in d.players].index(who), player


def require_not_over(d: Draft) -> None:
    """Refuse a game that has ended."""
    if d.over:
        raise illegal("the game is over; start a new one to play on").worded("refusal.game.over")


def require_running(d: Draft) -> None:
    """Refuse a game that has not started, or has ended."""
    require_not_over(d)
    if not has_started(d.players):
        require_enough(d.players)
        waiting = [player for player in d.players if not player.pledged]
        ids, names = [player.id for player in waiting], tuple(player.name for player in waiting)
        raise illegal(f"the game has not started; {show(ids)} must Pledge first").worded(
            "refusal.game.unpledged", who=names
        )


def seat_in_play(d: Draft, who: str) -> tuple[int, Player]:
    """The seat and the player with this id, who must still be in a running game."""
    seat, player = seat_of(d, who)
    require_running(d)
    require_in(player)
    return seat, player
