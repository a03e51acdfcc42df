"""Making a view of either game."""

from collections.abc import Iterable
from typing import Any, overload

from darkest_rules import house, roulette
from darkest_rules._engine.game import journal_of
from darkest_rules._engine.model.speakers import Speaker, Speaking, speaker_of
from darkest_rules._values import checked
from darkest_rules.errors import invalid, show
from darkest_rules.house._model.secrecy import knows_of
from darkest_rules.roulette._model.secrecy import events_for, may_see, state_for

from ._records import HouseView, RouletteView
from ._redact import redact_events, redact_prompt, redact_state


@overload
def view(game: house.Game, viewer: Speaking, *, events: Iterable[house.Event] | None = None) -> HouseView: ...
@overload
def view(
    game: roulette.Game, viewer: Speaking, *, events: Iterable[roulette.Event] | None = None
) -> RouletteView: ...
def view(
    game: house.Game | roulette.Game, viewer: Speaking, *, events: Iterable[Any] | None = None
) -> HouseView | RouletteView:
    """The state, events and prompts that ``viewer`` may see.

    ``viewer`` is ``GM``, ``SPECTATOR``, or the id or ids of a player's characters. The view holds the
    whole log unless you give it the ``events`` that you want, such as those of the last move.

    >>> from darkest_rules import GM, house, views
    >>> game = house.Game([house.Character("ada", rating=4)], [house.Npc("ghoul", rating=3)])
    >>> [views.view(game, viewer).state.npcs[0].rating for viewer in (GM, "ada")]
    [3, None]
    """
    speaker = speaker_of(viewer)
    if not isinstance(game, house.Game | roulette.Game):
        raise invalid(f"view() takes a house.Game or a roulette.Game, not {show(game)}")
    shown: tuple[Any, ...] = (
        game.log
        if events is None
        else tuple(checked(events, journal_of(game).origin.rules.events_type, "events"))
    )
    shown = events_seen(shown, game.state, speaker)
    known = prompts_known(game, speaker)
    waiting_for = tuple([prompt.who for prompt in known])
    can_answer = tuple([prompt.id for prompt in known if speaker.plays(prompt.who)])
    if isinstance(game, roulette.Game):
        asked = tuple(prompt for prompt in known if may_see(speaker, prompt))
        return RouletteView(state_for(speaker, game.state), shown, asked, waiting_for, can_answer)
    prompts = filter(None, (redact_prompt(prompt, game.state, speaker) for prompt in known))
    return HouseView(redact_state(game.state, speaker), shown, tuple(prompts), waiting_for, can_answer)


def prompts_known(game: house.Game | roulette.Game, viewer: Speaker) -> tuple[Any, ...]:
    """The prompts that a viewer knows to be open, whether or not they may see what those ask."""
    if isinstance(game, roulette.Game):
        return game.pending
    return tuple([prompt for prompt in game.pending if knows_of(game.state, viewer, prompt)])


def events_seen(
    events: Iterable[Any], state: house.State | roulette.State, viewer: Speaker
) -> tuple[Any, ...]:
    """The events that a viewer may see, for views and feeds alike.

    A feed never sends an entry twice. So each event is judged alone, and by nothing in the state that can
    change unless :func:`secrecy_of` does too.
    """
    return (
        redact_events(events, state, viewer) if isinstance(state, house.State) else events_for(viewer, events)
    )


def secrecy_of(state: house.State | roulette.State) -> object:
    """All of a state that decides which past events are seen. When it changes, feeds start afresh."""
    return state.secrets if isinstance(state, house.State) else None
