"""How many attacks it takes to kill an NPC.

This leans on one fact about the rules: an NPC dies of one wound that is enough alone, or else when its
wounds add up to its capacity. So all that matters between attacks is how much it can still take.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, islice, repeat
from math import lcm
from typing import Annotated

from darkest_rules._limits import Count, Span
from darkest_rules._records import derived, replace, report
from darkest_rules._values import checked
from darkest_rules.house._model.autopilot import CallRule, calls
from darkest_rules.house._model.pending import Rolling
from darkest_rules.house._model.state import State
from darkest_rules.house._play.commands import Attack
from darkest_rules.house._play.flow import Flow
from darkest_rules.house._play.game import Game
from darkest_rules.house._rules.characters import Character
from darkest_rules.house._rules.damage import blow_dealt
from darkest_rules.house._rules.npcs import Npc
from darkest_rules.house._rules.rulings import Rulings

from .check_odds import ALWAYS, NEVER, THROWS, percent, weighted_checks
from .damage_odds import Chance, blow_odds
from .dry_run import unrolled

_Attacks = Annotated[int, Span(0, 500)]
_LISTED = 100
_NEGLIGIBLE = Fraction(1, 10_000)

Harm = tuple[Chance, ...]


@report(repr=False)
class KillOdds:
    """What :func:`kill_odds` finds.

    ``expected`` is the mean number of attacks, or ``None`` if the NPC may never die. ``attacks`` holds
    the chance that each attack is the one that kills, until less than 1 in 10,000 is left or for 100
    attacks. The NPC can take ``toughness`` more; ``harms`` says how much of that each attack takes away,
    and its last entry holds for all the rest.
    """

    expected: Fraction | None
    attacks: tuple[Chance, ...]
    toughness: Count
    harms: tuple[Harm, ...]

    @derived
    def beyond(self) -> Fraction:
        """The chance that it takes more attacks than are listed, or that it never dies."""
        return 1 - sum([each.chance for each in self.attacks], NEVER)

    @property
    def chances(self) -> dict[int, Fraction]:
        """The chance of needing just so many attacks, by their number."""
        return {each.value: each.chance for each in self.attacks}

    def within(self, attacks: int) -> Fraction:
        """The exact chance that the NPC is dead after so many attacks, up to 500."""
        count = checked(attacks, _Attacks, "attacks")
        return 1 - Fraction(*next(islice(_survival(self.toughness, self.harms), count, None)))

    def __repr__(self) -> str:
        if self.expected is None:
            return f"<KillOdds: never dies {percent(self.beyond)}>"
        return f"<KillOdds: {float(self.expected):.2f} attacks expected>"


def _harm(state: State, attack: Attack, rule: CallRule, toughness: int) -> tuple[Harm, State]:
    """What one attack takes from the NPC, and the state once it has spent what waited for it."""
    draft = Flow(state)
    draft.make(attack)
    npc, pause = state.npcs[0], draft.pause
    harm: defaultdict[int, Fraction] = defaultdict(Fraction)
    if isinstance(pause, Rolling) and (terms := unrolled(pause)[0].terms):
        hits = {False: 0, True: 0}
        for rolled, ways in weighted_checks(terms):
            check = rolled.call_upon_house() if calls(rule, rolled) else rolled
            hits[check.special] += ways * check.success
        for special, ways in hits.items():
            blow = blow_dealt(terms.rating, pause.stakes.against, pause.stakes.edge, special)
            for each in blow_odds(blow).wounds:
                if each.value and ways:
                    kills = npc.with_wound(each.value, rulings=state.rulings).dead
                    harm[toughness if kills else each.value] += each.chance * Fraction(ways, THROWS)
        draft.abandon(attack.who)  # which spends what waited for the check
    harm[0] = ALWAYS - sum(harm.values())
    chances = tuple([Chance(value, harm[value]) for value in sorted(harm) if harm[value]])
    return chances, replace(state, characters=draft.state.characters)


def _survival(toughness: int, harms: tuple[Harm, ...]) -> Iterator[tuple[int, int]]:
    """The chance that it lives after 0, 1, 2... attacks, as a numerator and a denominator."""
    alive = [int(taken == 0) for taken in range(toughness)]
    out_of = 1
    for harm in chain(harms, repeat(harms[-1])):
        yield sum(alive), out_of
        scale = lcm(*[each.chance.denominator for each in harm])
        after = [0] * toughness
        for each in harm:
            ways = int(each.chance * scale)
            after[each.value :] = [a + ways * b for a, b in zip(after[each.value :], alive, strict=False)]
        alive, out_of = after, out_of * scale


def _expected(toughness: int, harms: tuple[Harm, ...]) -> Fraction | None:
    wounds = [each for each in harms[-1] if each.value]
    if not wounds:  # so it dies of the opening attacks, or never
        alive = [Fraction(*ratio) for ratio in islice(_survival(toughness, harms), len(harms))]
        return None if alive[-1] else sum(alive, NEVER)
    hit = sum(each.chance for each in wounds)
    needed = [NEVER]  # by how much the NPC can still take
    for left in range(1, toughness + 1):
        needed.append(_one_more(wounds, needed, left) / hit)
    for harm in reversed(harms[:-1]):
        needed = [NEVER, *[_one_more(harm, needed, left) for left in range(1, toughness + 1)]]
    return needed[toughness]


def _one_more(harm: Iterable[Chance], needed: list[Fraction], left: int) -> Fraction:
    """One attack, and those still needed after it."""
    return sum([each.chance * needed[left - each.value] for each in harm if each.value < left], ALWAYS)


def kill_odds(
    character: Character,
    npc: Npc,
    *,
    boons: int = 0,
    banes: int = 0,
    bonus: int = 0,
    damage_boons: int = 0,
    damage_banes: int = 0,
    call: bool = False,
    rulings: Rulings | None = None,
) -> KillOdds:
    """The exact odds of how many attacks an active PC needs to kill an NPC, from its present wounds.

    The keywords are those of ``Attack``, and hold for every attack. With ``call``, the player calls
    upon the house whenever that turns a miss into a hit. Modifiers and marks that wait on the
    character are spent as in a game. A dead NPC needs no attacks.

    Nothing else happens meanwhile: the NPC does not strike back, and the house neither heals it nor
    hinders the PC. For a whole fight, use :func:`simulate`.

    >>> from darkest_rules import house
    >>> odds = house.kill_odds(house.Character("ada", rating=4), house.Npc("ghoul", rating=3))
    >>> odds, odds.within(2)
    (<KillOdds: 3.41 attacks expected>, Fraction(1183, 3888))
    """
    pc, npc = checked(character, Character, "character"), checked(npc, Npc, "npc")
    rule = CallRule.TO_SUCCEED if checked(call, bool, "call") else CallRule.NEVER
    attack = Attack(
        pc.id,
        npc.id,
        boons=boons,
        banes=banes,
        bonus=bonus,
        damage_boons=damage_boons,
        damage_banes=damage_banes,
    )
    state = Game([pc], [npc], rulings=rulings).state
    if npc.dead:
        certain = (Chance(0, ALWAYS),)
        return KillOdds(NEVER, certain, 0, (certain,))
    toughness = npc.capacity - npc.wound_total
    harms: tuple[Harm, ...] = ()
    earlier = None
    while state != earlier:  # until an attack finds nothing left to spend
        earlier, (harm, state) = state, _harm(state, attack, rule, toughness)
        harms += (harm,)
    attacks = []
    before = ALWAYS
    for count, ratio in enumerate(islice(_survival(toughness, harms), _LISTED + 1)):
        alive = Fraction(*ratio)
        if alive < before:
            attacks.append(Chance(count, before - alive))
        if alive < _NEGLIGIBLE:
            break
        before = alive
    return KillOdds(_expected(toughness, harms), tuple(attacks), toughness, harms)
