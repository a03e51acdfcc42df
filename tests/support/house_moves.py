"""Random set-ups, commands and answers for the Darkest House. Some of the commands are illegal."""

import attrs

from darkest_rules import SKIP, house

NOBODY = house.Character("nobody", 1)
ITEMS = ("rope", "torch", "skip", "Doll")
ABILITIES = ("sight", "luck")
OBJECTS = ("mirror", "clock")
ROOMS = ("", "Hall", "Attic")
SECTIONS = ("", "Mother", "Father")


def maybe(rng, value, chance=0.5):
    return value if rng.random() < chance else None


def flags(rng, kind):
    return kind(**{name: rng.random() < 0.5 for name in attrs.fields_dict(kind)})


def place(rng):
    return house.Place(rng.choice(ROOMS), rng.choice(SECTIONS))


def item(rng, name):
    return house.Item(name, flame=name == "torch", cursed=rng.random() < 0.2)


def character(rng, who):
    pc = house.Character(
        who,
        rating=rng.choice((1, 2, 3, 4, 5, 6, 12)),
        armor=rng.choice((0, 0, 1, 2)),
        place=place(rng),
        items=[item(rng, name) for name in rng.sample(ITEMS, rng.randint(0, 3))],
        abilities=[house.Ability(name, rng.randint(1, 2)) for name in ABILITIES[: rng.randint(0, 2)]],
    )
    return pc.with_wound(rng.randint(1, 6), rng.choice(list(house.Kind))) if rng.random() < 0.3 else pc


def npc(rng, who):
    return house.Npc(who, rng.randint(1, 6), place=place(rng), resets=rng.random() < 0.5)


def track(rng):
    if rng.random() < 0.6:
        return house.HouseTrack(rng.randint(1, 10), rng.randint(0, 2))
    actions = []
    for effect in rng.choices(list(house.Haunt), k=rng.randint(1, 5)):
        attacks = house.HouseAction(effect).rating is not None
        actions.append(
            house.HouseAction(
                effect,
                rating=maybe(rng, rng.randint(0, 7), 0.5 * attacks),
                kind=maybe(rng, rng.choice(list(house.Kind)), 0.5 * attacks),
                descriptions=["A door.", "A stair."][: rng.randint(0, 2)],
                barred=rng.random() < 0.1,
            )
        )
    return house.HouseTrack(actions=actions)


def setup(rng):
    """The arguments of a game, but for its dice and policy."""
    return {
        "characters": [character(rng, who) for who in ("ada", "bo", "gm", "skip", "é")[: rng.randint(1, 5)]],
        "npcs": [npc(rng, f"n{number}") for number in range(rng.randint(0, 2))],
        "objects": [house.RoomObject(name, place(rng)) for name in OBJECTS[: rng.randint(0, 2)]],
        "rulings": maybe(rng, flags(rng, house.Rulings), 0.8),
        "track": track(rng),
        "clock": rng.choice((0, 0, 5000)),
    }


def autopilot(rng):
    return house.Autopilot(rng.choice(list(house.CallRule)), gm=rng.random() < 0.6)


def legal_answer(rng, prompt):
    """A legal answer to any prompt but a ``DicePrompt``."""
    if isinstance(prompt, house.ItemPrompt) and rng.random() < 0.3:
        return f"heirloom {len(prompt.items)} {rng.randrange(10**9)}"
    if isinstance(prompt, house.EffectsPrompt) and rng.random() < 0.5:
        return [effect.id for effect in rng.sample(prompt.effects, rng.randint(1, len(prompt.effects)))]
    option = rng.choice(prompt.options)
    return rng.choice(prompt.options) if option is SKIP else option


class Picks:
    """Arguments that mostly name what is there, and now and then what is not."""

    def __init__(self, rng, state):
        self.rng, self.state = rng, state
        active = [pc for pc in state.characters if pc.condition == "active"]
        self.pc = rng.choice(active if active and rng.random() < 0.7 else state.characters or [NOBODY])
        self.who = self.id([self.pc])
        self.down = self.id([pc for pc in state.characters if pc.is_down])
        self.group = self.who if rng.random() < 0.5 or not active else self.some(active)
        self.npc = self.id(state.npcs)
        self.creature = rng.choice((self.pc, *state.npcs[:2]))

    def id(self, records):
        return self.rng.choice(records).id if records and self.rng.random() < 0.97 else "nobody"

    def some(self, records):
        return [each.id for each in self.rng.sample(records, self.rng.randint(1, len(records)))]

    def one(self, options):
        return self.rng.choice(list(options))

    def n(self, low, high):
        return self.rng.randint(low, high)

    def maybe(self, value, chance=0.5):
        return maybe(self.rng, value, chance)

    def edges(self, prefix=""):
        return {f"{prefix}boons": self.one((0, 0, 1, 2)), f"{prefix}banes": self.one((0, 0, 1))}

    def mods(self):
        return {**self.edges(), "bonus": self.one((0, 0, -2, 1))}

    def item(self):
        return self.maybe(self.id(self.pc.items), 0.2)

    def actions(self):
        return self.rng.choices(list(house.Haunt), k=self.one((0, 0, 0, 6)))

    def number(self):
        return self.n(1, len(self.state.track.actions) + 1)


def _act(p):
    aim = p.one(
        ({"outcome": p.one(("routine", "impossible"))}, {"npc": p.npc}, *[{"against": p.n(0, 7)}] * 4)
    )
    return house.Act(p.group, item=p.item(), **aim, **p.mods())


def _defend(p):
    aim = p.one(({"against": p.n(0, 7)}, {"npc": p.npc}, {"npc": p.npc, "against": p.n(0, 7)}))
    who = p.one((p.group, p.some(p.state.characters or [NOBODY])))
    return house.Defend(who, kind=p.one(house.Kind), **aim, **p.mods(), **p.edges("damage_"))


# Each command: how often it comes up, and how it is made.
COMMANDS = {
    house.Act: (14, _act),
    house.Attack: (5, lambda p: house.Attack(p.who, p.npc, item=p.item(), **p.mods(), **p.edges("damage_"))),
    house.Defend: (5, _defend),
    house.Sleep: (2, lambda p: house.Sleep(p.group, **p.mods())),
    house.Recover: (5, lambda p: house.Recover(p.who, p.id(p.pc.wounds), **p.mods())),
    house.Tend: (3, lambda p: house.Tend(p.who, p.id([w for w in p.pc.wounds if w.tried_at is not None]))),
    house.Hurt: (3, lambda p: house.Hurt(p.id([p.creature]), p.n(1, 9), p.one(house.Kind))),
    house.Revive: (4, lambda p: house.Revive(p.down, p.one((True, False)))),
    house.Escape: (1, lambda p: house.Escape(p.who)),
    house.PassTime: (5, lambda p: house.PassTime(p.one((0, 1, 1, 2, 30, 1439, 1440)))),
    house.Join: (1, lambda p: house.Join(character(p.rng, f"late{p.n(1, 3)}"))),
    house.AddNpc: (1, lambda p: house.AddNpc(npc(p.rng, f"n{p.n(0, 4)}"))),
    house.RemoveNpc: (1, lambda p: house.RemoveNpc(p.maybe(p.npc, 0.3) or "nobody")),
    house.AddObject: (1, lambda p: house.AddObject(house.RoomObject(p.one(OBJECTS), place(p.rng)))),
    house.Disturb: (1, lambda p: house.Disturb(p.one(OBJECTS), p.one(house.Repair), p.maybe(place(p.rng)))),
    house.Reset: (1, lambda p: house.Reset(p.maybe(p.one(ROOMS), 0.3), p.maybe(p.one(SECTIONS), 0.3))),
    house.UseItem: (1, lambda p: house.UseItem(p.who, p.id(p.pc.items))),
    house.Light: (2, lambda p: house.Light(p.who, p.one(("torch", "torch", "rope")), p.one((True, False)))),
    house.UseAbility: (1, lambda p: house.UseAbility(p.who, p.id(p.pc.abilities))),
    house.Contact: (1, lambda p: house.Contact(p.who, p.maybe(p.id(p.state.characters)))),
    house.ForceExit: (1, lambda p: house.ForceExit(p.who)),
    house.Move: (1, lambda p: house.Move(p.one((p.group, p.npc)), p.one(ROOMS), p.maybe(p.one(SECTIONS)))),
    house.AdjustDoom: (1, lambda p: house.AdjustDoom(p.who, p.one((-2, -1, 1, 3)), p.one(("", "a lie")))),
    house.RemoveWound: (4, lambda p: house.RemoveWound(p.creature.id, p.id(p.creature.wounds))),
    house.GiveItem: (1, lambda p: house.GiveItem(p.who, item(p.rng, p.one(ITEMS)))),
    house.TakeItem: (1, lambda p: house.TakeItem(p.who, p.id(p.pc.items), p.maybe(p.id(p.state.characters)))),
    house.GiveAbility: (1, lambda p: house.GiveAbility(p.who, house.Ability(p.one(ABILITIES), p.n(1, 3)))),
    house.TakeAbility: (1, lambda p: house.TakeAbility(p.who, p.id(p.pc.abilities))),
    house.Modify: (1, lambda p: house.Modify(p.who, **p.mods())),
    house.ClearMarks: (1, lambda p: house.ClearMarks(p.who)),
    house.AddEffect: (
        2,
        lambda p: house.AddEffect(
            p.group, "ward", checks=p.maybe(p.n(1, 3)), minutes=p.maybe(p.n(1, 60)), **p.mods()
        ),
    ),
    house.EndEffect: (1, lambda p: house.EndEffect(p.id(p.state.effects))),
    house.Rename: (1, lambda p: house.Rename(p.id([p.creature]), p.one(("Ada", '<b>"@all"</b>', "\ud800")))),
    house.SetStats: (1, lambda p: house.SetStats(p.id([p.creature]), p.n(1, 8), p.maybe(p.n(0, 2)))),
    house.SetCondition: (
        4,
        lambda p: house.SetCondition(p.id(p.state.characters), p.one([*house.Condition, *["active"] * 6])),
    ),
    house.SetTrack: (1, lambda p: house.SetTrack(p.number(), p.maybe(p.n(0, 3)), actions=p.actions())),
    house.BarAction: (1, lambda p: house.BarAction(p.number(), p.one((True, False)))),
    house.RewordAction: (1, lambda p: house.RewordAction(p.number(), ["Cold.", "Colder."][: p.n(0, 2)])),
    house.SetRulings: (1, lambda p: house.SetRulings(flags(p.rng, house.Rulings))),
    house.SetSecrets: (1, lambda p: house.SetSecrets(flags(p.rng, house.Secrets))),
}
_MAKERS = [make for weight, make in COMMANDS.values() for _ in range(weight)]


def command(rng, state):
    return rng.choice(_MAKERS)(Picks(rng, state))
