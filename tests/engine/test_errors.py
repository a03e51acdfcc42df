"""How refusals quote values and suggest names."""

import pickle

import pytest

import darkest_rules
from darkest_rules import RulesError, house
from darkest_rules.errors import hint, illegal, show, within
from support.examples import night, refused


def test_a_refusal_survives_pickling():
    error = pickle.loads(pickle.dumps(RulesError("bad_save", "no good", "$.state")))
    assert (error.code, error.message, error.path, str(error)) == (
        "bad_save",
        "no good",
        "$.state",
        "no good",
    )
    assert isinstance(error, ValueError)
    assert RulesError("bad_save", "no good").path == ""


def test_a_refusals_key_and_facts_survive_pickling_and_nesting():
    error = pickle.loads(pickle.dumps(within(".npc", illegal("no").worded("refusal.npc.dead", who="Ghoul"))))
    assert (error.message, error.path) == ("no", ".npc")
    assert (error.key, error.facts) == ("refusal.npc.dead", {"who": "Ghoul"})


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("é x", '"é x"'),
        ("\x1b[2J\n\u202e", r'"\x1b[2J\n\u202e"'),
        ("x" * 60, f'"{"x" * 60}"'),
        ("x" * 61, f'"{"x" * 60}..."'),
        (2**64 - 1, "18446744073709551615"),
        (-(2**64), "a number of more than 19 digits"),
        (None, "None"),
        (1.5, "1.5"),
        (house.Autopilot, "the class Autopilot itself"),
        ({}, "a value of type dict"),
        (("a", [1]), '["a", a value of type list]'),
        ([1] * 8, "[1, 1, 1, 1, 1, 1, 1, 1]"),
        ([1] * 9, "[1, 1, 1, 1, 1, 1, 1, 1, ...]"),
    ],
    ids=type,
)
def test_values_are_quoted_briefly_and_harmlessly(value, shown):
    assert show(value) == shown


def test_hints():
    assert hint("  ADDA    ", ["bo", "Ada"]) == 'did you mean "Ada"?'
    assert hint("zed", ["bo", "Ada"]) == hint(7, ["bo", "Ada"]) == 'choose from "bo", "Ada"'
    assert hint("zed", []) == "there are none"


def test_looking_up_what_is_not_there():
    state = night().state
    for find in (state.character, state.npc, state.room_object, state.effects_on):
        for wanted in ("nobody", None, []):
            with refused("unknown_id"):
                find(wanted)


@pytest.mark.parametrize("package", [darkest_rules, house])
def test_lazy_packages_behave_like_any_other(package):
    assert {"__name__", *package.__all__} <= set(dir(package))
    with pytest.raises(AttributeError, match=f"module '{package.__name__}' has no attribute 'Name'"):
        package.Name  # noqa: B018
