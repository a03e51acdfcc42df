"""A refusal in words for the people at a table.

A refusal is raised with the key of its message and some facts, as in
``raise illegal(...).worded("refusal.npc.dead", who=npc.name)``. One with no key gets its code's message.

Each fact fills the placeholder of its own name. A number is shown as it is, and a string, or a tuple of
them, as text that a person may have typed. These facts are different:

    who        a creature's name, or a tuple of names
    duration   a number of minutes
    field      a label such as "Act.boons". Its words are those of ``refusal.field.boons``, if there are any
    thing      a kind of thing such as "NPC". Its words are those of ``refusal.thing.npc``, if there are any
    count      a number, which also picks the plural form
    known      the (id, name) pairs among which to look for what was meant by the fact ``typed``

A message must hold no id and nothing that can be secret. One whose key ends in ``.for_gm`` may: the GM is
told it in place of the message without that ending.
"""

from typing import Any

from darkest_rules._engine.model.speakers import Speaker
from darkest_rules.errors import RulesError, closest

from ._catalogue import ENGLISH
from ._voice import Voice


def tell_refusal(v: Voice, error: RulesError, viewer: Speaker) -> str:
    """Why something was refused, as this viewer may be told."""
    key = error.key
    facts: dict[str, Any] = dict(error.facts)
    known = facts.pop("known", ())
    values = {name: _fact(v, name, fact) for name, fact in facts.items()}
    if viewer.is_gm and f"{key}.for_gm" in ENGLISH:
        said = v.say(f"{key}.for_gm", **values)
    elif f"{key}.other" in ENGLISH:
        said = v.count(key, values.pop("count"), **values)
    else:
        said = v.say_if_any(key, **values) or v.say(f"refusal.code.{error.code}")
    return v.sentences(said, _suggestion(v, facts["typed"], known, viewer) if known else "")


def _fact(v: Voice, name: str, fact: Any) -> Any:
    if name == "duration":
        return v.duration(fact)
    if name in ("field", "thing"):
        word = fact.rpartition(".")[2].lower().replace(" ", "_")
        return v.say_if_any(f"refusal.{name}.{word}") or v.say(f"refusal.{name}")
    if isinstance(fact, int):
        return fact
    texts = (fact,) if isinstance(fact, str) else fact
    return v.listed([v.name(each) for each in texts]) if name == "who" else v.series(map(v.text, texts))


def _suggestion(v: Voice, typed: str, known: tuple[tuple[str, str | None], ...], viewer: Speaker) -> str:
    """What was probably meant. Only the GM's words are compared with ids, or answered with one."""
    by_name = {name: id for id, name in known if name}
    if viewer.is_gm:
        ids = by_name | {id: id for id, _ in known}
        match = closest(typed, ids)
        return v.say("refusal.suggestion.for_gm", id=v.text(ids[match])) if match else ""
    match = closest(typed, by_name)
    return v.say("refusal.suggestion", name=v.text(match)) if match else ""
