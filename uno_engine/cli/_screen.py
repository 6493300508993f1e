"""One screen and keyboard, which several people may share."""

from __future__ import annotations

import io
import sys
import time
from collections.abc import Iterable, Mapping, Sequence

from rich.console import RenderableType
from rich.text import Text

from uno_engine import Event, Ruleset
from uno_engine.cli._console import console, printable
from uno_engine.cli._drawing import plain, sentence

_RECENT = 5


class Screen:
    """Tells each person only what they may know.

    With several people, the terminal's main screen is public. A hand goes on its alternate screen,
    which leaves nothing to scroll back to.
    """

    def __init__(
        self, rules: Ruleset, names: Mapping[str, str], people: Sequence[str] = (), pause: float = 0
    ) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack a letter of a name
            sys.stdout.reconfigure(errors="backslashreplace")
        self._console = console()
        self._rules = rules
        self._names = names
        self._pause = pause
        self.shared = len(people) > 1
        self.reader = people[0] if len(people) == 1 else None
        self._secrets: dict[str, list[Text]] = {person: [] for person in people}
        self._recent: list[Text] = []
        self._held_back: list[Text] = []
        self._unread_secret = False

    @property
    def width(self) -> int:
        return self._console.width

    def draw(self, picture: RenderableType) -> None:
        self._console.print(picture)

    def say(self, text: str, style: str = "") -> None:
        self._write(plain(text, style))

    def tell(self, events: Iterable[Event]) -> None:
        for event in events:
            if line := self._sentence(event, self.reader):
                self._write(line)
            if self.shared:
                self._keep(event)

    def wait(self) -> None:
        """Give a watcher time to read."""
        if sys.stdout.isatty():
            time.sleep(self._pause)

    def ask(self, prompt: str) -> str:
        self._unread_secret = False
        self._console.print(plain(prompt, "bold"), end="", soft_wrap=True)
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
        self.reader = person
        self._console.set_alt_screen(True)
        for line in [*self._recent, *self._secrets[person]]:
            self._write(line)
        self._secrets[person].clear()

    def take_back(self, *, at_once: bool = False) -> None:
        """Make a shared screen public again, once its holder has read what is for them alone."""
        if not self.shared or self.reader is None:
            return
        if self._unread_secret and not at_once:
            self.ask("Press Enter to hide your cards. ")
        self._console.set_alt_screen(False)
        self.reader = None
        for line in self._held_back:
            self._write(line)
        self._held_back.clear()

    def forget(self) -> None:
        """Drop the news of moves that have been taken back."""
        self._recent.clear()
        for secrets in self._secrets.values():
            secrets.clear()

    def _keep(self, event: Event) -> None:
        if public := self._sentence(event, None):
            self._recent = [*self._recent, public][-_RECENT:]
            if self.reader is not None:
                self._held_back.append(public)
        for person, secrets in self._secrets.items():
            if event.seen_by(person) != event.seen_by(None):
                if person == self.reader:
                    self._unread_secret = True
                elif line := self._sentence(event, person):
                    secrets.append(line)

    def _sentence(self, event: Event, reader: str | None) -> Text:
        return sentence(event, reader, self._names, self._rules)

    def _write(self, line: Text) -> None:
        self._console.print(line, soft_wrap=True)
