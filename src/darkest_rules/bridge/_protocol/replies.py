"""What a request about a game holds, and what comes back."""

from typing import Annotated, Any

from attrs import field

from darkest_rules import house, roulette, text, views
from darkest_rules._engine.game import journal_of
from darkest_rules._engine.model.speakers import GM, Speaker
from darkest_rules._limits import Span
from darkest_rules._records import record, report, same_as

from .options import PLAIN_TEXT, DiceSpec, TextSpec

AnyGame = house.Game | roulette.Game


@record(kw_only=True)
class Audience:
    """Who speaks and who is shown the reply. ``also_for`` asks for more viewers' share of the same move."""

    by: Speaker = GM
    viewer: Speaker = field(default=same_as("by"))
    also_for: Annotated[tuple[Speaker, ...], Span(0, 102)] = ()
    text: TextSpec | None = PLAIN_TEXT
    history: bool = True


@record(kw_only=True)
class GameRequest(Audience):
    """A request about a saved game. ``dice`` replaces the saved dice."""

    save: str
    dice: DiceSpec | None = None


@report
class PromptWords:
    """An open prompt, in words."""

    id: str
    who: str | None
    question: str
    choices: tuple[text.Choice, ...]


@report
class Words:
    """A view in words: its events, its open prompts and, if asked for, the table at a glance."""

    lines: tuple[str, ...]
    prompts: tuple[PromptWords, ...]
    status: tuple[str, ...]


def _words(game: AnyGame, events: Any, viewer: Speaker, spec: TextSpec | None) -> Words | None:
    if spec is None:
        return None
    narrator, state = spec.narrator(), game.state
    prompts = []
    for prompt in game.pending:
        words = narrator.prompt(prompt, state, viewer=viewer)
        prompts.append(PromptWords(prompt.id, prompt.who, words.question, words.choices))
    status = narrator.status(state, viewer=viewer) if spec.status else ()
    return Words(
        spec.packed(narrator.narrate(events, state, viewer=viewer)), tuple(prompts), spec.packed(status)
    )


@report
class HouseShare:
    """One viewer's share of a move."""

    view: views.HouseView
    text: Words | None


@report
class RouletteShare:
    """One viewer's share of a move."""

    view: views.RouletteView
    text: Words | None


@report
class SavedGame:
    """What the host keeps. ``save`` holds every secret, so only a ``view`` and its ``text`` go to players."""

    save: str
    log_length: int
    can_undo: bool


@report
class HouseReply(SavedGame):
    """A game of the Darkest House after a request."""

    view: views.HouseView
    text: Words | None
    others: tuple[HouseShare, ...]


@report
class RouletteReply(SavedGame):
    """A game of Runic Roulette after a request."""

    view: views.RouletteView
    text: Words | None
    others: tuple[RouletteShare, ...]


def reply(game: Any, events: Any, request: Audience) -> Any:
    """The reply to a request: the save, and each viewer's share of ``events``."""
    is_house = isinstance(game, house.Game)
    share: Any = HouseShare if is_house else RouletteShare
    first, *others = [
        share(views.view(game, viewer, events=events), _words(game, events, viewer, request.text))
        for viewer in (request.viewer, *request.also_for)
    ]
    history = request.history
    return (HouseReply if is_house else RouletteReply)(
        game.dumps(history=history),
        journal_of(game).log_length if history else 0,
        history and game.can_undo,
        first.view,
        first.text,
        tuple(others),
    )
