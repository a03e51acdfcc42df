"""*Runic Roulette*, a fifth-edition mini-game by Vincent Bettenfeld. This implementation is unofficial."""

from typing import TYPE_CHECKING

from .._lazy import lazy

# Type checkers read the first list of names, and Python the second. A test holds them equal.
if TYPE_CHECKING:
    from .._engine.clock import PassTime as PassTime, TimePassed as TimePassed
    from .._engine.names import Rename as Rename, Renamed as Renamed
    from .._engine.sampling import Estimate as Estimate
    from ._commands import (
        BreakOff as BreakOff,
        Command as Command,
        Damage as Damage,
        EndEffect as EndEffect,
        Flee as Flee,
        Heal as Heal,
        Join as Join,
        PlayOut as PlayOut,
        Pledge as Pledge,
        PutOut as PutOut,
        Rest as Rest,
        Return as Return,
        TakeTurn as TakeTurn,
        Teach as Teach,
    )
    from ._effects import Effect as Effect, MistPhase as MistPhase
    from ._events import (
        Damaged as Damaged,
        DevilDeparted as DevilDeparted,
        DiceRolled as DiceRolled,
        EffectEnded as EffectEnded,
        EffectStarted as EffectStarted,
        Event as Event,
        FeyDeparted as FeyDeparted,
        GameEnded as GameEnded,
        GameStarted as GameStarted,
        Healed as Healed,
        Joined as Joined,
        MistChanged as MistChanged,
        PlayerOut as PlayerOut,
        PledgeBroken as PledgeBroken,
        Pledged as Pledged,
        Rested as Rested,
        Returned as Returned,
        Taught as Taught,
        TurnTaken as TurnTaken,
    )
    from ._game import Game as Game
    from ._game_odds import (
        GameOdds as GameOdds,
        PlayerOdds as PlayerOdds,
        SpecialOdds as SpecialOdds,
        game_odds as game_odds,
    )
    from ._lore import (
        AWARENESS_DC as AWARENESS_DC,
        RUMOURS as RUMOURS,
        Rumour as Rumour,
        knows_of_game as knows_of_game,
        roll_rumour as roll_rumour,
        rumour as rumour,
    )
    from ._odds import win_odds as win_odds
    from ._players import Player as Player, Status as Status
    from ._prompts import (
        Autopilot as Autopilot,
        DevilPrompt as DevilPrompt,
        FeyPrompt as FeyPrompt,
        Policy as Policy,
        Prompt as Prompt,
        Service as Service,
        Spell as Spell,
    )
    from ._runes import DamageType as DamageType, Special as Special, Throw as Throw, roll_runes as roll_runes
    from ._seats import FallenTurns as FallenTurns, Rulings as Rulings
    from ._simulation import PlayerTally as PlayerTally, Simulation as Simulation, simulate as simulate
    from ._state import State as State
else:
    __all__, __getattr__, __dir__ = lazy(
        __name__,
        {
            ".._engine.clock": "PassTime TimePassed",
            ".._engine.names": "Rename Renamed",
            ".._engine.sampling": "Estimate",
            "._commands": "BreakOff Command Damage EndEffect Flee Heal Join PlayOut Pledge PutOut Rest "
            "Return TakeTurn Teach",
            "._effects": "Effect MistPhase",
            "._events": "Damaged DevilDeparted DiceRolled EffectEnded EffectStarted Event "
            "FeyDeparted GameEnded GameStarted Healed Joined MistChanged PlayerOut "
            "PledgeBroken Pledged Rested Returned Taught TurnTaken",
            "._game": "Game",
            "._game_odds": "GameOdds PlayerOdds SpecialOdds game_odds",
            "._lore": "AWARENESS_DC RUMOURS Rumour knows_of_game roll_rumour rumour",
            "._odds": "win_odds",
            "._players": "Player Status",
            "._prompts": "Autopilot DevilPrompt FeyPrompt Policy Prompt Service Spell",
            "._runes": "DamageType Special Throw roll_runes",
            "._seats": "FallenTurns Rulings",
            "._simulation": "PlayerTally Simulation simulate",
            "._state": "State",
        },
    )
