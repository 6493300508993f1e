"""The small changes that `tools.mutate` makes to a module."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_SWAPS: dict[type, type] = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.Eq: ast.NotEq, ast.Is: ast.IsNot}
_SWAPS |= {ast.In: ast.NotIn, ast.And: ast.Or, ast.Add: ast.Sub, ast.Mult: ast.FloorDiv}
_SWAPS |= {after: before for before, after in _SWAPS.items()}


def changes(node: ast.AST) -> Iterator[ast.AST]:
    """What this node can be turned into."""
    changed: Any = copy.copy(node)
    match node:
        case ast.Compare(ops=[op, *rest]):
            changed.ops = [_SWAPS[type(op)](), *rest]
            yield changed
        case ast.BoolOp(op=op) | ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in _SWAPS:
            changed.op = _SWAPS[type(op)]()
            yield changed
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
        case ast.If(test=ast.Name("TYPE_CHECKING")):
            pass
        case ast.If() | ast.IfExp():
            changed.test = ast.Constant(False)
            yield changed
        case (
            ast.Expr(value=ast.Call()) | ast.Assign(targets=[ast.Attribute() | ast.Subscript(), *_])
        ):
            yield ast.Pass()
        case ast.Break() | ast.Continue() | ast.Return(value=None):
            yield ast.Pass()


def places(node: ast.AST) -> Iterator[tuple[Any, Any, Any]]:
    """Each node, with its parent's fields or list and its key there. Types are left alone."""
    for name, value in ast.iter_fields(node):
        if name in ("annotation", "returns"):
            continue
        holder = value if isinstance(value, list) else vars(node)
        for key, child in enumerate(value) if isinstance(value, list) else [(name, value)]:
            if isinstance(child, ast.AST):
                yield holder, key, child
                yield from places(child)


def mutants(path: Path) -> Iterator[tuple[int, str, ast.Module]]:
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for holder, key, node in list(places(tree)):
        for changed in changes(node):
            before, after = (ast.unparse(each).split("\n")[0][:90] for each in (node, changed))
            holder[key] = ast.copy_location(changed, node)
            yield (
                node.lineno,
                f"{node.col_offset}: {before} -> {after}",
                ast.fix_missing_locations(tree),
            )
            holder[key] = node
