"""A relayed message makes one move with its sender's rights, and can change nothing else in the request."""

import pytest
from jsonschema import Draft202012Validator

from darkest_rules import bridge
from support.traffic import ADA, ATTACK, GHOUL, PLAYER, SEATS, call, send

GM = {"role": "gm"}
SPECTATOR = {"role": "spectator"}
BO = {"role": "player", "characters": ["bo"]}
COMMANDS = {"house": ATTACK, "roulette": {"do": "Pledge", "who": "ada"}}
SCHEMA = Draft202012Validator(bridge.schema())


def new(game, **dice):
    party = {"characters": [ADA], "npcs": [GHOUL]} if game == "house" else {"players": SEATS}
    return call(f"{game}.new", **party, dice=dice or {"seed": "attic"})["save"]


def asked(game):
    """A save in which Ada is asked for dice, and the prompt's id."""
    command = ATTACK if game == "house" else {"do": "PlayOut"}
    result = call(f"{game}.do", save=new(game, table=True), command=command)
    return result["save"], result["view"]["prompts"][0]["id"]


def refusal(game, save, message, by=PLAYER):
    return send(f"{game}.relay", save=save, by=by, message=message)["error"]


@pytest.mark.parametrize("game", COMMANDS)
def test_a_relayed_move_is_the_same_as_a_direct_one(game):
    host = {"save": new(game), "by": PLAYER}
    message = {"command": COMMANDS[game]}
    assert call(f"{game}.relay", **host, message=message) == call(f"{game}.do", **host, **message)
    host["save"], prompt = asked(game)
    message = {"prompt": prompt, "value": "2 3 4"}
    assert call(f"{game}.relay", **host, message=message) == call(f"{game}.answer", **host, **message)


@pytest.mark.parametrize(
    "fields",
    [{"policy": {}}, {"viewer": GM}, {"also_for": [SPECTATOR]}, {"text": None}, {"history": False}],
    ids=lambda fields: next(iter(fields)),
)
def test_the_hosts_fields_count_beside_the_message(fields):
    host = {"save": new("house"), "by": PLAYER}
    relayed = call("house.relay", **host, **fields, message={"command": ATTACK})
    assert relayed == call("house.do", **host, **fields, command=ATTACK)
    assert relayed != call("house.relay", **host, message={"command": ATTACK})


@pytest.mark.parametrize("game", COMMANDS)
@pytest.mark.parametrize("speaker", [{}, {"by": None}, {"by": {}}, {"viewer": PLAYER}])
def test_the_sender_must_be_named(game, speaker):
    request = {"op": f"{game}.relay", "save": new(game), "message": {"command": COMMANDS[game]}, **speaker}
    error = send(**request)["error"]
    assert (error["code"], error["message"][:7]) == ("invalid_value", "at $.by")
    assert not SCHEMA.is_valid(request)


@pytest.mark.parametrize("game", COMMANDS)
@pytest.mark.parametrize(
    ("key", "value"),
    {
        "policy": {"call": "always"},
        "history": False,
        "text": {"catalogue": {}},
        "by": GM,
        "viewer": GM,
        "also_for": [GM],
        "dice": {"faces": "666"},
        "save": "{}",
        "op": "house.undo",
        "id": 1,
        "message": {},
    }.items(),
)
def test_a_message_cannot_hold_a_field_of_the_hosts(game, key, value):
    save, prompt = asked(game)
    for move in ({"command": COMMANDS[game]}, {"prompt": prompt, "value": "2 3 4"}):
        error = refusal(game, save, move | {key: value})
        assert error["code"] == "invalid_value"
        assert error["message"].endswith(f'it cannot hold "{key}"')
    assert f'no "{key}"' in refusal(game, save, {"command": COMMANDS[game] | {key: value}})["message"]


@pytest.mark.parametrize("game", COMMANDS)
@pytest.mark.parametrize(
    ("message", "words"),
    [
        *[(other, "must be an object") for other in (None, True, 1, 1.5, "command", ["command"])],
        ({}, "is empty"),
        ({"prompt": "p1"}, 'no "value"'),
        ({"value": True}, 'no "prompt"'),
        ({"command": ATTACK, "prompt": "p1", "value": True}, "both"),
        ({"command": ATTACK, "value": None}, "both"),
        ({"command": None}, "at $.message.command:"),
        ({"command": {"do": "undo"}}, "at $.message.command.do:"),
        ({"prompt": None, "value": True}, "at $.message.prompt:"),
        ({"prompt": {"id": "p1"}, "value": True}, "at $.message.prompt:"),
    ],
)
def test_the_bridge_and_the_schema_refuse_what_is_not_one_move(game, message, words):
    request = {"op": f"{game}.relay", "save": new(game), "by": PLAYER, "message": message}
    error = send(**request)["error"]
    assert error["code"] == "invalid_value"
    assert words in error["message"]
    assert not SCHEMA.is_valid(request)


def test_a_value_of_null_is_put_to_the_prompt():
    save, prompt = asked("roulette")
    assert refusal("roulette", save, {"prompt": prompt, "value": None})["code"] == "invalid_answer"


@pytest.mark.parametrize("game", COMMANDS)
@pytest.mark.parametrize("by", [BO, SPECTATOR])
def test_nobody_moves_for_another(game, by):
    assert refusal(game, new(game), {"command": COMMANDS[game]}, by)["code"] == "not_allowed"
    save, prompt = asked(game)
    assert refusal(game, save, {"prompt": prompt, "value": "2 3 4"}, by)["code"] == "not_allowed"


def test_the_gms_commands_are_relayed_only_for_the_gm():
    message = {"command": {"do": "Hurt", "who": "ghoul", "rating": 1}}
    assert refusal("house", new("house"), message)["code"] == "not_allowed"
    (event,) = call("house.relay", save=new("house"), by=GM, message=message)["view"]["events"]
    assert event["event"] == "NpcWounded"
