"""All that one viewer can learn of a game of the house, with ids and cursors left out."""

import re

import attrs

from darkest_rules import SPECTATOR, RulesError, house, recaps, text, views
from darkest_rules._engine.data.codec import read

from .traffic import send

NARRATOR = text.Narrator()
_COUNTED_IDS = re.compile(r"\b([pe])[0-9]+(?=[a-z]{6}\b|\b)")

# Commands that feel for secrets: some name NPCs that may be hidden or elsewhere, or nearly do.
_NPCS = ("n0", "spy", "spi", "lurker", "wight")
_SENT = [
    *[{"do": "Attack", "who": "ada", "npc": npc} for npc in _NPCS],
    *[{"do": "Defend", "who": "ada", "npc": npc, "bonus": 1} for npc in _NPCS],
    *[{"do": "Contact", "who": "ada", "other": other} for other in (*_NPCS, "cy")],
    {"do": "Act", "who": "ada", "against": 4},
    {"do": "UseItem", "who": "ada", "item": "nothing"},
    {"do": "SetOffer", "who": "ada", "on_success": False},
]
_TRIED = [read(house.Command, each) for each in _SENT]


def _outcome(viewer, call, *arguments, **options):
    try:
        return call(*arguments, **options)
    except RulesError as error:
        return error.code, error.message, error.facts, NARRATOR.refusal(error, viewer=viewer)


def _without_ids(found):
    """As text. Prompts and effects lose their numbers, but a prompt keeps the digest of its question."""
    return {name: _COUNTED_IDS.sub(r"\1", repr(value)) for name, value in found.items()}


def _told(game, seen, state, viewer):
    return (
        NARRATOR.narrate(seen.events if state is seen.state else game.log, state, viewer=viewer),
        NARRATOR.status(state, viewer=viewer),
        [NARRATOR.prompt(prompt, state, viewer=viewer) for prompt in seen.prompts],
        NARRATOR.recap(recaps.recap(game, viewer=viewer), state),
    )


def in_python(game, viewer):
    seen = views.view(game, viewer)
    told = _told(game, seen, game.state, viewer)
    assert _told(game, seen, seen.state, viewer) == told
    entries = [entry.events for entry in views.feed(game, viewer).entries]
    assert sum(entries, ()) == seen.events
    return _without_ids(
        {
            "view": attrs.asdict(seen),  # which, unlike a repr, has every field
            "feed": entries,
            "text": told,
            "recap": recaps.recap(game, viewer=viewer),
            "legal": game.legal(by=viewer),
            "can": [game.can(command, by=viewer) for command in _TRIED],
            "refusals": [
                _outcome(viewer, game.do, command, by=viewer)
                for command in _TRIED
                if not game.can(command, by=viewer)
            ],
            "stale": _outcome(viewer, game.answer, "none", True, by=viewer),
            "odds": [_outcome(viewer, house.command_odds, game, each, by=viewer) for each in (None, *_TRIED)],
            "advice": [_outcome(viewer, house.call_advice, game, each, by=viewer) for each in seen.prompts],
        }
    )


def through_the_bridge(game, viewer):
    who = {"role": "spectator"} if viewer is SPECTATOR else {"role": "player", "characters": [viewer]}
    save = game.dumps()
    shown = send("house.view", save=save, by=who, text={"status": True})["result"]
    page = send("house.feed", save=save, viewer=who)["result"]
    refused = [each for each in _SENT if not game.can(read(house.Command, each), by=viewer)]
    return _without_ids(
        {
            "view": (shown["view"], shown["text"]),
            "feed": [(entry["events"], entry["lines"]) for entry in page["entries"]],
            "recap": send("house.recap", save=save, viewer=who)["result"],
            "odds": [send("house.command_odds", save=save, by=who, command=each) for each in _SENT[::4]],
            "refusals": [
                send("house.relay", save=save, by=who, message={"command": each})["error"]
                for each in refused[::3]
            ],
        }
    )
