"""The questions of Runic Roulette."""

from darkest_rules import roulette
from darkest_rules._engine.model.prompts import DicePrompt
from darkest_rules._engine.model.speakers import Speaker
from darkest_rules.errors import invalid, show
from darkest_rules.text._questions import PromptText, choice
from darkest_rules.text._voice import Voice


def ask(v: Voice, plain: Voice, prompt: object, state: roulette.State, viewer: Speaker) -> PromptText:
    """A prompt in words. This game hides none. Labels are in the ``plain`` voice."""
    match prompt:
        case DicePrompt(purpose="runes", who=None):
            return PromptText(v.say("roulette.ask.dice.empty_seat"))
        case DicePrompt(purpose="runes", who=str(who)):
            return PromptText(v.say("roulette.ask.dice", who=v.who(who)))
        case roulette.FeyPrompt(who=str(who)):
            levels = [choice(_spell(plain, level), level) for level in prompt.options]
            return PromptText(v.say("roulette.ask.fey", who=v.who(who)), tuple(levels))
        case roulette.DevilPrompt():
            devils = [choice(_devil(plain, cr), cr) for cr in prompt.options]
            return PromptText(v.say("roulette.ask.devil", who=v.who(prompt.player)), tuple(devils))
        case _:
            raise invalid(f"the state is of darkest_rules.roulette, which has no prompt like {show(prompt)}")


def _spell(plain: Voice, level: int | None) -> str:
    if level is None:
        return plain.say("roulette.choice.no_spell")
    return plain.say("roulette.choice.level" if level else "roulette.choice.cantrip", level=level)


def _devil(plain: Voice, cr: int | None) -> str:
    return plain.say("roulette.choice.no_service" if cr is None else "roulette.choice.cr", cr=cr)
