"""Runs scenario files."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from uno_engine.engine._play import apply
from uno_engine.engine._rule import Rule
from uno_engine.formats._files import FilePath
from uno_engine.formats._scenario import Case, load_cases
from uno_engine.formats._typed import parse_action
from uno_engine.lab._expect import mismatches
from uno_engine.model._errors import IllegalActionError, NotationError


@frozen
class CaseResult:
    name: str
    failures: tuple[object, ...]

    @property
    def passed(self) -> bool:
        return not self.failures


def check(path: FilePath, *, custom: Iterable[type[Rule]] = ()) -> tuple[CaseResult, ...]:
    return tuple(map(run_case, load_cases(path, custom)))


def run_case(case: Case) -> CaseResult:
    state = case.start
    for move in case.moves:
        try:
            state = apply(state, parse_action(state, move.player, move.text, host=True))
        except (IllegalActionError, NotationError) as error:
            if move.refusal not in ("illegal", error.code):
                return CaseResult(case.name, ((move.line, error.code, str(error)),))
        else:
            if move.refusal:
                return CaseResult(case.name, ((move.line, "accepted"),))
    return CaseResult(case.name, tuple(mismatches(state, case.expect)))
