"""Commands that move the clock and end lasting effects (R9)."""

from darkest_rules._engine.model.clock import PassTime, TimePassed, later
from darkest_rules._engine.model.moves import Correction
from darkest_rules._limits import Name
from darkest_rules._records import find, record
from darkest_rules.roulette._model import events
from darkest_rules.roulette._play.draft import Draft, handles
from darkest_rules.roulette._rules.effects import MIST_PHASES, Effect, MistPhase
from darkest_rules.roulette._rules.runes import Special


@handles(PassTime)
def _pass_time(d: Draft, command: PassTime) -> None:
    def wait_until(minute: int) -> None:
        if minute > d.clock:
            d.events.append(TimePassed(minute - d.clock, minute))
            d.clock = minute

    end = later(d.clock, command.minutes)
    due = [change for effect in d.effects for change in _milestones(effect) if d.clock < change[0] <= end]
    for minute, event in sorted(due, key=lambda change: change[0]):
        wait_until(minute)
        d.events.append(event)
    wait_until(end)
    d.effects = [effect for effect in d.effects if effect.until is None or effect.until > end]


def _milestones(effect: Effect) -> list[tuple[int, events.MistChanged | events.EffectEnded]]:
    """The minutes at which an effect changes by itself, and how."""
    changes: list[tuple[int, events.MistChanged | events.EffectEnded]] = []
    if effect.kind is Special.MIST:
        changes += [
            (effect.since + start, events.MistChanged(effect, phase))
            for phase, start in MIST_PHASES.items()
            if phase is not MistPhase.OVER
        ]
    if effect.until is not None:
        changes.append((effect.until, events.EffectEnded(effect, expired=True)))
    return changes


@record
class EndEffect(Correction):
    """The GM ends the lasting effect with this id. A restored Oni does not rejoin the game (R9)."""

    effect: Name


@handles(EndEffect)
def _end_effect(d: Draft, command: EndEffect) -> None:
    d.end_effect(find(d.effects, command.effect, "effect"))
