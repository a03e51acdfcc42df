"""Code that strict mypy and pyright must accept. Each ignore marks an error that they must find."""

# pyright: reportUnnecessaryTypeIgnoreComment=true

import random
from fractions import Fraction
from typing import assert_never, assert_type

from darkest_rules import ASK, SKIP, DicePrompt, SeededDice, Speaker, from_data, house, roulette, text, views


def policy(prompt: house.Prompt, state: house.State) -> object:
    match prompt:
        case house.CallPrompt():
            return prompt.check.success_if_called and state.character(prompt.who).doom.total < 3
        case house.TargetPrompt() | house.EffectsPrompt() | house.ItemPrompt() | house.FormPrompt():
            return SKIP
        case house.ChainPrompt() | house.ApprovalPrompt() | DicePrompt():
            return ASK
        case _:
            assert_never(prompt)


def a_forgotten_case_is_found(prompt: roulette.Prompt) -> None:
    match prompt:
        case DicePrompt() | roulette.FeyPrompt():
            pass
        case _:
            assert_never(prompt)  # type: ignore[arg-type]


def night() -> None:
    ada = house.Character("ada", rating=4, items=["rope", house.Item("candle", flame=True)])
    game = house.Game([ada], npcs=[house.Npc("ghoul", rating=3)], dice=random.Random(1), policy=policy)
    assert_type(game.do(house.Defend(["ada"], against=3, kind="mental", boons=1)), tuple[house.Event, ...])
    assert_type(house.Defend("ada", against=3).who, tuple[str, ...])
    assert_type(house.Hurt("ada", 3, "mental").kind, house.Kind)
    assert_type(house.Game.loads(game.dumps()), house.Game)
    assert_type(views.view(game, "ada"), views.HouseView)
    assert_type(house.check_odds(rating=4, against=4).success, Fraction)
    assert_type(house.roll_check(SeededDice(7), rating=4, against=5).success, bool)
    for prompt in game.pending:
        if isinstance(prompt, house.CallPrompt):
            game.answer(prompt, True)
            game.answer(prompt, "yes")  # type: ignore[misc]
        elif isinstance(prompt, DicePrompt):
            game.answer(prompt, [3, 5, 6])
        else:
            game.answer(prompt.id, prompt.options[0])
    game.do(roulette.TakeTurn())  # type: ignore[arg-type]
    house.Hurt("ada", 3, house.Kind(input()))
    house.Hurt("ada", 3, kind="mentl")  # type: ignore[arg-type]
    house.Act("ada", outcome="thwarted")  # type: ignore[arg-type]
    house.Autopilot(call="sometimes")  # type: ignore[arg-type]
    house.SetCondition("ada", "stabel")  # type: ignore[arg-type]
    house.HouseAction("noses")  # type: ignore[arg-type]
    ada.with_wound(3, "mentl")  # type: ignore[arg-type]
    roulette.Damage("ada", amount=9, type="fier")  # type: ignore[arg-type]
    text.Narrator("discrod")  # type: ignore[arg-type]
    Speaker("playr")  # type: ignore[arg-type]
    house.Character("bo", rating="4")  # type: ignore[arg-type]
    ada.rating = 5  # type: ignore[misc]


def table() -> None:
    players = [roulette.Player("ada", hp=24), roulette.Player("bo", hp=20, resistances=["fire"])]
    game = roulette.Game(players, policy=roulette.Autopilot(), rulings=roulette.Rulings(fallen_turns="skip"))
    game.do(roulette.Damage("ada", amount=9, type="bludgeoning"))
    imp = roulette.Player("imp", hp=10, temp_hp=None, resistances="cold; slashing from nonmagical attacks")
    assert_type(imp.damaged(3, "slashing", magical=True).temp_hp, int)
    game.do(roulette.SetPlayer("bo", hp=1, status="playing", immunities="fire, poison", resistances=[]))
    assert_type(game.state.winner, str | None)
    assert_type(roulette.win_odds(game.state), roulette.WinOdds)


def plain_data(data: object) -> None:
    assert_type(from_data(house.Character, data), house.Character)
    assert_type(from_data(house.Command, data), house.Command)
    assert_type(from_data(tuple[roulette.Event, ...], data), tuple[roulette.Event, ...])
