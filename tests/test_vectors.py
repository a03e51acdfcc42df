"""Whole games, computed by a separate model-written implementation of the rules, replay exactly."""

import json
from pathlib import Path

import pytest

from darkest_rules import RulesError, ScriptedDice, house, roulette


def games(name):
    lines = (Path(__file__).parent / "vectors" / name).read_text().splitlines()
    return pytest.mark.parametrize("vector", [json.loads(line) for line in lines], ids=lambda v: v["name"])


def all_faces(vector):
    return ScriptedDice([face for step in vector["steps"] for face in step.get("dice", [])])


def replay(module, game, dice, steps, observe):
    for step in steps:
        fields = dict(step["command"])
        kind = getattr(module, fields.pop("do"))
        if "wound_index" in fields:
            fields["wound"] = game.state.character(fields["who"]).wounds[fields.pop("wound_index")].id
        state, remaining = game.state, dice.remaining
        if step.get("refused"):
            with pytest.raises(RulesError):
                game.do(kind(**fields))
            assert (game.state, dice.remaining) == (state, remaining)
        else:
            events = game.do(kind(**fields))
            assert remaining - dice.remaining == len(step["dice"])
            assert observe(game.state, events) == step["then"]
            assert game.pending == ()


def observe_house(state, events):
    return {
        "house_actions": [event.number for event in events if isinstance(event, house.HouseActed)],
        "fountains": sum(isinstance(event, house.FountainOfPain) for event in events),
        "next": state.track.next,
        "clock": state.clock,
        "characters": {
            pc.id: {
                "condition": pc.condition,
                "doom": pc.doom.total,
                "wounds": [[wound.rating, wound.kind] for wound in pc.wounds],
                "at_fountain": pc.place.room == "Fountain of Pain",
            }
            for pc in state.characters
        },
        "npcs": {npc.id: {"wounds": [w.rating for w in npc.wounds], "dead": npc.dead} for npc in state.npcs},
    }


@games("house.jsonl")
@pytest.mark.parametrize("wrapped", [False, True], ids=["autopilot", "own policy"])
def test_house(vector, wrapped):
    setup, dice = vector["setup"], all_faces(vector)
    autopilot = house.Autopilot(call=setup["call"])
    game = house.Game(
        [house.Character(**pc) for pc in setup["characters"]],
        npcs=[house.Npc(**npc) for npc in setup["npcs"]],
        dice=dice,
        policy=(lambda prompt, state: autopilot(prompt, state)) if wrapped else autopilot,
        rulings=house.Rulings(house_wins_ties=setup["house_wins_ties"]),
    )
    replay(house, game, dice, vector["steps"], observe_house)


def observe_roulette(state, events):
    return {
        "over": state.over,
        "winner": state.winner,
        "current_player": state.current_player,
        "players": {player.id: [player.hp, player.temp_hp, player.status] for player in state.players},
    }


@games("roulette.jsonl")
def test_roulette(vector):
    setup, dice = vector["setup"], all_faces(vector)
    game = roulette.Game(
        [roulette.Player(**player) for player in setup["players"]],
        dice=dice,
        policy=roulette.Autopilot(),
        rulings=roulette.Rulings(fallen_turns=setup["fallen_turns"]),
    )
    for player in game.state.players:
        game.do(roulette.Pledge(player.id))
    replay(roulette, game, dice, vector["steps"], observe_roulette)
