"""The lab."""

from uno_engine.lab._check import check

__all__ = ["check"]
