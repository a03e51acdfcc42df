"""A recap counts what the log holds, and no more than the viewer may see."""

import attrs
import pytest

from darkest_rules import GM, RulesError, ScriptedDice, TableDice, house, recaps, roulette, text


def a_night():
    game = house.Game(
        [house.Character("ada", rating=4), house.Character("bo", rating=3), house.Character("cy", rating=3)],
        [house.Npc("ghoul", rating=1)],
        dice=TableDice(),
        rulings=house.Rulings(partial_successes=True, special_successes=True),
    )
    for command, *answers in [
        (house.Attack("ada", npc="ghoul"), "6 1 1", False, "2"),
        (house.Act("ada", against=9), "2 2 5", False),
        (house.Act("ada", against=5), "3 4 1", True),
        (house.Hurt("ada", 1, "mental"),),
        (house.Recover("ada", "ada/w1"), "2 3 1", False),
        (house.Defend("bo", against=5), "1 2 1", False, "6"),
        (house.Hurt("bo", 1), "1 2 2", False),
        (house.PassTime(30), "1 3 1", False),
        (house.AdjustDoom("ada", 3),),
        (house.AdjustDoom("ada", -2),),
        (house.Escape("ada"),),
        (house.Hurt("cy", 3),),
    ]:
        game.do(command)
        for value in answers:
            game.answer(game.pending[0], value)
    return game


def test_a_night_in_the_house():
    recap = recaps.recap(a_night(), viewer=GM)
    ada, bo, cy = recap.characters
    assert attrs.evolve(recap, characters=()) == recaps.HouseRecap(
        minutes=30,
        house_actions=2,
        haunts=(recaps.HauntTally("noises", 1), recaps.HauntTally("draft", 1)),
        wounds=4,
        falls=1,
        doom_gained=2,
        fountains=1,
        deaths=("bo",),
        escapes=("ada",),
        npcs_killed=("ghoul",),
        characters=(),
        killed_names=("ghoul",),
    )
    assert ada == recaps.CharacterRecap(
        who="ada",
        dice=recaps.DiceTally(13, (4, 4, 2, 1, 1, 1), 33 / 13),
        checks=4,
        successes=3,
        partial=1,
        special=1,
        calls=1,
        woke_house=2,
        wounds=1,
        healed=1,
        falls=0,
        doom_gained=2,
        doom_lost=0,
        doom=2,
        condition="escaped",
    )
    assert (bo.checks, bo.successes, bo.wounds, bo.falls, bo.condition) == (3, 0, 2, 1, "dead")
    assert cy.dice == recaps.DiceTally(0, (0,) * 6, None)


def test_a_secret_die_is_counted_only_for_the_gm():
    game = a_night()
    public, whole = recaps.recap(game), recaps.recap(game, viewer=GM)
    assert public == recaps.recap(game, viewer="bo")
    assert (public.characters[1].dice.faces[5], whole.characters[1].dice.faces[5]) == (0, 1)
    assert attrs.evolve(public, characters=()) == attrs.evolve(whole, characters=())
    assert public.characters[0] == whole.characters[0]


def test_one_night_of_a_campaign():
    game = a_night()
    dusk = len(game.log)
    assert recaps.recap(game, since=dusk).deaths == ()
    game.do(house.PassTime(5))
    game.do(house.Hurt("cy", 1))
    recap = recaps.recap(game, since=dusk)
    assert (recap.minutes, recap.wounds, recap.house_actions, recap.escapes) == (5, 1, 0, ())
    assert (recap.characters[0].doom, recap.characters[0].doom_gained) == (2, 0)


def test_a_death_that_the_gm_takes_back_is_left_out():
    game = a_night()
    game.do(house.SetCondition("bo", "stable"))
    assert recaps.recap(game).deaths == ()
    game.do(house.SetCondition("cy", "dead"))
    game.do(house.SetCondition("bo", "dead"))
    assert recaps.recap(game).deaths == ("cy", "bo")


def a_game_of_roulette():
    players = [roulette.Player("ada", hp=20, resistances=["fire"]), roulette.Player("bo", hp=10)]
    game = roulette.Game(players, dice=ScriptedDice("665 123 111 556"))
    for command in (
        roulette.Pledge("ada"),
        roulette.Pledge("bo"),
        roulette.TakeTurn(),
        roulette.Heal("ada", 9),
        roulette.Flee("bo"),
        roulette.PassTime(2),
        roulette.PlayOut(),
    ):
        game.do(command)
    return game


def test_a_game_of_roulette_credits_dice_to_the_thrower_and_turns_to_the_sufferer():
    assert recaps.recap(a_game_of_roulette()) == recaps.RouletteRecap(
        minutes=2,
        turns=4,
        damage=17,
        specials=(recaps.Summoning("ada", "elemental"),),
        over=True,
        broken_off=False,
        winner="ada",
        players=(
            recaps.PlayerRecap(
                "ada", recaps.DiceTally(12, (4, 1, 1, 0, 3, 3), 3.5), 2, 1, 1, 5, 5, "playing"
            ),
            recaps.PlayerRecap("bo", recaps.DiceTally(0, (0,) * 6, None), 2, 1, 0, 12, 0, "fallen"),
        ),
    )


def test_a_recap_in_words():
    game = a_game_of_roulette()
    assert text.Narrator().recap(recaps.recap(game), game.state) == (
        "In 4 turns, the players took 17 damage.",
        "Time passed: 2 minutes.",
        "The runes called up an Elemental.",
        "ada faced 2 turns and took 5 damage.",
        "bo faced 2 turns and took 12 damage. Fallen.",
        "ada rolled 12 dice, with a mean of 3.50. Ones to sixes: 4, 1, 1, 0, 3, 3.",
        "ada has won.",
    )
    with pytest.raises(RulesError, match="that game's state"):
        text.Narrator().recap(recaps.recap(game), a_night().state)


def test_a_game_with_no_moves():
    game = house.Game([house.Character("ada", rating=4)])
    lines = text.Narrator().recap(recaps.recap(game), game.state)
    assert lines == ("The house never acted.", "ada made no checks.")


@pytest.mark.parametrize("options", [{"since": -1}, {"since": 999}, {"since": "0"}, {"viewer": None}])
def test_refusals(options):
    with pytest.raises(RulesError):
        recaps.recap(a_game_of_roulette(), **options)


def test_a_state_is_not_a_game():
    with pytest.raises(RulesError, match=r"house\.Game"):
        recaps.recap(a_night().state)


def test_an_earlier_night_is_recapped_as_it_was_then():
    game = house.Game([house.Character("ada", 4)], dice=ScriptedDice("661"), policy=house.Autopilot("always"))
    game.do(house.Act("ada", against=4))
    then, end = recaps.recap(game), len(game.log)
    game.do(house.AdjustDoom("ada", 3))
    game.do(house.Escape("ada"))
    game.do(house.SetCondition("ada", "dead"))
    game.do(house.Join(house.Character("bo", 3)))
    assert recaps.recap(game, until=end) == then != recaps.recap(game)


def test_an_earlier_part_of_roulette_is_recapped_as_it_was_then():
    game = roulette.Game([roulette.Player("ada", 2), roulette.Player("bo", 2)], dice=ScriptedDice("112 113"))
    game.do(roulette.Pledge("ada"))
    then = recaps.recap(game)
    game.do(roulette.Join(roulette.Player("cy", 2)))
    game.play()
    assert recaps.recap(game, until=1) == then
    assert recaps.recap(game, until=len(game.log)).winner == "cy"
    for span, words in [({"until": 999}, "until must be"), ({"since": 2, "until": 1}, "which is until")]:
        with pytest.raises(RulesError, match=words):
            recaps.recap(game, **span)


def test_a_correction_takes_back_a_kill_or_a_wound_but_a_reset_does_not():
    game = house.Game([house.Character("ada", 4)], [house.Npc("rat", 1, resets=True)])
    game.do(house.Hurt("ada", 1))
    game.do(house.RemoveWound("ada", "ada/w1"))
    game.do(house.Hurt("rat", 3))
    game.do(house.RemoveWound("rat", "rat/w1"))
    assert (recaps.recap(game).npcs_killed, recaps.recap(game).wounds) == ((), 0)
    game.do(house.Hurt("rat", 3))
    game.do(house.Reset())
    assert recaps.recap(game).npcs_killed == ("rat",)


@pytest.mark.parametrize(
    ("before", "amounts", "gained", "lost"),
    [(0, [3, -3], 0, 0), (0, [3, -1], 2, 0), (3, [-3, 3], 0, 0), (2, [1, -3], 0, 2), (2, [-1, 3], 2, 0)],
)
def test_corrected_doom_agrees_with_the_sheet(before, amounts, gained, lost):
    doom = house.Doom().gain("an old debt", before) if before else house.Doom()
    game = house.Game([house.Character("ada", 4, doom=doom)])
    for amount in amounts:
        game.do(house.AdjustDoom("ada", amount))
    recap = recaps.recap(game)
    (ada,) = recap.characters
    assert (ada.doom_gained, ada.doom_lost, recap.doom_gained) == (gained, lost, gained)
    assert before + gained - lost == ada.doom == game.state.character("ada").doom.total
    line = text.Narrator().recap(recap, game.state)[1]
    assert (f"{gained} Doom." in line, f"{lost} Doom lifted." in line) == (gained > 0, lost > 0)


def test_a_pc_whom_the_gm_puts_down_has_fallen_once():
    game = house.Game([house.Character("ada", 4)])
    game.do(house.SetCondition("ada", "stable"))
    game.do(house.SetCondition("ada", "dying"))
    assert recaps.recap(game).falls == 1
