"""The track on its own, skipping, and a GM's own list (H13)."""

import attrs
import pytest

from darkest_rules import SKIP, PromptWithdrawn, house as h
from support.examples import ADA, FAIL, PASS, WAKE, kinds, night, only, refused, refuses, reply, rolled

ACT = h.Act("ada", 0)


def test_the_sheet():
    assert [(a.number, a.effect, a.rating, a.kind) for a in h.HOUSE_ACTIONS] == [
        (1, "noises", None, None),
        (2, "mending", None, None),
        (3, "draft", None, None),
        (4, "whisper", 2, "mental"),
        (5, "dread", None, None),
        (6, "fingers", 5, "mental"),
        (7, "vision", 4, "mental"),
        (8, "animation", 4, "physical"),
        (9, "arrival", None, None),
        (10, "curse", None, None),
    ]


def test_the_track_goes_round():
    track, seen = h.HouseTrack(), []
    for _ in range(21):
        action, track = track.advance()
        seen.append((action.number, track.next, track.lap))
    assert seen == [(n % 10 + 1, (n + 1) % 10 + 1, (n + 1) // 10) for n in range(21)]


def test_advancing_skips_what_does_not_apply():
    action, track = h.HouseTrack(next=2, lap=0).advance(lambda action: action.number != 2)
    assert (action.number, track) == (3, h.HouseTrack(4))
    assert h.HouseTrack(2).advance(lambda action: action.number == 1)[1] == h.HouseTrack(2, lap=1)
    assert h.HouseTrack(actions=[h.HouseAction("draft", barred=True), "dread"]).advance()[0].number == 2
    with refused("illegal_move", "no action on the track applies"):
        track.advance(lambda action: False)
    with refused("invalid_value", "applies must be a function"):
        track.advance(True)


@pytest.mark.parametrize("number", [0, 11, True, "1"])
def test_there_is_no_such_action(number):
    with refused("invalid_value", "actions 1 to 10", path=".next"):
        h.HouseTrack().action(number)


def test_a_list_of_the_same_ten_is_the_sheet():
    assert h.HouseTrack(actions=[action.effect for action in h.HOUSE_ACTIONS]) == h.HouseTrack()


@pytest.mark.parametrize("extra", [{"rating": 0}, {"kind": "mental"}])
def test_only_an_attack_has_a_rating_or_a_kind(extra):
    with refused("invalid_value", '"noises" is not an attack'):
        h.HouseAction("noises", **extra)


def test_after_the_tenth_comes_the_first_on_a_new_lap():
    game = night(WAKE * 2, next=10)
    assert game.do(ACT)[2:] == (h.HouseActed("ada", 10, 0, "curse", target="ada"),)
    assert game.do(ACT)[2:] == (h.HouseActed("ada", 1, 1, "noises"),)


def test_an_action_that_needs_an_active_pc_is_skipped_without_one():
    needy = ["whisper", "fingers", "vision", "animation", "curse", "mending"]
    dying = attrs.evolve(ADA.with_wound(1), condition="dying")
    game = night("556", [dying], track=h.HouseTrack(actions=[*needy, "dread"]))
    assert game.do(h.PassTime(1))[4:] == (
        *[h.ActionSkipped(n, effect, "inapplicable") for n, effect in enumerate(needy, 1)],
        h.HouseActed("ada", 7, 0, "dread"),
    )


def test_a_gms_own_list():
    fist = h.HouseAction("whisper", rating=0, kind="physical", descriptions=["A fist.", "A boot."])
    game = night(WAKE + FAIL + "6" + (WAKE + PASS) * 2, track=h.HouseTrack(actions=[fist]))
    events = game.do(ACT)
    assert events[3:5] == rolled("ada", "haunting", FAIL, 4, 0)
    assert events[-1] == h.Wounded("ada", h.Wound("ada/w1", 2, "physical"))
    game.do(ACT), game.do(ACT)
    told = [(event.lap, event.description) for event in only(game.log, h.HouseActed)]
    assert told == [(0, "A fist."), (1, "A boot."), (2, "A fist.")]


def test_a_lap_with_nothing_that_applies_is_silent():
    game = night(WAKE, track=h.HouseTrack(actions=["mending", h.HouseAction("noises", barred=True)]))
    assert game.do(ACT)[2:] == (
        h.ActionSkipped(1, "mending", "inapplicable"),
        h.ActionSkipped(2, "noises", "barred"),
        h.HouseSilent("ada"),
    )
    assert (game.state.track.next, game.state.track.lap) == (1, 1)


def test_the_gm_can_skip_one_lap_at_most():
    game = night(WAKE, policy=None, track=h.HouseTrack(actions=["mending", "whisper", "fingers"]))
    game.do(ACT)
    reply(game, False)
    assert reply(game, SKIP) == (h.ActionSkipped(2, "whisper", "gm"),)
    assert game.cancel(game.pending[0]) == (
        PromptWithdrawn(None, cancelled=True),
        h.ActionSkipped(3, "fingers", "gm"),
        h.HouseSilent("ada"),
    )


def test_the_gm_sets_the_track():
    game = night()
    assert game.do(h.SetTrack(10, lap=3)) == (h.TrackChanged(10, 3),)
    assert game.do(h.SetTrack(4)) == (h.TrackChanged(4, 3),)
    game.do(h.SetTrack(4, lap=0))
    assert game.state.track == h.HouseTrack(4)
    for command in (h.SetTrack(11), h.BarAction(11), h.RewordAction(11)):
        refuses(game, command, "invalid_value", "actions 1 to 10, and no 11")


def test_the_gm_bars_and_rewords_actions():
    game = night(WAKE, track=h.HouseTrack(4, lap=2))
    assert game.do(h.BarAction(4)) == (h.ActionChanged(h.HouseAction("whisper", barred=True, number=4)),)
    game.do(h.RewordAction(5, "All is still."))
    assert game.do(ACT)[2:] == (
        h.ActionSkipped(4, "whisper", "barred"),
        h.HouseActed("ada", 5, 2, "dread", description="All is still."),
    )
    assert kinds(game.do(h.BarAction(4, False)) + game.do(h.RewordAction(5))) == "ActionChanged ActionChanged"
    assert game.state.track == h.HouseTrack(6, lap=2)


def test_an_action_has_no_number_until_it_is_on_a_track():
    action = h.HouseAction("dread")
    assert (action.number, h.HouseTrack(actions=[action]).actions[0].number) == (0, 1)
