"""The questions of the Darkest House."""

from collections import Counter
from collections.abc import Iterable, Mapping

from darkest_rules import house, views
from darkest_rules._engine.model.prompts import DicePrompt, Skip
from darkest_rules._engine.model.speakers import Speaker
from darkest_rules.errors import invalid, show
from darkest_rules.text._questions import Choice, PromptText, choice
from darkest_rules.text._voice import Voice
from darkest_rules.views._redact import redact_prompt

from . import _phrases as phrases

_PURPOSES = frozenset(house.Purpose)


def ask(
    v: Voice, plain: Voice, prompt: views.HouseViewPrompt, state: house.State, viewer: Speaker
) -> PromptText:
    """A prompt as this viewer may see it. Labels are in the ``plain`` voice."""
    if not isinstance(prompt, views.HouseViewPrompt) or (
        isinstance(prompt, DicePrompt) and (prompt.who is None or prompt.purpose not in _PURPOSES)
    ):
        raise invalid(f"the state is of darkest_rules.house, which has no prompt like {show(prompt)}")
    match seen := redact_prompt(prompt, state, viewer):
        case None:
            return PromptText(v.say("prompt.gm_deciding"))
        case DicePrompt():
            return PromptText(_dice(v, seen))
        case house.CallPrompt() | views.VeiledCallPrompt():
            yes = plain.say("house.choice.call", die=seen.check.house_die)
            return PromptText(_call(v, seen), _yes_or_no(yes, plain.say("house.choice.stand")))
        case house.ChainPrompt():
            choices = _yes_or_no(plain.say("house.choice.go_on"), plain.say("house.choice.drop"))
            return PromptText(v.count("house.ask.chain", seen.owed), choices)
        case house.TargetPrompt():
            question = v.say("house.ask.target", action=_action(v, seen.action), who=v.who(seen.woken_by))
            labels = {who: plain.who(who) for who in seen.targets}
        case house.EffectsPrompt():
            question = v.say("house.ask.effects", action=_action(v, seen.action))
            labels = {
                each.id: plain.say(
                    "house.choice.effect", effect=plain.text(each.name), who=plain.who(each.who)
                )
                for each in seen.effects
            }
        case house.ItemPrompt():
            question = v.say("house.ask.item", action=_action(v, seen.action), target=v.who(seen.target))
            labels = {item.id: plain.text(item.name) for item in seen.items}
        case house.FormPrompt():
            question = _form(v, seen, state)
            labels = {form.value: plain.say(f"house.choice.{form}") for form in house.Form}
    return PromptText(question, _choices(plain, seen.options, labels))


def _action(v: Voice, action: house.HouseAction) -> str:
    return phrases.action(v, action.number, action.effect)


def _yes_or_no(yes: str, no: str) -> tuple[Choice, ...]:
    return choice(yes, True), choice(no, False)


def _choices(
    plain: Voice, options: Iterable[str | Skip | None], labels: Mapping[str, str]
) -> tuple[Choice, ...]:
    uses = Counter(labels.values())

    def label(option: str | Skip | None) -> str:
        if not isinstance(option, str):
            return plain.say("house.choice.unnamed" if option is None else "house.choice.skip")
        # Two ghouls need telling apart.
        return plain.noted(labels[option], plain.text(option) if uses[labels[option]] > 1 else "")

    return tuple([choice(label(option), option) for option in options])


def _dice(v: Voice, prompt: DicePrompt) -> str:
    key = "house.ask.dice.check" if "house" in prompt.labels else "house.ask.dice.damage"
    return v.count(key, prompt.count, who=v.who(prompt.who or ""), roll=v.say(f"house.roll.{prompt.purpose}"))


def _call(v: Voice, prompt: house.CallPrompt | views.VeiledCallPrompt) -> str:
    check = prompt.check
    outlook = ""
    if phrases.is_cursed(check):
        outlook = v.say("house.ask.call.cursed")
    elif isinstance(check, house.Check) and not check.success:
        outlook = v.say("house.ask.call.enough" if check.success_if_called else "house.ask.call.not_enough")
    return v.sentences(
        v.say(
            "house.ask.call.succeeding" if check.success else "house.ask.call.failing",
            who=v.who(prompt.who),
            roll=v.say(f"house.roll.{prompt.purpose}"),
            score=phrases.score(v, check),
        ),
        v.say("house.ask.call.offer", die=check.house_die, total=check.total_if_called),
        outlook,
        v.say("house.ask.call.awake" if check.house_acts else "house.ask.call.price"),
    )


def _form(v: Voice, prompt: house.FormPrompt, state: house.State) -> str:
    if prompt.item is None:
        return v.say("house.ask.form.unnamed", target=v.who(prompt.target))
    held = {item.id: item.name for pc in state.characters if pc.id == prompt.target for item in pc.items}
    item = v.text(held.get(prompt.item, prompt.item))
    return v.say("house.ask.form", target=v.who(prompt.target), item=item)
