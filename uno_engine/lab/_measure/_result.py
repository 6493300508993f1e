"""The forms in which every result can be written out."""

from __future__ import annotations

import csv
import io
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import isinf
from typing import Any

from attrs import asdict

from uno_engine.core import Ruleset
from uno_engine.lab._measure._estimates import Estimate
from uno_engine.lab._measure._figures import variant_name
from uno_engine.lab._measure._html import fragment, page
from uno_engine.lab._measure._report import Report
from uno_engine.lab._measure._text import lines
from uno_engine.model._names import has_control

_CSV_COLUMNS = ("figure", "label", "column", "value", "low", "high", "verdict")


class Result(ABC):
    __slots__ = ()

    def __str__(self) -> str:
        return "\n".join(text for text, _ in lines(self._report()))

    def to_json(self) -> str:
        """Its attributes as JSON. An open end of an interval is `null`, and a seed is a string."""
        return json.dumps(_plain(self), indent=2, allow_nan=False)

    def to_rows(self) -> list[dict[str, Any]]:
        """A dictionary for each estimate. `pandas.DataFrame(result.to_rows())` makes a table.

        The keys are `figure`, `label`, `column`, `value`, `low`, `high` and `verdict`.
        """
        report = self._report()
        return [
            {
                "figure": figure.key,
                "label": f"{figure.heading}: {figure.label}",
                "column": column,
                **asdict(cell),
                "verdict": report.verdict(figure) if column == report.columns[-1] else "",
            }
            for figure, cells in report.rows.items()
            for column, cell in zip(report.columns, cells, strict=True)
            if cell is not None
        ]

    def to_csv(self) -> str:
        """A row for each estimate and each warning. No text in it can act as a formula."""
        warnings = [{"figure": "warning", "label": text} for text in self._report().warnings]
        text = io.StringIO()
        writer = csv.DictWriter(text, _CSV_COLUMNS)
        writer.writeheader()
        for row in (*self.to_rows(), *warnings):
            writer.writerow(_plain(row) | {key: _inert(row[key]) for key in ("figure", "label")})
        return text.getvalue()

    def to_html(self) -> str:
        """A page with the table and plots. It has no script, and loads nothing."""
        return page(self._report())

    def _repr_html_(self) -> str:
        return fragment(self._report())

    @abstractmethod
    def _report(self) -> Report: ...

    def _data(self) -> dict[str, Any]:
        data = asdict(self, recurse=False)  # type: ignore[arg-type]
        # A seed can be too large for a reader whose numbers are floats.
        return {key: str(value) if key == "seed" else value for key, value in data.items()}


def _plain(value: Any) -> Any:
    if isinstance(value, Result):
        value = value._data()
    elif isinstance(value, Ruleset):
        value = variant_name(value)
    elif isinstance(value, Estimate):
        value = asdict(value)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return None if isinstance(value, float) and isinf(value) else value


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = "".join(" " if has_control(c) else c for c in text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
