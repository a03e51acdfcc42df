"""Names, matched as people type them."""

import unicodedata
from collections.abc import Mapping

from .store import Refusal

_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02b9\u02bb\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys(",\u115f\u1160\u2800\u3164", " ")  # commas part names, and the rest show as blanks
    | dict.fromkeys([*map(chr, range(0xFE00, 0xFE10)), "\u034f"], "")  # marks that do not show
)
_LIKE_LATIN = str.maketrans(
    "авеікмнорстухѕј" "αβεζηικμνορτυχ",
    "abeikmhopctyxsj" "abezhikmnoptyx",
)  # fmt: skip


def plain(name: str) -> str:
    """A name in one case, spacing and Unicode form, with a keyboard's punctuation and nothing invisible."""
    name = "".join(each for each in name if unicodedata.category(each) != "Cf").translate(_PUNCTUATION)
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_PUNCTUATION).split())


def looks(name: str) -> str:
    """What is the same for two names that look alike, even if one borrows Cyrillic or Greek letters."""
    return plain(name).translate(_LIKE_LATIN)


def find(typed: str, names: Mapping[str, str]) -> str:
    """The id that was meant, among these names by id. If none was, the library gets a word to refuse."""
    if typed in names:  # as autocomplete sends it
        return typed
    wanted = looks(typed)
    found = [id for id, name in names.items() if looks(name) == wanted]
    if len(found) > 1:
        raise Refusal(f"More than one is called {typed.strip()}. Pick one from the list that appears.")
    return found[0] if found else plain(typed)


def require_new(name: str, names: Mapping[str, str]) -> None:
    """Refuse a name that nobody could type, or tell from one of these."""
    if not (wanted := looks(name)):
        raise Refusal("A name needs something that can be seen.")
    for id, taken in names.items():
        if wanted in (looks(taken), id):
            raise Refusal(f"That name looks like {taken}, who is here already. Choose another.")
