"""Rolls with no game: the short form, no target, and their words."""

from itertools import product

import pytest

from darkest_rules import RulesError, ScriptedDice, SeededDice, house, text


@pytest.mark.parametrize(
    ("forms", "terms", "called"),
    [
        (["tdh4", "TDH4", " Tdh 4\n", "tdh04", "tdh\uff14", "tdh4+0", "4", " 4 ", 4], {}, False),
        (["tdh4b", "tdh4B", "tdh4 b"], {"boons": 1}, False),
        (["tdh4n"], {"banes": 1}, False),
        (["tdh4c"], {}, True),
        (["tdh4nc"], {"banes": 1}, True),
        (["tdh4+1", "tdh4 +1", "tdh4 + 1", "tdh4\xa0+\t1"], {"bonus": 1}, False),
        (["tdh4bc-5", "tdh4 b c - 5", "tdh4bc \u22125", "tdh4bc \u2013 5"], {"boons": 1, "bonus": -5}, True),
    ],
)
def test_a_short_form_is_the_check_that_it_spells(forms, terms, called):
    check = house.roll_check(SeededDice(1), 4, 5, **terms)
    expected = check.call_upon_house() if called else check
    assert {house.quick_roll(SeededDice(1), form, 5) for form in forms} == {expected}


def test_keywords_add_to_the_form():
    check = house.quick_roll(SeededDice(1), "tdh4bc+1", 5, banes=1, bonus=2, call=True)
    assert check == house.roll_check(SeededDice(1), 4, 5, bonus=3).call_upon_house()


@pytest.mark.parametrize(
    ("form", "words"),
    [
        *((form, f'"{form}" is not a roll') for form in ("", "tdh", "tdhc4", "tdh-4", "3 tdh4", "4 +1")),
        *((f"tdh4{letters}", f'the letters "{letters}"') for letters in ("bn", "bb", "cb", "cc")),
        *((f"tdh4 {rest}", f'"{rest}"') for rest in ("x", "5", "+", "! lock", "tdh5")),
        ("tdh4+1c", '"c"'),
        ("tdh4+1+2", '"+2"'),
        ("tdh4.5", '".5"'),
        ("tdh" + "9" * 30, "is not a roll"),
        ("tdh0", "from 1 to 100"),
        ("tdh101", "from 1 to 100"),
        ("tdh4+201", "to 200"),
        (None, "from 1 to 100"),
        (True, "from 1 to 100"),
    ],
)
def test_any_other_form_is_refused_by_name_before_a_die_is_drawn(form, words):
    dice = ScriptedDice("1234")
    with pytest.raises(RulesError) as refusal:
        house.quick_roll(dice, form)
    assert words in str(refusal.value)
    assert words in text.Narrator().refusal(refusal.value)
    assert dice.remaining == 4


@pytest.mark.parametrize("keywords", [{"boons": -1}, {"banes": "1"}, {"bonus": None}, {"call": "no"}])
def test_a_bad_keyword_is_refused(keywords):
    with pytest.raises(RulesError, match=next(iter(keywords))):
        house.quick_roll(SeededDice(1), "tdh4bc", **keywords)


@pytest.mark.parametrize("form", ["tdh1-2", "tdh4c"])
def test_with_no_target_it_beats_just_the_ratings_that_a_check_would(form):
    for faces in product((1, 3, 6), repeat=3):
        roll = house.quick_roll(ScriptedDice(faces), form)
        checks = {against: house.quick_roll(ScriptedDice(faces), form, against) for against in range(20)}
        assert roll.beats == max((n for n in checks if checks[n].success), default=None)
        assert roll.beats_if_called == max((n for n in checks if checks[n].success_if_called), default=None)
        assert (roll.total, roll.house_acts) == (checks[0].total, checks[0].house_acts)


@pytest.mark.parametrize(
    ("form", "faces", "words"),
    [
        ("tdh1", "111", "Total 3: beats no Rating. The house does not act."),
        ("tdh4c", "231", "Total 10: beats a Rating of up to 3. The house acts, and you gain one Doom."),
        (
            "tdh1",
            "124",
            "Total 4: beats no Rating. The house acts. "
            "Calling upon the house would beat a Rating of up to 1, for one Doom.",
        ),
    ],
)
def test_a_roll_with_no_target_in_words(form, faces, words):
    assert " ".join(text.Narrator().roll(house.quick_roll(ScriptedDice(faces), form))[1:]) == words


def test_only_a_roll_can_be_told_as_one():
    with pytest.raises(RulesError, match="what quick_roll or roll_check returns"):
        text.Narrator().roll("tdh4")
