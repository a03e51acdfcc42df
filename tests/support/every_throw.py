"""The plain way to find a command's outcomes, against which the solvers are held."""

from collections import Counter
from fractions import Fraction

from darkest_rules import RulesError, ScriptedDice, house


def enumerated(make_game, command, policy):
    """Play the real game on every script of faces, lengthening those that run out."""
    found = Counter()
    scripts = [()]
    while scripts:
        script = scripts.pop()
        game = make_game(dice=ScriptedDice(script), policy=policy)
        try:
            events = game.do(command)
        except RulesError as error:
            if error.code != "out_of_dice":
                raise
            scripts += [(*script, face) for face in range(1, 7)]
            continue
        actions = tuple(event.number for event in events if isinstance(event, house.HouseActed))
        fountains = sum(isinstance(event, house.FountainOfPain) for event in events)
        found[game.state, actions, fountains] += Fraction(1, 6 ** len(script))
    return found


def chances(result):
    return {(each.state, each.house_actions, each.fountains): each.chance for each in result.outcomes}
