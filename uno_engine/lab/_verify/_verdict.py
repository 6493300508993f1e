"""What `verify` and `explore` give back."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import field, frozen

from uno_engine.lab._verify._faults import Finding
from uno_engine.model._frozen_map import EMPTY
from uno_engine.model._notebook import as_html, printable
from uno_engine.model._pickled import Pickled


@frozen(getstate_setstate=False)
class Verdict(Pickled):
    """What `verify` or `explore` made of a variant. Print it for a report.

    Attributes:
        findings: The faults, at most one of each kind.
        warnings: Things that may be mistakes, but don't make the variant unsound.
        summary: What was tried, so that you can judge how far to trust the verdict.
        proved: Whether `explore` covered every state within its bounds and found no fault.
        examples: By the name of each of your own rules, a few moves at which it fired, in words.
            Read them: a rule can be sound, and yet not do what you meant.
    """

    findings: tuple[Finding, ...]
    warnings: tuple[str, ...]
    summary: str
    proved: bool = False
    examples: Mapping[str, tuple[str, ...]] = EMPTY
    _titles: Mapping[str, str] = field(default=EMPTY, repr=False, eq=False, alias="_titles")
    _ran_out: bool = field(default=False, repr=False, alias="_ran_out")

    @property
    def sound(self) -> bool:
        """Whether there is no finding. An `explore` whose budget ran out is not sound either."""
        return not self.findings and not self._ran_out

    def assert_sound(self) -> None:
        """For a test suite: raise `AssertionError`, with the report, unless it is `sound`."""
        __tracebackhide__ = True
        if not self.sound:
            raise AssertionError(str(self))

    def __str__(self) -> str:
        lines = []
        for name, examples in self.examples.items():
            lines.append(f"{self._titles.get(name, name)} fired like this. Is it what you meant?")
            lines += [*(f"- {example}" for example in examples), ""]
        for finding in self.findings:
            lines += [f"Finding ({finding.kind}): {finding.message}", ""]
            lines += finding.scenario.split("\n")
        lines += [*(f"Warning: {text}" for text in self.warnings), *self.summary.split("\n")]
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        return "<pre>{}</pre>".format("\n".join(map(as_html, str(self).split("\n"))))
