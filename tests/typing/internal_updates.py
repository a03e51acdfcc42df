"""The library's own unchecked updates are checked by type checkers. Each ignore marks an error to find."""

# pyright: reportUnnecessaryTypeIgnoreComment=true

from typing import assert_type

from darkest_rules import house
from darkest_rules._records import replace, trusted


def updates(pc: house.Character) -> None:
    assert_type(replace(pc, cursed=True), house.Character)
    replace(pc, cursd=True)  # type: ignore[call-arg]
    replace(pc, cursed="yes")  # type: ignore[arg-type]
    assert_type(trusted(house.DoomEntry, cause="", amount=1), house.DoomEntry)
    trusted(house.DoomEntry, cause="", amont=1)  # type: ignore[call-arg]
