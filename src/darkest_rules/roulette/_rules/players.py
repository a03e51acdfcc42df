"""Players, and what damage and healing do to them (R4)."""

from typing import Literal, TypeAlias, cast

from attrs import field

from darkest_rules._limits import HitPoints, Name
from darkest_rules._records import record, replace, same_as, texts
from darkest_rules._values import Word, checked
from darkest_rules.errors import illegal, invalid, show

from .defences import Defences, fill_in_defences, holds
from .runes import DamageType, DamageTypeLike, Special, Throw


class Status(Word):
    """Whether a player is still in. All but ``playing`` are out, unless the GM brings them back."""

    PLAYING = "playing"
    FALLEN = "fallen"
    DEAD = "dead"
    ONI = "oni"


StatusLike: TypeAlias = Status | Literal["playing", "fallen", "dead", "oni"]


PLAYING = Status.PLAYING  # a global is read several times faster than an enum's attribute


def status(value: StatusLike) -> Status:
    return cast(Status, value)


def _zero_if_none(value: int | None) -> int:
    return 0 if value is None else value


@record
class Player:
    """Someone at the table. ``max_hp`` defaults to ``hp``, and ``name`` to the id.

    Each of the three defences is a string or a list of them, spelt as in a stat block (R4). It is kept as a
    sorted tuple, in which a type with no condition is a :class:`DamageType`. A form that is not understood
    is refused. A ``temp_hp`` of ``None`` is 0.

    >>> bo = Player("bo", hp=20, temp_hp=5, resistances=["fire"])
    >>> hurt = bo.damaged(13, "fire")
    >>> hurt.temp_hp, hurt.hp
    (0, 19)
    >>> imp = Player("imp", hp=10, resistances="Cold; slashing from non-magical weapons")
    >>> print(*imp.resistances, sep="; ")
    cold; slashing from nonmagical attacks
    """

    id: Name
    hp: HitPoints
    max_hp: HitPoints = field(default=same_as("hp"))
    temp_hp: HitPoints = field(default=0, converter=_zero_if_none, metadata={"given": HitPoints | None})
    name: Name = field(default=same_as("id"), kw_only=True)
    resistances: Defences = field(default=(), converter=texts, kw_only=True)
    immunities: Defences = field(default=(), converter=texts, kw_only=True)
    vulnerabilities: Defences = field(default=(), converter=texts, kw_only=True)
    knows_rules: bool = field(default=True, kw_only=True)
    pledged: bool = field(default=False, kw_only=True)
    fled: bool = field(default=False, kw_only=True)
    status: Status = field(default=PLAYING, converter=status, kw_only=True)

    def _check_fields(self) -> None:
        if self.hp > self.max_hp:
            raise invalid(
                f"{show(self.id)} has {self.hp} HP, above their max_hp of {self.max_hp}", ".hp"
            ).worded("refusal.player.above_max", who=self.name, most=self.max_hp)
        if self.hp == 0 and self.is_in:
            raise invalid(f'{show(self.id)} is "{self.status}", so needs at least 1 HP, not 0', ".hp").worded(
                "refusal.player.hp", who=self.name
            )
        fill_in_defences(self)

    @property
    def is_in(self) -> bool:
        """Whether they can still win."""
        return self.status is PLAYING

    def damaged(self, amount: int, type: DamageTypeLike | None = None, *, magical: bool = False) -> "Player":
        """This player after damage of this type (R4). One who is out is refused."""
        require_in(self)
        kind = cast("DamageType | None", checked(type, DamageType | None, "type"))
        amount, magical = checked(amount, HitPoints, "amount"), checked(magical, bool, "magical")
        return lose(self, damage_taken(self, amount, kind, magical))

    def healed(self, amount: int) -> "Player":
        """This player after healing, which stops at ``max_hp`` (R7). One who is out is refused."""
        require_in(self)
        return replace(self, hp=min(self.max_hp, self.hp + checked(amount, HitPoints, "amount")))


def require_in(player: Player) -> None:
    """Refuse a player who is out."""
    if not player.is_in:
        raise illegal(
            f"{show(player.id)} is out of the game ({player.status}); choose a player who is in"
        ).worded("refusal.player.out", who=player.name)


def damage_taken(player: Player, amount: int, kind: DamageType | None, magical: bool) -> int:
    """What is left of ``amount`` after immunity, or resistance and then vulnerability (R4)."""
    if player.immunities and holds(player.immunities, kind, magical):
        return 0
    if player.resistances and holds(player.resistances, kind, magical):
        amount //= 2
    if player.vulnerabilities and holds(player.vulnerabilities, kind, magical):
        amount *= 2
    return amount


def lose(player: Player, amount: int) -> Player:
    """Temporary HP go first, HP stop at 0, and a remainder of ``max_hp`` kills (R4)."""
    temp_hp = player.temp_hp - amount
    if temp_hp >= 0:
        return replace(player, temp_hp=temp_hp)
    hp = player.hp + temp_hp
    if hp > 0:
        return replace(player, temp_hp=0, hp=hp)
    return replace(player, temp_hp=0, hp=0, status=Status.DEAD if -hp >= player.max_hp else Status.FALLEN)


def with_status(player: Player, status: Status) -> Player:
    """A player who is given this status by other means than damage. The fallen and the dead drop to 0 HP."""
    if status in (Status.FALLEN, Status.DEAD):
        return replace(player, status=status, hp=0, temp_hp=0)
    return replace(player, status=status)


def transforms(throw: Throw) -> bool:
    """Whether a throw puts its player out whatever their HP: only the Oni does (R3, R9)."""
    return throw.special is Special.ONI
