"""What each command of Runic Roulette does, and when it is refused."""

from collections.abc import Callable
from typing import Any

from darkest_rules._engine.model.clock import PassTime, TimePassed, later
from darkest_rules._engine.model.names import Rename, Renamed
from darkest_rules._limits import MAX_TURNS
from darkest_rules._records import find, replace, validate
from darkest_rules.errors import illegal, show
from darkest_rules.roulette._model import commands, events
from darkest_rules.roulette._model.state import Awaited, has_started, seated
from darkest_rules.roulette._rules.effects import MIST_PHASES, Effect, MistPhase
from darkest_rules.roulette._rules.players import Player, require_in
from darkest_rules.roulette._rules.runes import Special

from .draft import Draft


def _seat(d: Draft, who: str) -> tuple[int, Player]:
    player = find(d.players, who, "player")
    return [each.id for each in d.players].index(who), player


def _require_not_over(d: Draft) -> None:
    if d.over:
        raise illegal("the game is over; start a new one to play on")


def _require_running(d: Draft) -> None:
    _require_not_over(d)
    if not has_started(d.players):
        waiting = [player.id for player in d.players if not player.pledged]
        raise illegal(f"the game has not started; {show(waiting)} must Pledge first")


def _seat_in_play(d: Draft, who: str) -> tuple[int, Player]:
    seat, player = _seat(d, who)
    _require_running(d)
    require_in(player)
    return seat, player


def _join(d: Draft, command: commands.Join) -> None:
    _require_not_over(d)
    if has_started(d.players):
        raise illegal("nobody joins a game that has started; seat them at a new one")
    d.players.append(seated(command.player))
    validate(d.freeze())
    d.events.append(events.Joined(command.player.id))


def _teach(d: Draft, command: commands.Teach) -> None:
    seat, player = _seat(d, command.who)
    if player.knows_rules:
        raise illegal(f"{show(player.id)} already knows the rules")
    d.players[seat] = replace(player, knows_rules=True)
    d.events.append(events.Taught(player.id))


def _swear(d: Draft, seats: list[int]) -> None:
    for seat in seats:
        player = d.players[seat]
        if not player.knows_rules:
            raise illegal(f"{show(player.id)} cannot pledge without knowing the rules; Teach them first")
        d.players[seat] = replace(player, pledged=True)
        d.events.append(events.Pledged(player.id))
    if seats and has_started(d.players):
        d.events.append(events.GameStarted())


def _pledge(d: Draft, command: commands.Pledge) -> None:
    seat, player = _seat(d, command.who)
    _require_not_over(d)
    if player.pledged:
        raise illegal(f"{show(player.id)} has already pledged")
    _swear(d, [seat])


def _take_turn(d: Draft, _: commands.TakeTurn) -> None:
    _require_running(d)
    d.take_turn()


def _play_out(d: Draft, _: commands.PlayOut) -> None:
    _require_not_over(d)
    _swear(d, [seat for seat, player in enumerate(d.players) if not player.pledged])
    d.playing_until = d.turns + MAX_TURNS
    if d.pause and d.pause.awaits is not Awaited.DICE:
        d.ids.clear()  # so that the open offer is put to the autopilot


def _damage(d: Draft, command: commands.Damage) -> None:
    for seat in sorted(_seat_in_play(d, who)[0] for who in command.who):
        d.damage(seat, command.amount, command.type)
    d.end_if_decided()


def _heal(d: Draft, command: commands.Heal) -> None:
    seat, player = _seat_in_play(d, command.who)
    healed = d.players[seat] = player.healed(command.amount)
    d.events.append(events.Healed(player.id, healed.hp - player.hp, healed.hp))


def _rest(d: Draft, command: commands.Rest) -> None:
    if not d.freeze().can_rest(command.who):
        raise illegal(f"{show(command.who)} cannot rest until the game ends; other healing still works")
    d.events.append(events.Rested(command.who))


def _flee(d: Draft, command: commands.Flee) -> None:
    seat, player = _seat_in_play(d, command.who)
    if player.fled:
        raise illegal(f"{show(player.id)} has already fled; Return brings them back")
    d.players[seat] = replace(player, fled=True)
    d.events.append(events.PledgeBroken(player.id))


def _return(d: Draft, command: commands.Return) -> None:
    seat, player = _seat_in_play(d, command.who)
    if not player.fled:
        raise illegal(f"{show(player.id)} is already at the table")
    d.players[seat] = replace(player, fled=False)
    d.events.append(events.Returned(player.id))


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


def _withdraw_turn(d: Draft) -> None:
    for who in list(d.ids):
        d.withdraw(who)
    d.pause = None


def _put_out(d: Draft, command: commands.PutOut) -> None:
    seat, player = _seat_in_play(d, command.who)
    d.put_out(seat, command.status)
    d.end_if_decided()
    if d.pause and (d.over or d.pause.who == player.id):
        _withdraw_turn(d)
    elif d.pause and d.pause.awaits is Awaited.DICE:
        d.withdraw(player.id)  # they were throwing for one who fled; the next thrower is asked


def _break_off(d: Draft, _: commands.BreakOff) -> None:
    _require_not_over(d)
    _withdraw_turn(d)
    d.over = d.broken_off = True
    d.events.append(events.GameEnded(None, broken_off=True))


def _end_effect(d: Draft, command: commands.EndEffect) -> None:
    effect = find(d.effects, command.effect, "effect")
    d.effects.remove(effect)
    d.events.append(events.EffectEnded(effect, expired=False))


def _rename(d: Draft, command: Rename) -> None:
    seat, player = _seat(d, command.who)
    d.players[seat] = replace(player, name=command.name)
    d.events.append(Renamed(player.id, player.name, command.name))


HANDLERS: dict[type, Callable[[Draft, Any], None]] = {
    commands.Join: _join,
    commands.Teach: _teach,
    commands.Pledge: _pledge,
    commands.TakeTurn: _take_turn,
    commands.PlayOut: _play_out,
    commands.Damage: _damage,
    commands.Heal: _heal,
    commands.Rest: _rest,
    commands.Flee: _flee,
    commands.Return: _return,
    PassTime: _pass_time,
    commands.PutOut: _put_out,
    commands.BreakOff: _break_off,
    commands.EndEffect: _end_effect,
    Rename: _rename,
}
