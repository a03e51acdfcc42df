"""The choices that every maker of games and moves is built from.

A maker takes an ``rng``, which is a ``random.Random`` or a ``strategies.Drawn``, and may call only its
``randint`` and ``choice``, and the functions here. Hypothesis shrinks towards the lowest number, the
first option and a chance that does not come up, so those must give the simplest game.
"""

import random


def chance(rng, share):
    """True about this share of the time."""
    return rng.randint(0, 99) >= 100 - round(100 * share)


def part(rng, make, *arguments):
    """What ``make(*arguments)`` gives, with its choices grouped so that they can be shrunk away as one."""
    return make(*arguments) if isinstance(rng, random.Random) else rng.group(make, *arguments)


def maybe(rng, share, make, *arguments):
    """What ``make(*arguments)`` gives, this share of the time, and otherwise ``None``."""
    return part(rng, lambda: make(*arguments) if chance(rng, share) else None)


def several(rng, make, keys, least=0, share=0.5):
    """``make(key)`` for the first ``least`` keys, and for about this share of the rest."""
    made = [part(rng, make, key) for key in keys[:least]]
    made += [maybe(rng, share, make, key) for key in keys[least:]]
    return [each for each in made if each is not None]


def some(rng, options, least=0, most=5):
    """A few of the options, in any order and none twice."""
    left = list(options)
    return several(rng, lambda _: left.pop(rng.randint(0, len(left) - 1)), range(min(most, len(left))), least)
