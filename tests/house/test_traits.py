"""Traits, weapons and effects on NPCs (H2, H21)."""

import json
from fractions import Fraction

import attrs
import pytest

from darkest_rules import GM, SPECTATOR, ScriptedDice, bridge, house as h, text
from darkest_rules.views import view
from support.examples import ADA, BO, FAIL, PASS, WAKE, checks, hurt, kinds, night, only, refused, refuses
from support.sitting import BOTH_DICE, Sitting

CLIMBING = h.Trait("climbing", 2)
BRAWLER = h.Trait("brawler", 1, always="attack")
LAME = h.Trait("lame", -1, always="defence")
AXE = h.Item("axe", damage_bonus=3)
HERO = h.Character("ada", 4, items=[AXE, h.Item("spoon", damage_bonus=-2)], traits=[CLIMBING, BRAWLER, LAME])
BEAST = h.Npc("ghoul", 3, traits=[h.Trait("claws", 2, "attack"), h.Trait("hide", 1, "defence")])


def told(game, events, viewer=GM):
    return text.Narrator().narrate(events, game.state, viewer=viewer)


def status(game, viewer):
    return "\n".join(text.Narrator().status(game.state, viewer=viewer))


def sides(events):
    return [(check.terms.rating, check.terms.against) for check in checks(events)]


def wounds(events):
    return [event.wound.rating for event in only(events, h.Wounded | h.NpcWounded)]


@BOTH_DICE
@pytest.mark.parametrize(
    ("command", "faces", "ratings", "dealt"),
    [
        (h.Act("ada", 5), PASS, [(4, 5)], []),
        (h.Act("ada", 5, trait="climbing"), PASS, [(6, 5)], []),
        (h.Act("ada", npc="ghoul"), PASS, [(4, 3)], []),
        (h.Act(["ada", "bo"], 5, trait="climbing"), PASS * 2, [(6, 5), (3, 5)], []),
        (h.Attack("ada", "ghoul"), PASS + "2", [(5, 4)], [2 + 5 - 4]),
        (h.Attack("ada", "ghoul", trait="climbing"), PASS + "2", [(6, 4)], [2 + 6 - 4]),
        (h.Attack("ada", "ghoul", item="axe"), PASS + "2", [(5, 4)], [2 + 5 - 4 + 3]),
        (h.Attack("ada", "ghoul", item="spoon"), PASS + "1", [(5, 4)], []),
        (h.Defend("ada", npc="ghoul"), FAIL + "1", [(3, 5)], [1 + 5 - 3]),
        (h.Defend("ada", 4, npc="ghoul", trait="brawler"), FAIL + "3", [(5, 4)], [3 + 4 - 5]),
        (h.Sleep("ada"), FAIL + "1", [(3, 5)], [1 + 5 - 3]),
    ],
)
def test_one_trait_counts_in_a_check_and_its_damage(typed, command, faces, ratings, dealt):
    sitting = Sitting(faces, typed, [HERO, BO], [BEAST], policy=h.Autopilot())
    sitting.do(command)
    assert (sides(sitting.game.log), wounds(sitting.game.log)) == (ratings, dealt)


def test_a_trait_can_help_to_heal():
    game = night(PASS, [hurt(HERO, 5)])
    assert sides(game.do(h.Recover("ada", "ada/w1", trait="climbing"))) == [(6, 5)]


def test_a_special_success_doubles_the_weapon_too():
    game = night(PASS + "1", [HERO], rulings=h.Rulings(special_successes=True))
    assert wounds(game.do(h.Attack("ada", "ghoul", item="axe"))) == [2 * (1 + 5 - 3 + 3)]


def test_forced_checks_take_no_trait():
    tough = hurt(attrs.evolve(ADA, traits=[h.Trait("tough", 3, "both")]), 1)
    game = night(WAKE + FAIL + "6" + FAIL + FAIL, [tough], next=4)
    events = game.do(h.Act("ada", 0, trait="tough")) + game.do(h.PassTime(1))
    assert (sides(events), wounds(events)) == ([(7, 0), (4, 2), (4, 4), (4, 4)], [6 + 2 - 4])
    assert BEAST.capacity == 9


@pytest.mark.parametrize(("rating", "amount", "counted"), [(2, -5, 1), (98, 5, 100)])
def test_a_rating_stays_within_its_limits(rating, amount, counted):
    traits = [h.Trait("odd", amount, "both")]
    game = night(FAIL, [h.Character("ada", rating, traits=traits)], [h.Npc("ghoul", rating, traits=traits)])
    (check,) = checks(game.do(h.Attack("ada", "ghoul")))
    assert check.terms == h.Terms(counted, counted, trait=h.Trait("odd", counted - rating, "both"))


@pytest.mark.parametrize(
    "command",
    [
        h.Act("ada", 1, trait="climbin"),
        h.Act("ada", outcome="routine", trait="climbin"),
        h.Attack("ada", "ghoul", trait="climbin"),
        h.Defend(["ada", "bo"], 1, trait="climbin"),
        h.Sleep("ada", trait="climbin"),
        h.Recover("ada", "ada/w1", trait="climbin"),
    ],
)
def test_a_trait_that_is_not_on_the_sheet_is_refused(command):
    game = night("", [hurt(HERO, 1), BO])
    refuses(game, command, "unknown_id", 'did you mean "climbing"')
    refuses(game, h.Act("bo", 1, trait="climbing"), "unknown_id", "no trait")


@pytest.mark.parametrize("holder", [h.Character, h.Npc, h.SetStats])
def test_traits_must_be_told_apart(holder):
    with refused("duplicate_id", "comes twice"):
        holder("ada", 3, traits=[CLIMBING, CLIMBING])
    with refused("invalid_value", "both always count for defence"):
        holder("ada", 3, traits=[LAME, h.Trait("tough", 1, "both")])


def test_the_gm_changes_traits_even_while_dice_are_awaited():
    sitting = Sitting(None, party=[HERO], npcs=[BEAST], policy=h.Autopilot())
    game = sitting.game
    sitting.do(h.Attack("ada", "ghoul", trait="climbing"))
    assert told(game, sitting.do(h.SetStats("ada", traits=[BRAWLER]))) == (
        "ada now has Rating 4 and armour 0. Traits: brawler +1 (in attack).",
    )
    assert told(game, sitting.do(h.SetStats("ghoul", traits=[]))) == ("ghoul now has Rating 3. No traits.",)
    assert sides(sitting.answer("ada", PASS)) == [(5, 3)]
    sitting.do(h.SetStats("ada", rating=5))
    assert sitting.game.state.character("ada").traits == (BRAWLER,)


def test_a_blow_keeps_the_trait_of_an_npc_that_has_gone():
    sitting = Sitting(FAIL + "1", party=[ADA], npcs=[BEAST])
    sitting.do(h.Defend("ada", npc="ghoul"))
    sitting.do(h.RemoveNpc("ghoul"))
    assert wounds(sitting.answer("ada", False)) == [1 + 5 - 4]


@pytest.mark.parametrize(
    ("command", "waits"),
    [
        (h.Act("ada", 3, trait="climbing"), False),
        (h.Attack("ada", "ghoul", trait="climbing", item="axe"), False),
        (h.Defend("ada", 3), False),
        (h.Defend("ada", 3, trait="lame"), False),
        (h.Defend("bo", 3, trait="climbing"), False),
        (h.Defend("ada", 3, trait="climbing"), True),
        (h.Sleep(["ada", "bo"], trait="climbing"), True),
    ],
)
def test_only_a_trait_in_place_of_a_penalty_waits_for_the_gm(command, waits):
    game = night(None, [HERO, attrs.evolve(BO, traits=[CLIMBING])])
    events = game.do(command, by=["ada", "bo"])
    assert isinstance(game.pending[0], h.ApprovalPrompt) == waits
    assert not waits or told(game, events)[0].endswith("Trait: climbing.")


def test_sums_show_traits_and_weapons():
    game = night(PASS + "2" + PASS + "2" + FAIL + "1", [HERO], [BEAST])
    events = game.do(h.Attack("ada", "ghoul", item="axe"))
    assert "total 17 (dice 6 + 6 + Rating 4 + brawler 1), needing 11" in told(game, events)[2]
    assert "total 17 (dice 6 + 6 + Rating 4 + brawler 1)." in told(game, events, "ada")[2]
    assert "deals 6 to ghoul (die 2 + Rating 4 + brawler 1 + weapon 3 - target 4)" in told(game, events)[4]
    assert "+ brawler 1 - weapon 2 -" in told(game, game.do(h.Attack("ada", "ghoul", item="spoon")))[4]
    lines = told(game, game.do(h.Defend("ada", npc="ghoul")))
    assert "total 5 (dice 1 + 1 + Rating 4 - lame 1), needing 12" in lines[1]
    assert "comes to 3 (die 1 + attack 5 - Rating 4 + lame 1)" in lines[3]


def test_an_npcs_traits_are_as_secret_as_its_rating():
    game = night(None, [HERO], [BEAST])
    game.do(h.SetStats("ghoul", traits=BEAST.traits))
    assert "ghoul's traits: claws +2 (in attack), hide +1 (in defence)." in status(game, GM)
    assert "axe (+3 damage)" in status(game, "ada")
    for viewer in ("ada", SPECTATOR):
        assert "claws" not in repr(view(game, viewer)) + status(game, viewer)
    game.do(h.SetSecrets(h.Secrets(npc_ratings=False)))
    assert view(game, "ada").state.npcs[0].traits == BEAST.traits


def test_legal_lists_a_pcs_own_traits():
    options = [each for each in night("", [HERO], [BEAST]).legal(by="ada") if "trait" in each.ids]
    assert {each.ids["trait"] for each in options} == {("climbing", "brawler", "lame")}


def test_the_odds_include_them():
    game = night(None, [HERO], [BEAST])
    attack = h.Attack("ada", "ghoul", item="axe")
    assert h.command_odds(game, attack).of("ada").success == Fraction(26, 36)  # 6 or more
    game.do(h.AddEffect("ghoul", "slow", bonus=-1))
    assert h.command_odds(game, attack).of("ada").success == Fraction(30, 36)  # 5 or more
    # It takes a hit and then a 5 or a 6, since die + 5 + 3 - 4 must reach 9.
    quiet = night(None, [HERO], [BEAST], track=h.HouseTrack(actions=["noises"]))
    assert h.forecast(quiet, attack).npcs[0].dies == Fraction(26, 36) / 3
    assert h.kill_odds(HERO, BEAST, item="axe").within(1) == Fraction(26, 36) / 3
    assert h.kill_odds(HERO, BEAST, item="axe", trait="climbing").within(1) == Fraction(30, 36) / 2


def test_advice_counts_a_trait_in_the_check_but_not_in_the_death_check():
    game = night("121", [HERO], policy=None)
    game.do(h.Act("ada", 3, trait="climbing"))
    advice = h.call_advice(game, game.pending[0])
    assert (advice.turns_to_success, advice.survival) == (True, Fraction(15, 36))


@pytest.mark.parametrize(("down", "falls"), [("ada", 1), ("bo", 0)])
def test_a_scene_keeps_a_trait_while_its_holder_is_up(down, falls):
    # A total of 12 sleeps soundly, and only the trait lifts these dice to it.
    game = night(None, [hurt(HERO, 9), hurt(BO, 9)])
    game.do(h.SetCondition(down, "dead"))
    scene = h.Scene(game, [h.Sleep(["ada", "bo"], trait="climbing")])
    assert scene(ScriptedDice("331" + "6" + FAIL * 2))["falls"] == falls


def test_the_bridge_takes_them():
    def ask(**request):
        reply = json.loads(bridge.handle(json.dumps(request)))
        assert "error" not in reply, reply
        return reply["result"]

    pc = {"id": "ada", "rating": 4, "traits": [{"name": "climbing", "amount": 2}]}
    pc["items"] = [{"id": "axe", "damage_bonus": 3}]
    npc = {"id": "ghoul", "rating": 3, "traits": [{"name": "hide", "amount": 1, "always": "both"}]}
    odds = ask(op="house.kill_odds", character=pc, npc=npc, item="axe", trait="climbing")
    assert odds["attacks"][0]["chance"]["exact"] == "5/12"


@BOTH_DICE
def test_an_npcs_effect_counts_the_other_way_against_it(typed):
    sitting = Sitting("6661" + "6661" + "6661" + PASS + PASS, typed, policy=h.Autopilot())
    sitting.do(h.AddEffect("ghoul", "frenzy", boons=1, bonus=2, checks=2))
    for command in (h.Act("ada", npc="ghoul"), h.Defend(["ada", "bo"], 1, npc="ghoul")):
        sitting.do(command)
    sitting.do(h.Act("ada", npc="ghoul"))
    sitting.do(h.AddEffect("ghoul", "frenzy", boons=1))
    sitting.do(h.Act("ada", 3))
    terms = [(check.terms.edge, check.terms.bonus) for check in checks(sitting.game.log)]
    assert terms == [(-1, -2)] * 3 + [(0, 0)] * 2
    assert [event.reason for event in only(sitting.game.log, h.EffectEnded)] == ["spent"]


def test_a_pc_who_is_simply_hit_spends_none_of_it():
    game = night("1", [attrs.evolve(ADA, condition="stable")])
    game.do(h.AddEffect("ghoul", "frenzy", boons=1, checks=1))
    game.do(h.Defend("ada", npc="ghoul"))
    assert game.state.effects_on("ghoul")[0].checks == 1


def test_the_draft_leaves_an_npcs_effect_and_removal_ends_it():
    game = night(WAKE, next=3)
    assert kinds(game.do(h.AddEffect(["ghoul", "ada"], "frenzy", bonus=1))) == "EffectStarted EffectStarted"
    game.do(h.Act("ada", 0))
    assert [effect.who for effect in view(game, "bo").state.effects] == ["ghoul"]
    assert "Effects on ghoul: frenzy (e2, +1 to the total)." in status(game, "bo")
    game.do(h.Rename("ghoul", "Nurse"))
    assert told(game, game.do(h.RemoveNpc("ghoul")), "bo")[0] == "The GM ends Nurse's frenzy."
    assert game.state.effects == ()


def test_a_dead_npc_takes_no_effect():
    game = night("", npcs=[BEAST.with_wound(9)])
    refuses(game, h.AddEffect(["ada", "ghoul"], "frenzy"), "illegal_move", "is dead")


@pytest.mark.parametrize("split", [False, True])
def test_a_hidden_npcs_effects_leave_no_trace(split):
    lurker = attrs.evolve(BEAST, hidden=True)
    plain, game = [night("6661", npcs=npcs, secrets=h.Secrets(split_party=split)) for npcs in ([], [lurker])]
    game.do(h.AddEffect("ghoul", "frenzy", minutes=1))
    game.do(h.AddEffect("ghoul", "slow", banes=1))
    for each in (plain, game):
        each.do(h.AddEffect("ada", "calm"))
        each.do(h.PassTime(1))
    assert view(game, "ada") == view(plain, "ada")
    assert game.legal(by="ada") == plain.legal(by="ada")
    assert h.Game.loads(game.dumps()).state == game.state
    assert checks(game.do(h.Act("ada", npc="ghoul")))[0].terms.edge == 1
    assert [effect.id for effect in view(game, "ada").state.effects] == ["h2", "e1"]
