"""The ``operations`` directive: a table of the bridge's operations, read from its schema."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from darkest_rules import bridge

_ENVELOPE = {"op", "id"}
_AUDIENCE = {"by", "viewer", "also_for", "text", "history"}


def _fields(request: dict) -> str:
    names = [name for name in request["properties"] if name not in _ENVELOPE]
    shared = _AUDIENCE if set(names) >= _AUDIENCE else set()
    required = [f"**{name}**" for name in names if name in request["required"]]
    optional = [name for name in names if name not in {*request["required"], *shared}]
    return ", ".join(required + optional + (["*audience*"] if shared else []))


class Operations(SphinxDirective):
    """The argument is the game whose operations to list. With none, it lists those of neither."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        schema = bridge.schema()
        rows = ["| Op | What it does | Fields |", "|---|---|---|"]
        for name, op in schema["x-ops"].items():
            if name.rpartition(".")[0] == "".join(self.arguments):
                request = schema["$defs"][op["request"]["$ref"].rpartition("/")[2]]
                rows.append(f"| `{name}` | {op['description']} | {_fields(request)} |")
        return self.parse_text_to_nodes("\n".join(rows))


def setup(app: Sphinx) -> None:
    app.add_directive("operations", Operations)
