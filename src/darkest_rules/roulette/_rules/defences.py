"""Reading resistances, immunities and vulnerabilities as stat blocks spell them (R4).

Semicolons part a stat block's line into clauses. A clause is a list of damage types, and perhaps a condition
on them all. Each comes to entries of three kinds, and an entry reads back as itself:

    a DamageType                          holds against all damage of that type
    "slashing from nonmagical attacks"    holds unless the damage is magical
    any other text                        is the host's to apply, and changes nothing
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from darkest_rules._limits import PARTY, Text
from darkest_rules._records import fill_in
from darkest_rules._values import check_length
from darkest_rules.errors import RulesError, hint, invalid, show, within

from .runes import RUNE_DAMAGE, DamageType

Defences = Annotated[tuple[Text, ...], PARTY]
DEFENCE_FIELDS = ("resistances", "immunities", "vulnerabilities")

_PHYSICAL = {DamageType.BLUDGEONING, DamageType.PIERCING, DamageType.SLASHING}
_UNLESS_MAGICAL = {kind: f"{kind} from nonmagical attacks" for kind in DamageType}

# Each is put in place of its other spellings, so that the patterns below need know only one.
_SPELLINGS = {
    "nonmagical": r"\bnon[- ]?magic(?:al)?\b",
    "silvered": r"silver\b",
    "bludgeoning, piercing, slashing": r"\bb/p/s\b",
    "with ": r"\bw/ ?",
    "are not": r"\baren['\u2019]?t\b",
}

_TYPE = rf"\b(?:{'|'.join(DamageType)})\b(?![- ](?:iron|forged))"
_TYPES = rf"{_TYPE}(?:(?: damage)?[ ,/&+]+(?:and )?{_TYPE})*"
_CLAUSE = re.compile(
    rf"(?:(?P<always>{_TYPES})[ ,]+(?:and )?(?=nonmagical {_TYPE}))?"
    rf"(?P<nonmagical>nonmagical )?(?P<types>{_TYPES}|all\b|damage(?= from))(?: damage)? ?(?P<condition>.*)"
)

_BLOWS = r"(?:weapon attacks|attacks|weapons|sources|damage)"
_METAL = r"(?:silvered|adamantine)"
_EXCEPTION = rf"(?: (?:that are not|not made (?:with|of)) {_METAL}(?: or {_METAL})?(?: weapons)?)?"
_SOURCE = r"(?: ?\(from stoneskin\))?"  # where the defence comes from, which is no condition
_FROM_NONMAGICAL = re.compile(
    rf"(?:from|with|by) nonmagical(?:(?:/|, | )non-?{_METAL})? {_BLOWS}{_EXCEPTION}{_SOURCE}|\(nonmagical\)"
)
_AFTER_NONMAGICAL = re.compile(rf"{_BLOWS}?{_EXCEPTION}{_SOURCE}")
_FROM_SPELLS = re.compile(rf"(?:(?:{_TYPES}|all) )?(?:damage )?from spells|spells|spell damage")
_CONDITION = re.compile(r"\(|(?:from|with|by|against|that|while|when|if|unless|except|only|in|not|dealt) ")


def holds(defences: tuple[str, ...], kind: DamageType | None, magical: bool) -> bool:
    """Whether any of these defences counts against this damage."""
    return kind in defences or (not magical and kind is not None and _UNLESS_MAGICAL[kind] in defences)


def fill_in_defences(record: object) -> None:
    """Put each defence of a record that is being built in its clean form."""
    for name in DEFENCE_FIELDS:
        if lines := getattr(record, name):
            fill_in(record, **{name: _read_defences(lines, name)})


def _read_defences(lines: Iterable[str], field: str) -> tuple[str, ...]:
    """The entries that these lines come to, sorted and each once. ``field`` is for a refusal to name."""
    entries: set[str] = set()
    for index, line in enumerate(lines):
        try:
            for clause in re.split(r"[;\n]", line):
                entries.update(_entries(" ".join(clause.split()).strip(" ,.")))
            check_length(len(entries), PARTY, field)
        except RulesError as error:
            raise within(f".{field}[{index}]", error) from None
    return tuple(sorted(entries))


@lru_cache(maxsize=256)
def _entries(clause: str) -> tuple[str, ...]:
    words = re.sub("[\u2010-\u2014]", "-", clause.lower())
    for usual, others in _SPELLINGS.items():
        words = re.sub(others, usual, words)
    if words in ("", "-", "none"):
        return ()
    if _FROM_SPELLS.fullmatch(words):
        _require_one_reading(clause, words, marked_first=False)
        return (clause,)
    found = _CLAUSE.fullmatch(words)
    if not found:
        raise _not_understood(clause, words)
    kinds, condition = _types_in(found["types"]) or list(DamageType), found["condition"]
    marked_first = bool(found["nonmagical"])
    if not marked_first and not condition:
        return tuple(kinds)
    nonmagical = (_AFTER_NONMAGICAL if marked_first else _FROM_NONMAGICAL).fullmatch(condition)
    if not nonmagical and (not _CONDITION.match(condition) or _types_in(condition)):
        raise _not_understood(clause, condition)
    _require_one_reading(clause, found["types"], marked_first=marked_first)
    always = _types_in(found["always"] or "")
    if nonmagical:
        return (*always, *[_UNLESS_MAGICAL[kind] for kind in kinds])
    if always:
        raise _two_readings(clause)
    if dealt := [kind for kind in kinds if kind in RUNE_DAMAGE]:
        raise invalid(
            f"the runes deal {dealt[0]} damage, and the condition {show(condition)} on it is not understood; "
            f'give "{dealt[0]}" alone if the defence holds in this game, or else leave it out'
        ).worded("refusal.defence.condition", typed=clause)
    return (clause,)


def _types_in(words: str) -> list[DamageType]:
    return [DamageType(word) for word in re.findall(_TYPE, words)]


def _require_one_reading(clause: str, types: str, *, marked_first: bool) -> None:
    """Refuse a list in which a comma may stand for a semicolon.

    In "fire, piercing and slashing from nonmagical attacks", the condition may or may not be on fire.
    """
    kinds = _types_in(types)
    if "," in types and kinds[0 if marked_first else -1] in _PHYSICAL and not _PHYSICAL.issuperset(kinds):
        raise _two_readings(clause)


def _two_readings(clause: str) -> RulesError:
    return invalid(
        f"it is not clear which types the condition in {show(clause)} is on; part them with a semicolon, "
        'as in "cold; piercing and slashing from nonmagical attacks"'
    ).worded("refusal.defence.unclear", typed=clause)


def _not_understood(clause: str, rest: str) -> RulesError:
    """``rest`` is the clause from where it could be read no further."""
    rest = rest.lstrip(" ,/&+")
    word = re.sub(r"^and |[ ,].*", "", rest)
    if _types_in(rest):
        way_out = 'write it as in "cold, fire; piercing and slashing from nonmagical attacks"'
    else:
        way_out = f"{show(word)} is not a damage type; {hint(word, [kind.value for kind in DamageType])}"
    return invalid(f"the defence {show(clause)} is not understood; {way_out}").worded(
        "refusal.defence.unknown", typed=clause
    )
