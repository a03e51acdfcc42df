"""*The Darkest House*, by Monte Cook Games. This implementation of its rules is unofficial."""

from typing import TYPE_CHECKING

from .._lazy import lazy

# Type checkers read the first list of names, and Python the second. A test holds them equal.
if TYPE_CHECKING:
    from .._engine.clock import PassTime as PassTime, TimePassed as TimePassed
    from .._engine.names import Rename as Rename, Renamed as Renamed
    from .._engine.sampling import Estimate as Estimate
    from ._advice import CallAdvice as CallAdvice, call_advice as call_advice
    from ._autopilot import Autopilot as Autopilot, CallRule as CallRule, Policy as Policy
    from ._belongings import Ability as Ability, Item as Item, Modifiers as Modifiers, Place as Place
    from ._characters import Character as Character
    from ._check_odds import CheckOdds as CheckOdds, check_odds as check_odds
    from ._checks import Check as Check, Terms as Terms, roll_check as roll_check
    from ._command_odds import CommandOdds as CommandOdds, PcOdds as PcOdds, command_odds as command_odds
    from ._commands import (
        Act as Act,
        AddNpc as AddNpc,
        AddObject as AddObject,
        Attack as Attack,
        Contact as Contact,
        Defend as Defend,
        Disturb as Disturb,
        Escape as Escape,
        ForceExit as ForceExit,
        Forgone as Forgone,
        Hurt as Hurt,
        Join as Join,
        Light as Light,
        Recover as Recover,
        RemoveNpc as RemoveNpc,
        Reset as Reset,
        Revive as Revive,
        Sleep as Sleep,
        Tend as Tend,
        UseAbility as UseAbility,
        UseItem as UseItem,
    )
    from ._conditions import Condition as Condition, Turn as Turn
    from ._corrections import (
        AddEffect as AddEffect,
        AdjustDoom as AdjustDoom,
        BarAction as BarAction,
        ClearMarks as ClearMarks,
        EndEffect as EndEffect,
        GiveAbility as GiveAbility,
        GiveItem as GiveItem,
        Modify as Modify,
        Move as Move,
        RemoveWound as RemoveWound,
        RewordAction as RewordAction,
        SetCondition as SetCondition,
        SetRulings as SetRulings,
        SetSecrets as SetSecrets,
        SetStats as SetStats,
        SetTrack as SetTrack,
        TakeAbility as TakeAbility,
        TakeItem as TakeItem,
    )
    from ._damage import (
        Blow as Blow,
        DamageRoll as DamageRoll,
        roll_damage as roll_damage,
        roll_damage_taken as roll_damage_taken,
    )
    from ._damage_odds import (
        Chance as Chance,
        DamageOdds as DamageOdds,
        damage_odds as damage_odds,
        damage_taken_odds as damage_taken_odds,
    )
    from ._doom import Doom as Doom, DoomEntry as DoomEntry
    from ._events import (
        AbilityChanged as AbilityChanged,
        AbilityUsed as AbilityUsed,
        ActionChanged as ActionChanged,
        ActionSkipped as ActionSkipped,
        ChainDropped as ChainDropped,
        CheckMade as CheckMade,
        ConditionChanged as ConditionChanged,
        DamageRolled as DamageRolled,
        DiceRolled as DiceRolled,
        DoomChanged as DoomChanged,
        DoomReason as DoomReason,
        EffectEnd as EffectEnd,
        EffectEnded as EffectEnded,
        EffectStarted as EffectStarted,
        EntityArrived as EntityArrived,
        Escaped as Escaped,
        Event as Event,
        ExitFailed as ExitFailed,
        FountainOfPain as FountainOfPain,
        HouseActed as HouseActed,
        HouseContacted as HouseContacted,
        HouseReset as HouseReset,
        HouseSilent as HouseSilent,
        ItemChange as ItemChange,
        ItemChanged as ItemChanged,
        ItemUsed as ItemUsed,
        Joined as Joined,
        MarksCleared as MarksCleared,
        Modified as Modified,
        Moved as Moved,
        NpcAdded as NpcAdded,
        NpcDied as NpcDied,
        NpcRemoved as NpcRemoved,
        NpcRestored as NpcRestored,
        NpcWounded as NpcWounded,
        ObjectChanged as ObjectChanged,
        RollForgone as RollForgone,
        RulingsChanged as RulingsChanged,
        SecretsChanged as SecretsChanged,
        SkipReason as SkipReason,
        StatsChanged as StatsChanged,
        TrackChanged as TrackChanged,
        Wounded as Wounded,
        WoundHealed as WoundHealed,
        WoundRemoved as WoundRemoved,
        WoundTended as WoundTended,
    )
    from ._fate_odds import (
        death_odds as death_odds,
        healing_odds as healing_odds,
        stay_up_odds as stay_up_odds,
    )
    from ._fates import FOUNTAIN as FOUNTAIN
    from ._forecast import (
        Ending as Ending,
        Forecast as Forecast,
        NpcForecast as NpcForecast,
        PcForecast as PcForecast,
        forecast as forecast,
    )
    from ._game import Command as Command, Game as Game
    from ._kill_odds import KillOdds as KillOdds, kill_odds as kill_odds
    from ._lore import LAWS as LAWS, Law as Law
    from ._npcs import Npc as Npc
    from ._owed import Purpose as Purpose
    from ._prompts import (
        CallPrompt as CallPrompt,
        ChainPrompt as ChainPrompt,
        EffectsPrompt as EffectsPrompt,
        Form as Form,
        FormPrompt as FormPrompt,
        ItemPrompt as ItemPrompt,
        Prompt as Prompt,
        TargetPrompt as TargetPrompt,
    )
    from ._rulings import Rulings as Rulings
    from ._scenery import (
        Effect as Effect,
        Entity as Entity,
        Presence as Presence,
        Repair as Repair,
        RoomObject as RoomObject,
        Secrets as Secrets,
    )
    from ._scenes import Scene as Scene
    from ._simulation import Measure as Measure, SceneResult as SceneResult, simulate as simulate
    from ._state import State as State
    from ._track import (
        HOUSE_ACTIONS as HOUSE_ACTIONS,
        Haunt as Haunt,
        HouseAction as HouseAction,
        HouseTrack as HouseTrack,
    )
    from ._wounds import Kind as Kind, Wound as Wound
else:
    __all__, __getattr__, __dir__ = lazy(
        __name__,
        {
            ".._engine.clock": "PassTime TimePassed",
            ".._engine.names": "Rename Renamed",
            ".._engine.sampling": "Estimate",
            "._advice": "CallAdvice call_advice",
            "._autopilot": "Autopilot CallRule Policy",
            "._belongings": "Ability Item Modifiers Place",
            "._characters": "Character",
            "._check_odds": "CheckOdds check_odds",
            "._checks": "Check Terms roll_check",
            "._command_odds": "CommandOdds PcOdds command_odds",
            "._commands": "Act AddNpc AddObject Attack Contact Defend Disturb Escape ForceExit "
            "Forgone Hurt Join Light Recover RemoveNpc Reset Revive Sleep Tend "
            "UseAbility UseItem",
            "._conditions": "Condition Turn",
            "._corrections": "AddEffect AdjustDoom BarAction ClearMarks EndEffect GiveAbility GiveItem "
            "Modify Move RemoveWound RewordAction SetCondition SetRulings SetSecrets "
            "SetStats SetTrack TakeAbility TakeItem",
            "._damage": "Blow DamageRoll roll_damage roll_damage_taken",
            "._damage_odds": "Chance DamageOdds damage_odds damage_taken_odds",
            "._doom": "Doom DoomEntry",
            "._events": "AbilityChanged AbilityUsed ActionChanged ActionSkipped ChainDropped "
            "CheckMade ConditionChanged DamageRolled DiceRolled DoomChanged DoomReason "
            "EffectEnd EffectEnded EffectStarted EntityArrived Escaped Event ExitFailed "
            "FountainOfPain HouseActed HouseContacted HouseReset HouseSilent ItemChange "
            "ItemChanged ItemUsed Joined MarksCleared Modified Moved NpcAdded NpcDied "
            "NpcRemoved NpcRestored NpcWounded ObjectChanged RollForgone RulingsChanged "
            "SecretsChanged SkipReason StatsChanged TrackChanged WoundHealed "
            "WoundRemoved WoundTended Wounded",
            "._fate_odds": "death_odds healing_odds stay_up_odds",
            "._fates": "FOUNTAIN",
            "._forecast": "Ending Forecast NpcForecast PcForecast forecast",
            "._game": "Command Game",
            "._kill_odds": "KillOdds kill_odds",
            "._lore": "LAWS Law",
            "._npcs": "Npc",
            "._owed": "Purpose",
            "._prompts": "CallPrompt ChainPrompt EffectsPrompt Form FormPrompt ItemPrompt Prompt "
            "TargetPrompt",
            "._rulings": "Rulings",
            "._scenery": "Effect Entity Presence Repair RoomObject Secrets",
            "._scenes": "Scene",
            "._simulation": "Measure SceneResult simulate",
            "._state": "State",
            "._track": "HOUSE_ACTIONS Haunt HouseAction HouseTrack",
            "._wounds": "Kind Wound",
        },
    )
