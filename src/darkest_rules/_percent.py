"""A chance, as a repr or a notebook shows it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction


def percent(chance: "Fraction | float") -> str:
    """A chance to one decimal place. Only what is impossible or certain reads as 0% or 100%."""
    if chance in (0, 1):
        return f"{100 * int(chance)}%"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(shown, shown)
