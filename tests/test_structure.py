"""What the source must keep to, beyond the layers that import-linter holds."""

import ast
import inspect
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest

import darkest_rules
from darkest_rules import house
from darkest_rules.house._play.house_effects import EFFECTS

SOURCES = sorted(Path(inspect.getfile(darkest_rules)).parent.rglob("*.py"))
STANDARD_LIBRARY = {"_replace", "_SubParsersAction"}


def private_reaches(source):
    """The private names that a module imports, or reads from an object, without defining them itself."""
    nodes = list(ast.walk(ast.parse(source)))
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    for node in nodes:
        if isinstance(node, ast.Attribute | ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.attr if isinstance(node, ast.Attribute) else node.id)
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - defined
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module:
            used |= {each.name for each in node.names}
    return {name for name in used - STANDARD_LIBRARY if name[0] == "_" and not name.endswith("__")}


def test_no_module_reaches_into_anothers_private_names():
    assert private_reaches("from a import _b; c._d; e._f = e._f") == {"_b", "_d"}
    reaches = {path.name: private_reaches(path.read_text(encoding="utf-8")) for path in SOURCES}
    assert {name: found for name, found in reaches.items() if found} == {}


@pytest.mark.parametrize("game", ["house", "roulette"])
def test_the_list_of_commands_is_current(game):
    commands = import_module(f"darkest_rules.{game}._play.commands")
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}")
    handled = import_module(f"darkest_rules.{game}._play.draft").Draft.commands
    assert set(get_args(commands.Command)) == set(handled), "run the nox session `generate`"


def test_each_effect_of_the_house_has_its_row():
    assert set(EFFECTS) == set(house.Haunt)


def test_each_row_asks_for_its_choices_in_the_order_that_the_state_machine_takes_them():
    steps = (house.TargetPrompt, house.ItemPrompt, house.FormPrompt)
    assert {rule.choices for rule in EFFECTS.values()} <= {
        (house.EffectsPrompt,),
        *(steps[:n] for n in range(4)),
    }
