"""The settings page: what it offers, and how its answers set up a room."""

from functools import cache
from typing import Any

import uno_engine as uno
from uno_engine.host import LEVELS, Room, RoomError, Seat, Settings, Update

from .texts import language_for, page_texts, spoken
from .variants import Json, as_table, form_words, plain, read_rules, ready_cards

MAX_SEATS = 10
AWAY_SECONDS = 10  # with no page open, before a bot stands in or somebody else acts for the host
CALL_SECONDS = 1  # so that a call of UNO can cross a slow network before anyone's catch counts


@cache
def on_offer(code: str) -> Json:
    """The page's texts, and all that the settings page is drawn from, in one language."""
    language = spoken(code)
    presets = {
        base: {
            "title": language.say(title_of(base)),
            "meaning": language.say(meaning),
            "options": {
                name: option_as_json(option, language)
                for name, option in uno.build_rules(base).options.items()
            },
        }
        for base, meaning in uno.PRESETS.items()
    }
    return {
        "language": code,
        "languages": {each: uno.Language.load(each).name for each in uno.Language.available()},
        "texts": page_texts(language),
        "presets": presets,
        "levels": list(LEVELS),
        "words": form_words(language),
        "ready": ready_cards(language),
    }


def title_of(word: str) -> str:
    """The library has no titles for presets or for an option's choices, so `locale/` has these."""
    return word.replace("_", " ").capitalize()


def option_as_json(option: uno.Option[Any], language: uno.Language) -> Json:
    return {
        "title": language.say(option.title),
        "group": language.say(option.group),
        "value": plain(option.value),
        "meaning": language.say(option.meaning),
        "choices": {word: language.say(meaning) for word, meaning in option.choices.items()},
        "titles": {word: language.say(title_of(word)) for word in option.choices},
        "limits": option.limits and [option.limits[0], option.limits[-1]],
    }


def chosen(room: Room) -> Json:
    """The answers that would set up this room. The rules are a preset and the changes to it."""
    return {"rules": as_table(room.rules), "seats": len(room.seats), **from_settings(room.settings)}


def from_settings(settings: Settings) -> Json:
    return {
        "level": settings.stand_in,
        "seconds": settings.turn_seconds or 0,
        "hints": settings.hints,
        "locked": settings.locked,
        "join_mid_round": settings.join_mid_round,
    }


def to_settings(answers: Json, pace: float) -> Settings:
    level, hints = answers.get("level", "medium"), answers.get("hints", True)
    if not isinstance(level, str) or level not in LEVELS:
        raise RoomError(f"The level must be one of {', '.join(LEVELS)}.")
    return Settings(
        turn_seconds=whole_number(answers.get("seconds", 30), "The turn timer", 0, 600) or None,
        bot_seconds=pace,
        catch_seconds=3 * pace,
        round_seconds=12 * pace,
        away_seconds=AWAY_SECONDS,
        stand_in=level,
        fixed_seats=True,
        hints=hints,
        locked=answers.get("locked", False),
        # There are no accounts, so a newcomer may be a player who wants to see a bot's hand.
        join_mid_round=answers.get("join_mid_round", False),
        call_seconds=CALL_SECONDS,
    )


def new_room(user: str, answers: Json, pace: float, now: float) -> Room:
    """A room in which `user` is the host, and bots have the other seats."""
    settings = to_settings(answers | {"locked": False}, pace)  # or it would keep the host out
    room = Room(settings=settings, seats=[Seat("p0", "Adabot", level=settings.stand_in)])
    room.join(user, answers.get("name") or "", now=now)
    if "language" in answers:
        room.set_language(user, language_for(answers["language"]).code)
    set_table(room, user, {"rules": {}, "seats": 4} | answers, now)
    return room


def configure(room: Room, user: str, answers: Json, now: float) -> Update:
    """Change what the answers name. The rules and the seats can only change between games."""
    if "rules" in answers or "seats" in answers:
        set_table(room, user, chosen(room) | answers, now)
    settings = to_settings(chosen(room) | answers, room.settings.bot_seconds)
    return room.configure(user, now=now, settings=settings, level=settings.stand_in)


def set_table(room: Room, user: str, answers: Json, now: float) -> None:
    size = whole_number(answers["seats"], "The number of seats", 2, MAX_SEATS)
    rules = read_rules(answers["rules"])
    # A trial deal has the engine judge whether the rules suit this many seats.
    uno.new_game([f"p{n}" for n in range(size)], rules=rules)
    if rules != room.rules or room.playing:  # the room announces a change, or refuses it in a game
        room.configure(user, now=now, rules=rules)
    while len(room.seats) < size:
        room.add_bot(user, room.settings.stand_in, now=now)
    while len(room.seats) > size:
        bots = [seat.player for seat in room.seats if seat.user is None]
        if not bots:
            text = uno.Message("More than {size} people have seats. Free a seat first.", size=size)
            raise RoomError(text)
        room.remove_bot(user, bots[-1], now=now)


def whole_number(value: object, what: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise RoomError(f"{what} must be a whole number from {low} to {high}.")
    return value
