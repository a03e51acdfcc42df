"""The public names, so that none comes or goes by accident."""

import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

LISTED = {
    module: names.split()
    for module, _, names in (
        block.partition("\n")
        for block in (Path(__file__).parent / "public_names.txt").read_text().split("\n\n")
    )
}


@pytest.mark.parametrize("name", LISTED)
def test_the_public_names_are_those_listed(name):
    module = import_module(name)
    assert sorted(module.__all__) == LISTED[name]
    assert all(getattr(module, each) is not None for each in module.__all__)
    assert set(module.__all__) <= set(dir(module))


@pytest.mark.parametrize("name", ["darkest_rules", "darkest_rules.house", "darkest_rules.roulette"])
def test_type_checkers_see_the_names_that_load_lazily(name):
    module = import_module(name)
    (branch,) = [
        node for node in ast.parse(Path(module.__file__).read_text()).body if isinstance(node, ast.If)
    ]
    for statement in branch.body:
        home = import_module("." * statement.level + statement.module, name)
        assert all(getattr(home, each.asname) is getattr(module, each.name) for each in statement.names)
    assert sorted(each.name for statement in branch.body for each in statement.names) == module.__all__
    with pytest.raises(AttributeError, match="Missing"):
        module.Missing  # noqa: B018


def test_a_roll_loads_no_game():
    script = (
        "import sys; from darkest_rules import SeededDice, house;"
        "house.roll_check(SeededDice(1), 4, 4); house.Character('ada', 4); house.HouseTrack();"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "house._rules.checks" in loaded
    assert not any(part in loaded for part in ("_engine", "cattrs", "roulette"))
