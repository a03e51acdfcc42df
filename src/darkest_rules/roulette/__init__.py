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
    "Estimate",
    "Event",
    "FallenTurns",
    "FeyDeparted",
    "FeyPrompt",
    "Flee",
    "Game",
    "GameEnded",
    "GameOdds",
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
    "PlayerOdds",
    "PlayerOut",
    "PlayerTally",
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
    "Simulation",
    "Special",
    "SpecialOdds",
    "Spell",
    "State",
    "Status",
    "TakeTurn",
    "Taught",
    "Teach",
    "Throw",
    "TimePassed",
    "TurnTaken",
    "game_odds",
    "knows_of_game",
    "roll_rumour",
    "roll_runes",
    "rumour",
    "simulate",
    "win_odds",
]

if TYPE_CHECKING:
    from .._engine.clock import PassTime, TimePassed
    from .._engine.names import Rename, Renamed
    from .._engine.sampling import Estimate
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
    from ._game_odds import GameOdds, PlayerOdds, SpecialOdds, game_odds
    from ._lore import AWARENESS_DC, RUMOURS, Rumour, knows_of_game, roll_rumour, rumour
    from ._odds import win_odds
    from ._prompts import Autopilot, DevilPrompt, FeyPrompt, Policy, Prompt, Service, Spell
    from ._simulation import PlayerTally, Simulation, simulate
    from ._state import State
else:
    _for_play, __dir__ = lazy(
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
    # Each of these is sought in its own module, so that odds and play do not load one another.
    _APART = {
        "win_odds": "._odds",
        **dict.fromkeys(("GameOdds", "PlayerOdds", "SpecialOdds", "game_odds"), "._game_odds"),
        **dict.fromkeys(("Estimate", "PlayerTally", "Simulation", "simulate"), "._simulation"),
    }

    def __getattr__(name: str) -> object:
        return (lazy(__name__, _APART[name])[0] if name in _APART else _for_play)(name)
