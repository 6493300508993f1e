"""Mutation testing of `model/`, `engine/` and `rules/`: `python -m tools.mutate [PATH_PART...]`.

Each mutant is one small change to one module, which a forked process imports in place of the real
one before it runs the tests that reach that line. The usual tools switch a mutant on after the
import, and so miss all that happens when the presets are compiled. It needs `coverage`, and `fork`.
"""

from __future__ import annotations

import argparse
import ast
import copy
import gc
import json
import multiprocessing
import os
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from importlib.machinery import SourceFileLoader
from itertools import accumulate
from pathlib import Path
from typing import Any

import coverage
import pytest

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "mutants"
TESTS = [
    f"tests/test_{name}.py"
    for name in "events refusals setup values views rule_api cases editions variants json "
    "stored_files playouts cookbook".split()
]
PYTEST = ["-q", "-x", "--assert=plain", "--tb=no", "-p", "no:cacheprovider", "-k", "not hash_seed"]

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


class Timer:
    """A pytest plugin that times each test function, and labels what `coverage` sees it reach."""

    def __init__(self, measure: coverage.Coverage) -> None:
        self.measure = measure
        self.seconds: dict[str, float] = defaultdict(float)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, Any, Any]:
        self.measure.switch_context(item.nodeid)
        start = time.process_time()
        try:
            return (yield)
        finally:
            self.seconds[item.nodeid] += time.process_time() - start
            self.measure.switch_context("")


def survey() -> None:
    """Note how long each test takes, and which lines it reaches."""
    measure = coverage.Coverage(data_file=str(WORK / "coverage"), source=["uno_engine"])
    measure.start()
    timer = Timer(measure)
    spare_the_dear_checks()
    if pytest.main([*PYTEST, *TESTS], [timer]):
        sys.exit("The tests fail without any mutant.")
    measure.stop()
    data = measure.get_data()
    lines = {os.path.relpath(f): data.contexts_by_lineno(f) for f in data.measured_files()}
    (WORK / "survey.json").write_text(json.dumps({"seconds": timer.seconds, "lines": lines}))


def spare_the_dear_checks() -> None:
    """For speed, a scenario's own expectations must do the killing."""
    from uno_engine.lab._inspector import Inspector

    for check in ("state", "move", "replay", "prospects", "winnable"):
        setattr(Inspector, f"check_{check}", lambda *_: None)


class Only:
    """A pytest plugin that keeps some of a file's tests, quickest first."""

    def __init__(self, seconds: dict[str, float]) -> None:
        self.seconds = seconds

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        kept = [item for item in items if item.nodeid in self.seconds]
        items[:] = sorted(kept, key=lambda item: self.seconds[item.nodeid])


def fails(tests: dict[str, float]) -> bool:
    """Run the files with the most tests for their time first, since those kill soonest."""
    files: dict[str, dict[str, float]] = defaultdict(dict)
    for test, seconds in tests.items():
        files[test.partition("::")[0]][test] = seconds
    for file in sorted(files, key=lambda f: (0.2 + sum(files[f].values())) / len(files[f])):
        if file.endswith("cases.py"):
            spare_the_dear_checks()
        if pytest.main([*PYTEST, file], [Only(files[file])]) not in (0, 5):
            return True
    return False


def survives(path: Path, tree: ast.Module, tests: dict[str, float]) -> bool:
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        gc.disable()
        signal.setitimer(signal.ITIMER_PROF, 6 + 2 * sum(tests.values()))  # for endless loops
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        mutated, usual = compile(tree, path, "exec"), SourceFileLoader.get_code
        setattr(  # noqa: B010
            SourceFileLoader,
            "get_code",
            lambda self, name: mutated if self.path == str(path) else usual(self, name),
        )
        os._exit(fails(tests))
    finally:
        os._exit(1)


def chosen(seconds: dict[str, float], reaching: list[str], budget: float) -> dict[str, float]:
    """The quickest tests of a line that fit the budget. Every test reaches what runs on import."""
    tests = sorted(seconds if "" in reaching else reaching, key=seconds.__getitem__)
    totals = accumulate(seconds[test] for test in tests)
    return {
        t: seconds[t] for t, total in zip(tests, totals, strict=True) if total - seconds[t] < budget
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="only files whose paths contain one of these")
    parser.add_argument("--budget", type=float, default=60, help="seconds of tests for a mutant")
    arguments = parser.parse_args()
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = False
    WORK.mkdir(exist_ok=True)
    for module in ("attrs", "cattrs", "hypothesis", "jsonschema"):
        __import__(module)  # once, for all the forks
    surveyor = multiprocessing.get_context("fork").Process(target=survey)
    surveyor.start()
    surveyor.join()
    if surveyor.exitcode:
        sys.exit(1)
    found = json.loads((WORK / "survey.json").read_text())

    log = WORK / "killed.txt"  # so that a second run tries only the survivors
    killed = set(log.read_text().splitlines()) if log.exists() else set()
    alike: Counter[str] = Counter()
    left = 0
    for file in sorted(found["lines"]):
        if Path(file).parts[1] not in ("model", "engine", "rules"):
            continue
        if arguments.paths and not any(part in file for part in arguments.paths):
            continue
        path, reached = ROOT / file, {int(n): tests for n, tests in found["lines"][file].items()}
        source = path.read_text(encoding="utf-8").split("\n")
        for line, change, tree in mutants(path):
            name = f"{file} `{source[line - 1].strip()}` {change}"
            alike[name] += 1
            name += f" #{alike[name]}"
            if name in killed:
                continue
            reaching = reached.get(max((n for n in reached if n <= line), default=0), [""])
            if survives(path, tree, chosen(found["seconds"], reaching, arguments.budget)):
                left += 1
                print(f"{file}:{line}:{change}", flush=True)
            else:
                with log.open("a") as out:
                    print(name, file=out)
    total = alike.total()
    print(f"{total - left:,} of {total:,} mutants died: {1 - left / total:.1%}.")


if __name__ == "__main__":
    main()
