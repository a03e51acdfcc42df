"""The six triples, and what lasts after them (R3, R9)."""

import pytest

from darkest_rules import ASK, PromptWithdrawn, roulette as r
from support.examples import asked, kinds, only, refused, refuses, reply, table

TURN, DAY = r.TakeTurn(), 1440


def thrown(faces, **options):
    """A game in which these faces are thrown at minute 7, and the events that follow from the throw."""
    game = table(faces, **options)
    game.do(r.PassTime(7))
    return game, game.do(TURN)[2:]


@pytest.mark.parametrize(
    ("faces", "kind", "minutes"),
    [("111", "elemental", 30), ("444", "oni", 365 * DAY), ("555", "mist", 365 * DAY)],
)
def test_effects_expire_on_time(faces, kind, minutes):
    game, events = thrown(faces)
    effect = r.Effect("e1", kind, "ada", since=7)
    assert events == (r.EffectStarted(effect), *[r.PlayerOut("ada", "oni")] * (kind == "oni"))
    players = game.state.players
    assert [player.hp for player in players] == [20] * 3
    game.do(r.PassTime(minutes - 1))
    assert (game.state.effects, effect.until) == ((effect,), 7 + minutes)
    assert game.do(r.PassTime(1)) == (r.TimePassed(1, 7 + minutes), r.EffectEnded(effect, expired=True))
    assert (game.state.effects, game.state.players) == ((), players)


def test_the_celestial_stays_until_the_gm_ends_it():
    game, (started,) = thrown("333111")
    assert (started.effect.kind, started.effect.until, started.effect.phase(9)) == ("celestial", None, None)
    game.do(r.PassTime(100 * 365 * DAY))
    assert game.do(r.EndEffect("e1")) == (r.EffectEnded(started.effect, expired=False),)
    refuses(game, r.EndEffect("e1"), "unknown_id", 'no effect "e1"')
    assert game.do(TURN)[2].effect.id == "e2"


def test_a_restored_oni_does_not_rejoin():
    game, _ = thrown("444")
    game.do(r.EndEffect("e1"))
    assert game.state.player("ada").status == "oni"


def test_the_phases_of_the_mist():
    mist = r.Effect("e1", "mist", "ada", since=7)
    ages = (-1, 0, DAY - 1, DAY, 182 * DAY - 1, 182 * DAY, 365 * DAY - 1, 365 * DAY)
    assert " ".join(mist.phase(7 + age) for age in ages) == (
        "gathering gathering gathering rising rising waning waning over"
    )


def test_changes_come_in_time_order_and_the_clock_runs_on_after_the_game():
    game, _ = thrown("555111111")
    game.do(TURN), game.do(TURN), game.do(r.BreakOff())
    mist, first, second = game.state.effects
    assert game.state.mist_phases == ("gathering", None, None)
    assert game.do(r.PassTime(0)) == ()
    assert game.do(r.PassTime(DAY)) == (
        r.TimePassed(30, 37),
        r.EffectEnded(first, True),
        r.EffectEnded(second, True),
        r.TimePassed(DAY - 30, DAY + 7),
        r.MistChanged(mist, "rising"),
    )
    assert game.do(r.PassTime(365 * DAY)) == (
        r.TimePassed(181 * DAY, 182 * DAY + 7),
        r.MistChanged(mist, "waning"),
        r.TimePassed(183 * DAY, 365 * DAY + 7),
        r.EffectEnded(mist, True),
        r.TimePassed(DAY, 366 * DAY + 7),
    )


@pytest.mark.parametrize(
    ("answer", "spell"),
    [
        (0, r.Spell(0)),
        (r.Spell(5, "dream"), r.Spell(5, "dream")),
        ({"level": 3, "name": "fly"}, r.Spell(3, "fly")),
        ({"level": 3}, r.Spell(3)),
        (None, None),
    ],
)
def test_the_player_asks_the_fey(answer, spell):
    game, events = thrown("222")
    assert (events, asked(game)) == ((), (r.FeyPrompt("p1", "ada"),))
    assert game.pending[0].options == (0, 1, 2, 3, 4, 5, None)
    refuses(game, TURN, "prompt_open")
    for bad in (6, -1, True, 2.0, {"name": "fly"}, {"level": 1, "cr": 1}, {"level": "1"}, r.Service(1)):
        with refused("invalid_answer", "from 0 to 5", game=game):
            reply(game, bad)
    assert reply(game, answer) == (r.FeyDeparted("ada", spell),)
    assert (game.pending, game.state.effects, game.state.current_player) == ((), (), "bo")


@pytest.mark.parametrize(
    ("answer", "service"), [(1, r.Service(1)), ({"cr": 5, "task": "x"}, r.Service(5, "x")), (None, None)]
)
def test_the_gm_rules_on_the_devil(answer, service):
    game, _ = thrown("666")
    assert asked(game) == (r.DevilPrompt("p1", None, "ada"),)
    assert game.pending[0].options == (1, 2, 3, 4, 5, None)
    refuses(game, TURN, "prompt_open", "waiting for the GM's answer")
    for bad in (0, 6, r.Spell(1)):
        with refused("invalid_answer", "from 1 to 5", game=game):
            reply(game, bad)
    assert reply(game, answer) == (r.DevilDeparted("ada", service),)


@pytest.mark.parametrize(
    ("faces", "who", "declined"),
    [("222", "ada", r.FeyDeparted("ada", None)), ("666", None, r.DevilDeparted("ada", None))],
)
def test_an_offer_is_declined_or_withdrawn(faces, who, declined):
    assert thrown(faces, policy=r.Autopilot())[1] == (declined,)
    game, _ = thrown(faces)
    assert game.cancel("p1") == (PromptWithdrawn(who, cancelled=True), declined)
    game.undo()
    assert game.do(r.PutOut("ada")) == (r.PlayerOut("ada", "fallen"), PromptWithdrawn(who))
    game.undo()
    assert kinds(game.do(r.PutOut("bo"))) == "PlayerOut"
    assert kinds(game.do(r.PutOut("cy"))) == "PlayerOut GameEnded PromptWithdrawn"
    assert game.pending == ()


def test_play_declines_only_what_the_policy_leaves_open():
    game, _ = thrown("222666222444444", policy=lambda prompt, state: ASK if prompt.who else 3)
    assert only(game.play(), r.FeyDeparted | r.DevilDeparted) == [
        r.FeyDeparted("ada", None),
        r.DevilDeparted("bo", r.Service(3)),
        r.FeyDeparted("cy", None),
    ]
    assert game.state.winner == "cy"


def test_a_refused_favour_names_the_field_at_fault():
    game = table("222")
    game.do(TURN)
    with refused("invalid_answer", "Spell.name", game=game):
        reply(game, {"level": 1, "name": 7})
