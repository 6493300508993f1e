"""Events as lines of text for one reader."""

from __future__ import annotations

from collections.abc import Mapping

import attrs

from uno_engine.core import Ruleset, wording_of
from uno_engine.model._errors import UnoError, quote
from uno_engine.model._events import (
    BUILT_IN_EVENTS,
    CardsMoved,
    CatchMade,
    ChallengeMade,
    ColorChanged,
    DirectionChanged,
    Event,
    ExposureChanged,
    GameEnded,
    HandTurned,
    PenaltyChanged,
    PilesTurned,
    PlayerOut,
    RoundEnded,
    TargetNamed,
    TurnStarted,
)
from uno_engine.model._message import PLAYER_FIELDS, Listed, Message, Voice, as_field, as_fields
from uno_engine.model._names import snake_case
from uno_engine.text._language import Language, check_language
from uno_engine.text._phrases import PHRASES

_ABOUT_PEOPLE = (*PLAYER_FIELDS, "scores", "points")


def describe_event(
    event: Event,
    reader: str | None = None,
    *,
    names: Mapping[str, str] | None = None,
    phrases: Mapping[str, str] | None = None,
    language: Language | None = None,
    rules: Ruleset | None = None,
) -> str:
    """The event as a line of plain text, or `""` if the reader can't see it or it needs no words.

    Args:
        event: Any event, whether or not it has been through `visible_events`.
        reader: Who will read it; by default a spectator.
        names: The players' display names.
        phrases: Replacements for `PHRASES`, and words for colours and kinds such as `"red"`.
            They are used as they are, in any language.
        language: The language of the line; by default English.
        rules: The game's rules, which may have their own sentences and titles for cards.
    """
    if not isinstance(event, Event):
        raise UnoError(f"{quote(event)} is not an event.")
    if phrases is not None and not isinstance(phrases, Mapping):
        raise UnoError(f"phrases maps keys of PHRASES to sentences, and can't be {quote(phrases)}.")
    language = check_language(language).for_game(rules, names)
    seen = event.seen_by(reader)
    if seen is None:
        return ""
    voice = attrs.evolve(language._voice, phrases=phrases or {})
    if isinstance(seen, TargetNamed) and language._rules is not None:
        voice = attrs.evolve(voice, wording=wording_of(language._rules, seen.card))
    key, fields = _subject(seen, {**voice.wording, **voice.phrases})
    usual = (
        PHRASES
        if isinstance(seen, BUILT_IN_EVENTS)
        else {key: seen.phrase or _listing(key, fields)}
    )
    layers = voice.phrases, voice.wording, usual

    if reader is not None and fields.get("player") == reader:
        # The first layer that has the sentence decides, or the library would undo a rule's wording.
        layer = next((each for each in layers if key in each or f"{key}.you" in each), usual)
        if f"{key}.you" in layer:
            key += ".you"
        elif layer is not PHRASES:
            reader = None  # it has no form for "you", and "you robs" would be wrong
    elif usual is not PHRASES and key not in voice.phrases and key not in voice.wording:
        reader = None
    sentence = _sentence(voice, key, usual, fields, reader)
    template = next(layer[key] for layer in layers if key in layer)
    if sentence and _adds_cards(seen, template):
        both = {"sentence": sentence, "cards": fields["cards"]}
        return _sentence(voice, "with_cards", PHRASES, both, None)
    return sentence


def _sentence(
    voice: Voice, key: str, usual: Mapping[str, str], fields: dict[str, object], reader: str | None
) -> str:
    you = Message(voice.phrases.get("you", PHRASES["you"]))
    told = {n: _with_you(v, reader, you) if n in _ABOUT_PEOPLE else v for n, v in fields.items()}
    if key in voice.phrases:  # they have no word for "and", so their lists have only commas
        listed = {name: Listed(value) for name, value in told.items() if type(value) is tuple}
        return voice.fill(voice.phrases[key], told | listed)
    template = voice.wording[key] if key in voice.wording else usual[key]
    # Many languages change the whole sentence when it is about "you".
    for name in PLAYER_FIELDS:
        if reader is not None and fields.get(name) in (reader, (reader,)):
            if voice.translations.find(about_you := addressed(template, name)):
                template = about_you
    sentence = voice.say(Message(template), None, told)
    opening = voice.translations.find(template, count=fields.get("count")) or template
    if opening.startswith("{winners") and isinstance(first := told["winners"], tuple):
        if first[0] is you:  # as in "Tú y Cy ganan"
            return sentence[0].upper() + sentence[1:]
    return sentence


def _with_you(value: object, reader: str | None, you: Message) -> object:
    if isinstance(value, Mapping):
        return as_field({_with_you(key, reader, you): item for key, item in value.items()})
    if isinstance(value, tuple):
        return type(value)(_with_you(item, reader, you) for item in value)
    return you if reader is not None and value == reader else value


def _listing(key: str, fields: Mapping[str, object]) -> str:
    """The sentence for an event that has none: its name and its fields."""
    listed = ", ".join(f"{name} {{{name}}}" for name in fields)
    return f"{key.replace('_', ' ').capitalize()}: {listed}".rstrip(": ")


def _adds_cards(event: Event, template: str) -> bool:
    """Whether cards that the reader can see came to a hand, and the sentence doesn't name them."""
    if not isinstance(event, CardsMoved) or not event.cards or "{cards}" in template:
        return False
    return event.destination.zone == "hand" and event.source.zone != "discard"


def _subject(event: Event, own: Mapping[str, str]) -> tuple[str, dict[str, object]]:
    """The key of the event's phrase, and what can go into it. `own` adds to `PHRASES`."""
    key = snake_case(type(event).__name__)
    fields = as_fields(event)
    del fields["audience"]
    match event:
        case CardsMoved(source, destination):
            both = source.player and destination.player
            fields["player"] = source.player or destination.player
            fields["target"] = destination.player if both else None
            key = f"cards_moved.{event.reason}"
            template = own.get(key, PHRASES.get(key))
            if template is None or (event.cards is None and "{cards}" in template):
                key = f"cards_moved.{_movement(event)}"
        case DirectionChanged(direction):
            key += ".clockwise" if direction == 1 else ".anticlockwise"
        case ColorChanged(player=str()):
            key += ".named"
        case PenaltyChanged(0) | ExposureChanged(None):
            key += ".over"
        case PenaltyChanged(total, until=until):
            fields |= {"count": total - len(until), "colors": until}
            if until:
                key += ".count_until" if fields["count"] else ".until"
        case TurnStarted(asked=True):
            key += ".asked"
        case CatchMade(guilty=guilty) | ChallengeMade(guilty=guilty):
            key += ".guilty" if guilty else ".innocent"
        case PlayerOut(reason=reason):
            key += f".{reason}"
        case RoundEnded(()):
            key += ".blocked"
        case RoundEnded(winners) | GameEnded(winners):
            fields |= {"winners": winners, "count": len(winners)}  # for a verb's plural
            if isinstance(event, RoundEnded):
                fields |= {"scores": event.scores, "points": event.points}
        case PilesTurned(pile):
            fields["top"] = pile[:1]
        case HandTurned(pairs=pairs):
            fields["cards"] = Listed(new for _, new in pairs)
    return key, fields


def _movement(event: CardsMoved) -> str:
    """The built-in reason that is most like a rule's own."""
    if event.source.zone != "hand":
        return "draw" if event.source.zone == "draw" else "deal"
    if event.destination.zone == "draw" and event.reason not in ("leave", "put_out"):
        return "put_back"
    return {"hand": "give", "discard": "shed"}.get(event.destination.zone, "give_up")


def addressed(template: str, field: str) -> str:
    """The English sentence with "you" in place of a field."""
    return template.replace(f"{{{field}}}'s", "your").replace(f"{{{field}}}", "you")
