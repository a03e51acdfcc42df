"""Random set-ups, commands and answers for Runic Roulette. Some of the commands are illegal."""

from typing import ClassVar

from darkest_rules import roulette

from .choices import chance, several, some
from .records import IDS, NAMES, Picks, weighted

DEFENCES = (*roulette.DamageType, "cold; fire and poison from nonmagical attacks", "damage from spells")


def _player(rng, who):
    hp = rng.choice((45, 20, 6, 1, 300))
    return roulette.Player(
        who,
        hp,
        hp + rng.choice((0, 5)),
        rng.choice((0, 0, 7)),
        resistances=some(rng, DEFENCES, most=4),
        immunities=some(rng, roulette.DamageType, most=2),
        vulnerabilities=some(rng, roulette.DamageType, most=4),
        knows_rules=not chance(rng, 0.1),
    )


def setup(rng):
    """The arguments of a game, but for its dice and policy."""
    return {
        "players": several(rng, lambda who: _player(rng, who), IDS, 2),
        "rulings": RoulettePicks(rng).record(roulette.Rulings),
    }


def autopilot(rng):
    return roulette.Autopilot()


def legal_answer(rng, prompt):
    """A legal answer to any prompt but a ``DicePrompt``."""
    option = rng.choice(prompt.options)
    if option is None or not chance(rng, 0.5):
        return option
    return (roulette.Spell if isinstance(prompt, roulette.FeyPrompt) else roulette.Service)(option, "gold")


class RoulettePicks(Picks):
    """Arguments that mostly name what is there."""

    hints: ClassVar = {
        roulette.Batch: lambda p: roulette.Batch(
            [p.record(roulette.SetValue)]
        ),  # the referee judges one command at a time
        roulette.Player: lambda p: _player(p.rng, f"late{p.rng.randint(1, 2)}"),
        "who": lambda p: p.id(p.state.players),
        "who[]": lambda p: [each.id for each in some(p.rng, p.state.players, 1, 2)],
        "effect": lambda p: p.id(p.state.effects),
        "name": lambda p: p.rng.choice(NAMES),
        "amount": lambda p: p.rng.choice((0, 3, 9, 50)),
        "hp": lambda p: p.rng.choice((1, 0, 6)),
        "max_hp": lambda p: p.rng.choice((20, 3, 400)),
        **dict.fromkeys(
            ("resistances[]", "immunities[]", "vulnerabilities[]"), lambda p: some(p.rng, DEFENCES, most=2)
        ),
        "minutes": lambda p: p.rng.choice((0, 29, 1440, 300_000)),
        "PutOut.status": lambda p: p.rng.choice(("fallen", "dead", "oni")),
        "Rulings.fallen_turns": lambda p: p.rng.choice(list(roulette.FallenTurns)),
    }


# How often each command comes up once the game has started.
COMMANDS = weighted(
    roulette.Command,
    {
        roulette.TakeTurn: 60,
        **dict.fromkeys((roulette.Heal, roulette.Flee, roulette.PassTime), 6),
        **dict.fromkeys((roulette.Damage, roulette.Return, roulette.SetPlayer), 4),
        **dict.fromkeys((roulette.Rest, roulette.PutOut, roulette.EndEffect), 2),
    },
)


def command(rng, state):
    picks = RoulettePicks(rng, state)
    waiting = [each for each in state.players if not each.pledged]
    if chance(rng, 0.15) or state.started:
        return picks.command(COMMANDS)
    if chance(rng, 0.15) or not waiting:
        return picks.record(roulette.Leave if waiting and chance(rng, 0.4) else roulette.Join)
    chosen = rng.choice(waiting)
    return (roulette.Pledge if chosen.knows_rules else roulette.Teach)(chosen.id)
