"""Running the real rules on a copy of a game, to see what would happen."""

from darkest_rules._engine.model.moves import BaseCommand
from darkest_rules._engine.model.prompts import ASK
from darkest_rules.dice import TableDice
from darkest_rules.errors import invalid, show
from darkest_rules.house._model.autopilot import Autopilot
from darkest_rules.house._model.pending import Attempt, Harming, Rolling
from darkest_rules.house._model.prompts import Prompt
from darkest_rules.house._model.state import State
from darkest_rules.house._play.flow import Flow
from darkest_rules.house._play.game import Game

AUTOPILOT = Autopilot()


def state_of(game: Game | State) -> State:
    """The state of a game, or the state that was given."""
    if not isinstance(game, Game | State):
        raise invalid(f"give a house.Game or its state, not {show(game)}")
    return game.state if isinstance(game, Game) else game


def trial_game(game: Game | State) -> Game:
    """A throwaway game in the same state, with no policy, that pauses at its first roll."""
    copy = Game.__new__(Game)
    copy._begin(state_of(game), TableDice(), None)
    copy._pending = game.pending if isinstance(game, Game) else copy._numbered(game, 0)
    return copy


def unrolled(pause: object) -> list[Attempt]:
    """The checks whose faces a pause waits for."""
    return [each for each in pause.attempts if each.wanted] if isinstance(pause, Rolling) else []


class DryRun(Flow):
    """A move that waits for dice but never for a person: the default autopilot speaks for them."""

    __slots__ = ("asked",)

    def thaw(self, state: State) -> None:
        super().thaw(state)
        self.asked = False

    def run(self) -> bool:
        return super().run() and not isinstance(self.pause, (Rolling, Harming))

    def decide(self, prompt: Prompt, state: State) -> object:
        reply = super().decide(prompt, state)
        if reply is ASK:
            self.asked = True
            return AUTOPILOT(prompt, state)
        return reply

    def play(self, command: BaseCommand | None = None) -> None:
        """Carry out the command, if there is one, and go on to the end or until faces are wanted."""
        if command is None:
            self.finish()
        else:
            self.make(command)
