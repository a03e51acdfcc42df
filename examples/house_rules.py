"""Four house rules for The Darkest House, each a reaction. Run this file to see them at a table."""

from darkest_rules import ScriptedDice, house, text

Commands = list[house.Command] | None


def catatonia(event: house.Event, state: house.State) -> Commands:
    """A PC whose worst wound is mental falls catatonic in place of dying."""
    if isinstance(event, house.ConditionChanged) and event.after == "dying":
        pc = state.character(event.who)
        worst = max(pc.wounds, key=lambda wound: wound.rating, default=None)
        if worst and worst.kind == "mental":
            return [house.SetCondition(pc.id, "stable"), house.Note(f"{pc.name} only stares.", to=pc.id)]
    return None


def waking(event: house.Event, state: house.State) -> Commands:
    """A downed PC wakes when their last wound heals."""
    if isinstance(event, house.WoundHealed | house.WoundRemoved):
        down = [pc for pc in state.characters if pc.id == event.who and pc.is_down and not pc.wounds]
        return [house.Revive(pc.id, cancel_death_check=True) for pc in down]
    return None


BARGAIN = house.Ability("bargain")


def bargain(event: house.Event, state: house.State) -> Commands:
    """A player sheds a Doom by using their ``BARGAIN``. The GM names the price: ``SetValue("price", 2)``."""
    if isinstance(event, house.AbilityUsed) and event.ability.id == BARGAIN.id:
        price = state.value("price")
        if price is None or not state.character(event.who).doom.total:
            return [house.Note("The house will not bargain now.", to=event.who)]
        return [house.AdjustDoom(event.who, -1), house.Hurt(event.who, price, "mental")]
    return None


KNOCK = house.HouseAction("other", name="knock", descriptions=["Something knocks, inside the wall."])
ACTIONS = [*house.HouseTrack().actions, KNOCK]


def knocking(event: house.Event, state: house.State) -> Commands:
    """An eleventh house action, which counts its visits. Every third brings a Doom."""
    if isinstance(event, house.HouseActed) and event.name == KNOCK.name:
        visits = state.value("visits", 0) + 1
        doom = [] if visits % 3 else [house.AdjustDoom(event.who, 1, "the third knock")]
        return [house.SetValue("visits", visits), *doom]
    return None


RULES = [catatonia, waking, bargain, knocking]

if __name__ == "__main__":
    game = house.Game(
        [house.Character("ada", name="Ada", rating=2, abilities=[BARGAIN])],
        track=house.HouseTrack(next=11, actions=ACTIONS),
        dice=ScriptedDice([1, 2, 6, 1, 1]),
        policy=house.Autopilot(),
        reactions=RULES,
    )
    game.do(house.Batch([house.SetValue("visits", 2), house.SetValue("price", 4)]))
    game.do(house.Act("ada", against=3), by="ada")
    game.do(house.UseAbility("ada", "bargain"), by="ada")
    game.do(house.RemoveWound("ada", "ada/w1"))
    print(*text.Narrator().narrate(game.log, game.state, viewer="ada"), sep="\n")
