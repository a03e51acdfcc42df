"""A move in the house in progress, and the small changes that every rule is made of."""

from collections.abc import Iterable

from darkest_rules._engine.play.draft import BaseDraft
from darkest_rules._records import find, put, replace, trusted
from darkest_rules.errors import RulesError, show
from darkest_rules.house._model.events import (
    ConditionChanged,
    EffectEnd,
    EffectEnded,
    Event,
    FountainOfPain,
    NpcDied,
    NpcRestored,
)
from darkest_rules.house._model.pending import Outcome, Owed, Pause
from darkest_rules.house._model.prompts import Prompt
from darkest_rules.house._model.state import State
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.conditions import DEATH_DELAY, DYING, TRANSITIONS, Condition, Turn
from darkest_rules.house._rules.npcs import Npc
from darkest_rules.house._rules.scenery import Effect
from darkest_rules.house._rules.survival import FOUNTAIN, fountain_is_due


class Draft(BaseDraft[State, Event, Prompt]):
    """The fields of :class:`State` and of what it owes, open to change."""

    __slots__ = (
        "acted",
        "base",
        "characters",
        "clock",
        "dropping",
        "effects",
        "effects_made",
        "entities",
        "npcs",
        "objects",
        "outcomes",
        "pause",
        "rulings",
        "secrets",
        "track",
        "until",
        "waking",
        "wounds_retired",
    )

    def thaw(self, state: State) -> None:
        self.base = state
        self.characters = state.characters
        self.npcs = state.npcs
        self.objects = state.objects
        self.effects = state.effects
        self.effects_made = state.effects_made
        self.wounds_retired = state.wounds_retired
        self.entities = state.entities
        self.track = state.track
        self.clock = state.clock
        self.rulings = state.rulings
        self.secrets = state.secrets
        owed = state.owed
        self.pause: Pause | None = owed.pause if owed else None
        self.outcomes: list[Outcome] = list(owed.outcomes) if owed else []
        self.waking: list[str] = list(owed.waking) if owed else []
        self.acted: int = owed.acted if owed else 0
        self.dropping: bool = owed.dropping if owed else False
        self.until: int | None = owed.until if owed else None

    def freeze(self) -> State:
        base = self.base
        if (
            self.track is base.track
            and self.characters is base.characters
            and self.npcs is base.npcs
            and self.objects is base.objects
            and self.effects is base.effects
            and self.effects_made == base.effects_made
            and self.wounds_retired == base.wounds_retired
            and self.entities is base.entities
            and self.clock == base.clock
            and self.rulings is base.rulings
            and self.secrets is base.secrets
            and self.pause is None
            and base.owed is None
        ):
            return base  # most checks change nothing
        owed = self.pause and Owed(
            self.pause, tuple(self.outcomes), tuple(self.waking), self.acted, self.dropping, self.until
        )
        return trusted(
            State,
            characters=self.characters,
            npcs=self.npcs,
            objects=self.objects,
            effects=self.effects,
            effects_made=self.effects_made,
            wounds_retired=self.wounds_retired,
            entities=self.entities,
            track=self.track,
            clock=self.clock,
            rulings=self.rulings,
            secrets=self.secrets,
            owed=owed,
        )

    def pc(self, who: str) -> Character:
        """The PC with this id."""
        try:
            return find(self.characters, who, "character")
        except RulesError:
            if any(npc.id == who for npc in self.npcs):
                raise RulesError("unknown_id", f"{show(who)} is an NPC, and a PC is needed here") from None
            raise

    def npc(self, who: str) -> Npc:
        """The NPC with this id."""
        return find(self.npcs, who, "NPC")

    def creature(self, who: str) -> Character | Npc:
        """The PC or NPC with this id."""
        creatures: tuple[Character | Npc, ...] = (*self.characters, *self.npcs)
        return find(creatures, who, "character or NPC")

    def party(self, who: tuple[str, ...]) -> list[Character]:
        """These PCs, in party order (H14)."""
        if len(who) == 1:
            return [self.pc(who[0])]
        named = set(who)
        party = [pc for pc in self.characters if pc.id in named]
        # If any are missing, looking each one up names the first.
        return party if len(party) == len(who) else [self.pc(each) for each in who]

    def store(self, pc: Character) -> None:
        """Keep a change to a PC that cannot bear on the Fountain."""
        self.characters = put(self.characters, pc)

    def change(self, pc: Character, *events: Event) -> None:
        """Keep and report a change to a PC. The Fountain fires if that turns its condition true (H11)."""
        before = self.characters
        self.characters = put(before, pc)
        self.events += events
        if fountain_is_due(self.characters) and not fountain_is_due(before):
            self.characters = tuple(
                replace(pc, place=FOUNTAIN) if pc.is_present else pc for pc in self.characters
            )
            self.events.append(FountainOfPain(tuple(pc.id for pc in self.characters if pc.is_present)))

    def turn(self, who: str, reason: Turn, *also: Event, to: Condition | None = None) -> None:
        """Change a PC's condition as the table says, or ``to`` what the GM says."""
        pc = self.pc(who)
        after = to or TRANSITIONS[pc.condition, reason]
        due = self.clock + DEATH_DELAY if after is DYING else None
        changed = replace(pc, condition=after, death_due=due)
        self.change(changed, ConditionChanged(who, pc.condition, after, reason), *also)

    def change_npc(self, npc: Npc, *events: Event) -> None:
        """Keep and report a change to an NPC, and its death or return to life if that follows."""
        was_dead = self.npc(npc.id).dead
        self.npcs = put(self.npcs, npc)
        self.events += events
        if npc.dead != was_dead:
            self.events.append(NpcRestored(npc.id, corrected=True) if was_dead else NpcDied(npc.id))

    def restore(self, npc: Npc) -> None:
        """Heal an NPC completely."""
        self.npcs = put(self.npcs, replace(npc, wounds=(), felled=False))
        self.events.append(NpcRestored(npc.id))

    def end_effects(self, effects: Iterable[Effect], reason: EffectEnd) -> None:
        """End these ongoing effects."""
        ended = {effect.id: effect for effect in effects}
        self.effects = tuple([effect for effect in self.effects if effect.id not in ended])
        self.events += [EffectEnded(effect, reason) for effect in ended.values()]
