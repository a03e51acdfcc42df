"""What a record takes by position is a promise; the rest is by keyword, so that it can be reordered."""

import inspect

import pytest

from darkest_rules import house, roulette

POSITIONAL = {
    house.Ability: "id uses_per_day",
    house.Act: "who against",
    house.AddEffect: "who name",
    house.Attack: "who npc",
    house.Character: "id rating armor",
    house.Defend: "who against kind",
    house.HouseAction: "effect",
    house.Item: "id name",
    house.Npc: "id rating",
    house.Recover: "who wound",
    house.RoomObject: "id place",
    house.Rulings: "",
    house.Secrets: "",
    house.SetTrack: "next lap",
    house.Sleep: "who",
    roulette.Player: "id hp max_hp temp_hp",
    roulette.SetPlayer: "who",
}


@pytest.mark.parametrize("record", POSITIONAL, ids=lambda record: record.__name__)
def test_only_these_fields_are_taken_by_position(record):
    parameters = inspect.signature(record).parameters.values()
    assert [each.name for each in parameters if each.kind != each.KEYWORD_ONLY] == POSITIONAL[record].split()
