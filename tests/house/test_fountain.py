"""The Fountain of Pain (H11)."""

import attrs
import pytest

from darkest_rules import house as h
from support.examples import ADA, BO, CY, FAIL, PASS, hurt, kinds, night, only

MAIMED = ADA.with_wound(4)


def test_it_takes_everyone_who_is_present():
    down = attrs.evolve(MAIMED, condition="stable")
    game = night("", [down, BO, attrs.evolve(CY, condition="dead")])
    assert game.do(h.Hurt("bo", 3))[1:] == (h.FountainOfPain(("ada", "bo")),)
    fountain = h.Place(room="Fountain of Pain", section="Amator")
    assert [pc.place for pc in game.state.characters] == [fountain, fountain, h.Place()]
    assert fountain == h.FOUNTAIN


@pytest.mark.parametrize("command", [h.Hurt("bo", 2), h.Hurt("bo", 9, "mental")])
def test_the_wound_must_be_physical_and_reach_the_rating(command):
    assert kinds(night("", [MAIMED, BO]).do(command)) == "Wounded"


def test_it_comes_before_the_check_to_stay_up():
    game = night(PASS, [hurt(ADA, 1)])
    assert kinds(game.do(h.Hurt("ada", 4))) == "Wounded FountainOfPain DiceRolled CheckMade"
    assert game.state.character("ada").place == h.FOUNTAIN


@pytest.mark.parametrize(
    ("command", "party"),
    [
        (h.Escape("bo"), ("ada",)),
        (h.SetCondition("bo", "dead"), ("ada",)),
        (h.SetStats("bo", rating=2), ("ada", "bo")),
    ],
)
def test_whatever_turns_the_condition_true_fires_it(command, party):
    assert night("", [MAIMED, BO.with_wound(2)]).do(command)[-1] == h.FountainOfPain(party)


def test_a_death_or_an_arrival_fires_it():
    dying = attrs.evolve(hurt(BO, 5), condition="dying")
    assert night(FAIL, [MAIMED, dying]).do(h.PassTime(1))[-1] == h.FountainOfPain(("ada",))
    assert night("", []).do(h.Join(MAIMED)) == (h.Joined("ada"), h.FountainOfPain(("ada",)))


def test_it_needs_someone():
    assert kinds(night("", [ADA]).do(h.Escape("ada"))) == "ConditionChanged Escaped"


def test_it_fires_only_on_the_turn_from_false_to_true():
    game = night(PASS, [MAIMED])
    game.do(h.Hurt("ada", 5))
    game.do(h.Join(BO))
    assert not only(game.log, h.FountainOfPain)
    assert only(game.do(h.Hurt("bo", 3)), h.FountainOfPain)
    game.do(h.RemoveWound("bo", "bo/w1"))
    assert only(game.do(h.Hurt("bo", 3)), h.FountainOfPain)
