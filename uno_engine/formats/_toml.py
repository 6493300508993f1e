"""TOML as people type it, and the plain values in it as they spell them."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from typing import Any

from uno_engine.model._errors import UnoError, quote

FORMAT = 1

_SWITCHES = {
    **dict.fromkeys(("true", "yes", "y", "on", "1", "enabled"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0", "disabled", "none"), False),
}
_NUMBER = re.compile(r"[+-]?([0-9]{1,18}|[0-9]{1,3}([,_ ][0-9]{3}){1,5})(\.0{1,2})?")
_LOOSE_LINE = re.compile(r"([A-Za-z][\w -]{0,80}?) {0,80}[=:] {0,80}(.*)")
_BARE_VALUE = re.compile(r"([\w][\w ,-]{0,80})(#.*)?")
_PLAIN_MARKS = str.maketrans("“”„‘’\u00a0\t", '"""\'\'  ')
_MAX_DOTS = 1000  # tomllib takes quadratic time over a dotted key


def parse_toml(text: str, error: type[UnoError], what: str) -> dict[str, Any]:
    """The file's table, less its optional `format` number."""
    lines = text.split("\n")
    if any(line.count(".") > _MAX_DOTS for line in lines):
        raise error(f"{what} is nested too deeply.")
    try:
        try:
            table = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            table = tomllib.loads("\n".join(map(_mend, lines)))
    except RecursionError:
        raise error(f"{what} is nested too deeply.") from None
    except tomllib.TOMLDecodeError as problem:
        raise error(f"{what} is not TOML: {problem}.") from None
    except ValueError:
        raise error(f"{what} has a number with too many digits.") from None
    version = as_number(table.pop("format", FORMAT))
    if version != FORMAT:
        raise error(f"{what} is in format {quote(version)}, which needs a newer uno_engine.")
    return table


def _mend(line: str) -> str:
    """Quote what a person left bare, as in `jump in = Yes`, and straighten curly quotes."""
    line = line.translate(_PLAIN_MARKS).strip()
    found = _LOOSE_LINE.fullmatch(line)
    if not found:
        return line
    key, value = found.groups()
    bare = _BARE_VALUE.fullmatch(value)
    if bare and not re.fullmatch(r"true|false|0|[1-9][0-9]*", bare[1].strip()):
        value = f'"{bare[1].strip()}"'
    return f'"{key.strip()}" = {value}'


def as_word(value: object, joiner: str = "_") -> object:
    """`Jump-In` and `jump in` as `jump_in`. Anything but text is left for its reader to refuse."""
    if not isinstance(value, str):
        return value
    return re.sub(r"[\s_-]+", joiner, unicodedata.normalize("NFKC", value).strip().lower())


def as_switch(value: object) -> object:
    if isinstance(value, str) or (type(value) is int and value in (0, 1)):
        return _SWITCHES.get(str(as_word(str(value))), value)
    return value


def as_number(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value).strip()
        if _NUMBER.fullmatch(text):
            return int(re.sub("[,_ ]", "", text.partition(".")[0]))
    return value


def with_plain_keys(
    table: Mapping[Any, object], error: type[UnoError], joiner: str = "_"
) -> dict[str, object]:
    plain: dict[str, object] = {}
    for key, value in table.items():
        word = as_word(key, joiner)
        if not isinstance(word, str):
            raise error(f"A key is a word, not {quote(key)}.")
        if word in plain:
            raise error(f"{quote(word)} is given twice.")
        plain[word] = value
    return plain
