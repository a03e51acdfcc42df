"""Both games in words, for a terminal, Discord or a web page, in any language that has a catalogue.

>>> from darkest_rules import ScriptedDice, house, text
>>> ada = house.Character("ada", rating=4, name="Ada")
>>> game = house.Game([ada], dice=ScriptedDice([3, 5, 2]), policy=house.Autopilot())
>>> for line in text.Narrator().narrate(game.do(house.Act("ada", against=5)), game.state):
...     print(line)
Ada rolls 3 and 5; the House Die shows 2.
Ada succeeds: total 12, needing 12.
"""

from ._catalogue import ENGLISH
from ._narrator import Narrator
from ._questions import Choice, PromptText
from ._splitting import split
from ._styles import Style

__all__ = ["ENGLISH", "Choice", "Narrator", "PromptText", "Style", "split"]
