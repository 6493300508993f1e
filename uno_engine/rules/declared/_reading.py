"""Reads `[[rule]]` tables as people write them, into plain data with one spelling."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

from uno_engine.model._errors import RulesError, closest, quote
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.model._message import AnyOf, Listed, Message, joined, with_hint
from uno_engine.model._names import has_control
from uno_engine.model._spelling import as_number, as_switch, as_word, with_plain_keys
from uno_engine.model._titles import PRINTED_COLORS, PRINTED_KINDS, TITLES, printed_title
from uno_engine.rules.declared._verbs import VERBS
from uno_engine.rules.declared._words import (
    KEYS,
    LONGEST_TEXT,
    MODIFIERS,
    MOST_RULES,
    MOST_WORDS,
    PLAYERS,
    SORTS,
    Word,
    is_fixed,
)

Tables = tuple[Mapping[str, Any], ...]

PRINTED = frozenset([*PRINTED_KINDS, *TITLES])

_IN = Message("In {place}: {reason}")
_MARKS = {*PRINTED_COLORS, "flex", "flip", "liar"}
_NAME = re.compile(r"([a-z]+-)?[a-z0-9]{1,20}(-[a-z]+){0,2}")


def _squeezed(text: str) -> str:
    return re.sub(r"[\s'’-]", "", text.lower())


# Other names for a kind or a filter, without their spaces.
_ALIASES = {
    **{_squeezed(printed_title(kind)): kind for kind in sorted(PRINTED)},
    **{word.replace("_", ""): word for word in SORTS},
    **{
        w: str(n) for n, w in enumerate("zero one two three four five six seven eight nine".split())
    },
    "+2": "draw2",
    "+4": "wild-draw4",
    "wild+4": "wild-draw4",
    "blank": "wild-blank",
    "blankwild": "wild-blank",
    "calledcolour": "called_color",
}


@contextmanager
def within(*places: object) -> Iterator[None]:
    """Have a refusal say where it is, as in `In rule 2, step 1, who: ...`."""
    try:
        yield
    except RulesError as error:
        reason = error.args[0]
        if isinstance(reason, Message) and reason.template == _IN:
            places, reason = (*places, reason.fields["place"]), reason.fields["reason"]
        raise RulesError(Message(_IN, place=Listed(places), reason=reason)) from None


def place_of(number: int, title: object) -> Message:
    if title:
        return Message("rule {number} ({title})", number=number, title=quote(title))
    return Message("rule {number}", number=number)


def step_place(number: int) -> Message:
    return Message("step {number}", number=number)


def list_place(number: int) -> Message:
    return Message("list {number}", number=number)


def read_tables(tables: object) -> Tables:
    with within("rule"):
        listed = _list(tables, (0, MOST_RULES), Message("rules"))
    read = []
    for number, table in enumerate(listed, 1):
        with within(place_of(number, isinstance(table, Mapping) and table.get("title"))):
            read.append(_rule(table))
    return tuple(read)


def _list(value: object, limits: tuple[int, int], what: str) -> Sequence[object]:
    """One thing stands for a list of one."""
    listed = value if isinstance(value, list | tuple) else [value]
    if not limits[0] <= len(listed) <= limits[1]:
        raise RulesError(
            Message(
                "it takes {least} to {most} {what}, not {number}.",
                least=limits[0],
                most=limits[1],
                what=what,
                number=len(listed),
            )
        )
    return listed


def _table(table: object, words: Mapping[str, Word], elsewhere: Iterable[str]) -> dict[str, Any]:
    """The table's values, in the order of `words`. `elsewhere` are keys that are out of place."""
    if not isinstance(table, Mapping):
        raise RulesError(
            Message("it is a table of keys and values, not {value}.", value=quote(table))
        )
    if len(table) > len(words):
        raise RulesError(Message("it has too many keys."))
    given = with_plain_keys(table, RulesError)
    for key in given.keys() - words.keys():
        fault = Message("there is no key {key} here.", key=quote(key))
        if key in elsewhere:
            advice = Message("A step's words go inside do = [{ ... }], and a rule's outside.")
        elif key in ("take", "steal"):
            advice = Message("To take a card, have its holder give it, with to = self.")
        elif closest(key, words):
            raise RulesError(with_hint(fault, key, words))
        else:
            advice = Message(
                "Use {words}. The game's other settings go above the first rule.",
                words=AnyOf(words),
            )
        raise RulesError(joined([fault, advice]))
    read = {}
    for key in filter(given.__contains__, words):
        with within(key):
            read[key] = _value(words[key], given[key])
    return read


def _value(word: Word, value: Any) -> Any:
    least, most = word.limits
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise RulesError(Message("a text has at most {most} characters.", most=LONGEST_TEXT))
    match word.takes:
        case "number":
            number = as_number(value)
            if type(number) is int and least <= number <= most:
                return number
            for other in word.also if type(number) is not int else ():
                if other == as_word(value) or other is as_switch(value):
                    return other
            whole = Message("a whole number from {least} to {most}", least=least, most=most)
            _refuse(value, [whole, *(str(other).lower() for other in word.also)])
        case "switch":
            return switch if isinstance(switch := as_switch(value), bool) else _refuse(value, _ON)
        case "players":
            players = as_word(value)
            is_known = isinstance(players, str) and players in PLAYERS
            return players if is_known else _refuse(value, PLAYERS)
        case "text":
            text = " ".join(str(value).split()) if type(value) in (str, int) else ""
            if not text or has_control(text):
                _refuse(value, [Message("a line of text")])
            return text
        case "filter":
            items = _list(
                value.split(",") if isinstance(value, str) else value, _FEW, Message("words")
            )
            words = tuple(dict.fromkeys(map(_filter_word, items)))
            return words if words[1:] else words[0]
        case "steps":
            return _steps(value, word.limits)
    lists = []
    for number, steps in enumerate(_list(value, word.limits, Message("lists of steps")), 1):
        with within(list_place(number)):
            lists.append(_steps(steps, KEYS["do"].limits, is_inner=True))
    return tuple(lists)


_ON, _FEW = ("true", "false"), (1, MOST_WORDS)


def _refuse(value: object, uses: Iterable[str]) -> NoReturn:
    fault = Message("it can't be {value}: use {words}.", value=quote(value), words=AnyOf(uses))
    raise RulesError(with_hint(fault, as_word(value), uses))


def _filter_word(value: object) -> str:
    """A name of several words becomes one, as in `wild-hotseat`, or they would be read as marks."""
    if type(as_number(value)) is int and not isinstance(value, str):
        value = quote(as_number(value))
    if not isinstance(value, str) or len(value) > LONGEST_TEXT:
        _refuse(value, [Message("the name of a card, a colour, a number or a kind"), *SORTS])
    bare = "".join(c for c in unicodedata.normalize("NFKD", value) if not unicodedata.combining(c))
    words = str(as_word(bare, "-")).split("-")
    color = [words.pop(0)] if words[0] in (*PRINTED_COLORS, "named") and words[1:] else []
    for end in range(len(words), max(0, len(words) - 3), -1):
        kind = _squeezed("".join(words[:end]))
        kind = _ALIASES.get(kind) or re.sub(
            "^wild(?=.)", "wild-" if words[0] == "wild" else "wild", kind
        )
        if (kind in PRINTED or kind.isdigit() or kind in SORTS) and _MARKS.issuperset(words[end:]):
            name = "-".join([*color, kind, *words[end:]])
            break
    else:
        first = [words.pop(0)] if words[0] == "wild" and not color else color
        name = "-".join([*first, _squeezed("".join(words))])
    if name not in SORTS and (not _NAME.fullmatch(name) or (color and "wild" in name.split("-"))):
        raise RulesError(
            Message(
                "{value} is not a card's name, which has up to 20 of the letters a to z, as in "
                "wild-toll. Any other name can be its title.",
                value=quote(value),
            )
        )
    return name


def _steps(value: object, limits: tuple[int, int], is_inner: bool = False) -> Tables:
    steps = []
    for number, table in enumerate(_list(value, limits, Message("steps")), 1):
        with within(step_place(number)):
            if is_inner and isinstance(table, Mapping) and _BRANCHES & {*map(as_word, table)}:
                raise RulesError(Message("choose and by_lot can't be inside one another."))
            steps.append(_step(table))
    return tuple(steps)


_BRANCHES = {"choose", "by_lot"}
_STEP_WORDS = {name: verb.word for name, verb in VERBS.items()} | MODIFIERS


def _step(table: object) -> Mapping[str, Any]:
    step = _table(table, _STEP_WORDS, KEYS)
    verbs = [key for key in step if key in VERBS]
    if not verbs:
        raise RulesError(Message("a step needs a verb: {words}.", words=AnyOf(VERBS)))
    if verbs[1:]:
        raise RulesError(
            Message("a step has one verb, so put {words} in steps of their own.", words=verbs)
        )
    verb, allowed = verbs[0], VERBS[verbs[0]].word.modifiers
    if step[verb] is False:
        raise RulesError(Message("{verb} = false can never do anything: make it true.", verb=verb))
    step = {key: value for key, value in step.items() if value is not False}
    if "or_draw" in step or verb == "dare":  # which can be declined already
        step.pop("may", None)
    if step.get("who") == "self" and "who" not in allowed:
        del step["who"]
    for key in step.keys() - {verb, *allowed}:
        fault = Message(
            "{verb} takes no {key}: it takes {words}.", verb=verb, key=key, words=AnyOf(allowed)
        )
        if verb == "penalty" and key in ("who", "to"):
            advice = Message("A penalty is for the next player. For anyone else, use draw and who.")
            fault = joined([fault, advice])
        raise RulesError(fault)
    if VERBS[verb].word.takes == "number" and ("until_size" in step) != (step[verb] is True):
        raise RulesError(
            Message("write {verb} = true with until_size, or else a number.", verb=verb)
        )
    return FrozenMap(step)


def _rule(table: object) -> Mapping[str, Any]:
    rule = _table(table, KEYS, _STEP_WORDS)
    rule = {key: value for key, value in rule.items() if value is not False and value != ()}
    if "card" not in rule:
        raise RulesError(Message("it needs a card, such as 9 or wild-blank."))
    if rule.keys() <= {"title", "card"} and rule["card"] != "wild-blank":
        raise RulesError(Message("it does nothing: give it a step."))
    for key in rule.keys() & {"card", "answers", "matches"}:
        for word in [rule[key]] if isinstance(rule[key], str) else rule[key]:
            if not is_fixed(word):
                with within(key):
                    raise RulesError(
                        Message("{word} changes in play, so only a step can use it.", word=word)
                    )
    name = rule["card"]
    if "count" in rule and (not isinstance(name, str) or name in (*SORTS, *PRINTED_COLORS)):
        raise RulesError(Message("count adds one new card, so name one, such as wild-toll."))
    if "count" in rule and "title" not in rule and name.rpartition("-")[2] not in _MARKS:
        assert isinstance(table, Mapping)
        words = str(as_word(str(with_plain_keys(table, RulesError)["card"]), "-")).split("-")
        words = words[words[0] in PRINTED_COLORS :]
        if "".join(words).isalpha() and len(words) > 1 + (words[0] == "wild"):
            rule = {"title": " ".join(words).title(), **rule}  # its name has lost the spaces
    return FrozenMap(rule)
