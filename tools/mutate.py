"""Mutation testing of `model/`, `engine/` and `rules/`: `python -m tools.mutate`.

Each mutant is one small change, tried in a forked process on the tests that reach its line. The
usual tools switch a mutant on after the import, and so miss all that happens when the presets are
compiled; here such a mutant gets an import of its own. It needs `coverage`, and `fork`.
"""

from __future__ import annotations

import argparse
import gc
import json
import multiprocessing
import os
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator
from importlib.machinery import SourceFileLoader
from itertools import accumulate
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import coverage
import pytest
from _pytest.runner import runtestprotocol

from tools._mutants import mutants

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "mutants"
TESTS = [
    f"tests/test_{name}.py"
    for name in "corners events refusals setup values views rule_api cases editions variants json "
    "stored_files playouts shortcuts cookbook".split()
]
PYTEST = ["-q", "-x", "--assert=plain", "--tb=no", "-p", "no:cacheprovider", "-k", "not hash_seed"]
IMPORT = "import"  # the label of the lines that run when the package is imported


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
    measure.switch_context(IMPORT)
    spare_the_dear_checks()
    measure.switch_context("")
    timer = Timer(measure)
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


def in_a_fork(fails: Callable[[], bool]) -> bool:
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    try:
        gc.disable()
        signal.setitimer(signal.ITIMER_PROF, 25)  # for endless loops
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        os._exit(fails())
    finally:
        os._exit(1)


def within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from within(constant)


class Hunt:
    """A pytest plugin that takes over once the tests are collected, and tries every mutant."""

    def __init__(self, paths: list[str], budget: float) -> None:
        found = json.loads((WORK / "survey.json").read_text())
        self.seconds: dict[str, float] = found["seconds"]
        self.lines = {
            file: {int(line): tests for line, tests in lines.items()}
            for file, lines in sorted(found["lines"].items())
            if Path(file).parts[1] in ("model", "engine", "rules")
            if not paths or any(part in file for part in paths)
        }
        self.budget = budget

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.items = {item.nodeid: item for item in session.items}
        self.functions = [each for each in gc.get_objects() if type(each) is FunctionType]
        unchanged = ROOT / "uno_engine" / "engine" / "_deck.py"
        code = compile(unchanged.read_text(encoding="utf-8"), unchanged, "exec")
        if in_a_fork(
            lambda: (
                self.fails_when_patched(code, list(self.items)) or self.fails_when_imported(code)
            )
        ):
            pytest.exit("A module that was not changed fails, so no death would count.")
        log = WORK / "killed.txt"  # so that a second run tries only the survivors
        killed = set(log.read_text().splitlines()) if log.exists() else set()
        alike: Counter[str] = Counter()
        left = 0
        for file in self.lines:
            source = (ROOT / file).read_text(encoding="utf-8").split("\n")
            for line, change, tree in mutants(ROOT / file):
                name = f"{file} `{source[line - 1].strip()}` {change}"
                alike[name] += 1
                if (name := f"{name} #{alike[name]}") in killed:
                    continue
                if self.dies(file, line, compile(tree, ROOT / file, "exec")):
                    with log.open("a") as out:
                        print(name, file=out)
                else:
                    left += 1
                    print(f"{file}:{line}:{change}", flush=True)
        total = alike.total()
        print(f"{total - left:,} of {total:,} mutants died: {1 - left / total:.1%}.")
        return True

    def dies(self, file: str, line: int, code: CodeType) -> bool:
        reached = self.lines[file]
        labels = reached.get(line) or reached.get(
            max((n for n in reached if n < line), default=0), []
        )
        tests = sorted(
            (test for test in labels if test in self.items), key=self.seconds.__getitem__
        )
        if tests and in_a_fork(lambda: self.fails_when_patched(code, tests)):
            return True
        if tests and IMPORT not in labels:
            return False
        return in_a_fork(lambda: self.fails_when_imported(code))

    def fails_when_patched(self, module: CodeType, tests: list[str]) -> bool:
        mutated = {(code.co_qualname, code.co_firstlineno): code for code in within(module)}
        for function in self.functions:
            old = function.__code__
            new = mutated.get((old.co_qualname, old.co_firstlineno))
            if new and old.co_filename == module.co_filename and old.co_freevars == new.co_freevars:
                function.__code__ = new
        sys.modules["uno_engine.engine._ruleset"]._compile.cache_clear()
        spent = accumulate(map(self.seconds.__getitem__, tests), initial=0.0)
        items = [
            self.items[test]
            for test, so_far in zip(tests, spent, strict=False)
            if so_far < self.budget
        ]
        return any(report.failed for item in items for report in runtestprotocol(item, log=False))

    def fails_when_imported(self, module: CodeType) -> bool:
        for name, loaded in list(sys.modules.items()):
            if str(getattr(loaded, "__file__", "")).startswith(str(ROOT)) and ".venv" not in str(
                loaded
            ):
                del sys.modules[name]
        usual = SourceFileLoader.get_code
        setattr(  # noqa: B010
            SourceFileLoader,
            "get_code",
            lambda self, name: module if self.path == module.co_filename else usual(self, name),
        )
        spare_the_dear_checks()
        start = time.process_time()
        tests = (test for test in TESTS if time.process_time() - start < self.budget)
        return any(pytest.main([*PYTEST, test]) for test in tests)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="only files whose paths contain one of these")
    parser.add_argument("--budget", type=float, default=6, help="seconds of tests for a mutant")
    arguments = parser.parse_args()
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = False
    WORK.mkdir(exist_ok=True)
    surveyor = multiprocessing.get_context("fork").Process(target=survey)
    surveyor.start()
    surveyor.join()
    if surveyor.exitcode:
        sys.exit(1)
    spare_the_dear_checks()
    hunt = Hunt(arguments.paths, arguments.budget)
    pytest.main([*PYTEST, "--capture=no", *TESTS], [hunt])


if __name__ == "__main__":
    main()
