"""The list of commands, and what happens when one fails."""

from __future__ import annotations

import io
import sys

import typer

from uno_engine import UnoError
from uno_engine.cli import _measure, _soundness, _terminal
from uno_engine.cli._console import BAD_INPUT, complain

app = typer.Typer(
    help="Play UNO, and try out house rules.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (_terminal, _soundness, _measure):
    for command in module.COMMANDS:
        app.command()(command)


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the terminal can't show is no error
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="uno-engine")
    except (UnoError, OSError) as error:
        complain(str(error))
        sys.exit(BAD_INPUT)
