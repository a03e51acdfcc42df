import pytest

pytest.register_assert_rewrite("discord_bot.fake_discord")

from discord_bot.fake_discord import ADA, BO, GM, Discord  # noqa: E402


@pytest.fixture
def server(tmp_path):
    return Discord(tmp_path / "games.sqlite3")


@pytest.fixture
def attic(server):
    """The Darkest House, with typed dice."""
    server.slash(GM, "house start", typed_dice=True)
    server.slash(ADA, "house join", name="Ada", rating=4)
    server.slash(BO, "house join", name="Bo", rating=3)
    return server


@pytest.fixture
def den(server):
    """Runic Roulette, with typed dice, ready for the first throw."""
    server.slash(GM, "roulette start", typed_dice=True)
    server.slash(ADA, "roulette join", name="Ada", hp=20, resists="Fire, poison")
    server.slash(BO, "roulette join", name="Bo", hp=10)
    server.click(ADA, "Pledge")
    server.click(BO, "Pledge")
    return server
