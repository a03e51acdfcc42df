"""A ready-made scene for :func:`simulate`: the same commands, round after round."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, cast

from darkest_rules._engine.game import Reaction, checked_policy
from darkest_rules._engine.play.agenda import Reactions, came_from_reaction, checked_reactions
from darkest_rules._engine.play.draft import Roll
from darkest_rules._limits import Span
from darkest_rules._records import fill_in, record, replace
from darkest_rules.dice import DiceSource, stream_of
from darkest_rules.errors import RulesError
from darkest_rules.house._model.autopilot import Autopilot, Policy
from darkest_rules.house._model.events import (
    ConditionChanged,
    DoomChanged,
    Event,
    FountainOfPain,
    HouseActed,
    NpcDied,
    WoundHealed,
    WoundRemoved,
)
from darkest_rules.house._model.state import State
from darkest_rules.house._play.commands import Act, Command, Defend, Recover, Sleep, Tend
from darkest_rules.house._play.commands.checks import takes_part
from darkest_rules.house._play.game import Game
from darkest_rules.house._rules.conditions import ACTIVE, DEAD

from .dry_run import AUTOPILOT, DryRun, reactions_of, state_of, wait_for_death_check

if TYPE_CHECKING:
    _AnyPolicy: TypeAlias = Policy
else:
    _AnyPolicy = Autopilot  # the only policy that can be data. A scene takes any other unchecked.


class _Playthrough:
    """One game of a scene: its state so far, and counts of what has happened."""

    def __init__(self, state: State, roll: Roll, policy: Policy, reactions: Reactions) -> None:
        self.state = state
        self.roll = roll
        self.policy = policy
        self.reactions = reactions
        self.falls = self.doom = self.fountains = self.house_actions = 0
        self.healed: set[str] = set()
        self.killed: list[str] = []

    def do(self, command: Command | None, *, to_deaths: bool = False) -> None:
        draft = DryRun(self.state, self.roll, self.policy, reactions=self.reactions)
        draft.play(command)
        if to_deaths:
            draft.play_death_checks()
        self.state = draft.freeze()
        for event in draft.events:
            if type(event) is HouseActed:
                self.house_actions += 1
            elif type(event) is ConditionChanged:
                self.falls += event.is_fall
            elif type(event) is DoomChanged:
                self.doom += event.amount
            elif type(event) is FountainOfPain:
                self.fountains += 1
            elif type(event) is WoundHealed or type(event) is WoundRemoved:
                self.healed.add(event.wound.id)
            elif type(event) is NpcDied:
                self.killed.append(event.who)

    def attempt(self, command: Command) -> bool:
        """Carry out a command, or as much of a group's as the rules allow. False if none of it."""
        if isinstance(command, Recover | Tend) and command.wound in self.healed:
            return False
        try:
            self.do(command)
        except RulesError as error:
            if error.code != "illegal_move" or came_from_reaction(error):
                raise
            return isinstance(command, Act | Defend | Sleep) and self._attempt_with_those_able(command)
        return True

    def _attempt_with_those_able(self, command: Act | Defend | Sleep) -> bool:
        party = [pc for pc in map(self.state.character, command.who) if takes_part(pc, command)]
        fewer = replace(command, who=tuple([pc.id for pc in party]))  # pyright: ignore[reportArgumentType]
        if isinstance(fewer, Act) and not any(item.id == fewer.item for pc in party for item in pc.items):
            fewer = replace(fewer, item=None)  # its holder is down
        if not any(trait.name == fewer.trait for pc in party for trait in pc.traits):
            fewer = replace(fewer, trait=None)  # pyright: ignore[reportArgumentType]
        return 0 < len(party) < len(command.who) and self.attempt(fewer)


@record(repr=False, init=False)
class Scene:
    """A game or ``state``, and ``commands`` to give in order for so many ``rounds``.

    A command that the rules do not allow at its turn, as when someone is down or dead, is passed over;
    a group goes on with those who can. An unknown id is refused. The scene stops early after a round
    in which all was passed over. Then time passes until nobody is dying, so that each fate is known.
    A choice that ``policy`` leaves open is made as ``Autopilot()`` would make it. A game's reactions
    are run, unless you give other ``reactions``. For an executor, these and the policy must be picklable.

    Calling a scene with dice plays it once, and gives these measures of what it changed:

    - how many ``deaths``, ``falls``, ``kills``, ``fountains``, ``house_actions`` and ``rounds``;
    - the ``doom`` that the party gained, less what it lost. What a newcomer brings does not count;
    - whether there was ``any_death``, and whether it ended with the ``party_down``: nobody active;
    - ``"<id> dies"`` for each PC and NPC.

    >>> from darkest_rules import house
    >>> game = house.Game([house.Character("ada", rating=4)], [house.Npc("ghoul", rating=3)])
    >>> fight = house.Scene(game, [house.Attack("ada", "ghoul"), house.Defend("ada", npc="ghoul")], rounds=20)
    >>> result = house.simulate(fight, games=500, seed="attic")
    >>> result["ghoul dies"].low > 0.5 > result["ada dies"].high
    True
    """

    state: State
    commands: Annotated[tuple[Command, ...], Span(1, 1000)]
    rounds: Annotated[int, Span(1, 1000)] = 1
    policy: _AnyPolicy = AUTOPILOT
    reactions: tuple[object, ...] = ()

    def __init__(
        self,
        state: Game | State,
        commands: Iterable[Command],
        rounds: int = 1,
        policy: Policy | None = AUTOPILOT,
        reactions: Iterable[Reaction[Event, State, Command]] | None = None,
    ) -> None:
        start = state_of(state)
        own = reactions_of(state) if reactions is None else checked_reactions(reactions)
        cast(Any, self).__attrs_init__(start, commands, rounds, reactions=own)
        fill_in(self, policy=checked_policy(policy) or AUTOPILOT)

    def __call__(self, dice: DiceSource) -> dict[str, int]:
        start = self.state
        run = _Playthrough(start, stream_of(dice).draw, self.policy, cast(Reactions, self.reactions))
        if start.owed:
            run.do(None)
        rounds = 0
        while rounds < self.rounds and sum([run.attempt(command) for command in self.commands]):
            rounds += 1
        if wait_for_death_check(run.state):
            run.do(None, to_deaths=True)

        party = run.state.characters
        gone = {pc.id for pc in start.characters if pc.condition is DEAD}
        deaths = {f"{pc.id} dies": pc.condition is DEAD and pc.id not in gone for pc in party}
        kills = {f"{npc.id} dies": npc.id in run.killed for npc in (*start.npcs, *run.state.npcs)}
        return {
            "deaths": sum(deaths.values()),
            "falls": run.falls,
            "kills": len(run.killed),
            "doom": run.doom,
            "fountains": run.fountains,
            "house_actions": run.house_actions,
            "rounds": rounds,
            "any_death": any(deaths.values()),
            "party_down": not any(pc.condition is ACTIVE for pc in party),
            **deaths,
            **kills,
        }

    def __repr__(self) -> str:
        return f"<Scene: {len(self.commands)} commands, up to {self.rounds} rounds>"
