"""Shows and saves what the measuring commands found."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from rich.cells import cell_len

from uno_engine import UnoError
from uno_engine.cli._console import printable, say
from uno_engine.lab._measure._report import NOISE, Report
from uno_engine.lab._measure._result import Result
from uno_engine.model._errors import either

_FORMS: dict[str, Callable[[Result], str]] = {
    ".json": Result.to_json,
    ".csv": Result.to_csv,
    ".html": Result.to_html,
}


def check_destinations(paths: Sequence[Path]) -> None:
    """Refuse now what would fail only after a long run."""
    for path in paths:
        if path.suffix.lower() not in _FORMS:
            raise UnoError(f"--out takes a file that ends in {either(_FORMS)}, not {path}.")
        if not path.parent.is_dir():
            raise UnoError(f"Can't write {path}: there is no folder {path.parent}.")
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise UnoError(f"Can't write {path}: it is a folder, or is read-only.")


def deliver(result: Result, as_json: bool, paths: Sequence[Path]) -> None:
    try:
        if as_json:
            print(result.to_json())
        else:
            _show(result._report())
    finally:  # a closed pipe must not cost the files
        for path in paths:
            text = _FORMS[path.suffix.lower()](result)
            path.write_text(text, encoding="utf-8", errors="replace", newline="")


def _show(report: Report) -> None:
    """Lined up by hand, since a table that fits itself to the terminal would cut figures short."""
    say(report.title, "bold")
    for note in (*report.notes, "Brackets hold 95% intervals."):
        say(note)
    cells = {
        figure: [f"  {printable(figure.label)}", *(t for two in report.texts(figure) for t in two)]
        for figure in report.rows
    }
    header = ["", *(text for column in report.columns for text in (column, ""))]
    if report.compares:
        header[-2] = "B - A"
    widths = [max(map(cell_len, texts)) for texts in zip(header, *cells.values(), strict=True)]

    def line(texts: Sequence[str], verdict: str = "") -> str:
        padded = ""
        for column, (text, width) in enumerate(zip(texts, widths, strict=True)):
            gap = " " * (width - cell_len(text))
            padded += f" {gap}{text} " if column % 2 else f"{text}{gap} "
        return f"{padded} {verdict}".rstrip()

    say(line(header) if report.compares else "", "bold")
    for heading, figures in report.sections().items():
        say(heading, "bold")
        for figure in figures:
            verdict = report.verdict(figure)
            say(line(cells[figure], verdict), "dim" if verdict == NOISE else None)
    for warning in report.warnings:
        say(f"Warning: {warning}", "yellow")
