"""The table that gives each kind of event its line, and the lines that both games share."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from darkest_rules._engine.model.clock import TimePassed
from darkest_rules._engine.model.moves import PromptWithdrawn
from darkest_rules._engine.model.names import Renamed
from darkest_rules.errors import invalid, show

from ._voice import Voice

Teller = Callable[[Voice, Any], str]
T = TypeVar("T", bound=Teller)


class Lines:
    """How each event of one game is told."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._tellers: dict[type, Teller] = {
            TimePassed: _time_passed,
            Renamed: _renamed,
            PromptWithdrawn: _withdrawn,
        }

    def of(self, *kinds: type) -> Callable[[T], T]:
        """Make the decorated function the teller of these kinds of event."""

        def register(teller: T) -> T:
            self._tellers.update(dict.fromkeys(kinds, teller))
            return teller

        return register

    def naming(self, keys: dict[type, str]) -> None:
        """Give each of these kinds of event a message that needs only ``{who}``."""
        self.of(*keys)(lambda v, e: v.say(keys[type(e)], who=v.who(e.who)))

    def tell(self, v: Voice, events: Iterable[object]) -> tuple[str, ...]:
        """One line for each event."""
        tellers = self._tellers
        return tuple([tellers.get(type(event), self._refuse)(v, event) for event in events])

    def _refuse(self, v: Voice, event: object) -> str:
        raise invalid(f"the state is of darkest_rules.{self._game}, which has no event like {show(event)}")


def _time_passed(v: Voice, e: TimePassed) -> str:
    return v.say("time.passed", duration=v.duration(e.minutes))


def _renamed(v: Voice, e: Renamed) -> str:
    return v.say("renamed", before=v.name(e.before), name=v.name(e.name))


def _withdrawn(v: Voice, e: PromptWithdrawn) -> str:
    key = "prompt.cancelled" if e.cancelled else "prompt.withdrawn"
    return v.say(f"{key}.gm") if e.who is None else v.say(key, who=v.who(e.who))


def rolled(v: Voice, line: str, typed: bool) -> str:
    """A line about dice, which says so if their faces came from a person."""
    return v.say("dice.typed", roll=line) if typed else line
