"""Hypothesis strategies, from the same makers that the soak and the fuzzer give a ``random.Random``."""

from functools import cache

from hypothesis import strategies as st

from .choices import chance, maybe
from .moves import Table, legal_answer, random_move

_integers = cache(st.integers)


class Drawn:
    """Stands in for a ``random.Random``, and leaves each choice to Hypothesis."""

    def __init__(self, draw):
        self._draw = draw

    def randint(self, low, high):
        # Hypothesis takes a small draw that counts from 0 for a branch of ``one_of``, and begins shrinking
        # by trying every other branch at random. With hundreds of draws to a game, that takes minutes.
        return low - 1 + self._draw(_integers(1, high - low + 1))

    def choice(self, options):
        return options[self.randint(0, len(options) - 1)]

    def group(self, make, *arguments):
        return self._draw(made_by(lambda _: make(*arguments)))


@st.composite
def made_by(draw, make, *arguments):
    """The strategy for what ``make(rng, *arguments)`` gives."""
    return make(Drawn(draw), *arguments)


def tables(name, dice):
    return made_by(lambda rng: Table(rng, name, dice, crowded=chance(rng, 0.7)))


def steps(data, length, current_game, make=random_move):
    """Draw ``make(rng, game)`` up to so many times, each for the game as it is by then.

    The simplest step is one that is left out, so Hypothesis can drop any step and keep those after it.
    """
    strategy = made_by(lambda rng: maybe(rng, 0.99, make, rng, current_game()))
    for _ in range(length):
        if (step := data.draw(strategy)) is not None:
            yield step


def answers(prompt):
    return made_by(legal_answer, prompt)
