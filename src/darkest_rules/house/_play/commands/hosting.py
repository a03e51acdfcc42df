"""The commands from which a host builds rules of its own."""

from typing import Annotated

from attrs import field

from darkest_rules._engine.model.queued import BaseBatch, unbatched
from darkest_rules._engine.model.values import SetValue
from darkest_rules._engine.play.hosting import queue_batch, set_value
from darkest_rules._limits import MANY
from darkest_rules._records import record
from darkest_rules.house._model.queued import HouseCommand
from darkest_rules.house._play.draft import handles


@record
class Batch(BaseBatch):
    """Up to 1,000 of the GM's ``commands`` as one move. If one is refused, none has happened.

    They start in turn. One that must wait for an open prompt does so, with those behind it.

    >>> from darkest_rules import house
    >>> game = house.Game([house.Character("ada", rating=4)])
    >>> events = game.do(house.Batch([house.Hurt("ada", 2), house.AdjustDoom("ada", 1)]))
    >>> game.undo()
    >>> game.log
    ()
    """

    commands: Annotated[tuple[HouseCommand, ...], MANY] = field(converter=unbatched)


handles(Batch)(queue_batch)
handles(SetValue)(set_value)
