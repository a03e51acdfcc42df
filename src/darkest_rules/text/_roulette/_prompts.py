"""The questions of Runic Roulette."""

from darkest_rules import roulette
from darkest_rules._engine.model.prompts import DicePrompt
from darkest_rules._engine.model.speakers import Speaker
from darkest_rules.errors import invalid, show
from darkest_rules.roulette._model.secrecy import may_see
from darkest_rules.text._questions import PromptText, choices
from darkest_rules.text._voice import Voice


def ask(v: Voice, plain: Voice, prompt: object, state: roulette.State, viewer: Speaker) -> PromptText:
    """A prompt as this viewer may see it. Labels are in the ``plain`` voice."""
    if not may_see(viewer, prompt):
        return PromptText(v.say("prompt.gm_deciding"))
    match prompt:
        case DicePrompt(purpose="runes", who=None):
            return PromptText(v.sentences(v.say("roulette.ask.dice.empty_seat"), _throw_stakes(v, state)))
        case DicePrompt(purpose="runes", who=str(who)):
            return PromptText(
                v.sentences(v.say("roulette.ask.dice", who=v.who(who)), _throw_stakes(v, state))
            )
        case roulette.FeyPrompt(who=str(who)):
            question = v.sentences(v.say("roulette.ask.fey", who=v.who(who)), v.say("roulette.stakes.fey"))
            return PromptText(
                question, choices(plain, {each: _spell(plain, each) for each in prompt.options})
            )
        case roulette.DevilPrompt():
            question = v.sentences(
                v.say("roulette.ask.devil", who=v.who(prompt.player)), v.say("roulette.stakes.devil")
            )
            return PromptText(question, choices(plain, {cr: _devil(plain, cr) for cr in prompt.options}))
        case _:
            raise invalid(f"the state is of darkest_rules.roulette, which has no prompt like {show(prompt)}")


def _throw_stakes(v: Voice, state: roulette.State) -> str:
    """Who suffers the throw. That is not the thrower when the current player has fled (R8)."""
    current = state.current_player
    return "" if current is None else v.say("roulette.stakes.dice", who=v.who(current))


def _spell(plain: Voice, level: int | None) -> str:
    if level is None:
        return plain.say("roulette.choice.no_spell")
    return plain.say("roulette.choice.level" if level else "roulette.choice.cantrip", level=level)


def _devil(plain: Voice, cr: int | None) -> str:
    return plain.say("roulette.choice.no_service" if cr is None else "roulette.choice.cr", cr=cr)
