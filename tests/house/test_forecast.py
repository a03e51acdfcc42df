import random
from collections import Counter
from fractions import Fraction

import attrs
import pytest

from darkest_rules import ASK, RulesError, ScriptedDice, SeededDice, TableDice, house
from darkest_rules.house import Autopilot, Character, HouseTrack, Npc, Rulings
from support.moves import Table, random_move

ADA = Character("ada", rating=4)
BO = Character("bo", rating=3)
GHOUL = Npc("ghoul", rating=3)
EVERYTHING = Rulings(**dict.fromkeys(attrs.fields_dict(Rulings), True))
QUIET = HouseTrack(actions=["noises", "mending", "dread"])


def enumerated(make_game, command, policy):
    """Play the real game on every script of faces, lengthening those that run out."""
    found = Counter()
    scripts = [()]
    while scripts:
        script = scripts.pop()
        game = make_game(dice=ScriptedDice(script), policy=policy)
        try:
            events = game.do(command)
        except RulesError as error:
            if error.code != "out_of_dice":
                raise
            scripts += [(*script, face) for face in range(1, 7)]
            continue
        actions = tuple(event.number for event in events if isinstance(event, house.HouseActed))
        fountains = sum(isinstance(event, house.FountainOfPain) for event in events)
        found[game.state, actions, fountains] += Fraction(1, 6 ** len(script))
    return found


def chances(result):
    return {(each.state, each.house_actions, each.fountains): each.chance for each in result.outcomes}


def superstitious(prompt, state):
    """Reads the order of the dice, which no rule does."""
    if isinstance(prompt, house.CallPrompt):
        return prompt.check.dice[0] > prompt.check.dice[1] + 2
    return Autopilot()(prompt, state)


DYING = Character("bo", 3, condition="dying", doom=house.Doom().gain("a lie")).with_wound(4)
CASES = {
    "act": ([ADA], house.Act("ada", 5, banes=1), None),
    "attack": ([Character("ada", 5)], house.Attack("ada", "ghoul"), EVERYTHING),
    "defend": ([ADA], house.Defend("ada", 4), None),
    "group": ([ADA, DYING], house.Defend(["ada", "bo"], 0, bonus=2), None),
    "stay up": ([ADA.with_wound(1)], house.Hurt("ada", 5), EVERYTHING),
    "heal": ([ADA.with_wound(4)], house.Recover("ada", "ada/w1"), None),
    "death": ([ADA.with_wound(4), DYING], house.PassTime(3), EVERYTHING),
}


@pytest.mark.parametrize("policy", [Autopilot(), Autopilot("to_succeed"), Autopilot("always"), superstitious])
@pytest.mark.parametrize("case", CASES)
def test_agrees_with_playing_every_throw(case, policy):
    party, command, rulings = CASES[case]

    def make_game(**options):
        return house.Game(party, [GHOUL], rulings=rulings, track=QUIET, **options)

    result = house.forecast(make_game(), command, policy=policy, tolerance=0)
    assert result.left_out == 0
    assert chances(result) == enumerated(make_game, command, policy)
    assert len(chances(result)) == len(result.outcomes)


def test_a_chain_agrees_with_playing_every_throw():
    def make_game(**options):
        return house.Game([Character("ada", 20).with_wound(1)], track=HouseTrack(4), **options)

    command = house.Hurt("ada", 20)
    result = house.forecast(make_game(), command, tolerance=0)
    assert chances(result) == enumerated(make_game, command, Autopilot())
    assert set(result.house_action_chances) == {0, 1, 2}


def test_a_group_wakes_the_house_binomially():
    game = house.Game([ADA, BO], track=QUIET)
    wakes = Fraction(55, 216)
    result = house.forecast(game, house.Act(["ada", "bo"], 4))
    assert result.house_action_chances == {0: (1 - wakes) ** 2, 1: 2 * wakes * (1 - wakes), 2: wakes**2}


def test_summaries():
    game = house.Game([ADA.with_wound(1)], [GHOUL.with_wound(4)], track=QUIET)
    defence = house.forecast(game, house.Defend("ada", 4))
    ada, hit = defence.character("ada"), Fraction(5, 12)
    falls = sum(1 - house.check_odds(4, wound).success for wound in range(1, 7)) / 6
    assert (ada.wounded, ada.wounds, ada.goes_down, ada.dies, ada.doom) == (hit, hit, hit * falls, 0, 0)
    assert defence.fountain == hit / 2
    attack = house.forecast(game, house.Attack("ada", "ghoul"), policy=Autopilot("always"))
    assert attack.character("ada").doom == 1
    assert attack.npc("ghoul").wounded == house.check_odds(4, 3).success_if_called
    assert attack.npc("ghoul").dies == attack.npc("ghoul").wounded / 2
    bo = house.forecast(house.Game([DYING]), house.PassTime(1)).character("bo")
    assert (bo.goes_down, bo.dies) == (0, 1 - house.death_odds(DYING).success)


def test_a_newcomer_brings_no_new_wounds():
    result = house.forecast(house.Game([ADA]), house.Join(DYING))
    assert [each.chance for each in result.outcomes] == [1]
    assert result.character("bo").wounded == result.character("bo").doom == 0


def test_a_small_budget_bounds_the_truth():
    game = house.Game([ADA.with_wound(2), BO], track=HouseTrack(7))
    whole = house.forecast(game, house.Act("ada", 4), tolerance=0, budget=50_000)
    part = house.forecast(game, house.Act("ada", 4), budget=40)
    assert whole.left_out == 0 < part.left_out
    assert sum(each.chance for each in part.outcomes) + part.left_out == 1
    assert all(chance <= chances(whole)[key] for key, chance in chances(part).items())
    for name in ("wounded", "goes_down"):
        least = getattr(part.character("ada"), name)
        assert least <= getattr(whole.character("ada"), name) <= least + part.left_out
    loose = house.forecast(game, house.Act("ada", 4), tolerance=0.1)
    assert 0 < loose.left_out <= 0.1


def test_what_happened_before_a_path_was_left_out_still_counts():
    party = [Character(f"p{n}", 4) for n in range(6)]
    game = house.Game(party, [GHOUL.with_wound(4)], track=HouseTrack(7))
    result = house.forecast(game, house.Attack("p0", "ghoul"), budget=300)
    assert result.left_out > Fraction(1, 10)
    assert result.npc("ghoul").dies == Fraction(13, 36)


def test_the_largest_party_and_an_endless_chain_stop_at_the_budget():
    party = [Character(f"p{n}", 4) for n in range(100)]
    result = house.forecast(house.Game(party), house.Sleep([pc.id for pc in party]), budget=300)
    assert sum(each.chance for each in result.outcomes) + result.left_out == 1

    def endless(prompt, state):
        return True if isinstance(prompt, house.CallPrompt | house.ChainPrompt) else "ada"

    game = house.Game([Character("ada", 100)], track=HouseTrack(actions=["whisper"]))
    assert house.forecast(game, house.Act("ada", 1), policy=endless, budget=500).left_out == 1


def test_open_choices_are_made_by_the_autopilot_and_counted():
    game, command = house.Game([ADA], track=QUIET), house.Act("ada", 4)
    odds, plain = house.check_odds(4, 4), house.forecast(game, command)
    assert plain.asked == 0
    asking = house.forecast(game, command, policy=Autopilot("ask"))
    assert asking.asked == odds.success_if_called - odds.success
    assert asking.house_actions == plain.house_actions
    for policy in (None, lambda prompt, state: ASK):
        result = house.forecast(game, command, policy=policy)
        assert (result.asked, chances(result)) == (1, chances(plain))


def test_from_a_pause():
    game = house.Game([ADA, BO], dice=TableDice(), track=QUIET)
    command = house.Defend(["ada", "bo"], 4)
    before = house.forecast(game, command)
    game.do(command)
    assert chances(house.forecast(game)) == chances(before)
    game.answer(game.pending[0], [3, 3, 1])
    assert house.forecast(game.state).character("ada").wounded == 1
    game.answer(game.pending[0], [6, 6, 1])
    called = house.forecast(game, policy=Autopilot("to_succeed")).character("ada")
    assert (called.wounded, called.doom) == (0, 1)


def test_the_game_and_its_seed_play_no_part():
    games = [house.Game([ADA], dice=SeededDice(seed), track=HouseTrack(4)) for seed in "ab"]
    before = games[0].dumps()
    assert house.forecast(games[0], house.Sleep("ada")) == house.forecast(games[1], house.Sleep("ada"))
    assert games[0].dumps() == before


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"by": "ada"}, "not_allowed"),
        ({"budget": 100_001}, "limit_exceeded"),
        ({"budget": 0}, "invalid_value"),
        ({"tolerance": float("nan")}, "invalid_value"),
        ({"tolerance": "0.1"}, "invalid_value"),
        ({"policy": Autopilot}, "invalid_value"),
        ({"policy": lambda prompt, state: "no"}, "invalid_answer"),
        ({"command": "Act"}, "invalid_value"),
        ({"command": house.Act("adda", 3)}, "unknown_id"),
    ],
)
def test_refusals(options, code):
    with pytest.raises(RulesError) as caught:
        house.forecast(house.Game([ADA]), **{"command": house.Act("ada", 3), **options})
    assert caught.value.code == code


def test_every_command_that_a_game_takes_can_be_forecast():
    rng, seen = random.Random(1), set()
    for _ in range(25):
        game = Table(rng, "house", dice="seeded").game
        for _ in range(40):
            move = random_move(rng, game)
            before = game.state
            if not isinstance(move.make(game), str) and move.verb == "do":
                found = house.forecast(before, move.value, budget=3)
                assert [npc.id for npc in found.npcs] == [npc.id for npc in game.state.npcs]
                seen.add(type(move.value))
    assert {house.RemoveNpc, house.AddNpc, house.Join} <= seen
