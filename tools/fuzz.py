"""Coverage-guided fuzzing of ``bridge.handle``, ``loads`` and ``load_parts``. Arguments go to libFuzzer."""

import json
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

TESTS = Path(__file__).parent.parent / "tests"
sys.path.insert(0, str(TESTS))

with atheris.instrument_imports(include=["darkest_rules"]):
    from darkest_rules import RulesError, SeededDice, house, roulette
    from darkest_rules.bridge import handle
    from support.fuzzing import damaged_parts, damaged_request, play_on_parts
    from support.traffic import samples

    # The heaviest operations only repeat the others' parsing, and would take all the time.
    REQUESTS = [each for each in samples() if not each["op"].endswith(("simulate", "game_odds", "win_odds"))]


def answer(request: str | bytes) -> None:
    if '"code":"internal_error"' in handle(request):
        raise AssertionError(request)


def one_input(data: bytes) -> None:
    """The input is tried as a request, a head and a save. A save that loads is played on, and split up."""
    answer(data)
    for name, kind in (("house", house.Game), ("roulette", roulette.Game)):
        play_on_parts(kind, data, [])
        try:
            game = kind.loads(data, dice=SeededDice(1))
        except RulesError:
            continue
        with suppress(RulesError):
            play_on_parts(kind, *damaged_parts(game.dump_parts(), random.Random(data)))
        on_save = {"save": game.dumps(), "text": {"status": True}}
        moves = [
            ("view", {}),
            ("undo", {}),
            ("redo", {}),
            ("feed", {"viewer": {"role": "spectator"}}),
            ("recap", {}),
        ]
        moves += [("do", {"command": {"do": "PassTime", "minutes": 2000}, "policy": {}})]
        for prompt in game.pending[:1]:
            value = [1] * prompt.count if hasattr(prompt, "count") else prompt.options[0]
            moves += [("answer", {"prompt": prompt.id, "value": value}), ("cancel", {"prompt": prompt.id})]
        for verb, fields in moves:
            answer(json.dumps({"op": f"{name}.{verb}", **on_save, **fields}))
        answer(json.dumps({"op": f"{name}.verify", "save": on_save["save"]}))


def mutate(data: bytes, max_size: int, seed: int) -> bytes:
    """Mostly change the JSON and keep it well formed, since few changes to its bytes get past the parser."""
    rng = random.Random(seed)
    try:
        parsed = json.loads(data)
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict) or rng.random() < 0.2:
        return bytes(atheris.Mutate(data, max_size))
    try:
        return damaged_request(parsed, rng).encode()[:max_size]
    except (ValueError, TypeError):  # its "save" is no longer JSON text
        return bytes(atheris.Mutate(data, max_size))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        saves = [path.read_text() for path in sorted(TESTS.glob("golden/*/*.json"))]
        for number, text in enumerate([*map(json.dumps, REQUESTS), *saves]):
            Path(corpus, str(number)).write_text(text)
        atheris.Setup([*sys.argv, "-timeout=20", "-max_len=20000", corpus], one_input, custom_mutator=mutate)
        atheris.Fuzz()
