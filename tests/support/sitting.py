"""Examples of the house that play the same on scripted and typed-in dice, with every move interrupted."""

import attrs
import pytest

from darkest_rules import GM, DicePrompt, house

from .examples import ADA, BO, CY, GHOUL, night, only, refused
from .invariants import check_move
from .moves import Move, unnumbered

BOTH_DICE = pytest.mark.parametrize("typed", [False, True], ids=["scripted", "typed"])


def about(prompt):
    """Whose prompt this is: a PC's id, "gm", or "gm on ada" for a proposal of Ada's."""
    return f"gm on {prompt.proposer}" if isinstance(prompt, house.ApprovalPrompt) else prompt.who or "gm"


def story(events):
    """Whose checks were settled and for what, and who woke the house for which action."""
    told = only(events, house.CheckMade | house.HouseActed)
    return ", ".join(f"{e.who} {e.purpose if isinstance(e, house.CheckMade) else e.effect}" for e in told)


class Sitting:
    """A game on these ``faces``, which people type in as soon as they are asked if it is ``typed``.

    Every move is made, saved, loaded, undone, loaded from its parts and made again, and then verified.
    With ``None`` for the faces, the test types them in itself.
    """

    def __init__(self, faces, typed=False, party=(ADA, BO, CY), npcs=(GHOUL,), *, track=None, **options):
        self._to_type = [int(face) for face in faces] if typed else None
        track = house.HouseTrack(actions=track or ["noises"])
        self.game = night(None if typed else faces, party, npcs, **{"policy": None, "track": track} | options)

    @property
    def asked(self):
        return [about(prompt) for prompt in self.game.pending]

    def prompt(self, whose):
        return self.game.pending[self.asked.index(whose)]

    def do(self, command, by=GM):
        assert self.game.can(command, by=by)
        return self._play(Move("do", command, by=by))

    def answer(self, whose, value):
        return self._play(Move("answer", value, self.asked.index(whose), self.prompt(whose).who or GM))

    def cancel(self, whose, by=GM):
        return self._play(Move("cancel", None, self.asked.index(whose), by))

    def refuses(self, command, code="prompt_open", words="", by=GM):
        assert not self.game.can(command, by=by)
        with refused(code, words, game=self.game):
            self.game.do(command, by=by)

    def _play(self, move):
        events = self._make(move)
        while self._to_type is not None and (rolls := only(self.game.pending, DicePrompt)):
            faces, self._to_type = self._to_type[: rolls[0].count], self._to_type[rolls[0].count :]
            events += self._make(Move("answer", faces, self.game.pending.index(rolls[0])))
        return events

    def _make(self, move):
        game, before = self.game, _held(self.game)
        state, events = game.state, move.attempt(game)
        check_move(state, game.state, events)
        other = house.Game.loads(game.dumps(), policy=game.policy, reactions=game.reactions)
        assert (other.pending, _held(other)) == (game.pending, _held(game))
        other.undo()
        assert _held(other) == before
        parts = other.dump_parts()
        self.game = house.Game.load_parts(
            parts.head, parts.entries, policy=game.policy, reactions=game.reactions
        )
        assert (move.attempt(self.game), _held(self.game)) == (events, _held(game))
        self.game.verify()
        return events


def _held(game):
    return attrs.asdict(game.state), unnumbered(game.pending)
