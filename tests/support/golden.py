"""What a golden save must open to, as plain data that does not depend on the save format."""

import random

import attrs

from darkest_rules import house, roulette


def plain(value):
    if attrs.has(type(value)):
        return {"": type(value).__name__} | {
            name: plain(getattr(value, name)) for name in attrs.fields_dict(type(value))
        }
    return [plain(each) for each in value] if isinstance(value, tuple | list) else value


def open_save(path):
    """The game in a file that is named for its game, its pause and its dice."""
    name, _, dice = path.stem.split("-")
    module = {"house": house, "roulette": roulette}[name]
    return module.Game.loads(
        path.read_bytes(), dice=random.Random(0) if dice == "own" else None, reactions=()
    )


def _answer(prompt):
    if isinstance(prompt, house.CallPrompt):
        return False  # or the house might never rest
    return prompt.options[0] if hasattr(prompt, "options") else [6] * prompt.count


def play_on(game):
    """Answer every prompt, and then roll once more. Returns the new events."""
    start = len(game.log)

    def answer_all():
        for _ in range(500):
            for prompt in game.pending[:1]:
                game.answer(prompt, _answer(prompt))

    answer_all()
    if isinstance(game, house.Game):
        game.do(house.Join(house.Character("newcomer", 50)))
        game.do(house.Act("newcomer", 0))
    elif not game.state.over:
        game.do(roulette.TakeTurn())
    answer_all()
    return game.log[start:]


def contents(path):
    game = open_save(path)
    found = {"state": plain(game.state), "prompts": plain(game.pending), "log": plain(game.log)}
    found["played on"] = plain(play_on(game))
    game, lengths = open_save(path), []
    while game.can_undo:
        game.undo()
        lengths.append(len(game.log))
    return found | {"log lengths when undone": lengths, "first state": plain(game.state)}
