"""Tells whether a variant is sound, and what it does to the game."""

from uno_engine.lab._measure._compare import Comparison, compare
from uno_engine.lab._measure._estimates import Estimate
from uno_engine.lab._measure._simulate import Simulation, simulate
from uno_engine.lab._measure._tournament import Tournament, tournament
from uno_engine.lab._verify._check import CaseResult, Failure, check
from uno_engine.lab._verify._diff import Difference, diff
from uno_engine.lab._verify._explore import explore
from uno_engine.lab._verify._faults import Finding
from uno_engine.lab._verify._search import verify
from uno_engine.lab._verify._verdict import Verdict
from uno_engine.pickles import publish as _publish

__all__ = [
    "CaseResult",
    "Comparison",
    "Difference",
    "Estimate",
    "Failure",
    "Finding",
    "Simulation",
    "Tournament",
    "Verdict",
    "check",
    "compare",
    "diff",
    "explore",
    "simulate",
    "tournament",
    "verify",
]

_publish(__name__)
