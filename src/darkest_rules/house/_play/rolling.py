"""Checks in a game, from fixing their terms to settling them (H1 to H4, H14).

A check goes through three stages, and can pause between them: its terms are fixed, its
faces come in, and it is settled once all players have decided about the house.
"""

from collections.abc import Sequence

from darkest_rules._records import put, replace
from darkest_rules.house._model.events import CheckMade, DiceRolled, DoomChanged, DoomReason, EffectEnd
from darkest_rules.house._model.pending import (
    DEFENCES,
    Attempt,
    Calling,
    Offer,
    Outcome,
    Purpose,
    Rolling,
    Stakes,
)
from darkest_rules.house._model.prompts import CallPrompt
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.checks import Check, Terms, check_of, terms_for
from darkest_rules.house._rules.conditions import ACTIVE
from darkest_rules.house._rules.doom import CALLED, gained

from .draft import Draft

ACTION = Stakes(Purpose.ACTION)

Rolled = Sequence[tuple[str, Check | None]]
"""Each PC's check, in party order; ``None`` for one who is down and is simply hit."""


def open_checks(
    d: Draft,
    party: Sequence[Character],
    stakes: Stakes,
    against: int,
    boons: int = 0,
    banes: int = 0,
    bonus: int = 0,
) -> None:
    """Have these PCs check at once: all their dice are drawn first, in party order (H14)."""
    roll = d.roll
    attempts: list[Attempt] = []
    rolled: list[tuple[str, Check | None]] = []
    for pc in party:
        helpless = pc.condition is not ACTIVE and stakes.purpose in DEFENCES
        terms = None if helpless else _fix_terms(d, pc, against, boons, banes, bonus)
        if roll is None:
            attempts.append(Attempt(pc.id, terms))
        elif terms is None:
            rolled.append((pc.id, None))
        else:
            faces = roll(terms.count)
            d.events.append(DiceRolled(pc.id, faces, False, stakes.purpose))
            rolled.append((pc.id, check_of(faces, terms)))
    if roll is None:
        await_faces(d, stakes, attempts)
    else:
        _offer_calls(d, stakes, rolled)


def _fix_terms(d: Draft, pc: Character, against: int, boons: int, banes: int, bonus: int) -> Terms:
    """Add up all that bears on a PC's check, and spend what was waiting for it."""
    if pc.waiting or pc.cursed:
        d.store(replace(pc, waiting=None, cursed=False))
        if waiting := pc.waiting:
            boons, banes, bonus = boons + waiting.boons, banes + waiting.banes, bonus + waiting.bonus
    if d.state.effects:
        effects = [effect for effect in d.state.effects if effect.who == pc.id]
        for effect in effects:
            boons, banes, bonus = boons + effect.boons, banes + effect.banes, bonus + effect.bonus
            if effect.checks and effect.checks > 1:
                d.state = replace(
                    d.state, effects=put(d.state.effects, replace(effect, checks=effect.checks - 1))
                )
        if spent := [effect for effect in effects if effect.checks == 1]:
            d.end_effects(spent, EffectEnd.SPENT)
    return terms_for(pc.rating, against, boons, banes, bonus, d.state.rulings, bool(pc.wounds), pc.cursed)


def await_faces(d: Draft, stakes: Stakes, attempts: Sequence[Attempt]) -> None:
    """Pause until people have given every face. The order in which they do leaves no trace."""
    if any(attempt.wanted for attempt in attempts):
        d.pause = Rolling(stakes, tuple(attempts))
        return
    d.events += [DiceRolled(each.who, each.faces, True, stakes.purpose) for each in attempts if each.terms]
    _offer_calls(
        d, stakes, [(each.who, check_of(each.faces, each.terms) if each.terms else None) for each in attempts]
    )


def _offer_calls(d: Draft, stakes: Stakes, rolled: Rolled) -> None:
    """Ask each player who rolled whether they call upon the house (H4)."""
    answers = d.ask_at_once([call_prompt(who, stakes, check) for who, check in rolled if check])
    if answers is None:
        await_calls(d, stakes, [Offer(who, check, check is None) for who, check in rolled])
        return
    if True in answers:
        calls = iter(answers)
        rolled = [(who, check.call_upon_house() if check and next(calls) else check) for who, check in rolled]
    _settle(d, stakes, rolled)


def call_prompt(who: str, stakes: Stakes, check: Check) -> CallPrompt:
    """The question for a player who has seen their roll."""
    return CallPrompt("", who, stakes.purpose, check, stakes.npc)


def await_calls(d: Draft, stakes: Stakes, offers: Sequence[Offer]) -> None:
    """Pause until every player has decided. The order in which they do leaves no trace."""
    if all(offer.decided for offer in offers):
        _settle(d, stakes, [(offer.who, offer.check) for offer in offers])
    else:
        d.pause = Calling(stakes, tuple(offers))


def _settle(d: Draft, stakes: Stakes, rolled: Rolled) -> None:
    """Those who woke the house join its queue, and then each PC's consequences follow in turn (H14)."""
    for who, check in rolled:
        if check is None:
            continue
        d.events.append(CheckMade(who, stakes.purpose, check, stakes.npc))
        if check.called:
            pc = d.pc(who)
            doom = gained(pc.doom, CALLED, 1)
            d.store(replace(pc, doom=doom))
            d.events.append(DoomChanged(who, 1, doom.total, DoomReason.CALLED))
        if check.house_acts:
            d.waking.append(who)
    if stakes is not ACTION:
        for who, check in reversed(rolled):
            success = check is not None and check.success
            d.outcomes.append(Outcome(who, stakes, success, success and check is not None and check.special))
