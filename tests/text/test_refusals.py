"""Any refusal can be put into words for the people at a table."""

import ast
import random
import re
from fnmatch import fnmatch
from pathlib import Path
from typing import get_args

import pytest

import darkest_rules
from darkest_rules import GM, SPECTATOR, ErrorCode, RulesError, ScriptedDice, TableDice, house, roulette, text
from darkest_rules._limits import MAX_CLOCK
from support.moves import Table, random_move

NARRATOR = text.Narrator()
PYTHON = re.compile(
    r"[=_{}\[\]$]|\(\)|\w\.\w|\b(?:None|True|False|SKIP|p\d+|[A-Z][a-z]+[A-Z]\w+|Revive|Recover|Teach|Pledge)\b"
)
BARE = re.compile(r"\.(?:for_gm|other|\d+)$")


def night(**options):
    items = [
        house.Item("i1", "candle", flame=True, lit=True),
        house.Item("i2", "doll", alive=True),
        house.Item("i3", "key"),
        house.Item("i4", "Key"),
    ]
    party = [
        house.Character("pc1", 4, name="Ada", items=items, abilities=[house.Ability("a1", 1, name="luck")]),
        house.Character("pc2", 4, name="Bo"),
    ]
    butler = house.Npc("secret_vampire", 1, name="Old Butler")
    return house.Game(party, [butler], **{"dice": TableDice()} | options)


def table():
    players = [roulette.Player("pc1", 9, name="Ada"), roulette.Player("pc2", 9, name="Bo")]
    return roulette.Game([*players, roulette.Player("pc3", 9, name="Cy")], dice=ScriptedDice("222"))


def play(game, *steps):
    """Commands, functions that make or do something, and answers to the first open prompt."""
    for step in steps:
        if callable(step):
            step()
        elif isinstance(step, house.Command | roulette.Command):
            game.do(step)
        else:
            game.answer(game.pending[0], step)


def refusal_of(game, *steps):
    play(game, *steps[:-1])
    with pytest.raises(RulesError) as caught:
        play(game, steps[-1])
    return caught.value


def bo_is(condition):
    return house.SetCondition("pc2", condition)


def woken(number):
    return house.SetTrack(number), house.Act("pc1", 1), "126", False


FAILED_REST = house.Hurt("pc1", 9), house.Recover("pc1", "pc1/w1"), "221", False
TEND = house.Tend("pc1", "pc1/w1")
PLEDGES = [roulette.Pledge(who) for who in ("pc1", "pc2", "pc3")]
UNTAUGHT = roulette.Join(roulette.Player("pc4", 9, name="Di", knows_rules=False))

IN_THE_HOUSE = [
    ("Bo is dying, and cannot act.", bo_is("dying"), house.Sleep("pc2")),
    ("Bo is down, and cannot act", bo_is("stable"), house.Act("pc2", 4)),
    ("Bo is dead.", bo_is("dead"), house.Hurt("pc2", 1)),
    ("Bo has left the house.", bo_is("escaped"), house.Sleep("pc2")),
    ("Bo still owes a death check.", bo_is("dying"), house.Revive("pc2")),
    ("Bo is dying, and cannot escape", bo_is("dying"), house.Escape("pc2")),
    ("Bo is not down", house.Revive("pc2")),
    ("Bo is in that condition already.", bo_is("active")),
    ("Bo has been in the party before.", bo_is("dead"), house.Join(house.Character("pc2", 1))),
    ("Robert is dead.", bo_is("dead"), house.Rename("pc2", "Robert"), house.Sleep("pc2")),
    ("Old Butler is dead already.", house.Hurt("secret_vampire", 3), house.Attack("pc1", "secret_vampire")),
    ("Old Butler is an inhabitant, and this needs", house.Sleep("secret_vampire")),
    ("Old Butler is an inhabitant, and has no armour.", house.SetStats("secret_vampire", armor=1)),
    (
        "There is no such inhabitant.",
        house.RemoveNpc("secret_vampire"),
        house.Attack("pc1", "secret_vampire"),
    ),
    ("There is no such inhabitant. Did you mean Old Butler?", house.Attack("pc1", "butler")),
    ("There is no such item. Did you mean candle?", house.Act("pc1", 1, item="candel")),
    ("There is no such wound.", house.Hurt("secret_vampire", 1), house.RemoveWound("secret_vampire", "w1")),
    ("Here Old Butler must be chosen by id", house.Attack("pc1", "Old Butler")),
    ("That is there already", house.AddNpc(house.Npc("secret_vampire", 1))),
    ("That item (doll) has come alive", house.UseItem("pc1", "i2")),
    ("That item (key) is not a torch", house.Light("pc1", "i3")),
    ("That item (candle) is lit already.", house.Light("pc1", "i1")),
    ("That item (candle) is out already.", *[house.Light("pc1", "i1", lit=False)] * 2),
    ("Ada has no use of luck left. One comes back in 1 day.", *[house.UseAbility("pc1", "a1")] * 2),
    ("The next try is in 23 hours.", *FAILED_REST, house.PassTime(60), FAILED_REST[1]),
    ("Ada can try to heal that wound now", FAILED_REST[0], TEND),
    ("Care will help again in 1 day.", *FAILED_REST, TEND, *FAILED_REST[1:], TEND),
    ("2 Doom cannot be removed, since there is only 0.", house.AdjustDoom("pc1", -2)),
    ("already waiting for Ada's next check", *[house.Modify("pc1", boons=100)] * 2),
    ("Ada can reach for someone else", house.Contact("pc1", "pc1")),
    ("The track has no such action.", house.SetTrack(11)),
    ("Give the faces of 3 dice", house.Act("pc1", 1), "127"),
    ("Give the face of one die", house.Defend("pc1", 20), "221", False, "12"),
    ("The answer must be yes or no.", house.Act("pc1", 1), "126", "maybe"),
    ("That is not one of the choices.", *woken(4), "nobody"),
    ("Either choose one or more", house.AddEffect("pc1", "luck"), *woken(3), []),
    ("The house has taken that object already.", *woken(8), "pc1", "doll"),
    ("more than one of the choices", *woken(8), "pc1", "KEY"),
    ("That cannot be blank.", *woken(8), "pc1", " "),
    ("The game is waiting for", house.Act("pc1", 1), house.Sleep("pc1")),
]
AT_THE_TABLE = [
    ("Bo and Cy must pledge first.", PLEDGES[0], roulette.TakeTurn()),
    ("Ada has pledged already.", PLEDGES[0], PLEDGES[0]),
    ("Ada knows the rules already.", roulette.Teach("pc1")),
    ("Di must be taught", UNTAUGHT, roulette.Pledge("pc4")),
    ("nobody can join it now", *PLEDGES, UNTAUGHT),
    ("Nobody in the game can rest", *PLEDGES, roulette.Rest("pc1")),
    ("Ada has fled already.", *PLEDGES, *[roulette.Flee("pc1")] * 2),
    ("Ada is at the table already.", *PLEDGES, roulette.Return("pc1")),
    ("Ada is out of the game.", *PLEDGES, roulette.Damage("pc1", 9), roulette.Heal("pc1", 1)),
    ("The game is over.", *PLEDGES, roulette.Damage(["pc1", "pc2"], 9), roulette.TakeTurn()),
    ("The spell's level must be a whole number from 0 to 5.", *PLEDGES, roulette.TakeTurn(), 6),
    ("The spell's level must be a whole number from 0 to 5.", *PLEDGES, roulette.TakeTurn(), "fireball"),
]
ANYWHERE = [
    ("The choice of character cannot be empty.", lambda: house.Act([], 1)),
    ("The list of players needs at least 2.", lambda: roulette.Game([roulette.Player("pc1", 1)])),
    ("There is room for no more than 100.", lambda: house.Sleep(map(str, range(101)))),
    ("The name cannot be blank.", lambda: house.Rename("pc1", " ")),
    ("The name must be given in words.", lambda: house.Rename("pc1", 7)),
    ("The name can have at most 200 characters.", lambda: house.Rename("pc1", "x" * 201)),
    ("The kind of harm must be one of these: physical, mental.", lambda: house.Hurt("pc1", 1, "social")),
    ("An action needs just one of these", lambda: house.Act("pc1")),
    ("Give the attack's Rating", lambda: house.Defend("pc1")),
    ("Give a new Rating", lambda: house.SetStats("pc1")),
    ("Say what state the object is in", lambda: house.Disturb("o1")),
    ("0 changes nothing", lambda: house.AdjustDoom("pc1", 0)),
    ("That action is not an attack", lambda: house.HouseAction("noises", rating=1)),
    ("must be fallen, dead or an Oni", lambda: roulette.PutOut("pc1", "playing")),
    (
        "Ada cannot have more than their maximum of 1 HP.",
        lambda: roulette.Player("pc1", 2, max_hp=1, name="Ada"),
    ),
    (
        "Ada needs at least 1 HP to be in the game",
        lambda: roulette.Player("pc1", 0, name="Ada"),
    ),
    ("The clock cannot go that far.", lambda: night(clock=MAX_CLOCK).do(house.PassTime(1))),
    ("Only the GM may do that.", lambda: night().undo(by="pc1")),
    ("That is not yours to do.", lambda: night().do(house.Sleep("pc1"), by="pc2")),
    ("That question is no longer open.", lambda: night().answer("p12", True)),
    ("This is a save of the other game.", lambda: house.Game.loads(table().dumps())),
    ("or it is damaged.", lambda: house.Game.loads(night().dumps().replace('"rating":4', '"rating":0'))),
]
CASES = [
    pytest.param(make, words, steps, id=words)
    for make, cases in ((night, IN_THE_HOUSE), (table, AT_THE_TABLE), (night, ANYWHERE))
    for words, *steps in cases
]


@pytest.mark.parametrize(("make", "words", "steps"), CASES)
def test_a_player_is_told_why_with_no_id_and_no_python(make, words, steps):
    error = refusal_of(make(), *steps)
    told = NARRATOR.refusal(error, viewer="pc1")
    assert words in told
    assert not PYTHON.search(told)
    assert not re.search(r"\b(?:pc|[aiow])\d|vampire", told)
    assert NARRATOR.refusal(error, viewer=GM).endswith((".", "?"))


@pytest.mark.parametrize(
    ("command", "to_gm", "to_others"),
    [
        (
            house.Attack("pc1", "vampire"),
            'There is no inhabitant "vampire". Did you mean "secret_vampire"?',
            "There is no such inhabitant.",
        ),
        (house.SetTrack(11), "The track has only actions 1 to 10.", "The track has no such action."),
    ],
)
def test_only_the_gm_is_told_ids_and_secrets(command, to_gm, to_others):
    error = refusal_of(night(), command)
    assert (NARRATOR.refusal(error, viewer=GM), NARRATOR.refusal(error)) == (to_gm, to_others)


@pytest.mark.parametrize("style", ["discord", "html"])
def test_what_people_typed_stays_text(style):
    typed, narrator = "<i>@everyone *{who}*", text.Narrator(style)
    give = house.GiveItem("pc1", house.Item("i9", typed))
    for steps in (
        [house.Sleep(typed)],
        [give, house.Light("pc1", "i9")],
        [give, house.UseItem("pc1", typed)],
        [house.Rename("pc2", typed), house.Revive("pc2")],
    ):
        assert narrator.escape(typed) in narrator.refusal(refusal_of(night(), *steps), viewer=GM)


def test_a_catalogue_translates_a_refusal_and_its_parts():
    french = {"refusal.value.number": "{field} : de {low} à {high}.", "refusal.field.rating": "Le niveau"}
    error = refusal_of(None, lambda: house.Npc("rat", 0))
    assert text.Narrator(catalogue=french).refusal(error) == "Le niveau : de 1 à 100."


def test_each_code_has_a_sentence_of_its_own():
    told = {NARRATOR.refusal(RulesError(code, "Act.who")) for code in get_args(ErrorCode)}
    assert len(told) == len(get_args(ErrorCode))


def keys_raised():
    """Each key that the package passes to ``worded``, with a * for any part that is worked out."""
    for path in Path(darkest_rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "worded":
                for key in re.findall(r"'(refusal\.[^']+)'", ast.unparse(node.args[0])):
                    yield re.sub(r"\{.*?\}", "*", key)


def test_every_key_that_is_raised_has_a_message_and_the_reverse():
    raised = set(keys_raised())
    messages = {BARE.sub("", key) for key in text.ENGLISH if key.startswith("refusal.")}
    assert [key for key in raised if not any(fnmatch(message, key) for message in messages)] == []
    chosen_by_narrator = ["refusal.field*", "refusal.thing*", "refusal.suggestion"]
    chosen_by_narrator += [f"refusal.code.{code}*" for code in get_args(ErrorCode)]
    assert [
        key for key in messages if not any(fnmatch(key, each) for each in (*raised, *chosen_by_narrator))
    ] == []


@pytest.mark.parametrize("name", ["house", "roulette"])
def test_in_random_play_no_worded_refusal_holds_python(name):
    errors = []
    for seed in range(30):
        rng = random.Random(seed)
        game = Table(rng, name).game
        for _ in range(100):
            try:
                random_move(rng, game).attempt(game)
            except RulesError as error:
                errors.append(error)
    assert {each.code for each in errors if not each.key}.isdisjoint(
        {"illegal_move", "invalid_answer", "unknown_id"}
    )
    told = {NARRATOR.refusal(error, viewer=viewer) for error in errors for viewer in (GM, SPECTATOR)}
    assert len(told) > 15
    assert [line for line in told if PYTHON.search(line)] == []
