from collections import Counter
from fractions import Fraction
from itertools import product

import attrs
import icepool
import pytest

from darkest_rules import SPECTATOR, RulesError, ScriptedDice, TableDice, house
from darkest_rules.house import Character, Npc, Rulings

D6 = icepool.d6
EDGES = [{}, {"boons": 2, "banes": 1}, {"banes": 1}]
EVERYTHING = Rulings(**dict.fromkeys(attrs.fields_dict(Rulings), True))
ADA = Character("ada", rating=4)
GHOUL = Npc("ghoul", rating=3)


def throws(count):
    return product(range(1, 7), repeat=count)


def refusal(function, *args, **keywords):
    with pytest.raises(RulesError) as caught:
        function(*args, **keywords)
    return caught.value.code


@pytest.mark.parametrize(
    ("edge", "success", "house_acts"),
    [(EDGES[0], "7/12", "55/216"), (EDGES[1], "29/36", "25/144"), (EDGES[2], "23/72", "5/12")],
)
def test_reference_figures(edge, success, house_acts):
    odds = house.check_odds(4, 4, **edge)
    assert (odds.success, odds.house_acts) == (Fraction(success), Fraction(house_acts))


def test_ties_wake_the_house_more_often():
    assert house.check_odds(4, 4, rulings=Rulings(house_wins_ties=True)).house_acts == Fraction(91, 216)


@pytest.mark.parametrize(
    ("edge", "kept"), [(EDGES[0], 2 @ D6), (EDGES[1], D6.highest(3, 2)), (EDGES[2], D6.lowest(3, 2))]
)
def test_checks_agree_with_icepool(edge, kept):
    for gap in range(-13, 14):
        odds = house.check_odds(14, 14 + gap, **edge)
        assert odds.success == kept.probability(">=", 7 + gap)
        assert odds.success_if_called == (kept + D6).probability(">=", 7 + gap)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("rulings", [None, EVERYTHING, Rulings(partial_successes=True)])
@pytest.mark.parametrize("against", [1, 6])
def test_checks_agree_with_every_throw(edge, rulings, against):
    terms = {"bonus": -1, "rulings": rulings, "wounded": True, **edge}
    checks = [house.roll_check(ScriptedDice(faces), 5, against, **terms) for faces in throws(4)]
    for name, chance in attrs.asdict(house.check_odds(5, against, **terms)).items():
        assert chance == Fraction(sum(getattr(check, name) for check in checks), 1296), name


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize(
    ("odds", "roll", "extra"),
    [
        (house.damage_odds, house.roll_damage, {}),
        (house.damage_odds, house.roll_damage, {"special": True}),
        (house.damage_taken_odds, house.roll_damage_taken, {"armor": 4}),
        (house.damage_taken_odds, house.roll_damage_taken, {"armor": 4, "kind": "Mental"}),
    ],
)
def test_damage_agrees_with_every_throw(edge, odds, roll, extra):
    wounds = [roll(ScriptedDice(faces), 3, 5, **edge, **extra).wound_rating for faces in throws(2)]
    found = odds(3, 5, **edge, **extra)
    assert found.chances == {wound: Fraction(n, 36) for wound, n in Counter(wounds).items()}
    assert found.mean == Fraction(sum(wounds), 36)
    assert found.any_wound == Fraction(sum(map(bool, wounds)), 36)


def test_a_boon_on_damage_taken_agrees_with_icepool():
    assert house.damage_taken_odds(4, 3, boons=1).mean == (D6.lowest(2, 1) - 1).mean()


def test_staying_up():
    hurt = ADA.with_wound(6, "mental")
    assert house.stay_up_odds(ADA, 9).success == 1
    assert house.stay_up_odds(ADA, 9).house_acts == 0
    assert house.stay_up_odds(hurt) == house.check_odds(4, 6)
    assert house.stay_up_odds(hurt, 7, boons=1) == house.check_odds(4, 7, boons=1)
    assert house.stay_up_odds(hurt, rulings=Rulings(wounds_give_bane=True)) == house.check_odds(4, 6, banes=1)


def test_what_waits_on_a_character_counts():
    wounds = ADA.with_wound(5).wounds
    helped = Character("ada", 4, wounds=wounds, waiting=house.Modifiers(boons=1, bonus=2))
    cursed = Character("ada", 4, wounds=wounds, cursed=True)
    expected = house.check_odds(4, 5, boons=1, bonus=1)
    assert house.stay_up_odds(helped, bonus=-1) == house.death_odds(helped, bonus=-1) == expected
    assert house.healing_odds(helped, "ada/w1", bonus=-1) == expected
    assert house.stay_up_odds(cursed).success_if_called == 0
    assert house.healing_odds(cursed, wounds[0]).success_if_called == 0
    assert house.death_odds(cursed) == house.check_odds(4, 5)


def test_the_largest_modifiers_add_up():
    pc = Character("ada", 4, waiting=house.Modifiers(boons=100, bonus=200)).with_wound(400)
    assert house.stay_up_odds(pc, boons=100, bonus=200).success > Fraction(9, 10)


def test_death():
    doomed = Character("ada", 2, doom=house.Doom().gain("a bargain", 5))
    grave = Rulings(death_needs_grave_wound=True)
    assert house.death_odds(doomed).success == 1
    assert house.death_odds(doomed, 2) == house.check_odds(2, 2, bonus=-5)
    assert house.death_odds(doomed, 2, rulings=grave).success == 1
    assert house.death_odds(doomed, 3, rulings=grave).success == 0
    dying = Character("ada", 4, condition="dying", death_due=90).with_wound(4)
    assert house.death_odds(dying, rulings=grave).success == Fraction(7, 12)


def test_healing_ignores_the_wait():
    pc = Character("ada", 4, wounds=[house.Wound("cut", 4, tried_at=5)])
    assert house.healing_odds(pc, "cut").success == Fraction(7, 12)


def test_refusals():
    assert refusal(house.check_odds, 0, 4) == "invalid_value"
    assert refusal(house.check_odds, 4, 4, boons=True) == "invalid_value"
    assert refusal(house.damage_taken_odds, 4, 4, kind="moral") == "invalid_value"
    assert refusal(house.stay_up_odds, "ada") == "invalid_value"
    assert refusal(house.stay_up_odds, Character("ada", 4, condition="stable")) == "illegal_move"
    assert refusal(house.death_odds, Character("ada", 4, condition="dead")) == "illegal_move"
    assert refusal(house.healing_odds, ADA, "cut") == "unknown_id"
    assert refusal(house.healing_odds, ADA, 3) == "invalid_value"
    assert refusal(house.kill_odds, ADA, GHOUL, call="yes") == "invalid_value"
    assert refusal(house.kill_odds(ADA, GHOUL).within, 501) == "invalid_value"
    assert refusal(house.command_odds, None, house.Act("ada", 3)) == "invalid_value"


@pytest.mark.parametrize("call", [False, True])
@pytest.mark.parametrize("special", [False, True])
@pytest.mark.parametrize("massive", [False, True])
def test_kills_agree_with_icepool(call, special, massive):
    def wound(a, b, house_die, damage):
        if a + b + call * house_die + 5 < 11:
            return 0
        dealt = (damage + 1) * (2 if special and max(a, b) + 5 >= 11 else 1)
        return 10 if massive and dealt >= 7 else dealt

    blow = icepool.map(wound, D6, D6, D6, D6.lowest(2, 1))
    rulings = Rulings(special_successes=special, massive_wound_fells_npc=massive)
    odds = house.kill_odds(
        Character("ada", 5), Npc("ogre", 4).with_wound(2), call=call, damage_banes=1, rulings=rulings
    )
    for count in range(6):
        assert odds.within(count) == (count @ blow).probability(">=", 10)
    assert odds.chances[3] == odds.within(3) - odds.within(2)
    assert odds.expected == icepool.Die([0]).mean_time_to_absorb(lambda taken: (taken + blow).clip(0, 10))
    assert odds.beyond == 1 - odds.within(odds.attacks[-1].value) < Fraction(1, 10_000)


@pytest.mark.parametrize("mark", ["thwarted", "cursed"])
def test_a_mark_costs_one_attack(mark):
    marked = house.kill_odds(Character("ada", 4, **{mark: True}), GHOUL)
    assert marked.expected == house.kill_odds(ADA, GHOUL).expected + 1


def test_kills_at_the_extremes():
    never = house.kill_odds(ADA, Npc("titan", 100))
    assert (never.expected, never.attacks, never.beyond, never.within(500)) == (None, (), 1, 0)
    dead = house.kill_odds(ADA, GHOUL.with_wound(9))
    assert (dead.expected, dead.chances, dead.within(0)) == (0, {0: 1}, 1)
    assert house.kill_odds(Character("ada", 100), GHOUL).chances == {1: 1}
    assert 300 / (7 / 12 * 3.5) < house.kill_odds(Character("ada", 100), Npc("titan", 100)).expected < 150
    one_shot = Character("ada", 100, waiting=house.Modifiers(bonus=200))
    assert house.kill_odds(one_shot, GHOUL, bonus=-200).expected == 1


def test_command_odds_count_all_that_bears_on_a_check():
    party = [
        Character("ada", 4).with_wound(1),
        Character("bo", 3, items=[house.Item("lamp", cursed=True)]),
        Character("cy", 3, thwarted=True),
    ]
    game = house.Game(party, rulings=Rulings(wounds_give_bane=True))
    game.do(house.Modify("ada", bonus=2))
    game.do(house.AddEffect("ada", "blessed", boons=2))
    before = game.dumps()
    found = house.command_odds(game, house.Act(["cy", "bo", "ada"], 5, item="lamp"))
    assert list(found.odds) == ["ada", "bo", "cy"]
    assert found.of("ada") == house.check_odds(4, 5, boons=1, bonus=2)
    assert (found.of("bo").success_if_called, found.of("bo").house_acts) == (0, Fraction(55, 216))
    assert (found.checks[2].forgone, found.of("cy").success, found.of("cy").house_acts) == ("thwarted", 0, 0)
    assert game.dumps() == before


def test_command_odds_without_dice():
    game = house.Game([ADA, Character("bo", 3, condition="dying").with_wound(3)])
    assert house.command_odds(game, house.Act("ada", outcome="routine")).of("ada").success == 1
    assert house.command_odds(game, house.Act("ada", outcome="impossible")).of("ada").success == 0
    assert house.command_odds(game, house.Defend("bo", 1)).of("bo").success == 0
    both = house.command_odds(game.state, house.Defend(["ada", "bo"], 4))
    assert [each.odds.success for each in both.checks] == [Fraction(7, 12), 0]
    assert house.command_odds(game, house.Hurt("ada", 3)).checks == ()
    assert house.command_odds(game, house.PassTime(5)).checks[0].purpose == "death"
    assert refusal(house.command_odds, game, house.Act("bo", 3)) == "illegal_move"


def test_command_odds_keep_secrets():
    game = house.Game([ADA, Character("bo", 3)], [GHOUL], dice=TableDice())
    hidden = [house.Attack("ada", "ghoul"), house.Act("ada", npc="ghoul"), house.Defend("ada", npc="ghoul")]
    for command in [*hidden, house.Act("bo", 3), house.Hurt("ada", 3)]:
        assert refusal(house.command_odds, game, command, by="ada") == "not_allowed"
    assert refusal(house.command_odds, game, house.Act("ada", 3), by=SPECTATOR) == "not_allowed"
    assert house.command_odds(game, house.Act("ada", 4), by="ada").of("ada").success == Fraction(7, 12)

    game.do(house.Defend(["ada", "bo"], npc="ghoul"))
    assert refusal(house.command_odds, game, None, by="ada") == "not_allowed"
    assert refusal(house.command_odds, game, house.Act("ada", 3)) == "prompt_open"
    assert list(house.command_odds(game, None).odds) == ["ada", "bo"]
    game.do(house.SetSecrets(house.Secrets(npc_ratings=False)))
    assert house.command_odds(game, None, by="ada").odds == {"ada": house.check_odds(4, 3)}


def test_a_curse_fails_a_check_whatever_the_bonus():
    game = house.Game([Character("ada", 100, cursed=True)], rulings=EVERYTHING)
    odds = house.command_odds(game, house.Act("ada", 0, bonus=200)).of("ada")
    assert (odds.success, odds.success_if_called, odds.special, odds.partial) == (0, 0, 0, Fraction(1, 6))


@pytest.mark.parametrize("npc", [house.Npc("n", 6), house.Npc("n", 1)])
def test_a_thwarted_attack_keeps_the_modifiers_for_the_next_one_only(npc):
    waiting = house.Modifiers(bonus=20)
    free = house.kill_odds(house.Character("a", 4, waiting=waiting), npc)
    thwarted = house.kill_odds(house.Character("a", 4, waiting=waiting, thwarted=True), npc)
    assert thwarted.expected == free.expected + 1
    assert [thwarted.within(n + 1) for n in range(9)] == [free.within(n) for n in range(9)]
