"""What the bot says, and to whom. Nothing here knows how to send it."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Literal, NamedTuple

from darkest_rules import GM, SPECTATOR, DicePrompt, house, roulette, text

from .visits import Visit

NARRATOR = text.Narrator("discord")
BUTTONS_IN_A_MESSAGE = 25

Event = house.Event | roulette.Event
Prompt = house.Prompt | roulette.Prompt
Action = Literal["answer", "type", "advise", "reveal", "pledge", "throw", "end"]


class Press(NamedTuple):
    """All that a button means. It is the button's id, so a restart forgets nothing."""

    game: str
    action: Action
    subject: str = ""
    """A prompt's id, or for a throw the table's revision."""
    choice: str = ""


class Post(NamedTuple):
    """One message, within Discord's limits, and its buttons with their labels."""

    content: str
    buttons: Sequence[tuple[str, Press]] = ()


class Reply(NamedTuple):
    """Posts for the channel, and posts for the one who asked."""

    public: Sequence[Post] = ()
    private: Sequence[Post] = ()


def say(lines: str | Iterable[str], *buttons: tuple[str, Press]) -> list[Post]:
    """Lines in as many messages as they need, with the buttons at the end."""
    posts = [Post(piece) for piece in text.split(lines)]
    for start in range(0, len(buttons), BUTTONS_IN_A_MESSAGE):
        content = "More choices:" if start else posts.pop().content
        posts.append(Post(content, buttons[start : start + BUTTONS_IN_A_MESSAGE]))
    return posts


def tell(lines: str | Iterable[str]) -> Reply:
    """Lines for the one who asked, and nobody else."""
    return Reply(private=say(lines))


def fingerprint(choice: text.Choice) -> str:
    """A short name for an answer. Its value can be too long for an id, and its position can change."""
    return sha256(repr(choice.value).encode()).hexdigest()[:16]


def _buttons(game: str, prompt: Prompt, choices: Iterable[text.Choice]) -> Iterator[tuple[str, Press]]:
    for choice in choices:
        yield choice.label, Press(game, "answer", prompt.id, fingerprint(choice))
    match prompt:
        case DicePrompt():
            yield "Type the dice", Press(game, "type", prompt.id)
        case house.ItemPrompt():
            yield "Name another object", Press(game, "type", prompt.id)
        case house.EffectsPrompt():
            yield "Type several ids", Press(game, "type", prompt.id)
        case house.CallPrompt():
            yield "Weigh it up", Press(game, "advise", prompt.id)
        case _:
            pass


def ask_gm(visit: Visit, prompt: Prompt) -> list[Post]:
    """One of the GM's own prompts, with its choices."""
    asked = NARRATOR.prompt(prompt, visit.game.state, viewer=visit.by)
    return say(asked.question, *_buttons(visit.table.id, prompt, asked.choices))


def ask(visit: Visit, prompts: Iterable[Prompt]) -> Reply:
    """These prompts, and at a roulette table the button for the next step."""
    table, state = visit.table, visit.game.state
    public: list[Post] = []
    private: list[Post] = []
    for prompt in prompts:
        asked = NARRATOR.prompt(prompt, state, viewer=SPECTATOR)
        if prompt.who is not None:
            public += say(asked.question, *_buttons(table.id, prompt, asked.choices))
            continue
        # A private message can only answer its reader's own click, so the GM is given one to make.
        public += say(asked.question, ("GM: show the choices", Press(table.id, "reveal", prompt.id)))
        private += ask_gm(visit, prompt) if visit.by.is_gm else []
    if isinstance(state, roulette.State) and not visit.game.pending:
        if not state.started and not state.over:
            public += say("The game starts when all have pledged.", ("Pledge", Press(table.id, "pledge")))
        elif state.current_player is not None:
            throw = "Throw the runes", Press(table.id, "throw", str(table.revision))
            public += say(f"Next: {name(visit, state.current_player)}.", throw)
    return Reply(public, private)


def announce(visit: Visit, events: Sequence[Event], notice: str = "") -> Reply:
    """A move, and what it leaves to be answered. A GM who made it is also told what others may not see."""
    game = visit.game
    seen = NARRATOR.narrate(events, game.state, viewer=SPECTATOR)
    whole = NARRATOR.narrate(events, game.state, viewer=GM) if visit.by.is_gm else seen
    asked = ask(visit, [prompt for prompt in game.pending if prompt not in visit.asked_before])
    return Reply(
        [*say([notice, *seen] if notice else seen), *asked.public],
        [*say(whole if whole != seen else ()), *asked.private],
    )


def name(visit: Visit, who: str) -> str:
    """A character's name, safe to show."""
    return f"**{NARRATOR.escape(visit.game.state.names[who])}**"
