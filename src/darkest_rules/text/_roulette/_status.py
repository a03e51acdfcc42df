"""Runic Roulette at a glance."""

from collections.abc import Iterator

from darkest_rules import roulette
from darkest_rules._engine.model.speakers import Speaker
from darkest_rules.roulette._model.state import FEWEST_PLAYERS
from darkest_rules.text._voice import Voice


def names_known(state: roulette.State, viewer: Speaker) -> dict[str, str]:
    """Each player's name, by id. None is a secret."""
    return state.names


def status(v: Voice, state: roulette.State, viewer: Speaker) -> Iterator[str]:
    """The players, what the runes have called up, and whose turn it is."""
    if state.clock:
        yield v.clock(state.clock)
    for player in state.players:
        yield _player(v, player)
    for effect in state.effects:
        yield _effect(v, effect, state.clock)
    yield _turn(v, state)


def _player(v: Voice, player: roulette.Player) -> str:
    return v.sentences(
        v.say(
            "roulette.status.player.temporary" if player.temp_hp else "roulette.status.player",
            who=v.name(player.name),
            hp=player.hp,
            max_hp=player.max_hp,
            temp_hp=player.temp_hp,
        ),
        "" if player.is_in else v.say(f"roulette.status.{player.status}"),
        v.say("roulette.status.fled") if player.fled and player.is_in else "",
        "" if player.knows_rules else v.say("roulette.status.untaught"),
    )


def _effect(v: Voice, effect: roulette.Effect, clock: int) -> str:
    phase = effect.phase(clock)
    key = f"roulette.status.effect.{effect.kind}" + (f".{phase}" if phase else "")
    left = "" if effect.until is None else v.duration(effect.until - clock)
    return v.say(key, who=v.who(effect.who), id=v.text(effect.id), duration=left)


def ending(v: Voice, winner: str | None, broken_off: bool) -> str:
    """How a game that is over ended."""
    if winner is not None:
        return v.say("roulette.status.won", who=v.who(winner))
    return v.say("roulette.status.broken_off" if broken_off else "roulette.status.nobody_won")


def _turn(v: Voice, state: roulette.State) -> str:
    if len(state.players) < FEWEST_PLAYERS and not state.over:
        return v.say("roulette.status.too_few")
    current, thrower = state.current_player, state.thrower
    if current is None:
        return ending(v, state.winner, state.broken_off)
    if waiting := [v.name(player.name) for player in state.players if not player.pledged]:
        return v.count("roulette.status.unpledged", len(waiting), players=v.listed(waiting))
    who, turn = v.who(current), state.turns + 1
    if thrower is None:
        return v.say("roulette.status.turn.empty_seat", who=who, turn=turn)
    key = "roulette.status.turn" if thrower == current else "roulette.status.turn.thrown_for"
    return v.say(key, who=who, turn=turn, thrower=v.who(thrower))
