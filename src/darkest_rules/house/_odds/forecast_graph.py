"""The graph of all that a move can lead to, grown likeliest first by running the real rules.

Each fork is one PC's roll. Paths that reach an equal state with an equal history share what follows.
The graph has no cycles, since every roll brings the move nearer its end or adds a house action.
Floats only choose what to try next; every chance that is reported is counted in integers.
"""

from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import count
from math import lcm
from operator import attrgetter
from typing import NamedTuple

from attrs import fields_dict

from darkest_rules.house._model.autopilot import Policy
from darkest_rules.house._model.events import FountainOfPain, HouseActed
from darkest_rules.house._model.state import State
from darkest_rules.house._play.commands import Command

from .dry_run import DryRun
from .throw_classes import Branches, Faces, rolls_of

_FIRST_ROUND = 32
_parts = attrgetter(*fields_dict(State))


class History(NamedTuple):
    """What a path has been through that its state does not show."""

    house_actions: tuple[int, ...] = ()
    fountains: int = 0
    asked: bool = False


class Node:
    """A game that waits for ``rolls``, of which those in ``faces`` are made. With no rolls it is an end."""

    __slots__ = ("chance", "children", "faces", "history", "hope", "parents", "rolls", "state")

    def __init__(
        self, state: State, history: History, rolls: list[tuple[str, Branches]], faces: tuple[Faces, ...] = ()
    ) -> None:
        self.state = state
        self.history = history
        self.rolls = rolls
        self.faces = faces
        self.children: list[Node] = []
        self.parents = 0
        self.chance = 0.0
        # The best that the rest of a group can roll. Counting it finishes one group before starting all.
        self.hope = 1.0
        for _, later in rolls[len(faces) + 1 :]:
            self.hope *= later.ways[0] / later.out_of

    @property
    def branches(self) -> Branches:
        return self.rolls[len(self.faces)][1]

    @property
    def is_open(self) -> bool:
        return bool(self.rolls) and len(self.children) < len(self.branches.ways)

    @property
    def next_chance(self) -> float:
        branches = self.branches
        return self.chance * branches.ways[len(self.children)] / branches.out_of


class Reckoning(NamedTuple):
    """Where all ``out_of`` ways have got to: an end, or a node from which they have not been followed."""

    ends: list[tuple[Node, int]]
    unfinished: list[tuple[Node, int]]
    out_of: int


class ForecastGraph:
    """The graph for one command."""

    def __init__(self, state: State, command: Command | None, policy: Policy | None) -> None:
        self._policy = policy
        self._nodes: dict[object, Node] = {}
        self._numbers: dict[object, int] = {}
        self._seen: dict[int, tuple[int, object]] = {}
        self._turns = count()
        self._spent = 0.0
        draft = DryRun(state, None, policy)
        draft.play(command)
        self.root = self._reached(draft, History())

    def explore(self, tolerance: Fraction, budget: int) -> Reckoning:
        """Grow until at most ``tolerance`` is unfinished, or the budget is spent."""
        limit = 0
        while True:
            found = self._weigh()
            left = sum([ways for _, ways in found.unfinished])
            if left <= tolerance * found.out_of or self._spent >= budget:
                return found
            limit = min(budget, max(_FIRST_ROUND, 3 * limit))
            self._grow([node for node, _ in found.unfinished], limit)

    def _weigh(self) -> Reckoning:
        """Count the ways exactly, and put right each node's rough chance."""
        order = [self.root]  # parents before children
        arrived: dict[Node, int] = {}
        scales = {self.root: 1}
        for node in order:
            if node.children:
                scale = scales[node] * node.branches.out_of
                for child in node.children:
                    scales[child] = lcm(scales[child], scale) if child in scales else scale
                    arrived[child] = arrived.get(child, 0) + 1
                    if arrived[child] == child.parents:
                        order.append(child)
        out_of = lcm(*set(scales.values()))
        ways = dict.fromkeys(order, 0)
        ways[self.root] = out_of
        for node in order:
            node.chance = ways[node] / out_of
            if node.children:
                branches = node.branches
                share = ways[node] // branches.out_of
                for child, weight in zip(node.children, branches.ways, strict=False):
                    ways[child] += share * weight
                    ways[node] -= share * weight
        ends = [(node, ways[node]) for node in order if not node.rolls]
        return Reckoning(ends, [(node, ways[node]) for node in order if node.is_open], out_of)

    def _grow(self, frontier: list[Node], limit: int) -> None:
        heap = [self._entry(node) for node in frontier]
        heapify(heap)
        while heap and self._spent < limit:
            node = heappop(heap)[2]
            chance = node.next_chance
            child = self._follow(node, (*node.faces, node.branches.faces[len(node.children)]))
            node.children.append(child)
            child.parents += 1
            child.chance += chance
            if node.is_open:
                heappush(heap, self._entry(node))
            if child.parents == 1 and child.rolls:
                heappush(heap, self._entry(child))

    def _entry(self, node: Node) -> tuple[float, int, Node]:
        return -node.next_chance * node.hope, -next(self._turns), node

    def _follow(self, node: Node, faces: tuple[Faces, ...]) -> Node:
        if len(faces) < len(node.rolls):
            self._spent += 0.05 + len(node.rolls) / 400  # far cheaper than running the rules
            return Node(node.state, node.history, node.rolls, faces)
        draft = DryRun(node.state, None, self._policy)
        for (who, _), thrown in zip(node.rolls, faces, strict=True):
            draft.resolve(who, thrown)
        draft.play()
        # Large games and long steps cost more, so that a budget bounds time and memory for any game.
        size = (
            len(draft.state.characters)
            + len(draft.events)
            + (len(draft.state.npcs) + len(draft.state.effects)) / 2
        )
        self._spent += max(1.0, size / 12) + len(faces) ** 2 / 250
        return self._reached(draft, node.history)

    def _reached(self, draft: DryRun, before: History) -> Node:
        actions, fountains, asked = before
        for event in draft.events:
            if type(event) is HouseActed:
                actions += (event.number,)
            elif type(event) is FountainOfPain:
                fountains += 1
        history = History(actions, fountains, asked or draft.asked)
        state = draft.freeze()
        key = (history, *map(self._number, _parts(state)))
        if key not in self._nodes:
            rolls = rolls_of(draft.pause, self._policy) if draft.pause else []
            self._nodes[key] = Node(state, history, rolls)
        return self._nodes[key]

    def _number(self, part: object) -> int:
        """The same number for equal parts. States share most of theirs, so few need to be hashed."""
        seen = self._seen.get(id(part))
        if seen is None:
            value = tuple(map(self._number, part)) if type(part) is tuple else part
            # The part is kept, so that no other object can be given its id.
            seen = self._seen[id(part)] = self._numbers.setdefault(value, len(self._numbers)), part
        return seen[0]
