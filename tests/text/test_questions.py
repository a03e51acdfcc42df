"""A question says what is at stake, its choices can be told apart, and its sums add up."""

import re

import pytest

from darkest_rules import GM, SPECTATOR, ScriptedDice, TableDice, house, roulette, text, views

NARRATOR = text.Narrator()
PARTY = [house.Character(name.lower(), rating=4, name=name) for name in ("Ada", "Bo", "Cy")]
GHOUL = house.Npc("ghoul", rating=3, name="Ghoul")


def asked(game, viewer=GM):
    return NARRATOR.prompt(game.pending[0], game.state, viewer=viewer)


def woken(action, *answers, party=PARTY, npcs=(), first=()):
    game = house.Game(party, npcs, dice=ScriptedDice("126"), track=house.HouseTrack(actions=[action]))
    for command in (*first, house.Act("ada", against=1)):
        game.do(command)
    for value in (False, *answers):
        game.answer(game.pending[0], value)
    return asked(game)


def labels(words):
    return [choice.label for choice in words.choices]


@pytest.mark.parametrize(
    ("action", "answers", "stakes"),
    [
        ("whisper", [], "faces a Rating 2 mental attack."),
        (house.HouseAction("fingers", rating=7, kind="physical"), [], "faces a Rating 7 physical attack."),
        ("mending", [], "healed of every wound"),
        ("animation", [], "If it bites, they face a Rating 4 physical attack."),
        ("animation", ["bo"], "can never be used again"),
        (
            house.HouseAction("animation", rating=6),
            ["bo", None],
            "A bite is a Rating 6 physical attack on Bo",
        ),
        ("curse", [], "fails their next check"),
        ("curse", ["bo"], "If it is left unnamed"),
    ],
)
def test_the_gm_is_told_what_an_action_does_and_what_skipping_does(action, answers, stakes):
    question = woken(action, *answers, npcs=[GHOUL.with_wound(1)]).question
    assert stakes in question
    assert question.endswith("If you skip, the house tries its next action instead.")


@pytest.mark.parametrize("purpose", [each for each in house.Purpose if each != "action"])
def test_each_roll_but_a_plain_action_has_its_stakes(purpose):
    assert f"house.stakes.roll.{purpose}" in text.ENGLISH


def test_effects_of_one_name_are_labelled_by_owner():
    blessings = house.AddEffect(["ada", "bo", "cy"], "Blessing")
    assert labels(woken("draft", first=[blessings, house.AddEffect("cy", "Blessing")])) == [
        "Ada's Blessing",
        "Bo's Blessing",
        "Cy's Blessing (e3)",
        "Cy's Blessing (e4)",
        "Skip this action",
    ]


def test_items_of_one_name_are_told_apart():
    items = [house.Item(f"c{n}", "candle", flame=True, lit=n == 1) for n in (1, 2, 3)]
    words = woken("curse", "ada", party=[house.Character("ada", rating=4, name="Ada", items=items)])
    assert labels(words)[:3] == [
        "Ada's candle (lit)",
        "Ada's candle (unlit) (c2)",
        "Ada's candle (unlit) (c3)",
    ]


@pytest.mark.parametrize(
    "creatures",
    [
        [(f"g{n}", f"{'a' * 90}{n}{'a' * 90}") for n in (1, 2)],
        [(f"{'g' * 90}{n}{'g' * 90}", "Ghoul") for n in (1, 2)],
        [("g1", "Ghoul"), ("g2", "Ghoul"), ("g3", "Ghoul (g1)")],
        [("g1", "Skip this action")],
    ],
    ids=["long names", "long ids", "a name like a label", "a name like skipping"],
)
def test_labels_stay_distinct_and_short(creatures):
    npcs = [house.Npc(id, rating=9, name=name).with_wound(1) for id, name in creatures]
    shown = labels(woken("mending", npcs=npcs))
    assert len(set(shown)) == len(npcs) + 1
    assert max(map(len, shown)) <= 80


def pledged(dice):
    game = roulette.Game([roulette.Player(name.lower(), 20, name=name) for name in ("Ada", "Bo")], dice=dice)
    game.do(roulette.Pledge("ada"))
    game.do(roulette.Pledge("bo"))
    return game


def test_two_elementals_name_who_called_them_up():
    game = pledged(ScriptedDice("111 111"))
    game.do(roulette.TakeTurn())
    game.do(roulette.TakeTurn())
    loose = [line.split(" is ")[0] for line in NARRATOR.status(game.state) if "rampaging" in line]
    assert loose == ["Ada's Elemental", "Bo's Elemental"]
    assert NARRATOR.narrate(game.do(roulette.EndEffect("e2")), game.state) == ("Bo's Elemental is gone.",)


@pytest.mark.parametrize("viewer", [SPECTATOR, "ada"])
def test_the_devil_is_the_gms_to_see_but_the_empty_seats_throw_is_everyones(viewer):
    game = pledged(TableDice())
    for command in (roulette.Flee("ada"), roulette.Flee("bo"), roulette.TakeTurn()):
        game.do(command)
    assert views.view(game, viewer).prompts == game.pending
    assert "for the empty seat. For Ada, a pair means damage" in asked(game, viewer).question
    game.answer(game.pending[0], "666")
    seen = views.view(game, viewer)
    assert (seen.prompts, seen.waiting_for) == ((), (None,))
    assert asked(game, viewer) == text.PromptText("The GM is deciding.")
    assert views.view(game, GM).prompts == game.pending
    assert len(asked(game).choices) == 6


def test_a_death_checks_sum_shows_the_doom_and_the_bonus():
    game = house.Game(PARTY, dice=ScriptedDice("442"))
    for command in (
        house.Hurt("ada", 6),
        house.AdjustDoom("ada", 2),
        house.Modify("ada", bonus=2),
        house.SetCondition("ada", "dying"),
        house.PassTime(1),
    ):
        game.do(command)
    assert (
        "total 12 (dice 4 + 4 + Rating 4 + bonus 2 - Doom 2), needing 13. If it fails, you die."
        in asked(game, "ada").question
    )
    called = NARRATOR.narrate(game.answer(game.pending[0], True), game.state)[0]
    assert "total 14 (dice 4 + 4 + Rating 4 + bonus 2 - Doom 2 + House Die 2), needing 13." in called


def test_a_veiled_sum_holds_only_the_pcs_own_numbers():
    game = house.Game(PARTY, [GHOUL], dice=ScriptedDice("1651 1"))
    game.do(house.Attack("ada", "ghoul", bonus=-1, boons=1))
    score = ": total 14 (dice 5 + 6 + Rating 4 - penalty 1), with a Boon."
    assert score in asked(game, "ada").question
    assert NARRATOR.narrate(game.answer(game.pending[0], False), game.state)[0] == f"Ada hits Ghoul{score}"


def test_every_sum_that_is_shown_adds_up(everything):
    lines, _ = everything(NARRATOR)
    sums = re.findall(r"total (\d+) \(dice (.*?)\)", " ".join(lines))
    assert sums
    for total, terms in sums:
        assert int(total) == sum(int(f"{sign}{n}") for sign, n in re.findall(r"([+-])\D*(\d+)", f"+{terms}"))
