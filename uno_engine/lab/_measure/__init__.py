"""Measures what rules do to the game, and how well bots play it."""

from uno_engine.lab._measure._compare import Comparison, compare
from uno_engine.lab._measure._estimates import Estimate
from uno_engine.lab._measure._simulate import Simulation, simulate
from uno_engine.lab._measure._tournament import Tournament, tournament

__all__ = [
    "Comparison",
    "Estimate",
    "Simulation",
    "Tournament",
    "compare",
    "simulate",
    "tournament",
]
