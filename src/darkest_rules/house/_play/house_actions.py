"""The house acts: finding the action that applies, asking the GM, and carrying it out (H13, H15)."""

from typing import Any

from darkest_rules._engine.model.prompts import Skip
from darkest_rules._limits import MANY
from darkest_rules._records import put, replace
from darkest_rules.house._model.autopilot import Autopilot, default_choice
from darkest_rules.house._model.events import (
    ActionSkipped,
    ChainDropped,
    EffectEnd,
    EntityArrived,
    HouseActed,
    HouseSilent,
    ItemChange,
    ItemChanged,
    SkipReason,
)
from darkest_rules.house._model.pending import CHAIN, Chaining, Choosing, Purpose, Stakes
from darkest_rules.house._model.prompts import (
    AimPrompt,
    EffectsPrompt,
    Form,
    FormPrompt,
    ItemPrompt,
    TargetPrompt,
)
from darkest_rules.house._rules.belongings import Item, same_name
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.conditions import ACTIVE, PRESENT
from darkest_rules.house._rules.scenery import Effect, Entity, Presence
from darkest_rules.house._rules.track import ON_OBJECTS, SHEET, Haunt, HouseAction, Need, step

from .draft import Draft
from .rolling import open_checks

_NOISES, _MENDING, _DRAFT, _WHISPER, _DREAD, _FINGERS, _VISION, _ANIMATION, _ARRIVAL, _CURSE = Haunt
_AIMED = frozenset({_MENDING, _WHISPER, _FINGERS, _ANIMATION, _CURSE})
_PRESENCE = {_NOISES: Presence.NEARER, _DREAD: Presence.CLOSE, _ARRIVAL: Presence.ARRIVED}


def wake(d: Draft) -> None:
    """Start the first house action that is owed, unless the chain has grown too long (H15)."""
    if d.dropping:
        d.events.append(ChainDropped(len(d.waking)))
        d.waking.clear()
    elif d.acted >= CHAIN:
        d.pause = Chaining()
    else:
        start_next_action(d, d.waking.pop(0))


def _next_action(d: Draft) -> HouseAction:
    return d.track.actions[d.track.next - 1]


def _reach(d: Draft, action: HouseAction) -> list[str] | None:
    """Whom an action can fall on, or ``None`` if it needs nobody."""
    need = SHEET[action.effect].need
    if need is Need.NOTHING:
        return None
    if need is Need.ACTIVE_PC:
        return [pc.id for pc in d.characters if pc.condition is ACTIVE]
    return [npc.id for npc in d.npcs if npc.wounds and not npc.dead]


def _beneficial(d: Draft) -> list[Effect]:
    present = {pc.id for pc in d.characters if pc.is_present} if d.effects else ()
    return [effect for effect in d.effects if effect.beneficial and effect.who in present]


def _needs_gm(d: Draft, action: HouseAction) -> bool:
    return action.effect in _AIMED or (action.effect is _DRAFT and bool(_beneficial(d)))


def _skip(d: Draft, reason: SkipReason) -> None:
    action, d.track = step(d.track)
    d.events.append(ActionSkipped(action.number, action.effect, reason))


def start_next_action(d: Draft, who: str, skipped: int = 0) -> None:
    """Pass over actions that cannot apply, for one lap at most, and start the first that can."""
    for count in range(skipped, len(d.track.actions)):
        action = _next_action(d)
        if action.barred:
            _skip(d, SkipReason.BARRED)
        elif _reach(d, action) == []:
            _skip(d, SkipReason.INAPPLICABLE)
        elif _needs_gm(d, action):
            _ask_gm(d, Choosing(who, count))
            return
        else:
            _act(d, who)
            return
    d.events.append(HouseSilent(who))


def _ask_gm(d: Draft, pause: Choosing) -> None:
    if type(d.policy) is Autopilot and d.policy.gm:  # which needs no frozen state, so no pause
        reply = default_choice(choice_prompt(d, pause))
        d.replies.append(reply)
        choose(d, pause, reply)
    else:
        d.pause = pause


def can_still_choose(d: Draft, pause: Choosing) -> bool:
    """Whether the choice that the GM is making still has a meaning."""
    action = _next_action(d)
    reach = _reach(d, action)
    if action.barred or reach == [] or not _needs_gm(d, action):
        return False
    if pause.target is None:
        return not pause.named and pause.item is None
    if action.effect not in ON_OBJECTS or pause.target not in (reach or ()):
        return False
    if not pause.named:
        return pause.item is None
    items = d.pc(pause.target).items
    return action.effect is _ANIMATION and (pause.item is None or _can_animate(items, pause.item))


def _can_animate(items: tuple[Item, ...], wanted: str) -> bool:
    held = [item for item in items if item.id == wanted]
    return not held[0].alive if held else len(items) < MANY.high


def choice_prompt(d: Draft, pause: Choosing) -> AimPrompt:
    """What the GM is asked next."""
    action = _next_action(d)
    if action.effect is _DRAFT:
        return EffectsPrompt("", None, action, tuple(_beneficial(d)))
    if pause.target is None:
        return TargetPrompt("", None, action, pause.who, tuple(_reach(d, action) or ()))
    if not pause.named:
        return ItemPrompt("", None, action, pause.target, d.pc(pause.target).items)
    return FormPrompt("", None, action, pause.target, pause.item)


def choose(d: Draft, pause: Choosing, value: Any) -> None:
    """Take the GM's answer to :func:`choice_prompt`."""
    effect = _next_action(d).effect
    if isinstance(value, Skip):
        _skip(d, SkipReason.GM)
        start_next_action(d, pause.who, pause.skipped + 1)
    elif effect is _DRAFT:
        _act(d, pause.who, effects=value)
    elif effect not in ON_OBJECTS:
        _act(d, pause.who, target=value)
    elif pause.target is None:
        _ask_gm(d, replace(pause, target=value))
    elif effect is _CURSE:
        _act(d, pause.who, pause.target, item_id=value)
    elif not pause.named:
        _ask_gm(d, replace(pause, named=True, item=value))
    else:
        _act(d, pause.who, pause.target, item_id=pause.item, form=value)


def _act(
    d: Draft,
    who: str,
    target: str | None = None,
    *,
    item_id: str | None = None,
    form: Form | None = None,
    effects: tuple[str, ...] = (),
) -> None:
    """Carry out the track's next action."""
    lap = d.track.lap
    action, d.track = step(d.track)
    d.acted += 1
    effect, words, place = action.effect, action.descriptions, d.pc(who).place
    item = None if target is None or item_id is None else _seize(d, d.pc(target), item_id, effect)
    description = words[lap % len(words)] if words else None
    d.events.append(
        HouseActed(
            who, action.number, lap, effect, place.room, place.section, target, item, form, description
        )
    )
    if effect in _PRESENCE:
        _move_entity(d, place.section, _PRESENCE[effect])
    if target is not None and item is not None:
        d.events.append(
            ItemChanged(target, item, ItemChange.CURSED if effect is _CURSE else ItemChange.ANIMATED)
        )

    if effect is _MENDING and target is not None:
        d.restore(d.npc(target))
    elif effect is _DRAFT:
        _blow_out(d, effects)
    elif effect is _DREAD:
        d.characters = tuple([_thwarted(pc) for pc in d.characters])
    elif effect is _ARRIVAL:
        d.events.append(EntityArrived(place.room, place.section))
    elif action.rating is not None and action.kind is not None and form in (None, Form.BITE):
        victims = [pc for pc in d.characters if pc.condition is ACTIVE and target in (None, pc.id)]
        open_checks(d, victims, Stakes(Purpose.HAUNTING, action.rating, action.kind), action.rating)


def _thwarted(pc: Character) -> Character:
    return replace(pc, thwarted=True) if pc.condition in PRESENT and not pc.thwarted else pc


def _move_entity(d: Draft, section: str, presence: Presence) -> None:
    others = [entity for entity in d.entities if not same_name(entity.section, section)]
    d.entities = (*others, Entity(section, presence))


def _seize(d: Draft, pc: Character, item_id: str, effect: Haunt) -> Item:
    """Curse an item or bring it alive. An object that was not tracked is tracked from now on."""
    item = next((item for item in pc.items if item.id == item_id), None) or Item(item_id)
    item = replace(item, cursed=True) if effect is _CURSE else replace(item, alive=True, lit=False)
    d.store(replace(pc, items=put(pc.items, item)))
    return item


def _blow_out(d: Draft, effects: tuple[str, ...]) -> None:
    for pc in d.characters:
        if pc.items and pc.is_present and any(item.lit for item in pc.items):
            items = tuple(replace(item, lit=False) for item in pc.items)
            d.store(replace(pc, items=items))
            d.events += [
                ItemChanged(pc.id, now, ItemChange.PUT_OUT)
                for before, now in zip(pc.items, items, strict=True)
                if before.lit
            ]
    if effects:
        chosen = set(effects)
        d.end_effects([effect for effect in d.effects if effect.id in chosen], EffectEnd.DRAFT)
