"""Writes `docs/reference.md` from the docstrings: `python -m tools.reference`."""

from __future__ import annotations

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from types import NoneType
from typing import Any, ForwardRef

import attrs

from tools.api import MODULES, public

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"

_HEAD = """# Reference

<!-- Written by tools/reference.py from the docstrings. -->

Every public name, by module. [Compatibility](compatibility.md) says what is promised of them.
"""
_SECTION = re.compile(r"^(Args|Attributes|Raises|Returns):\n((?:    .*\n?)+)", re.MULTILINE)
_TITLES = {"Args": "Arguments"}


def _markdown(doc: str) -> str:
    """A docstring with its indented sections as lists."""

    def as_list(section: re.Match[str]) -> str:
        items = re.split(r"^    (?=\S)", section[2], flags=re.MULTILINE)[1:]
        lines = [re.sub(r"^([\w*]+):", r"`\1`:", " ".join(item.split())) for item in items]
        title = _TITLES.get(section[1], section[1])
        return f"{title}:\n\n" + "".join(f"- {line}\n" for line in lines)

    # The examples are tested where they stand, in `tests/test_docs.py`, and so are plain text here.
    return _SECTION.sub(as_list, inspect.cleandoc(doc)).replace("```python", "```text").strip()


def _signature(name: str, function: Any) -> str:
    """As the source has it, less `self`."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    node = next(node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    arguments = re.sub(r"^(self|cls)(, |$)", "", ast.unparse(node.args))
    result = f" -> {ast.unparse(node.returns)}" if node.returns and name[0].islower() else ""
    return f"{name}({arguments}){result}"


def _as_written(hint: Any) -> str:
    hint = hint.__forward_arg__ if isinstance(hint, ForwardRef) else hint
    return hint if isinstance(hint, str) else inspect.formatannotation(hint)


def _default(kind: type, name: str) -> str:
    field = attrs.fields_dict(kind).get(name) if attrs.has(kind) else None
    is_plain = field is not None and type(field.default) in (str, int, float, bool, NoneType)
    return f" = {field.default!r}" if field and is_plain else ""


def _class(name: str, kind: type) -> Iterator[str]:
    ancestors = [each for each in kind.__mro__[1:] if each.__module__.startswith("uno_engine")]
    bases = [each.__name__ for each in ancestors if each.__name__ in public("uno_engine")]
    # What it has from a private class is documented nowhere else.
    sources = [*(each for each in reversed(ancestors) if each.__name__ not in bases), kind]
    yield f"### {name}"
    if bases:
        yield f"Extends `{bases[0]}`."
    yield _markdown(kind.__doc__ or "")
    fields = [
        f"`{field}: {_as_written(hint)}{_default(kind, field)}`"
        for source in sources
        for field, hint in inspect.get_annotations(source).items()
        if not field.startswith("_") and not _as_written(hint).startswith("ClassVar")
    ]
    if fields:
        yield f"Fields: {', '.join(fields)}."
    members = {member: value for source in sources for member, value in vars(source).items()}
    for member, value in members.items():
        function = getattr(value, "fget", None) or getattr(value, "__func__", value)
        function = inspect.unwrap(function) if callable(function) else function
        if not inspect.isfunction(function) or function.__code__.co_filename.startswith("<"):
            continue
        if member == "__init__" and not getattr(kind, "_is_protocol", False):
            yield f"`{_signature(name, function)}`"
        elif not member.startswith("_"):
            heading = _signature(member, function)
            if isinstance(value, property):
                heading = heading.replace("() ->", ":")
            yield f"**`{heading}`**\n\n{_markdown(inspect.getdoc(getattr(kind, member)) or '')}"


def _constant(name: str) -> str:
    """The docstring that follows a constant's assignment."""
    for module in sorted(loaded for loaded in sys.modules if loaded.startswith("uno_engine.")):
        path = vars(sys.modules[module]).get("__file__") or ""
        if path.endswith(".py") and name in vars(sys.modules[module]):
            body = ast.parse(Path(path).read_text(encoding="utf-8")).body
            for node, following in pairwise(body):
                if re.match(rf"{name}\b", ast.unparse(node)) and isinstance(following, ast.Expr):
                    return str(ast.literal_eval(following.value))
    return ""


def _module(module: str) -> Iterator[str]:
    yield f"## {module}"
    for name, value in sorted(public(module).items(), key=lambda pair: pair[0].lower()):
        if inspect.isclass(value) and value.__module__.startswith("uno_engine"):
            yield from _class(name, value)
        elif inspect.isfunction(value):
            yield f"### {name}\n\n`{_signature(name, value)}`\n\n{_markdown(value.__doc__ or '')}"
        else:
            yield f"### {name}\n\n{_markdown(_constant(name))}"


def page() -> str:
    parts = [part for module in MODULES for part in _module(module)]
    return _HEAD + "\n" + "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
