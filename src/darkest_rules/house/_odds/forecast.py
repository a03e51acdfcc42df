"""What happens if: the outcomes of a command, with their exact chances."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, TypeVar

from darkest_rules._engine.game import checked_policy
from darkest_rules._engine.model.speakers import GM, Speaking, require_gm
from darkest_rules._limits import Count, Name, Span
from darkest_rules._records import Identified, find, report
from darkest_rules._values import checked
from darkest_rules.errors import RulesError, invalid, show
from darkest_rules.house._model.autopilot import Policy
from darkest_rules.house._model.state import State
from darkest_rules.house._play.commands import Command
from darkest_rules.house._play.game import Game
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.conditions import ACTIVE, DEAD
from darkest_rules.house._rules.npcs import Npc

from .check_odds import percent
from .damage_odds import Chance, spread
from .dry_run import AUTOPILOT, state_of, trial_game
from .forecast_graph import ForecastGraph

T = TypeVar("T")

_MAX_BUDGET = 100_000
_Budget = Annotated[int, Span(1, _MAX_BUDGET)]


@report(repr=False)
class Ending:
    """One way for a command to end: its ``chance``, the ``state`` after it, and what happened on the way.

    ``house_actions`` holds their numbers, in order. ``asked`` is whether the policy left a choice open.
    """

    chance: Fraction
    state: State
    house_actions: tuple[int, ...]
    fountains: Count
    asked: bool

    def __repr__(self) -> str:
        actions = list(self.house_actions)
        return f"<Ending: {percent(self.chance)}, house_actions {actions}, fountains {self.fountains}>"


@report(repr=False)
class PcForecast:
    """The chances that a PC is ``wounded``, ``goes_down`` or ``dies`` of a command.

    ``wounds`` is the expected number of new wounds, and ``doom`` the expected change in Doom.
    """

    id: Name
    wounded: Fraction
    goes_down: Fraction
    dies: Fraction
    wounds: Fraction
    doom: Fraction

    def __repr__(self) -> str:
        return (
            f"<PcForecast of {self.id!r}: wounded {percent(self.wounded)}, goes_down "
            f"{percent(self.goes_down)}, dies {percent(self.dies)}, doom {float(self.doom):+.2f}>"
        )


@report(repr=False)
class NpcForecast:
    """The chances that an NPC is ``wounded`` by a command, and that it ``dies`` of it."""

    id: Name
    wounded: Fraction
    dies: Fraction

    def __repr__(self) -> str:
        return f"<NpcForecast of {self.id!r}: wounded {percent(self.wounded)}, dies {percent(self.dies)}>"


@report(repr=False)
class Forecast:
    """What :func:`forecast` finds. The chances of its ``outcomes`` and ``left_out`` add up to exactly 1.

    Outcomes come likeliest first. The other fields sum them up: ``fountain`` is the chance that it
    fires, ``house_actions`` the chance of each number of them, and ``asked`` the chance that the policy
    leaves a choice open. Each true chance is at least the one given, and at most ``left_out`` more.

    All but ``house_actions`` also count what had already happened on the paths that were left out. So
    a kill is counted in full, even if the house's answer to that attack was too large to follow.
    """

    outcomes: tuple[Ending, ...]
    left_out: Fraction
    characters: tuple[PcForecast, ...]
    npcs: tuple[NpcForecast, ...]
    fountain: Fraction
    house_actions: tuple[Chance, ...]
    asked: Fraction

    @property
    def house_action_chances(self) -> dict[int, Fraction]:
        """The chance that the house acts just so many times, by that number."""
        return {each.value: each.chance for each in self.house_actions}

    def character(self, who: str) -> PcForecast:
        """The summary for the PC with this id."""
        return find(self.characters, who, "character")

    def npc(self, who: str) -> NpcForecast:
        """The summary for the NPC with this id."""
        return find(self.npcs, who, "NPC")

    def __repr__(self) -> str:
        return f"<Forecast: {len(self.outcomes):,} outcomes, left_out {percent(self.left_out)}>"


def _versions(records: Iterable[tuple[T, int]]) -> list[tuple[T, int]]:
    """The counts of each record, added up. Outcomes share most records, so few are left to examine."""
    found: dict[int, tuple[T, int]] = {}
    for each, ways in records:
        earlier = found.get(id(each))
        found[id(each)] = each, ways + earlier[1] if earlier else ways
    return list(found.values())


def _before(old: tuple[Identified, ...], now: tuple[Identified, ...]) -> list[Identified]:
    by_id = {each.id: each for each in old}
    return [by_id.get(each.id, each) for each in now]


def _pc_forecast(before: Character, after: list[tuple[Character, int]], out_of: int) -> PcForecast:
    sums = [0] * 5
    for pc, ways in after:
        wounds = pc.wounds_taken - before.wounds_taken
        dies = pc.condition is DEAD and before.condition is not DEAD
        falls = before.condition is ACTIVE and (pc.is_down or dies)
        for index, amount in enumerate((wounds > 0, falls, dies, wounds, pc.doom.total - before.doom.total)):
            sums[index] += amount * ways
    return PcForecast(before.id, *[Fraction(total, out_of) for total in sums])


def _npc_forecast(before: Npc, after: list[tuple[Npc, int]], out_of: int) -> NpcForecast:
    wounded = sum([ways for npc, ways in after if npc.wounds_taken > before.wounds_taken])
    dies = sum([ways for npc, ways in after if npc.dead and not before.dead])
    return NpcForecast(before.id, Fraction(wounded, out_of), Fraction(dies, out_of))


def _checked_tolerance(tolerance: float | Fraction) -> Fraction:
    if (
        isinstance(tolerance, bool)
        or not isinstance(tolerance, int | float | Fraction)
        or not 0 <= tolerance < 1
    ):
        raise invalid(f"tolerance must be a chance from 0 to below 1, not {show(tolerance)}")
    return Fraction(tolerance)


def forecast(
    game: Game | State,
    command: Command | None = None,
    *,
    policy: Policy | None = AUTOPILOT,
    tolerance: float | Fraction = 1e-6,
    budget: int = 6000,
    by: Speaking = GM,
) -> Forecast:
    """Every way in which a command can end, with exact chances. The game and its dice are not touched.

    With no command, it is the ways in which a paused game can finish what it owes. A command that the
    game would refuse is refused, and so is anyone but the GM, since outcomes show the track. A death
    check falls due a minute after the fall, so a PC ``dies`` only in a ``PassTime`` or a paused one.

    ``policy`` makes every choice, in place of the game's own. Where it returns ``ASK``, the choice is
    made as ``Autopilot()`` would make it, and the outcome is marked ``asked``. A policy of your own
    must depend only on its prompt and state. It is tried on every throw, so it needs a larger budget.

    Likelier paths are tried first, until ``left_out`` is at most ``tolerance`` or the rules have been
    run for ``budget`` steps (at most 100,000; a step in a large game counts as several). Read
    ``left_out``: when four or more PCs are attacked at once, as they can be by action 7, there are
    too many outcomes to list, and :func:`simulate` is the better tool.

    >>> from darkest_rules import house
    >>> game = house.Game([house.Character("ada", rating=4).with_wound(2)])
    >>> result = house.forecast(game, house.Defend("ada", against=4))
    >>> result.character("ada").wounded, result.left_out
    (Fraction(5, 12), Fraction(0, 1))
    """
    require_gm(by, "see a forecast, which shows the track; command_odds gives a player their odds")
    start, policy = state_of(game), checked_policy(policy)
    if type(budget) is int and budget > _MAX_BUDGET:
        raise RulesError("limit_exceeded", f"budget can be at most {_MAX_BUDGET:,}; for more, use simulate")
    limits = _checked_tolerance(tolerance), checked(budget, _Budget, "budget")
    if command is not None:
        trial_game(game).do(command)
    futures = ForecastGraph(start, command, policy)
    ends, unfinished, out_of = futures.explore(*limits)
    ends.sort(key=lambda end: -end[1])
    paths = ends + unfinished
    states = _versions((node.state, ways) for node, ways in paths)

    # One who enters with this command is compared with themselves as they entered.
    party = _before(start.characters, futures.root.state.characters)
    npcs = _before(start.npcs, futures.root.state.npcs)
    actions: Counter[int] = Counter()
    for node, ways in ends:
        actions[len(node.history.house_actions)] += ways
    return Forecast(
        tuple([Ending(Fraction(ways, out_of), node.state, *node.history) for node, ways in ends]),
        Fraction(sum([ways for _, ways in unfinished]), out_of),
        tuple(
            _pc_forecast(pc, _versions((state.characters[n], ways) for state, ways in states), out_of)
            for n, pc in enumerate(party)
        ),
        tuple(
            _npc_forecast(npc, _versions((state.npcs[n], ways) for state, ways in states), out_of)
            for n, npc in enumerate(npcs)
        ),
        Fraction(sum([ways for node, ways in paths if node.history.fountains]), out_of),
        spread(actions, out_of),
        Fraction(sum([ways for node, ways in paths if node.history.asked]), out_of),
    )
