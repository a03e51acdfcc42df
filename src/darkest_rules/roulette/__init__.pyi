# The public names. Type checkers read this file, and so does `lazy`, which loads each on first use.

from darkest_rules._engine.model.clock import TimePassed as TimePassed
from darkest_rules._engine.model.names import Renamed as Renamed
from darkest_rules._engine.model.notes import Noted as Noted
from darkest_rules._engine.model.queued import CommandDropped as CommandDropped
from darkest_rules._engine.model.values import HostValue as HostValue, ValueSet as ValueSet
from darkest_rules._engine.sampling import Estimate as Estimate

from ._model.autopilot import Autopilot as Autopilot, Policy as Policy
from ._model.events import (
    Damaged as Damaged,
    DevilDeparted as DevilDeparted,
    DiceRolled as DiceRolled,
    EffectEnded as EffectEnded,
    EffectStarted as EffectStarted,
    Event as Event,
    FeyDeparted as FeyDeparted,
    GameEnded as GameEnded,
    GameResumed as GameResumed,
    GameStarted as GameStarted,
    Healed as Healed,
    Joined as Joined,
    Left as Left,
    MistChanged as MistChanged,
    PlayerChanged as PlayerChanged,
    PlayerOut as PlayerOut,
    PledgeBroken as PledgeBroken,
    Pledged as Pledged,
    Rested as Rested,
    Returned as Returned,
    Taught as Taught,
    TurnTaken as TurnTaken,
)
from ._model.prompts import (
    DevilPrompt as DevilPrompt,
    FeyPrompt as FeyPrompt,
    Prompt as Prompt,
    Service as Service,
    Spell as Spell,
)
from ._model.state import State as State
from ._odds.game_odds import (
    GameOdds as GameOdds,
    PlayerOdds as PlayerOdds,
    SpecialOdds as SpecialOdds,
    game_odds as game_odds,
)
from ._odds.simulation import PlayerTally as PlayerTally, Simulation as Simulation, simulate as simulate
from ._odds.win_odds import WinOdds as WinOdds, win_odds as win_odds
from ._play.commands import *
from ._play.game import Game as Game
from ._rules.effects import Effect as Effect, MistPhase as MistPhase
from ._rules.players import Player as Player, Status as Status
from ._rules.rumours import (
    AWARENESS_DC as AWARENESS_DC,
    RUMOURS as RUMOURS,
    Rumour as Rumour,
    knows_of_game as knows_of_game,
    roll_rumour as roll_rumour,
    rumour as rumour,
)
from ._rules.runes import (
    DamageType as DamageType,
    Special as Special,
    Throw as Throw,
    roll_runes as roll_runes,
)
from ._rules.seats import FallenTurns as FallenTurns, Rulings as Rulings
