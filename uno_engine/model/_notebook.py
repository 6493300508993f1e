"""Users' text, made safe for a terminal or a notebook's page."""

from __future__ import annotations

from uno_engine.model._names import has_control


def printable(text: str) -> str:
    """The text on one line, with anything that could steer a terminal written as an escape."""
    if text.isprintable():  # which is quick, but also rules out wide spaces and emoji's joiners
        return text
    return "".join(ascii(c)[1:-1] if has_control(c) else c for c in text)


def as_html(value: object) -> str:
    """The value as text in a page, where it can't act as markup."""
    from html import escape  # slow to import, and few programs need it

    return escape(printable(str(value)))
