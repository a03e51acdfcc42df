"""What a table's own rules and data cost, through Python and the bridge."""

import json
from collections.abc import Callable
from typing import Any

from timing import duration, print_head, print_row, warm

from darkest_rules import SeededDice, bridge, from_data, house, roulette, to_data

_CLIMBER = house.Character("ada", 4, traits=[house.Trait("climbing", 2)])
_ACT = house.Act("ada", against=3)


def _idle(event: object, state: object) -> None:
    return None


def _count(event: house.Event, state: house.State) -> house.SetValue | None:
    return house.SetValue("n", state.value("n", 0) + 1) if isinstance(event, house.CheckMade) else None


def _night(*reactions: Any) -> house.Game:
    track = house.HouseTrack(actions=["noises"])
    return house.Game(
        [_CLIMBER], dice=SeededDice(1), policy=house.Autopilot(), track=track, reactions=reactions
    )


def _acts(*reactions: Any) -> Callable[[], object]:
    def run() -> None:
        game = _night(*reactions)
        for _ in range(100):
            game.do(_ACT)

    return run


def _roulette(*reactions: Any) -> Callable[[], object]:
    players = [roulette.Player(f"p{n}", hp=30) for n in range(4)]
    return lambda: roulette.Game(players, dice=SeededDice(1), reactions=reactions).play()


def _print_reactions() -> None:
    print_head("Work", "No reactions", "Ten idle ones", "Ratio (goal: at most 2)")
    for label, work in (("100 checks", _acts), ("A game of roulette", _roulette)):
        plain, reacting = warm(work(), work(*[_idle] * 10))
        print_row(label, duration(plain), duration(reacting), f"{reacting / plain:.2f}")
    print_head("Work", "Time")
    data = to_data(_ACT)
    for label, run in (
        ("100 checks, each counted by a reaction", _acts(_count)),
        ("`to_data` of a command", lambda: to_data(_ACT)),
        ("`from_data` of a command", lambda: from_data(house.Command, data)),
    ):
        print_row(label, duration(*warm(run)))


def _print_command(label: str, command: house.Command) -> None:
    game = _night()
    request = {"op": "house.do", "save": game.dumps(), "command": to_data(command), "policy": {}}
    text = json.dumps(request | {"history": False})
    if "result" not in json.loads(bridge.handle(text)):
        raise RuntimeError(f"the bridge refused {label}")
    print_row(label, *map(duration, warm(lambda: game.copy().do(command), lambda: bridge.handle(text))))


def run() -> None:
    _print_reactions()
    print_head("A move, on a copy of a new game", "Python", "Bridge")
    _print_command("A check with a trait", house.Act("ada", against=3, trait="climbing"))
    _print_command("`SetValue`", house.SetValue("k", {"visits": 3}))
    _print_command("`SetEntity`", house.SetEntity("Mother", "close"))
    for size in (10, 1000):
        _print_command(f"A `Batch` of {size:,} checks", house.Batch([_ACT] * size))
