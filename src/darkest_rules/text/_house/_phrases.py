"""Phrases that the house's events, prompts and status share."""

import attrs

from darkest_rules import house
from darkest_rules.text._voice import Voice
from darkest_rules.views import VeiledCheck


def is_cursed(check: house.Check | VeiledCheck) -> bool:
    """Whether the check fails whatever its dice show."""
    return check.cursed if isinstance(check, VeiledCheck) else check.terms.cursed


def score(v: Voice, check: house.Check | VeiledCheck) -> str:
    """A check's total, and the number needed unless that is hidden."""
    total = v.noted(str(check.total), _sum(v, check))
    if isinstance(check, VeiledCheck):
        edge, said = check.edge, v.say("house.score.veiled", total=total)
    else:
        edge, said = check.terms.edge, v.say("house.score", total=total, needed=check.needed)
    return v.say("house.score.boon" if edge > 0 else "house.score.bane", score=said) if edge else said


def _sum(v: Voice, check: house.Check | VeiledCheck) -> str:
    """How the total comes about, if it holds more than the dice and the Rating."""
    if isinstance(check, VeiledCheck):  # never a death check
        rating, bonus, doom = check.rating, check.bonus, 0
    else:
        rating, bonus, doom = check.terms.rating, check.terms.bonus + check.terms.doom, check.terms.doom
    extras = {"bonus" if bonus > 0 else "penalty": abs(bonus), "doom": doom}
    trait = check.trait if isinstance(check, VeiledCheck) else check.terms.trait
    if not trait and not any(extras.values()):
        return ""
    low, high = check.kept
    amounts = {**extras, "house_die": check.house_die if check.called else 0}
    return v.terms(
        v.say("house.sum.dice", low=low, high=high),
        v.say("house.sum.rating", amount=rating_terms(v, rating, trait)),
        *[v.say(f"house.sum.{term}", amount=amount) for term, amount in amounts.items() if amount],
    )


def rating_terms(v: Voice, rating: int, trait: house.Trait | None, *, sign: int = 1, weapon: int = 0) -> str:
    """A PC's Rating in a sum, with their trait and weapon apart. ``sign`` is -1 where it is taken off."""
    parts = [str(rating - trait.amount if trait else rating)]
    if trait:
        key = "house.sum.trait.minus" if sign * trait.amount < 0 else "house.sum.trait.plus"
        parts.append(v.say(key, trait=v.text(trait.name), amount=abs(trait.amount)))
    if weapon:
        parts.append(
            v.say("house.sum.weapon.minus" if weapon < 0 else "house.sum.weapon.plus", amount=abs(weapon))
        )
    return v.terms(*parts)


def trait_list(v: Voice, traits: tuple[house.Trait, ...]) -> list[str]:
    """Each trait with its amount, and when it always counts."""
    return [
        v.noted(
            v.say("house.trait", trait=v.text(trait.name), amount=f"{trait.amount:+}"),
            v.say(f"house.trait.always.{trait.always}") if trait.always else "",
        )
        for trait in traits
    ]


# The Fountain is the one place that the rules name, so its names come from the catalogue.
def _room(v: Voice, room: str) -> str:
    return v.say("house.fountain.room") if room == house.FOUNTAIN.room else v.text(room)


def _section(v: Voice, section: str) -> str:
    return v.say("house.fountain.section") if section == house.FOUNTAIN.section else v.text(section)


def with_place(v: Voice, key: str, room: str | None, section: str | None, **values: object) -> str:
    """The form of a message for a place with a room, a section, both or neither."""
    room, section = (room or "").strip(), (section or "").strip()
    form = ("both" if section else "room") if room else ("section" if section else "neither")
    return v.say(f"{key}.{form}", room=_room(v, room), section=_section(v, section), **values)


def with_section(v: Voice, key: str, section: str) -> str:
    """The form of a message for a section with a name, or without."""
    return v.say(key, section=_section(v, section)) if section.strip() else v.say(f"{key}.unnamed")


def entity(v: Voice, entity: house.Entity) -> str:
    """How near an entity is, what it is called, and which NPC it is."""
    return v.sentences(
        with_section(v, f"house.entity.{entity.presence}", entity.section),
        v.say("house.entity.name", name=v.name(entity.name)) if entity.name else "",
        v.say("house.entity.npc", npc=v.who(entity.npc)) if entity.npc else "",
    )


def modifiers(v: Voice, given: house.Modified | house.Modifiers | house.Effect) -> list[str]:
    """Whichever of Boons, Banes and a bonus there are."""
    said = [v.count("house.boons", given.boons)] if given.boons else []
    if given.banes:
        said.append(v.count("house.banes", given.banes))
    if given.bonus:
        said.append(v.say("house.bonus", bonus=f"{given.bonus:+}"))
    return said


def effect_terms(v: Voice, effect: house.Effect) -> list[str]:
    """What an ongoing effect gives, and for how long."""
    said = modifiers(v, effect)
    if effect.checks is not None:
        said.append(v.count("house.effect.checks", effect.checks))
    if effect.until is not None:
        said.append(v.say("house.effect.until", minute=effect.until))
    return said


def item(v: Voice, item: house.Item) -> str:
    """An item, and what state it is in."""
    return v.noted(
        v.text(item.name),
        v.say("house.item.is_lit" if item.lit else "house.item.is_out") if item.flame else "",
        v.say("house.item.is_cursed") if item.cursed else "",
        v.say("house.item.is_alive") if item.alive else "",
        v.say("house.item.damage_bonus", amount=f"{item.damage_bonus:+}") if item.damage_bonus else "",
    )


def action(v: Voice, action: house.HouseAction | house.ActionSkipped) -> str:
    """An action of the track, by its number and its short name."""
    return v.say("house.action", number=action.number, name=action_name(v, action.effect, action.name))


def action_name(v: Voice, effect: house.Haunt, name: str | None) -> str:
    """The GM's name for an action, or else the catalogue's."""
    if name is None and effect is not house.Haunt.OTHER:
        return v.say(f"house.action.name.{effect}")
    return v.text(name or effect)


def switched_on(v: Voice, key: str, options: house.Rulings | house.Secrets) -> str:
    """A sentence that lists the options that are on."""
    on = [v.say(f"{key}.{name}") for name, value in attrs.asdict(options).items() if value]
    return v.say(key, options=v.listed(on)) if on else v.say(f"{key}.none")


def room_object(v: Voice, thing: house.RoomObject) -> str:
    """What state a room object is in, and where it has been moved to."""
    moved = thing.moved_to
    return v.sentences(
        v.say(f"house.object.{thing.repair}", object=v.text(thing.name)),
        with_place(v, "house.object.moved", moved.room, moved.section) if moved else "",
    )
