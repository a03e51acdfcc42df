"""Who is asking, and whom they mean. The bot authenticates; the library authorises."""

from darkest_rules import GM, Role, Speaker, house, roulette

from .store import Refusal, Table

NO_SEAT = "You have no character here. Join the game first."


def id_of(name: str) -> str:
    """The id for a name, so that it can be typed in any case and with any spacing."""
    return " ".join(name.replace(",", " ").casefold().split())


class Visit:
    """One user at one table, for the length of one interaction."""

    def __init__(self, table: Table, user: int) -> None:
        self.table = table
        self.user = user
        self.own = [who for who, player in table.seats.items() if player == user]
        self.by = GM if user == table.gm else Speaker(Role.PLAYER, self.own)
        self.asked_before = table.game.pending if table.game else ()

    @property
    def game(self) -> house.Game | roulette.Game:
        if self.table.game is None:
            raise Refusal("Runic Roulette needs two players. Take a seat with /roulette join.")
        return self.table.game

    @property
    def house_game(self) -> house.Game:
        if not isinstance(self.table.game, house.Game):
            raise Refusal("This channel is playing Runic Roulette. Use the /roulette commands.")
        return self.table.game

    @property
    def roulette_game(self) -> roulette.Game:
        if not isinstance(game := self.game, roulette.Game):
            raise Refusal("This channel is in the Darkest House. Use the /house commands.")
        return game

    def one(self, typed: str | None) -> str:
        """The character that was named, or else the user's only one."""
        if typed is not None:
            return id_of(typed)
        if len(self.own) != 1:
            raise Refusal("Name a character with the who option." if self.own or self.by.is_gm else NO_SEAT)
        return self.own[0]

    def several(self, typed: str | None) -> list[str]:
        """The same, for names with commas between them."""
        names = [None] if typed is None else [name for name in typed.split(",") if name.strip()]
        return [self.one(name) for name in names]
