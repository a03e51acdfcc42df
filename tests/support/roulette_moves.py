"""Random set-ups, commands and answers for Runic Roulette. Some of the commands are illegal."""

from darkest_rules import roulette

TYPES = list(roulette.DamageType)


def player(rng, who):
    hp = rng.choice((1, 6, 20, 45, 300))
    return roulette.Player(
        who,
        hp,
        hp + rng.choice((0, 5)),
        rng.choice((0, 0, 7)),
        resistances=rng.sample(TYPES, rng.randint(0, 4)),
        immunities=rng.sample(TYPES, rng.randint(0, 2)),
        vulnerabilities=rng.sample(TYPES, rng.randint(0, 4)),
        knows_rules=rng.random() < 0.9,
    )


def setup(rng):
    """The arguments of a game, but for its dice and policy."""
    return {
        "players": [player(rng, who) for who in ("ada", "bo", "gm", "skip", "é")[: rng.randint(2, 5)]],
        "rulings": roulette.Rulings(rng.choice(list(roulette.FallenTurns))),
    }


def autopilot(rng):
    return roulette.Autopilot()


def legal_answer(rng, prompt):
    """A legal answer to any prompt but a ``DicePrompt``."""
    option = rng.choice(prompt.options)
    if option is None or rng.random() < 0.5:
        return option
    return (roulette.Spell if isinstance(prompt, roulette.FeyPrompt) else roulette.Service)(option, "gold")


def _id(rng, records):
    return rng.choice(records).id if records and rng.random() < 0.97 else "nobody"


def _damage(rng, state, _):
    victims = [each.id for each in rng.sample(state.players, rng.randint(1, 2))]
    return roulette.Damage(victims, rng.choice((0, 3, 9, 50)), rng.choice([None, *TYPES]))


# Each command: how often it comes up once the game has started, and how it is made.
COMMANDS = {
    roulette.Join: (1, lambda rng, state, who: roulette.Join(player(rng, f"late{rng.randint(1, 2)}"))),
    roulette.Teach: (1, lambda rng, state, who: roulette.Teach(who)),
    roulette.Pledge: (1, lambda rng, state, who: roulette.Pledge(who)),
    roulette.TakeTurn: (60, lambda rng, state, who: roulette.TakeTurn()),
    roulette.PlayOut: (1, lambda rng, state, who: roulette.PlayOut()),
    roulette.Damage: (4, _damage),
    roulette.Heal: (6, lambda rng, state, who: roulette.Heal(who, rng.choice((0, 4, 100)))),
    roulette.Rest: (2, lambda rng, state, who: roulette.Rest(who)),
    roulette.Flee: (6, lambda rng, state, who: roulette.Flee(who)),
    roulette.Return: (4, lambda rng, state, who: roulette.Return(who)),
    roulette.PassTime: (6, lambda rng, state, who: roulette.PassTime(rng.choice((0, 29, 1440, 300_000)))),
    roulette.PutOut: (2, lambda rng, state, who: roulette.PutOut(who, rng.choice(("fallen", "dead", "oni")))),
    roulette.BreakOff: (1, lambda rng, state, who: roulette.BreakOff()),
    roulette.EndEffect: (2, lambda rng, state, who: roulette.EndEffect(_id(rng, state.effects))),
    roulette.Rename: (1, lambda rng, state, who: roulette.Rename(who, rng.choice(("Ada", "@all")))),
}
_MAKERS = [make for weight, make in COMMANDS.values() for _ in range(weight)]


def command(rng, state):
    waiting = [each for each in state.players if not each.pledged]
    if waiting and rng.random() < 0.85:
        if rng.random() < 0.1:
            return COMMANDS[roulette.Join][1](rng, state, None)
        chosen = rng.choice(waiting)
        return (roulette.Pledge if chosen.knows_rules else roulette.Teach)(chosen.id)
    return rng.choice(_MAKERS)(rng, state, _id(rng, state.players))
