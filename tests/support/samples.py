"""Every public record, and real values of them."""

import random
from functools import cache

import darkest_rules
from darkest_rules import GM, SKIP, SPECTATOR, SeededDice, house, recaps, roulette, text, views
from darkest_rules._records import is_record

from .examples import ADA, BO, GHOUL, night, table
from .moves import GAMES, Table, random_move

_PACKAGES = [darkest_rules, house, recaps, roulette, text, views]
PUBLIC_RECORDS = list(
    dict.fromkeys(filter(is_record, [getattr(each, name) for each in _PACKAGES for name in each.__all__]))
)


def _played(name, seed):
    rng = random.Random(seed)
    game = Table(rng, name).game
    for _ in range(60):
        move = random_move(rng, game)
        move.make(game)
        yield from game.pending
        if move.verb == "do":
            yield move.value
    yield from (*game.log, game.state, *game.legal()[:20], game.dump_parts(), recaps.recap(game))
    for viewer in (GM, SPECTATOR):
        yield from (views.view(game, viewer), views.feed(game, viewer))


def _worked_out():
    attack, open_call = house.Attack("ada", "ghoul"), night("231", policy=None)
    open_call.do(attack)
    yield from (SKIP, GM, house.Autopilot(), house.LAWS[0], roulette.rumour(1), house.check_odds(4, 5))
    yield from (house.damage_odds(4, 3), house.kill_odds(ADA, GHOUL), house.roll_check(SeededDice(1), 4, 5))
    yield from (house.command_odds(night(), attack), house.forecast(night(party=[BO]), house.Act("bo", 3)))
    yield from (house.call_advice(open_call, open_call.pending[0]), views.view(open_call, "ada"))
    yield text.Narrator().prompt(open_call.pending[0], open_call.state)
    scene = house.Scene(night(), [attack])
    yield from (scene, house.simulate(scene, games=5, seed=1), roulette.roll_runes(SeededDice(1)))
    yield from (roulette.game_odds(table().state), roulette.simulate(table().state, games=5, seed=1))


@cache
def samples():
    """Commands, events, prompts, states, views and feeds from random games; and odds."""
    return [*_worked_out(), *[each for name in GAMES for seed in range(6) for each in _played(name, seed)]]
