"""Reads text as people's editors save it, and writes it so that a crash loses nothing."""

from __future__ import annotations

import codecs
import os
from pathlib import Path
from typing import TypeAlias

from uno_engine.model._errors import UnoError, quote

FilePath: TypeAlias = str | os.PathLike[str]

MEGABYTE = 1_000_000


def read_text(path: FilePath, limit: int, error: type[UnoError]) -> str:
    if not isinstance(path, str | os.PathLike):
        raise error(f"Expected the path of a file, not {quote(path)}.")
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as problem:
        raise error(
            f"Can't read {path}: {getattr(problem, 'strerror', None) or problem}."
        ) from None
    return decode(data, limit, error, str(path))


def decode(data: object, limit: int, error: type[UnoError], what: str) -> str:
    """UTF-8, UTF-16 with its mark or Windows-1252, with any line ending."""
    if not isinstance(data, str | bytes):
        raise error(f"{what} should be text, not {type(data).__name__}.")
    if len(data) > limit:
        raise error(f"{what} is too large: the limit is {limit // MEGABYTE} MB.")
    if isinstance(data, bytes):
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            text = data.decode("utf-16" if wide else "utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    else:
        text = data
    if "\0" in text:
        raise error(f"{what} is not a text file: save it as UTF-8.")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    bare = text.strip()
    if bare.startswith("```") and bare.endswith("\n```"):  # pasted from a chat or a bug report
        return bare[bare.index("\n") : -3]
    return text


def write_text(path: FilePath, text: str) -> None:
    """Replace the file in one step. It is readable by its owner alone, as a save has secrets."""
    from tempfile import NamedTemporaryFile  # slow to import

    target = Path(os.path.realpath(path))
    with NamedTemporaryFile("wb", dir=target.parent, prefix=".uno-", delete=False) as draft:
        try:
            draft.write(text.encode())
            draft.flush()
            os.fsync(draft.fileno())
            draft.close()
            os.replace(draft.name, target)
        except BaseException:
            os.unlink(draft.name)
            raise
