"""The example's four house rules. A sitting saves, reloads, undoes and remakes every move."""

import runpy
from pathlib import Path

from darkest_rules import house
from support.examples import FAIL, WAKE, hurt
from support.sitting import BOTH_DICE, Sitting

FILE = Path(__file__).parents[2] / "examples" / "house_rules.py"
EXAMPLE = runpy.run_path(str(FILE))
ADA = house.Character("ada", rating=4, abilities=[EXAMPLE["BARGAIN"]])
BO = house.Character("bo", rating=4)


def sitting(faces, typed, ada=ADA, **options):
    return Sitting(faces, typed, (ada, BO), reactions=EXAMPLE["RULES"], **options)


@BOTH_DICE
def test_a_mental_wound_leaves_a_pc_catatonic_until_the_last_heals(typed):
    at = sitting(FAIL * 2, typed, hurt(ADA, 2))
    at.do(house.Hurt("ada", 6, "mental"))
    at.answer("ada", False)
    at.do(house.Act("bo", against=5))
    conditions = [at.game.state.character("ada").condition]
    for wound in ("ada/w1", "ada/w2"):
        at.do(house.RemoveWound("ada", wound))
        conditions.append(at.game.state.character("ada").condition)
    assert (conditions, at.asked) == (["stable", "stable", "active"], ["bo"])


@BOTH_DICE
def test_a_worse_physical_wound_still_leaves_a_pc_dying(typed):
    at = sitting(FAIL, typed, hurt(ADA, 2))
    at.do(house.Hurt("ada", 6))
    at.answer("ada", False)
    assert at.game.state.character("ada").condition == "dying"


@BOTH_DICE
def test_a_player_sheds_a_doom_at_the_gms_price(typed):
    at = sitting(FAIL, typed, hurt(ADA, 1))
    at.do(house.Batch([house.AdjustDoom("ada", 2), house.SetValue("price", 5)]))
    at.do(house.UseAbility("ada", "bargain"), by="ada")
    assert at.asked == ["ada"]
    at.answer("ada", False)
    ada = at.game.state.character("ada")
    assert (ada.doom.total, [wound.rating for wound in ada.wounds]) == (1, [1, 5])


def test_with_no_price_there_is_no_bargain():
    at = sitting("", False)
    assert at.do(house.UseAbility("ada", "bargain"), by="ada")[-1].text == "The house will not bargain now."


@BOTH_DICE
def test_the_knock_counts_its_visits(typed):
    at = sitting(WAKE * 3 + FAIL, typed, track=[EXAMPLE["KNOCK"]])
    for visits in (1, 2, 3):
        at.do(house.Act("ada", against=5))
        at.answer("ada", False)
        assert (at.game.state.value("visits"), at.game.state.character("ada").doom.total) == (
            visits,
            visits // 3,
        )


def test_the_knock_is_an_eleventh_action():
    assert house.HouseTrack(actions=EXAMPLE["ACTIONS"]).action(11).name == "knock"
