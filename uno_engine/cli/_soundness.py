"""The commands that judge a variant: verify, check and diff."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Annotated

import attrs
import typer

from uno_engine import State, UnoError, lab
from uno_engine.cli._arguments import (
    AsJson,
    RuleClasses,
    Variant,
    imported,
    read_variant,
    read_variants,
    rule_classes,
)
from uno_engine.cli._console import FINDINGS, complain, discard_output, show
from uno_engine.cli._workers import progress_shown
from uno_engine.storage._files import MEGABYTE, write_text

_NOT_PROVED = 3

Invariants = Annotated[
    list[str] | None,
    typer.Option(
        "--invariant",
        metavar="FILE.py:FUNCTION",
        help="Import a check of your own, which gets the state after every move.",
    ),
]
Seed = Annotated[int, typer.Option(help="Fixes the games that are tried.")]


def verify(
    variant: Variant = "classic",
    rule: RuleClasses = None,
    invariant: Invariants = None,
    budget: Annotated[
        int | None, typer.Option(help="Moves to play; with --exhaustive, states to walk.", min=1)
    ] = None,
    seed: Seed = 0,
    exhaustive: Annotated[
        bool, typer.Option("--exhaustive", help="Walk every state of a round on small decks.")
    ] = False,
    players: Annotated[int | None, typer.Option(help="With --exhaustive, how many.")] = None,
    deck: Annotated[str | None, typer.Option(help="With --exhaustive, the cards.")] = None,
    out: Annotated[Path, typer.Option(help="The folder for findings' scenario files.")] = Path(),
    as_json: AsJson = False,
) -> None:
    """Look for faults in a variant. Exits 0 if there are none, 1 if some, 2 on bad input.

    With --exhaustive, it exits 3 if the budget runs out before anything is proved.
    """
    with _no_exit():
        rules, checks = read_variant(variant, rule), _invariants(invariant)
    if out.exists() and not out.is_dir():
        raise UnoError(f"--out names a folder, and {out} is a file.")
    limit = {"budget": budget} if budget else {}
    if exhaustive:
        verdict = lab.explore(rules, players=players, deck=deck, invariants=checks, **limit)
    elif players is not None or deck is not None:
        raise UnoError("--players and --deck go with --exhaustive.")
    else:
        with progress_shown("Moves checked:") as progress:
            verdict = lab.verify(rules, invariants=checks, seed=seed, progress=progress, **limit)

    if not as_json:
        show(str(verdict))
    files = [_write(finding, out) for finding in verdict.findings if _can_be_opened(finding)]
    if as_json:
        public = attrs.asdict(verdict, filter=lambda field, _: not field.name.startswith("_"))
        public["examples"] = dict(verdict.examples)
        _print_json({"sound": verdict.sound, **public, "files": files})
    elif files:
        show(f"Wrote {', '.join(files)}, for uno-engine check.")
    if not verdict.sound:
        raise typer.Exit(FINDINGS if verdict.findings else _NOT_PROVED)


def check(
    files: Annotated[list[Path], typer.Argument(help="Scenario files.")],
    rule: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE.py:CLASS", help="Import a rule that the files may name."),
    ] = None,
    invariant: Invariants = None,
    as_json: AsJson = False,
) -> None:
    """Run scenario files. Exits 0 if every case holds, 1 if not, 2 on bad input."""
    with _no_exit():
        custom, checks = rule_classes(rule), _invariants(invariant)
        cases = [
            (str(file), case)
            for file in files
            for case in lab.check(file, custom=custom, invariants=checks)
        ]
    failed = [(file, case) for file, case in cases if not case.passed]
    if as_json:
        rows = [{"file": file, "passed": c.passed, **attrs.asdict(c)} for file, c in cases]
        _print_json({"passed": not failed, "cases": rows})
    else:
        for file, case in failed:
            show(f"{file}: {case.name}", "bold red")
            for failure in case.failures:
                show(f"  {failure.where}")
                show(f"    expected  {failure.expected}\n    actual    {failure.actual}")
        show(f"{len(cases) - len(failed)} of {len(cases)} cases hold.")
    raise typer.Exit(FINDINGS if failed else 0)


def diff(
    a: Variant,
    b: Variant,
    rule: RuleClasses = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Find a small position in which two variants give different moves or results."""
    with _no_exit():
        ours, theirs = read_variants([a, b], rule)
        found = lab.diff(ours, theirs, seed=seed)
    if as_json:
        _print_json({"difference": found and attrs.asdict(found)})
    elif found:
        show(str(found))
    elif ours == theirs:
        show("These are the same rules.")
    else:
        show("No difference was found. This is a sample, not a proof.")


@contextmanager
def _no_exit() -> Iterator[None]:
    """Code that exits as it is imported or built must not choose the command's status."""
    try:
        yield
    except SystemExit:
        raise UnoError("Your code calls exit before it can be tried: take that call out.") from None


def _print_json(value: object) -> None:
    try:
        print(json.dumps(value), flush=True)
    except BrokenPipeError:
        discard_output()


def _invariants(references: Sequence[str] | None) -> list[Callable[[State], object]]:
    functions: list[Callable[[State], object]] = []
    for reference in references or ():
        if not callable(function := imported(reference)):
            raise UnoError(f"{reference} is not a function.")
        functions.append(function)
    return functions


def _can_be_opened(finding: lab.Finding) -> bool:
    fits = len(finding.scenario.encode()) <= MEGABYTE
    if not fits:
        complain(f"The scenario for {finding.kind} is over 1 MB, so no file is written for check.")
    return fits


def _write(finding: lab.Finding, folder: Path) -> str:
    """Write the scenario to a file that holds nothing else, and give its path."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"finding-{finding.kind}{f'-{n}' * (n > 1)}.toml" for n in count(1))
    text = finding.scenario
    path = next(p for p in paths if not p.exists() or p.read_bytes() == text.encode())
    write_text(path, text)
    return str(path)


COMMANDS: list[Callable[..., None]] = [verify, check, diff]
