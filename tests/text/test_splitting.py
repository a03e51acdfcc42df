"""Long text goes to Discord in pieces that fit, with nothing cut in two."""

import re

import pytest
from hypothesis import given, settings, strategies as st

from darkest_rules import GM, RulesError, SeededDice, house, text

DISCORD = text.Narrator("discord")
FAMILY = "👩\u200d👩\u200d👧"


def units(message):
    return len(message.encode("utf-16-le", "surrogatepass")) // 2


def shown(line):
    """What a reader sees of a line, less its spaces. It fails if any markup is left open."""
    bare = re.sub(r"^> |\*\*((?:\\.|[^\\])+?)\*\*|(\\.)", lambda found: found[1] or found[2] or "", line)
    assert not re.search(r"[*\\]|@(?!\u200b)|^(?:[-+] |\d+\. )", re.sub(r"\\.", "x", bare)), line
    return re.sub(r"\\(.)", r"\1", bare).replace(" ", "")


def test_a_long_chain_of_house_actions_goes_in_whole_lines():
    party = [house.Character(f"pc{n}", rating=9, name=f"*{FAMILY}* {n}") for n in range(12)]
    game = house.Game(party, dice=SeededDice(1), policy=house.Autopilot(call="always"))
    lines = DISCORD.narrate(game.do(house.Act([pc.id for pc in party], against=1)), game.state, viewer=GM)
    messages = text.split(lines)
    assert len(messages) > 2
    assert max(map(units, messages)) <= 2000
    assert "\n".join(messages) == "\n".join(lines)


def test_a_message_is_filled_to_the_limit_and_no_further():
    assert text.split(["a" * 999, "b" * 1000]) == ("a" * 999 + "\n" + "b" * 1000,)
    assert text.split(["a" * 1000, "b" * 1000]) == ("a" * 1000, "b" * 1000)
    assert text.split("💀" * 1000) == ("💀" * 1000,)
    assert len(text.split("💀" * 1001)) == 2


def test_no_message_is_blank():
    assert text.split([]) == text.split(["", " " * 5000]) == ()


def test_a_long_line_is_cut_between_words_and_stays_a_quotation():
    assert text.split("> The door of **Old Tom** is - at last - shut.", 22) == (
        "> The door of",
        "> **Old Tom** is -",
        "> at last - shut.",
    )
    assert text.split("Seventeen letters - and more", 20) == ("Seventeen letters", "\\- and more")


@pytest.mark.parametrize("letter", [FAMILY, "e\u0301", "👍🏽", "🇫🇷", "\ud83d\udc80", "\\*", "@\u200b"])
@pytest.mark.parametrize("limit", [20, 21, 23])
def test_a_letter_is_never_cut(letter, limit):
    messages = text.split(letter * 40, limit)
    assert "".join(messages) == letter * 40
    assert all(message.replace(letter, "") == "" for message in messages)


WORDS = st.lists(
    st.sampled_from([*"a*\\@-1. ", "💀", FAMILY, "\u0301", "word " * 3]), min_size=1, max_size=12
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(WORDS.map("".join), WORDS.map("".join), st.integers(20, 60))
def test_any_line_survives_any_limit(name, description, limit):
    state = house.Game([house.Character("ada", rating=1, name=f"{name}x")]).state
    event = house.HouseActed("ada", 4, 0, house.Haunt.WHISPER, target="ada", description=description * 3)
    (line,) = DISCORD.narrate([event], state)
    messages = text.split([line], limit)
    assert max(map(units, messages)) <= limit
    assert "".join(shown(piece) for message in messages for piece in message.split("\n")) == shown(line)


@pytest.mark.parametrize(("lines", "limit"), [(None, 2000), ([1], 2000), (["a"], 19), (["a"], "2000")])
def test_refusals(lines, limit):
    with pytest.raises(RulesError):
        text.split(lines, limit)
