"""Reading the short form of a check, such as ``tdh4bc+1``, as users of the bot Dice Maiden type it."""

import re
from typing import NamedTuple

from darkest_rules.errors import RulesError, invalid, show

# Phones and word processors turn a hyphen into an en dash or a minus sign.
_HYPHENS = str.maketrans("\u2013\u2212", "--")
_FORM = re.compile(r"tdh ?(\d{1,9})(?!\d)([bnc ]*)(?:([+-]) ?(\d{1,9})(?!\d))?", re.IGNORECASE)
_LETTERS = ("", "b", "n", "c", "bc", "nc")
_EXAMPLE = "write tdh and the Rating, then b or n, then c, then one modifier, as in tdh4 or tdh4bc+1"


class ShortForm(NamedTuple):
    """What a short form asks for. The numbers are not yet checked against their limits."""

    rating: int
    boon: bool = False
    bane: bool = False
    call: bool = False
    bonus: int = 0


def read_short_form(typed: str) -> ShortForm:
    """A short form, or a Rating alone. Letter case, and spaces between the parts, make no difference."""
    form = " ".join(typed.translate(_HYPHENS).split())
    if re.fullmatch(r"\d{1,9}", form):
        return ShortForm(int(form))
    found = _FORM.match(form)
    if not found:
        raise _refusal(f"{show(form)} is not a roll").worded("refusal.short_form.unknown", typed=form[:60])
    letters = found[2].replace(" ", "").lower()
    if letters not in _LETTERS:
        raise _refusal(f"a roll cannot have the letters {show(letters)}").worded(
            "refusal.short_form.letters", typed=letters[:60]
        )
    if rest := form[found.end() :].strip():
        raise _refusal(f"{show(rest)} is not understood after {show(found[0].strip())}").worded(
            "refusal.short_form.extra", typed=rest[:60]
        )
    bonus = int(found[3] + found[4]) if found[3] else 0
    return ShortForm(int(found[1]), "b" in letters, "n" in letters, "c" in letters, bonus)


def _refusal(fault: str) -> RulesError:
    return invalid(f"{fault}; {_EXAMPLE}")
