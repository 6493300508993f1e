"""Mutation testing of `model/`, `engine/` and `rules/`: `python -m tools.mutate [PATH_PART...]`.

Each mutant is one small change to one module, which a forked process imports in place of the real
one before it runs the tests that reach that line. The usual tools switch a mutant on after the
import, and so miss all that happens when the presets are compiled. It needs `coverage`, and `fork`.
"""

from __future__ import annotations

import ast
import copy
import json
import os
import resource
import signal
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "mutants"
TESTS = [  # the quickest killers first
    f"tests/test_{name}.py"
    for name in "events refusals setup values views rule_api cases editions variants json "
    "stored_files playouts cookbook".split()
]
PYTEST = ["-q", "-x", "--assert=plain", "--tb=no", "-p", "no:cacheprovider", "-k", "not hash_seed"]
SECONDS = 40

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


def tests_by_line() -> dict[str, dict[int, set[str]]]:
    """The test files that reach each line. One that runs on import is reached by all."""
    reached: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for test in TESTS:
        data = WORK / f"{Path(test).stem}.json"
        if not data.exists():
            run = [sys.executable, "-m", "coverage"]
            subprocess.run(
                [*run, "run", "--source=uno_engine", "-m", "pytest", *PYTEST, test], check=True
            )
            subprocess.run([*run, "json", "-q", "-o", data], check=True)
        for file, lines in json.loads(data.read_text())["files"].items():
            for line in lines["executed_lines"]:
                reached[file][line].add(test)
    return reached


def fails(test: str) -> bool:
    if test.endswith("cases.py"):  # for speed, a case's own expectations must do the killing
        from uno_engine.lab._inspector import Inspector

        for check in ("state", "move", "replay", "prospects", "winnable"):
            setattr(Inspector, f"check_{check}", lambda *_: None)
    return pytest.main([*PYTEST, test]) != 0


def survives(path: Path, tree: ast.Module, tests: list[str]) -> bool:
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        mutated, usual = compile(tree, path, "exec"), SourceFileLoader.get_code
        setattr(  # noqa: B010
            SourceFileLoader,
            "get_code",
            lambda self, name: mutated if self.path == str(path) else usual(self, name),
        )
        os._exit(any(map(fails, tests)))
    finally:
        os._exit(1)


def main() -> None:
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    WORK.mkdir(exist_ok=True)
    for module in ("attrs", "cattrs", "hypothesis.stateful", "jsonschema"):
        __import__(module)  # once, for all the forks
    reached = tests_by_line()
    log = WORK / "killed.txt"  # so that a second run tries only the survivors
    killed = set(log.read_text().splitlines()) if log.exists() else set()
    alike: Counter[str] = Counter()
    total = left = 0
    for folder in ("model", "engine", "rules"):
        for path in sorted((ROOT / "uno_engine" / folder).rglob("*.py")):
            file = str(path.relative_to(ROOT))
            if sys.argv[1:] and not any(part in file for part in sys.argv[1:]):
                continue
            source = path.read_text(encoding="utf-8").split("\n")
            for line, change, tree in mutants(path):
                total += 1
                name = f"{file} `{source[line - 1].strip()}` {change}"
                alike[name] += 1
                name += f" #{alike[name]}"
                statement = max((n for n in reached[file] if n <= line), default=0)
                tests = [test for test in TESTS if test in reached[file][statement]]
                if name in killed:
                    continue
                if survives(path, tree, tests or TESTS):
                    left += 1
                    print(f"{file}:{line}:{change}", flush=True)
                else:
                    with log.open("a") as out:
                        print(name, file=out)
    print(f"{total - left:,} of {total:,} mutants died: {1 - left / total:.1%}.")


if __name__ == "__main__":
    main()
