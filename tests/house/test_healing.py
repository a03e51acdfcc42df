"""Healing (H10), and skilled care."""

from darkest_rules import house as h
from support.examples import ADA, BO, FAIL, PASS, WAKE, hurt, kinds, night, refuses, rolled

TRY, TEND = h.Recover("ada", "ada/w1"), h.Tend("ada", "ada/w1")


def test_a_success_heals_that_wound_and_takes_no_time():
    game = night(PASS + PASS, [hurt(ADA, 3, 6), BO])
    healed = h.WoundHealed("ada", h.Wound("ada/w1", 3, "mental"))
    assert game.do(TRY) == (*rolled("ada", "healing", PASS, 4, 3), healed)
    refuses(game, TRY, "unknown_id", 'no wound "ada/w1"')
    game.do(h.Hurt("ada", 3))
    assert [wound.id for wound in game.state.character("ada").wounds] == ["ada/w2", "ada/w3"]
    assert game.state.clock == 0


def test_each_wound_has_one_try_in_a_day():
    game = night(FAIL * 3, [hurt(ADA, 3, 3)])
    assert game.do(TRY) == rolled("ada", "healing", FAIL, 4, 3)
    game.do(h.PassTime(1439))
    refuses(game, TRY, "illegal_move", "allowed from minute 1440, and it is now minute 1439")
    game.do(h.Recover("ada", "ada/w2"))
    game.do(h.PassTime(1))
    game.do(TRY)
    assert [wound.next_try for wound in game.state.character("ada").wounds] == [2880, 2879]


def test_a_healing_check_can_wake_the_house():
    assert kinds(night(WAKE, [hurt(ADA, 3)]).do(TRY)) == "DiceRolled CheckMade HouseActed"


def test_care_buys_another_try_once_a_day():
    game = night(FAIL * 3, [hurt(ADA, 3)])
    refuses(game, TEND, "illegal_move", "can be tried already")
    game.do(TRY)
    assert game.do(TEND) == (h.WoundTended("ada", h.Wound("ada/w1", 3, "mental", None, 0)),)
    game.do(h.PassTime(10))
    game.do(TRY)
    game.do(h.PassTime(1429))
    refuses(game, TEND, "illegal_move", "care helps again from minute 1440")
    game.do(h.PassTime(1))
    game.do(TEND)
    assert game.state.character("ada").wounds == (h.Wound("ada/w1", 3, "mental", None, 1440),)


def test_care_is_not_wasted_on_a_wound_whose_wait_is_just_over():
    game = night(FAIL, [hurt(ADA, 3)])
    game.do(TRY)
    game.do(h.PassTime(1440))
    refuses(game, TEND, "illegal_move", "can be tried already")


def test_waits_from_another_games_clock_are_not_dated_in_the_future():
    wounds = [h.Wound("a", 1, tried_at=900, tended_at=800), h.Wound("b", 1, tried_at=5), h.Wound("c", 1)]
    sight = h.Ability("sight", 3, used_at=[0, 900])
    game = night(
        "", [h.Character("ada", 4, wounds=wounds), h.Character("bo", 4, abilities=[sight])], clock=60
    )
    game.do(h.Join(h.Character("cy", 4, wounds=wounds, condition="dying", death_due=900)))
    game.do(h.GiveAbility("cy", sight))
    ada, bo, cy = game.state.characters
    assert ada.wounds == cy.wounds == (h.Wound("a", 1, tried_at=60, tended_at=60), *wounds[1:])
    assert bo.abilities == cy.abilities == (h.Ability("sight", 3, used_at=[0, 60]),)
    assert (cy.death_due, wounds[2].next_try, wounds[2].next_care) == (61, 0, 0)
