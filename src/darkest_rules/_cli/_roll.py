"""``darkest-rules roll``."""

from argparse import Namespace

from darkest_rules import ScriptedDice, SeededDice, house
from darkest_rules.errors import invalid
from darkest_rules.house._rules.checks import checked_terms
from darkest_rules.house._rules.quick_checks import check_of

from ._inputs import check_keywords
from ._output import print_json


def _verdict(check: house.Check) -> str:
    if check.success:
        return "special success" if check.special else "success"
    return "partial success" if check.partial else "failure"


def run(args: Namespace) -> None:
    """Roll a check, and say how it went."""
    dice = SeededDice(args.seed) if args.faces is None else ScriptedDice(args.faces)
    terms = checked_terms(args.rating, args.against, **check_keywords(args), wounded=False)
    if isinstance(dice, ScriptedDice) and dice.remaining != terms.count:
        raise invalid(f"this check takes {terms.count} faces, not {dice.remaining}")
    check = check_of(dice.roll(terms.count), terms)
    if args.call:
        check = check.call_upon_house()
    if args.json:
        print_json(check)
        return
    kept = " (kept {} and {})".format(*check.kept) if check.terms.edge else ""
    print(f"Dice {' '.join(map(str, check.dice))}{kept}, House Die {check.house_die}.")
    print(f"Total {check.total}, needed {check.needed}: {_verdict(check)}.")
    if check.house_acts:
        print("The house acts, and you gain one Doom." if check.called else "The house acts.")
    if check.success_if_called and not check.success:
        print("Calling upon the house would turn this into a success, for one Doom.")
