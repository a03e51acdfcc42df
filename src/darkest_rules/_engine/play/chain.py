"""The chain of digests that ties each entry of a journal to all that came before it.

An entry's *link* is the digest of its text, and that text holds the link before it. The first link comes
from a secret key. So a link stands for one history of one game, and cannot be worked out from a guess at
what an entry holds. Links are the GM's: what a player gets is a further digest of one.

A move does no work here. ``saves/links.py`` computes links when they are first needed.
"""

import os
from hashlib import blake2s
from typing import NamedTuple

from darkest_rules._streams import Cursor, SeedFaces

_FACES_IN_KEY = 256


class Chain(NamedTuple):
    """The ``links`` that are known so far, by the number of their entry.

    If the game was loaded from parts, ``stored`` is how many entries its head counted, and ``texts`` has
    the given ones as they came, since a later release might write them differently.
    """

    key: str
    links: dict[int, str]
    texts: dict[int, str]
    stored: int | None = None

    def since(self, number: int) -> "Chain":
        """An independent copy, without what comes before the link with this number."""
        links = {n: link for n, link in self.links.copy().items() if n >= number}
        return self._replace(links=links, texts={n: text for n, text in self.texts.items() if n > number})


def digest(text: str) -> str:
    """32 hexadecimal digits that stand for this text."""
    return blake2s(text.encode(errors="surrogatepass"), digest_size=16).hexdigest()


def key_for(dice: Cursor | None) -> str:
    """A game's key. It follows from a seed or a script, so that such a game is the same on every run."""
    if dice is not None:
        faces, position = dice.stream.faces, dice.position
        if isinstance(faces, SeedFaces):
            return f"seed {position} {faces.seed}"
        if faces.more is None:
            return f"script {faces.read(position, min(faces.count_from(position), _FACES_IN_KEY))}"
    return os.urandom(16).hex()
