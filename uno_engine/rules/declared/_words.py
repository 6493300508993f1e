"""The keys, modifiers, players and filters of `[[rule]]`, and how each is said."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import field, frozen

from uno_engine.rules._api import PRINTED_COLORS, Card, Message, joined
from uno_engine.rules.declared._book import Filter

MOST_RULES, MOST_STEPS, MOST_LISTS, MOST_CARDS, LONGEST_TEXT = 40, 8, 10, 100, 200
MOST_WORDS = 20  # in a filter, so that the longest question still fits in a save


@frozen
class Word:
    """A word of `[[rule]]`, with what a form needs to offer it. `rule_words` gives them all.

    Attributes:
        title: A few words to label it with. Translate them with `Language.say`.
        takes: What sort of value it is set to. A `switch` that is a verb must be true.
        limits: The least and the most: of a number, of a text's length, or of a list's.
        also: What it takes besides a number, such as `all`. A `true` needs `until_size`.
        modifiers: For a verb, the modifiers that it can have.
        defaults: For a verb, what `who`, `to` and `or_draw` are if they are left out.
    """

    title: str
    takes: Literal["text", "number", "switch", "filter", "players", "steps", "lists"]
    limits: tuple[int, int] = (1, MOST_CARDS)
    also: tuple[str | bool, ...] = ()
    modifiers: tuple[str, ...] = ()
    defaults: Mapping[str, str | int] = field(factory=dict)


KEYS = {
    "title": Word(Message("Title"), "text", (1, LONGEST_TEXT)),
    "card": Word(Message("Card"), "filter"),
    "count": Word(Message("Copies to add"), "number"),
    "points": Word(Message("Points"), "number", (0, 100_000)),
    "drawn": Word(Message("Acts when it is drawn"), "switch"),
    "answers": Word(Message("Answers these cards"), "filter"),
    "matches": Word(Message("Also goes on these cards"), "filter"),
    "replaces": Word(Message("Its usual effect is off"), "switch"),
    "do": Word(Message("Steps"), "steps", (0, MOST_STEPS)),
}

MODIFIERS = {
    "who": Word(Message("Who does it"), "players"),
    "to": Word(Message("Who receives"), "players"),
    "of": Word(Message("With these cards"), "filter"),
    "may": Word(Message("They may do less, or nothing"), "switch"),
    "blind": Word(Message("The cards are picked at random"), "switch"),
    "until_size": Word(
        Message("Until the hand is this size"), "number", (0, MOST_CARDS), ("most",)
    ),
    "or_draw": Word(Message("Or else they draw"), "number"),
    "holds": Word(Message("Only if they hold such a card"), "filter"),
    "lacks": Word(Message("Only if they hold no such card"), "filter"),
}

# Each as it begins a sentence, and as it stands later in one. All are singular, so that a verb
# needs only one form in any language.
PLAYERS = {
    "self": (Message("The card's player"), Message("the card's player")),
    "others": (Message("Each other player"), Message("the other players")),
    "all": (Message("Every player"), Message("everyone")),
    "next": (Message("The next player"), Message("the next player")),
    "previous": (Message("The previous player"), Message("the previous player")),
    "left": (Message("The player on the left"), Message("the player on the left")),
    "chosen": (Message("The chosen player"), Message("the chosen player")),
    "fewest": (Message("Whoever has the fewest cards"), Message("whoever has the fewest cards")),
    "most": (Message("Whoever has the most cards"), Message("whoever has the most cards")),
    "slowest": (Message("The slowest to slap the pile"), Message("the slowest to slap the pile")),
}

# Each with its title, and as it is said after "a card".
SORTS = {
    "all": (Message("Any card"), Message("of any kind")),
    "numbers": (Message("Number cards"), Message("with a number")),
    "actions": (Message("Action cards"), Message("with a colour and no number")),
    "wilds": (Message("Wild cards"), Message("of any wild kind")),
    "draws": (Message("Draw cards"), Message("of a kind that starts a penalty")),
    "named": (Message("The colour in force"), Message("of the named colour")),
    "called_color": (
        Message("A colour to call"),
        Message("of the colour that the card's player calls"),
    ),
    "called_number": (
        Message("A number to call"),
        Message("with the number that the card's player calls"),
    ),
}


def is_fixed(word: str) -> bool:
    """Whether a filter means the same cards all through a game."""
    return word.partition("-")[0] not in ("named", "called_color", "called_number")


def fixed(cards: Filter, named: str | None, color: str | None, number: int | None) -> Filter:
    """The filter, once the colour in force and what was called are known."""
    known = {"named": named, "called_color": color, "called_number": number}
    parts = [word.partition("-") for word in cards]
    return tuple(
        f"{first if known.get(first) is None else known[first]}{dash}{rest}"
        for first, dash, rest in parts
    )


def which(cards: Filter) -> Message:
    """The filter in words that can follow "a card" or "2 cards" in any language."""
    said: list[Message] = [SORTS[word][1] for word in cards if word in SORTS]
    if colors := [Message("{color}", color=word) for word in cards if word in PRINTED_COLORS]:
        said.append(Message("of the colour {choices}", choices=_any_of(colors)))
    rest = [word for word in cards if word not in SORTS and word not in PRINTED_COLORS]
    if numbers := [word for word in rest if word.isdigit()]:
        said.append(Message("with the number {choices}", choices=_any_of(numbers)))
    if named := [title(word.removeprefix("named-")) for word in rest if not is_fixed(word)]:
        said.append(Message("of the named colour and the kind {choices}", choices=_any_of(named)))
    if kinds := [title(word) for word in rest if is_fixed(word) and not word.isdigit()]:
        said.append(Message("of the kind {choices}", choices=_any_of(kinds)))
    return _any_of(said)


def title(word: str) -> Message:
    """The name of a card or of a kind, as its ruleset and its language have it."""
    if "-" in word or word == "wild":
        return Message("{card}", card=Card.parse(word))
    return Message("{card_kind}", card_kind=word)


def _any_of(items: Sequence[str]) -> Message:
    if len(items) == 1:
        return joined(items)
    return Message("{most} or {last}", most=joined(items[:-1], ", "), last=items[-1])
