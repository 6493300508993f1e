"""Everything that the library raises for bad input."""

from __future__ import annotations

from collections.abc import Iterable


class UnoError(ValueError):
    """The base of every error here. Its message is fit to show a player."""


class NotationError(UnoError):
    """Text can't be read as a card or a move.

    Attributes:
        code: `not_a_move` for plain chatter, which a chat bot ignores; else `bad_notation`.
    """

    def __init__(self, message: str, code: str = "bad_notation") -> None:
        super().__init__(message)
        self.code = code


class RulesError(UnoError):
    """A ruleset can't be built, or one of its rules misuses the table."""


class SetupError(UnoError):
    """A game can't be set up as asked."""


class LoadError(UnoError):
    """A save, a record or a scenario file can't be read."""


def quote(value: object) -> str:
    """Somebody's input for a message: short, and with control characters escaped."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # a number or a nesting too large to print
        return f"a huge {type(value).__name__}"
    return text if len(text) <= 70 else text[:67] + "..."


def either(words: Iterable[object]) -> str:
    """`a, b or c`."""
    *most, last = [str(word) for word in words] or ["nothing"]
    return f"{', '.join(most)} or {last}" if most else last


def closest(word: object, known: Iterable[str], closeness: float = 0.6) -> str | None:
    from difflib import get_close_matches  # slow to import, and only errors need it

    close = get_close_matches(word[:80], list(known), 1, closeness) if isinstance(word, str) else []
    return close[0] if close else None


def did_you_mean(word: object, known: Iterable[str], closeness: float = 0.6) -> str:
    """A sentence to add to a programmer's error, or nothing if no known word is close."""
    close = closest(word, known, closeness)
    return f" Did you mean {close}?" if close else ""


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise UnoError(f"progress is a function of two counts, not {quote(progress)}.")
