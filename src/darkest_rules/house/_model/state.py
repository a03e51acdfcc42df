"""A night in the house, as a value."""

from typing import Annotated

from darkest_rules._limits import MANY, PARTY, Clock, Count
from darkest_rules._records import find, record
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.npcs import Npc
from darkest_rules.house._rules.rulings import DEFAULT_RULINGS, Rulings
from darkest_rules.house._rules.scenery import DEFAULT_SECRETS, Effect, Entity, RoomObject, Secrets
from darkest_rules.house._rules.track import HouseTrack

from .pending import Owed

Party = Annotated[tuple[Character, ...], PARTY]
Npcs = Annotated[tuple[Npc, ...], MANY]
Objects = Annotated[tuple[RoomObject, ...], MANY]

NEW_TRACK = HouseTrack()


@record
class State:
    """Everything about a game but its dice and its log.

    ``owed`` is the game's own note of what a pause is waiting for; read ``game.pending`` instead.
    ``effects_made`` and ``wounds_retired`` keep ids from being used twice.
    """

    characters: Party
    npcs: Npcs = ()
    objects: Objects = ()
    effects: Annotated[tuple[Effect, ...], MANY] = ()
    effects_made: Count = 0
    wounds_retired: Count = 0
    entities: tuple[Entity, ...] = ()
    track: HouseTrack = NEW_TRACK
    clock: Clock = 0
    rulings: Rulings = DEFAULT_RULINGS
    secrets: Secrets = DEFAULT_SECRETS
    owed: Owed | None = None

    def _check_fields(self) -> None:
        from darkest_rules.house._play.validation import (
            check_state,  # which needs the rules, which need this module
        )

        check_state(self)

    @property
    def names(self) -> dict[str, str]:
        """The name of each PC and NPC, by id."""
        return {pc.id: pc.name for pc in self.characters} | {npc.id: npc.name for npc in self.npcs}

    def character(self, who: str) -> Character:
        """The PC with this id."""
        return find(self.characters, who, "character")

    def npc(self, who: str) -> Npc:
        """The NPC with this id."""
        return find(self.npcs, who, "NPC")

    def room_object(self, id: str) -> RoomObject:
        """The room object with this id."""
        return find(self.objects, id, "object")

    def effects_on(self, who: str) -> tuple[Effect, ...]:
        """The ongoing effects on this PC, oldest first."""
        pc = self.character(who)
        return tuple(effect for effect in self.effects if effect.who == pc.id)
