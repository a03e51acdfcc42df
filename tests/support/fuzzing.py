"""Damaged requests for the bridge."""

import json

from .mutate import mutate

_EFFORT = ("games", "budget", "rounds")


def damaged_request(request, rng):
    """JSON text with a few changes to the request, or to the save within it."""
    if "save" in request and rng.random() < 0.5:
        return json.dumps(request | {"save": json.dumps(mutate(json.loads(request["save"]), rng))})
    damaged = mutate(request, rng)
    if isinstance(damaged, dict):
        # A long simulation is no fault, and would only slow the search for one.
        damaged |= {key: request[key] for key in _EFFORT if key in request and _is_costly(damaged.get(key))}
    return json.dumps(damaged)


def _is_costly(value):
    return value is None or (type(value) is int and 50 < value <= 10**7)
