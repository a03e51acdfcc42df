"""What wounds mean for PCs: staying up, death and the Fountain of Pain (H7, H8, H11)."""

from collections.abc import Iterable

from .belongings import Place
from .characters import Character
from .conditions import PRESENT
from .rulings import Rulings
from .wounds import Kind

FOUNTAIN = Place("Fountain of Pain", "Amator")
"""Where the party is taken when every one of them is badly hurt (H11)."""

_PHYSICAL = Kind.PHYSICAL


def worst_rating(pc: Character) -> int:
    """What the checks to stay up and not to die are made against (H7, H8)."""
    worst = pc.worst_wound
    return worst.rating if worst else 0


def must_check_to_stay_up(pc: Character) -> bool:
    """Whether a PC who has just been wounded was wounded already (H7)."""
    return len(pc.wounds) > 1


def owes_death_check(pc: Character, rulings: Rulings) -> bool:
    """Whether a PC who goes down is dying, and not merely out cold (H8)."""
    return not rulings.death_needs_grave_wound or worst_rating(pc) > pc.rating


def fountain_is_due(party: Iterable[Character]) -> bool:
    """Whether every present PC, and at least one, has a physical wound at or above their Rating (H11)."""
    anyone = False
    for pc in party:
        if pc.condition in PRESENT:
            for wound in pc.wounds:
                if wound.kind is _PHYSICAL and wound.rating >= pc.rating:
                    anyone = True
                    break
            else:
                return False
    return anyone
