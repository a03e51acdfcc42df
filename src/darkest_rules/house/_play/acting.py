"""What the characters do and have done to them, and when that is refused."""

from collections.abc import Callable
from typing import Any

from darkest_rules._engine.model.clock import PassTime
from darkest_rules._limits import DAY
from darkest_rules._records import put, replace
from darkest_rules.errors import illegal, show, unknown
from darkest_rules.house._model import commands, events
from darkest_rules.house._model.commands import Forgone
from darkest_rules.house._model.pending import Purpose, Stakes
from darkest_rules.house._rules.belongings import Item, recent_uses
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.checks import edge_of
from darkest_rules.house._rules.conditions import ACTIVE, DYING, Turn
from darkest_rules.house._rules.laws import SLEEP_RATING
from darkest_rules.house._rules.npcs import Npc
from darkest_rules.house._rules.wounds import Kind

from .consequences import hurt
from .draft import Draft
from .rolling import ACTION, open_checks
from .time import pass_time

_SLEEP = Stakes(Purpose.SLEEP, SLEEP_RATING, Kind.MENTAL)


def present(pc: Character) -> Character:
    """Refuse a PC who is dead or has escaped."""
    if not pc.is_present:
        raise illegal(f"{show(pc.id)} is {pc.condition}, and out of the game; SetCondition brings them back")
    return pc


def _active(pc: Character) -> Character:
    if pc.condition is not ACTIVE:
        present(pc)
        raise illegal(f"{show(pc.id)} is {pc.condition}, and cannot act until the GM uses Revive")
    return pc


def takes_part(pc: Character, command: commands.Act | commands.Defend | commands.Sleep) -> bool:
    """Any present PC can be attacked, but only an active one acts or sleeps (H8)."""
    return pc.is_present if isinstance(command, commands.Defend) else pc.condition is ACTIVE


def _party(d: Draft, command: commands.Act | commands.Defend | commands.Sleep) -> list[Character]:
    party = d.party(command.who)
    for pc in party:
        if pc.condition is not ACTIVE and not takes_part(pc, command):
            _active(pc)  # which says why not
    return party


def _living(npc: Npc) -> Npc:
    if npc.dead:
        raise illegal(f"{show(npc.id)} is dead; choose a living NPC")
    return npc


def _use(d: Draft, pc: Character, item_id: str) -> Item:
    item = pc.item(item_id)
    if item.alive:
        raise illegal(f"{show(item.id)} has come alive, and can never be used again")
    d.events.append(events.ItemUsed(pc.id, item))
    if item.cursed:
        d.store(replace(pc, cursed=True))
    return item


def _use_together(d: Draft, party: list[Character], item_id: str) -> list[Character]:
    """Those who hold the item use it. Returns the party as it then is."""
    holders = [pc for pc in party if any(item.id == item_id for item in pc.items)]
    if not holders:
        raise unknown("item", item_id, [item.id for pc in party for item in pc.items])
    for pc in holders:
        _use(d, pc, item_id)
    return d.party(tuple(pc.id for pc in party))


def _attempt(
    d: Draft, party: list[Character], stakes: Stakes, against: int, c: commands.CheckCommand
) -> None:
    """An ``Act`` or ``Attack``: the mark of action 5 fails it with no dice, and spends both marks (H13)."""
    free = []
    for pc in party:
        if pc.thwarted:
            d.store(replace(pc, thwarted=False, cursed=False))
            d.events.append(events.RollForgone(pc.id, stakes.purpose, Forgone.THWARTED))
        else:
            free.append(pc)
    open_checks(d, free, stakes, against, c.boons, c.banes, c.bonus)


def _opposition(d: Draft, c: commands.Act | commands.Defend) -> int:
    """The Rating that the command gives, or else that of its NPC."""
    own_rating = 0 if c.npc is None else _living(d.npc(c.npc)).rating
    return own_rating if c.against is None else c.against


def _act(d: Draft, c: commands.Act) -> None:
    party = _party(d, c)
    if c.item is not None:
        party = _use_together(d, party, c.item)
    if c.outcome is not None:
        d.events += [events.RollForgone(pc.id, Purpose.ACTION, c.outcome) for pc in party]
    elif c.npc is None and c.against is not None:
        _attempt(d, party, ACTION, c.against, c)
    else:
        _attempt(d, party, Stakes(Purpose.ACTION, npc=c.npc), _opposition(d, c), c)


def _attack(d: Draft, c: commands.Attack) -> None:
    party = [_active(d.pc(c.who))]
    npc = _living(d.npc(c.npc))
    if c.item is not None:
        party = _use_together(d, party, c.item)
    stakes = Stakes(Purpose.ATTACK, npc.rating, c.kind, edge_of(c.damage_boons, c.damage_banes), npc.id)
    _attempt(d, party, stakes, npc.rating, c)


def _defend(d: Draft, c: commands.Defend) -> None:
    party = _party(d, c)
    against = _opposition(d, c)
    stakes = Stakes(Purpose.DEFENCE, against, c.kind, edge_of(c.damage_boons, c.damage_banes), c.npc)
    open_checks(d, party, stakes, against, c.boons, c.banes, c.bonus)


def _sleep(d: Draft, c: commands.Sleep) -> None:
    open_checks(d, _party(d, c), _SLEEP, SLEEP_RATING, c.boons, c.banes, c.bonus)


def _recover(d: Draft, c: commands.Recover) -> None:
    pc = _active(d.pc(c.who))
    wound = pc.wound(c.wound)
    if d.clock < wound.next_try:
        raise illegal(
            f"wound {show(wound.id)} has had its try for the day; "
            f"the next is allowed from minute {wound.next_try}, and it is now minute {d.clock}"
        )
    open_checks(d, [pc], Stakes(Purpose.HEALING, wound=wound.id), wound.rating, c.boons, c.banes, c.bonus)


def _tend(d: Draft, c: commands.Tend) -> None:
    pc = present(d.pc(c.who))
    wound = pc.wound(c.wound)
    if d.clock >= wound.next_try:
        raise illegal(
            f"wound {show(wound.id)} can be tried already; use Recover, and keep the care for later"
        )
    if d.clock < wound.next_care:
        raise illegal(
            f"wound {show(wound.id)} was tended today; care helps again from minute {wound.next_care}"
        )
    wound = replace(wound, tried_at=None, tended_at=d.clock)
    d.change(replace(pc, wounds=put(pc.wounds, wound)), events.WoundTended(pc.id, wound))


def _hurt(d: Draft, c: commands.Hurt) -> None:
    creature = d.creature(c.who)
    hurt(d, _living(creature) if isinstance(creature, Npc) else present(creature), c.rating, c.kind)


def _revive(d: Draft, c: commands.Revive) -> None:
    pc = present(d.pc(c.who))
    if not pc.is_down:
        raise illegal(f"{show(pc.id)} is active; only a PC who is down can be revived")
    if pc.condition is DYING and not c.cancel_death_check:
        raise illegal(f"{show(pc.id)} owes a death check; use PassTime, or cancel_death_check=True")
    d.turn(pc.id, Turn.REVIVED)


def _escape(d: Draft, c: commands.Escape) -> None:
    pc = present(d.pc(c.who))
    if pc.condition is DYING:
        raise illegal(f"{show(pc.id)} is dying, and cannot escape before their death check; use PassTime")
    d.turn(pc.id, Turn.ESCAPED, events.Escaped(pc.id, pc.doom.total))


def _use_item(d: Draft, c: commands.UseItem) -> None:
    _use(d, _active(d.pc(c.who)), c.item)


def _light(d: Draft, c: commands.Light) -> None:
    item = _use(d, _active(d.pc(c.who)), c.item)
    if not item.flame:
        raise illegal(f"{show(item.id)} is not a torch or a candle; give one with Item(flame=True)")
    if item.lit == c.lit:
        raise illegal(f"{show(item.id)} is {'lit' if c.lit else 'out'} already")
    pc, item = d.pc(c.who), replace(item, lit=c.lit)
    change = events.ItemChange.LIT if c.lit else events.ItemChange.PUT_OUT
    d.change(replace(pc, items=put(pc.items, item)), events.ItemChanged(pc.id, item, change))


def _use_ability(d: Draft, c: commands.UseAbility) -> None:
    pc = _active(d.pc(c.who))
    ability = pc.ability(c.ability)
    recent = recent_uses(ability, d.clock)
    if not ability.uses_left(d.clock):
        back = sorted(recent)[-ability.uses_per_day] + DAY
        raise illegal(f"{show(ability.id)} has no use left; one comes back at minute {back}")
    ability = replace(ability, used_at=(*recent, d.clock))
    used = events.AbilityUsed(pc.id, ability, ability.uses_left(d.clock))
    d.change(replace(pc, abilities=put(pc.abilities, ability)), used)


def _contact(d: Draft, c: commands.Contact) -> None:
    pc = _active(d.pc(c.who))
    if c.other is not None and d.pc(c.other) is pc:
        raise illegal(f"{show(pc.id)} cannot contact themselves; name another PC, or none for the outside")
    d.events.append(events.HouseContacted(pc.id, c.other))


def _force_exit(d: Draft, c: commands.ForceExit) -> None:
    d.events.append(events.ExitFailed(_active(d.pc(c.who)).id))


COMMANDS: dict[type, Callable[[Draft, Any], None]] = {
    commands.Act: _act,
    commands.Attack: _attack,
    commands.Defend: _defend,
    commands.Sleep: _sleep,
    commands.Recover: _recover,
    commands.Tend: _tend,
    commands.Hurt: _hurt,
    commands.Revive: _revive,
    commands.Escape: _escape,
    PassTime: pass_time,
    commands.UseItem: _use_item,
    commands.Light: _light,
    commands.UseAbility: _use_ability,
    commands.Contact: _contact,
    commands.ForceExit: _force_exit,
}
