"""What one viewer may see of a game: never the seed, and nothing that the GM hides."""

from ._records import (
    HouseStateView,
    HouseView,
    HouseViewEvent,
    HouseViewPrompt,
    NpcView,
    RouletteView,
    UsesLeft,
    VeiledCallPrompt,
    VeiledCheck,
    VeiledCheckMade,
    VeiledDamageRolled,
    VeiledHouseActed,
    VeiledNpcWounded,
)
from ._view import view

__all__ = [
    "HouseStateView",
    "HouseView",
    "HouseViewEvent",
    "HouseViewPrompt",
    "NpcView",
    "RouletteView",
    "UsesLeft",
    "VeiledCallPrompt",
    "VeiledCheck",
    "VeiledCheckMade",
    "VeiledDamageRolled",
    "VeiledHouseActed",
    "VeiledNpcWounded",
    "view",
]
