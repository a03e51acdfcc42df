"""*Runic Roulette*, a fifth-edition mini-game by Vincent Bettenfeld. This implementation is unofficial."""

from typing import TYPE_CHECKING

from .._lazy import lazy
from ._players import Player, Status
from ._runes import DamageType, Special, Throw, roll_runes
from ._seats import FallenTurns, Rulings

__all__ = [
    "AWARENESS_DC",
    "RUMOURS",
    "Autopilot",
    "BreakOff",
    "Command",
    "Damage",
    "DamageType",
    "Damaged",
    "DevilDeparted",
    "DevilPrompt",
    "DiceRolled",
    "Effect",
    "EffectEnded",
    "EffectStarted",
    "EndEffect",
    "Event",
    "FallenTurns",
    "FeyDeparted",
    "FeyPrompt",
    "Flee",
    "Game",
    "GameEnded",
    "GameStarted",
    "Heal",
    "Healed",
    "Join",
    "Joined",
    "MistChanged",
    "MistPhase",
    "PassTime",
    "PlayOut",
    "Player",
    "PlayerOut",
    "Pledge",
    "PledgeBroken",
    "Pledged",
    "Policy",
    "Prompt",
    "PutOut",
    "Rename",
    "Renamed",
    "Rest",
    "Rested",
    "Return",
    "Returned",
    "Rulings",
    "Rumour",
    "Service",
    "Special",
    "Spell",
    "State",
    "Status",
    "TakeTurn",
    "Taught",
    "Teach",
    "Throw",
    "TimePassed",
    "TurnTaken",
    "knows_of_game",
    "roll_rumour",
    "roll_runes",
    "rumour",
]

if TYPE_CHECKING:
    from .._engine.clock import PassTime, TimePassed
    from .._engine.names import Rename, Renamed
    from ._commands import (
        BreakOff,
        Command,
        Damage,
        EndEffect,
        Flee,
        Heal,
        Join,
        PlayOut,
        Pledge,
        PutOut,
        Rest,
        Return,
        TakeTurn,
        Teach,
    )
    from ._effects import Effect, MistPhase
    from ._events import (
        Damaged,
        DevilDeparted,
        DiceRolled,
        EffectEnded,
        EffectStarted,
        Event,
        FeyDeparted,
        GameEnded,
        GameStarted,
        Healed,
        Joined,
        MistChanged,
        PlayerOut,
        PledgeBroken,
        Pledged,
        Rested,
        Returned,
        Taught,
        TurnTaken,
    )
    from ._game import Game
    from ._lore import AWARENESS_DC, RUMOURS, Rumour, knows_of_game, roll_rumour, rumour
    from ._prompts import Autopilot, DevilPrompt, FeyPrompt, Policy, Prompt, Service, Spell
    from ._state import State
else:
    __getattr__, __dir__ = lazy(
        __name__,
        "._lore",
        "._effects",
        "._state",
        "._prompts",
        ".._engine.clock",
        ".._engine.names",
        "._commands",
        "._events",
        "._game",
    )
