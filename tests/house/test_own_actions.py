"""A table's own house actions, and the names of actions (H13)."""

from fractions import Fraction

import attrs
import pytest

from darkest_rules import GM, RulesError, house as h, recaps, text, views
from support.examples import ADA, WAKE, night, only
from support.sitting import BOTH_DICE, Sitting

BLOOD = h.HouseAction("other", name="blood", descriptions=["The walls bleed."])
FLIES = h.HouseAction("other", name="flies")


def told(game, viewer=GM):
    return text.Narrator().narrate(game.log, game.state, viewer=viewer)


def test_an_eleventh_action_is_only_announced():
    game = night(WAKE * 2, [ADA], track=h.HouseTrack(11, actions=[*h.HOUSE_ACTIONS, BLOOD]))
    before = game.state
    assert game.do(h.Act("ada", 0))[2:] == (
        h.HouseActed("ada", 11, 0, h.Haunt.OTHER, description="The walls bleed.", name="blood"),
    )
    assert game.state == attrs.evolve(before, track=attrs.evolve(before.track, next=1, lap=1))
    assert told(game)[-1] == "The house acts (action 11). The walls bleed."
    assert views.view(game, "ada").events[-1].name == "blood"
    assert game.do(h.Act("ada", 0))[-1].name is None


@BOTH_DICE
def test_it_is_saved_and_undone(typed):
    sitting = Sitting(WAKE, typed, track=[FLIES], policy=h.Autopilot())
    sitting.do(h.Act("ada", 0))
    assert [event.name for event in only(sitting.game.log, h.HouseActed)] == ["flies"]


def test_actions_are_told_and_counted_by_name():
    track = [attrs.evolve(BLOOD, barred=True), FLIES, h.HouseAction("noises", name="the knocking")]
    game = night(WAKE * 2, [ADA], track=h.HouseTrack(actions=track))
    game.do(h.Act("ada", 0))
    assert told(game)[2] == "The house passes over action 1 (blood), which is barred."
    assert told(game, "ada")[2:] == ("The house acts. This time, it is flies.",)
    game.do(h.Act("ada", 0))
    assert [(each.name, each.count) for each in recaps.recap(game).haunts] == [
        ("flies", 1),
        ("the knocking", 1),
    ]


def test_a_forecast_counts_it():
    game = night("", [ADA], track=h.HouseTrack(actions=[BLOOD]))
    assert h.forecast(game, h.Act("ada", 0)).house_actions[-1].chance == Fraction(55, 216)


@pytest.mark.parametrize(
    "make",
    [
        lambda: h.HouseAction("other"),
        lambda: h.HouseAction("other", name=""),
        lambda: h.HouseTrack(actions=["other"]),
    ],
)
def test_it_needs_a_name(make):
    with pytest.raises(RulesError, match="name"):
        make()
