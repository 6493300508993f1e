"""One screen and keyboard, which several people may share."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from uno_engine import Event
from uno_engine.cli._console import console, printable, set_private_screen
from uno_engine.cli._drawing import Drawing, Flow, plain

_RECENT = 5


class Screen:
    """Tells each person only what they may know.

    With several people, the terminal's main screen is public. A hand goes on a private one, which
    leaves nothing to scroll back to.
    """

    def __init__(self, drawing: Drawing, people: Sequence[str] = (), pause: float = 0) -> None:
        self.drawing = drawing
        self.people = people
        self.shared = len(people) > 1
        self.reader = people[0] if len(people) == 1 else None
        self._console = console()
        self._pause = pause
        self._unread: list[Text] = []  # the news on the screen since somebody last typed
        self._secrets: dict[str, list[Text]] = {person: [] for person in people}
        self._recent: list[Text] = []
        self._held_back: list[Text] = []
        self._unread_secret = False

    @property
    def width(self) -> int:
        return self._console.width

    def draw(self, picture: RenderableType) -> None:
        self._console.print(picture)

    def draw_to_fit(self, *sizes: tuple[RenderableType, RenderableType]) -> None:
        """Draw the first table and hand that leave the unread news and a prompt in sight.

        If none does, the news is repeated in short between the last table and hand. The table may
        then shrink, and after that the oldest news is left out. With no news, as when the player
        has asked for the table, nothing is left out.
        """
        rows = self._console.height - 1
        for table, hand in sizes:
            if self._height(Group(*self._unread, table, hand)) <= rows:
                self.draw(Group(table, hand))
                return
        if not self._unread:
            self._console.print(Group(table, hand), height=sys.maxsize)
            return
        news = Flow([line + "." for line in self._unread], " ")
        while news.items[1:] and self._height(Group(table, news, hand), allowed=1) > rows:
            news = Flow(news.items[1:], " ")
        self._console.print(table, height=max(1, rows - self._height(Group(news, hand))))
        self.draw(Group(news, hand))

    def show(self, text: str, style: str = "") -> None:
        self._write(plain(text, style))

    def tell(self, seen_by: Callable[[str | None], Sequence[Event]]) -> None:
        """Tell the events of one move. `seen_by` gives them as a person or a spectator may know."""
        self._report(self.drawing.sentences(seen_by(self.reader), self.reader))
        if not self.shared:
            return
        public = seen_by(None)
        lines = self.drawing.sentences(public, None)
        self._recent = [*self._recent, *lines][-_RECENT:]
        if self.reader is not None:
            self._held_back += lines
        for person, secrets in self._secrets.items():
            private = [event for event in seen_by(person) if event not in public]
            if person != self.reader:
                secrets += self.drawing.sentences(private, person)
            elif private:
                self._unread_secret = True

    def wait(self) -> None:
        """Give a watcher time to read."""
        if sys.stdout.isatty():
            time.sleep(self._pause)

    def ask(self, prompt: str) -> str:
        self._unread_secret, self._unread = False, []
        self._console.print(plain(f"{prompt} ", "bold"), end="", soft_wrap=True)
        try:
            line = input()
        except UnicodeDecodeError:
            line = "?"
        if not sys.stdin.isatty():  # nothing has echoed it
            self._console.print(printable(line), soft_wrap=True)
        return line.strip()

    def give_to(self, person: str) -> None:
        """Turn the screen to one person, and catch them up."""
        if self.reader == person:
            return
        self.take_back()
        self.reader, self._unread = person, []
        set_private_screen(self._console, True)
        self._report([*self._recent, *self._secrets[person]])
        self._secrets[person].clear()

    def take_back(self, *, at_once: bool = False) -> None:
        """Make a shared screen public again, once its holder has read what is for them alone."""
        if not self.shared or self.reader is None:
            return
        if self._unread_secret and not at_once:
            self.ask(self.drawing.language.say("Press Enter to hide your cards."))
        set_private_screen(self._console, False)
        self.reader, self._unread = None, []
        self._report(self._held_back)
        self._held_back.clear()

    def forget(self) -> None:
        """Drop the news of moves that have been taken back."""
        for lines in self._unread, self._recent, *self._secrets.values():
            lines.clear()

    def _report(self, lines: Sequence[Text]) -> None:
        for line in lines:
            self._write(line)
        if self.reader is not None:
            self._unread += lines

    def _height(self, picture: RenderableType, allowed: int = sys.maxsize) -> int:
        """`allowed` is the height that a picture which can shrink is asked to keep to."""
        options = self._console.options.update_height(allowed).reset_height()
        return len(self._console.render_lines(picture, options, pad=False))

    def _write(self, line: Text) -> None:
        self._console.print(line, soft_wrap=not sys.stdout.isatty())  # a pipe gets whole lines
