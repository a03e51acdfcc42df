"""Damaging JSON data in ways that keep most of its shape, so that the damage gets past the first checks."""

import copy

ODD_VALUES = (
    *(None, True, False, 0, 1, -1, 2, 7, 10, 100, 101, 401, 10**15, 2**53 - 1, 2**53, 10**40, 1.0, 0.5),
    *(float("inf"), float("nan"), "", " ", "4", "p1", "e1", "\ud800", "x" * 201, [], [None], [[]], {}),
    {"skip": True},
)
WORDS = (
    *("active", "dying", "stable", "dead", "escaped", "fallen", "oni", "mist", "dice", "fey", "devil"),
    *("action", "attack", "defence", "stay_up", "death", "healing", "damage_taken", "curse", "draft"),
    *("seeded", "scripted", "table", "own", "Rolling", "Calling", "Harming", "Choosing", "Chaining"),
)


def _places(node, found):
    """Each container and key within ``node``."""
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            found.append((node, key))
            _places(node[key], found)
    return found


def _near(value, rng, places):
    """A value of the same type that could easily pass for the right one."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + rng.choice((-1, 1, 1, 9, 1440))
    if isinstance(value, str) and rng.random() < 0.4:
        return rng.choice(WORDS)
    return rng.choice([value, *[node[key] for node, key in places if type(node[key]) is type(value)]])


def mutate(data, rng):
    """A copy of JSON ``data`` with one to three small changes, chosen by a :class:`random.Random`."""
    root = [copy.deepcopy(data)]
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        places = _places(root, [])
        node, key = rng.choice(places)
        donor, donor_key = rng.choice(places)
        luck = rng.random()
        if luck < 0.2 or node is root:
            node[key] = copy.deepcopy(rng.choice(ODD_VALUES))
        elif luck < 0.55:
            node[key] = copy.deepcopy(_near(node[key], rng, places))
        elif luck < 0.75:
            del node[key]
        elif isinstance(node, list):
            node.insert(rng.randrange(len(node)), copy.deepcopy(node[key]) if luck < 0.9 else node.pop(key))
        else:
            # Prefer a field from a record of the same kind: it may be one that a save leaves out here.
            kin = [(n, k) for n, k in places if isinstance(n, dict) and key in n and k not in node]
            donor, donor_key = rng.choice(kin) if kin else (donor, donor_key)
            node[str(donor_key)] = copy.deepcopy(donor[donor_key])
    return root[0]
