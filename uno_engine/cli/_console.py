"""Printing in which users' text stays text."""

from __future__ import annotations

import os
import re
import sys

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType

FINDINGS = 1
BAD_INPUT = 2

_ERASE_LINE = Control((ControlType.ERASE_IN_LINE, 2))
_ERASE_SCROLLBACK = "\x1b[3J"

# Controls other than the newline, the marks that break or reorder a line, and lone surrogates.
_STEERING = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def discard_output() -> None:
    """Nobody reads the output any more. The command goes on, so that its status is still true."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Console(Console):
    def on_broken_pipe(self) -> None:  # rich would exit with 1, which here means findings
        self.quiet = True
        if not self.stderr:
            discard_output()


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup or emoji codes in strings. Style with `rich.text.Text`."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def set_private_screen(screen: Console, private: bool) -> None:
    """Go to the alternate screen or leave it. A terminal may have none, so it is erased as well."""
    if not screen.is_terminal or screen.is_dumb_terminal or screen.legacy_windows:
        if not private and (screen.is_terminal or sys.stdin.isatty()):
            screen.line(2 * screen.height)  # nothing can be erased, so push it out of sight
        return
    if private:
        screen.set_alt_screen(True)
    for row in range(screen.height):  # to clear it all at once may copy it to the scrollback
        screen.control(Control.move_to(0, row), _ERASE_LINE)
    screen.control(Control.home())
    if not private:
        if _lacks_alternate_screen():
            screen.file.write(_ERASE_SCROLLBACK)
        screen.set_alt_screen(False)


def _lacks_alternate_screen() -> bool:
    try:
        import curses
    except ImportError:  # as on Windows, whose terminal has one
        return False
    try:
        curses.setupterm()
    except (curses.error, OSError):
        return False
    return not curses.tigetstr("smcup")


def printable(text: str) -> str:
    """The lines, with anything that could steer a terminal written as an escape."""
    return _STEERING.sub(lambda found: ascii(found[0])[1:-1], text)


def show(text: str = "", style: str | None = None) -> None:
    console().print(printable(text), style=style, soft_wrap=True)


def complain(message: str) -> None:
    console(stderr=True).print(printable(message), style="red", soft_wrap=True)
