"""The small faults that mutation testing puts into a module, one at a time.

Annotations, docstrings and the wording of messages are left alone.
"""

import ast
from collections.abc import Iterator
from copy import copy
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple


def _both_ways(*pairs: tuple[Any, Any]) -> dict[Any, Any]:
    return dict(pairs) | {second: first for first, second in pairs}


OPERATORS = _both_ways(
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.FloorDiv),
    (ast.And, ast.Or),
) | {ast.Mod: ast.FloorDiv, ast.Div: ast.Mult, ast.Pow: ast.Mult}
OPPOSITES = _both_ways(("min", "max"), ("any", "all")) | {"sorted": "list", "reversed": "iter"}

# For each function, the argument that is a message, a word for one, or a type.
NOT_BEHAVIOUR = {
    **dict.fromkeys(["invalid", "illegal", "unknown", "bad_answer", "_mismatch", "cast", "TypeVar"], 0),
    **dict.fromkeys(["RulesError", "require_distinct", "require_gm", "require_size", "_check_count"], 1),
    **dict.fromkeys(["_rating", "_against", "_small", "_bonus", "_flag", "_rulings"], 1),
    **dict.fromkeys(["checked", "find", "check_length", "require_known", "require_room"], 2),
}


class Mutant(NamedTuple):
    """``node`` of ``tree`` becomes ``new``. ``lines`` are run when it is, as part of ``function``."""

    path: Path
    tree: ast.Module
    node: Any
    new: ast.AST
    lines: range
    function: ast.FunctionDef | None

    def compile(self) -> CodeType:
        """The faulty module. This spoils the tree, so it is for a process that is thrown away."""
        fields = dict(vars(ast.copy_location(self.new, self.node)))
        self.node.__class__ = type(self.new)
        vars(self.node).update(fields)
        return compile(ast.fix_missing_locations(self.tree), self.path, "exec")

    def __str__(self) -> str:
        old, new = (" ".join(ast.unparse(each).split())[:90] for each in (self.node, self.new))
        file = f"{self.path.parent.name}/{self.path.name}"
        return f"{file}:{self.node.lineno}:{self.node.col_offset} {old} -> {new}"


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _is_prose(node: ast.AST) -> bool:
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    text = "".join(p.value for p in parts if isinstance(p, ast.Constant) and isinstance(p.value, str))
    return " " in text and text.lower() != text.upper()


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                yield _with(node, ops=[*ops[:index], OPERATORS[type(op)](), *ops[index + 1 :]])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield _with(node, op=OPERATORS[type(op)]())
        case ast.UnaryOp(op=ast.Not()):
            yield ast.UnaryOp(ast.Not(), copy(node))
        case ast.UnaryOp(op=ast.USub()):
            yield _with(node, op=ast.UAdd())
        case ast.Constant(value=bool(value)) | ast.MatchSingleton(value=bool(value)):
            yield _with(node, value=not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
        case ast.Constant(value=str(value) | bytes(value)):
            yield ast.Constant(value + ("X" if isinstance(value, str) else b"X"))
        case ast.Name(id=name, ctx=ast.Load()) if name in OPPOSITES:
            yield _with(node, id=OPPOSITES[name])


def _is_negatable(test: ast.AST) -> bool:
    """Whether negating a condition is a fault that no change of its operator gives already."""
    if isinstance(test, ast.Compare):
        return isinstance(test.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
    return not isinstance(test, ast.UnaryOp)


def _is_removable(node: ast.AST, function: ast.FunctionDef) -> bool:
    """Not what binds a name or gives the result: without those, any test at all would fail."""
    if isinstance(node, ast.Assign):
        return not all(isinstance(target, ast.Name | ast.Tuple) for target in node.targets)
    kinds = ast.Expr | ast.AugAssign | ast.Raise | ast.Delete | ast.Break | ast.Continue
    return isinstance(node, kinds) or (isinstance(node, ast.Return) and node is not function.body[-1])


def _is_left_alone(node: ast.AST) -> bool:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.AnnAssign(annotation=ast.Name("TypeAlias")):
            return True
        case ast.If(test=ast.Name("TYPE_CHECKING")):
            return True
    return _is_prose(node)


def _children(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    wording = NOT_BEHAVIOUR.get(ast.unparse(node.func)) if isinstance(node, ast.Call) else None
    for field, value in ast.iter_fields(node):
        for index, child in enumerate(value if isinstance(value, list) else [value]):
            skipped = field in ("annotation", "returns") or (field, index) == ("args", wording)
            if isinstance(child, ast.AST) and not skipped and not _is_left_alone(child):
                yield field, child


def mutants_of(path: Path) -> Iterator[Mutant]:
    """Every mutant of a module, in the order of its text."""
    tree = ast.parse(path.read_bytes())

    def visit(parent: ast.AST, first_line: int, outer: ast.FunctionDef | None) -> Iterator[Mutant]:
        for field, node in _children(parent):
            function = parent if isinstance(parent, ast.FunctionDef) and field == "body" else outer
            first = node.lineno if isinstance(node, ast.stmt | ast.pattern) else first_line
            faults = list(_changes(node))
            if isinstance(node, ast.expr) and field in ("test", "ifs", "guard") and _is_negatable(node):
                faults.append(ast.UnaryOp(ast.Not(), copy(node)))
            if function and _is_removable(node, function):
                faults.append(ast.Pass())
            for new in faults:
                yield Mutant(path, tree, node, new, range(first, node.end_lineno + 1), function)
            yield from visit(node, first, function)

    return visit(tree, 1, None)
