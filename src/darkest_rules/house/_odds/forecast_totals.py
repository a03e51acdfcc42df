"""Adding up what a command does, over the ends that were listed and a sample of those that were not.

A forecast's graph gives exact ends, and unfinished nodes that hold the rest of the chance. Games are played
on from those nodes, and share that chance equally. So every total covers all
that can happen, and is an estimate only as far as the graph is unfinished.

The death checks that a command leaves owed come after it, and would multiply its ends. So they get a
second graph, which starts from the ends in which someone is dying, and is sampled in the same way.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from math import ceil, hypot

from darkest_rules._engine.play.agenda import Reactions
from darkest_rules._engine.sampling import widest_margin
from darkest_rules.house._model.autopilot import Policy
from darkest_rules.house._model.state import State
from darkest_rules.house._play.commands import Command
from darkest_rules.house._rules.conditions import DEAD

from .dry_run import DryRun, wait_for_death_check
from .forecast_graph import ForecastGraph, History, Weights
from .forecast_samples import sample_games

_FEWEST_SAMPLES = 30
_EVENTS_PER_STEP = 55  # each step of the budget allows one sampled game, or this many events if that is less
_NEARLY_NONE = 0.01

Key = tuple[str, str | int | None]
"""The name of a figure, and whom or what it is about: ``("wounded", "ada")`` or ``("house_actions", 2)``."""


class Totals:
    """The mean of each figure over all that a command can lead to, by :data:`Key`.

    ``listed`` holds the ends of the command itself. ``margin`` is how far a chance may be out, for having
    been sampled.
    """

    def __init__(
        self,
        start: State,
        command: Command | None,
        policy: Policy | None,
        reactions: Reactions,
        tolerance: Fraction,
        budget: int,
    ) -> None:
        self._pcs = {pc.id: pc for pc in start.characters}
        self._npcs = {npc.id: npc for npc in start.npcs}
        self._policy = policy
        self._reactions = reactions
        self._budget = budget
        self.means: defaultdict[Key, Fraction] = defaultdict(Fraction)
        self.margin = 0.0

        graph = ForecastGraph([(start, 1)], command, policy, reactions)
        self.listed = graph.explore(tolerance, budget)
        counts: Counter[Key] = Counter()
        dying = []
        for end, ways in self.listed.ends:
            self._count_command(counts, end.state, end.history, ways)
            if wait_for_death_check(end.state):
                dying.append((end.state, ways))
            else:
                self._count_deaths(counts, end.state, ways)
        self._add(counts, Fraction(1, self.listed.out_of))
        self._add_sample(graph, self.listed, Fraction(1), of_command=True)
        if dying:
            self._add_death_checks(dying, tolerance)

    def _add_death_checks(self, dying: list[tuple[State, int]], tolerance: Fraction) -> None:
        share = Fraction(sum([ways for _, ways in dying]), self.listed.out_of)
        graph = ForecastGraph(dying, None, self._policy, self._reactions, to_deaths=True)
        # Listing is worth its time only if the command itself was listed whole, or nearly.
        found = graph.explore(tolerance / share, self._budget if self.listed.left_out < _NEARLY_NONE else 0)
        counts: Counter[Key] = Counter()
        for end, ways in found.ends:
            self._count_deaths(counts, end.state, ways)
        self._add(counts, share / found.out_of)
        self._add_sample(graph, found, share, of_command=False)

    def _add_sample(self, graph: ForecastGraph, found: Weights, share: Fraction, *, of_command: bool) -> None:
        """Add an estimate for the unfinished part of a graph, which as a whole has the chance ``share``."""
        chance = share * found.left_out
        if not chance:
            return
        wanted = max(_FEWEST_SAMPLES, ceil(chance * self._budget))
        work_left = float(chance) * self._budget * _EVENTS_PER_STEP
        counts: Counter[Key] = Counter()
        games = 0
        for node, draft in sample_games(graph, found, "command" if of_command else "death checks"):
            if of_command:
                self._count_command(counts, draft.state, node.history.after(draft), 1)
                draft.play_death_checks()
            self._count_deaths(counts, draft.state, 1)
            games += 1
            work_left -= _work(draft)
            if games == wanted or (work_left <= 0 and games >= _FEWEST_SAMPLES):
                break
        self._add(counts, chance / games)
        self.margin = hypot(self.margin, float(chance) * widest_margin(games))

    def _add(self, counts: Counter[Key], weight: Fraction) -> None:
        for key, count in counts.items():
            self.means[key] += count * weight

    def _count_command(self, counts: Counter[Key], state: State, history: History, ways: int) -> None:
        """Count what the command changed. One who entered with it has not changed."""
        for pc in state.characters:
            before = self._pcs.get(pc.id, pc)
            if pc is not before:
                if wounds := pc.wounds_taken - before.wounds_taken:
                    counts["wounded", pc.id] += ways
                    counts["wounds", pc.id] += wounds * ways
                if pc.doom is not before.doom:
                    counts["doom", pc.id] += (pc.doom.total - before.doom.total) * ways
                if pc.condition is DEAD and before.condition is not DEAD:
                    counts["dies", pc.id] += ways
        for npc in state.npcs:
            earlier = self._npcs.get(npc.id, npc)
            if npc is not earlier:
                counts["wounded", npc.id] += (npc.wounds_taken > earlier.wounds_taken) * ways
                counts["dies", npc.id] += (npc.dead and not earlier.dead) * ways
        for who in history.fallen:
            counts["goes_down", who] += ways
        counts["house_actions", len(history.house_actions)] += ways
        counts["fountain", None] += bool(history.fountains) * ways
        counts["asked", None] += history.asked * ways

    def _count_deaths(self, counts: Counter[Key], state: State, ways: int) -> None:
        for pc in state.characters:
            if pc.condition is DEAD:
                counts["ends_dead", pc.id] += ways


def _work(draft: DryRun) -> float:
    """What a sampled game cost, in events. Each takes longer in a large game, whose lists are copied."""
    state = draft.state
    return len(draft.events) * (1 + (len(state.characters) + len(state.npcs) + len(state.effects)) / 40)
