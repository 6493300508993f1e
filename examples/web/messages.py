"""The protocol: what a client may ask of a room, and what each client is told."""

from collections.abc import Collection

from attrs import asdict, define, evolve

import uno_engine as uno
from uno_engine.host import Choice, LastPlay, Notice, Room, RoomError, RoundResult, Update, choices

from .pictures import rules_shown
from .settings import chosen, configure
from .texts import spoken
from .variants import Json

# The protocol is older than some of the room's codes, and keeps its own.
CODES = {"not_seated": "spectator"} | dict.fromkeys(
    ["bad_name", "name_taken", "bad_setup"], "bad_message"
)


@define
class Reader:
    """Who is on one connection. The room keeps a person's language, and this keeps a guest's."""

    user: str | None = None
    code: str = "en"

    def language(self, room: Room) -> uno.Language:
        code = room.language(self.user).code if self.user in room.people else self.code
        return spoken(code).for_game(rules_shown(room), room.names)


def obey(room: Room, reader: Reader, message: Json, now: float) -> Update:
    """Do what a message asks. Who acts is settled by the token, whatever the message says."""
    user = reader.user
    if user is None or (user not in room.people and message.get("type") != "sit"):
        raise RoomError(uno.Message("You have no seat, so you can only watch."), "spectator")
    match message:
        case {"type": "move", "action": dict(action), "version": int(version)}:
            if room.state and not room.playing:
                raise RoomError(uno.Message("The game is over."), "game_over")
            if "claim" in message:  # the table keeps both moves or neither
                claim = message["claim"]
                if follow_up(room, user, claim) is None:
                    raise RoomError("That claim needs no second move.")
                room.move(user, claim, now=now, version=version)
                version = room.version
            return room.move(user, action, now=now, version=version)
        case {"type": "start"}:
            scores, sizes = message.get("scores"), message.get("hand_sizes")
            try:
                return room.start(user, now=now, scores=scores, hand_sizes=sizes)
            except RoomError as error:
                if error.code != "not_host" or room.playing:
                    raise
                host = room.people[room.acting_host or user].name
                text = uno.Message("Only {name} can start the game.", name=host)
                raise RoomError(text, "not_host") from None
        case {"type": "end"}:
            return room.end(user, now=now)
        case {"type": "handicaps", "scores": dict(scores), "hand_sizes": dict(sizes)}:
            return room.configure(user, now=now, scores=scores, hand_sizes=sizes)
        case {"type": "sit", "name": str(name)}:
            seat, wait = message.get("seat"), bool(message.get("wait"))
            code = reader.language(room).code
            update = room.join(user, name, now=now, seat=seat, wait=wait)
            room.set_language(user, code)
            return update
        case {"type": "rename", "name": str(name)}:
            return room.rename(user, name, now=now)
        case {"type": "language", "code": str(code)}:
            return room.set_language(user, code)
        case {"type": "back"}:
            return room.back(user, now=now)
        case {"type": "leave"}:
            return room.leave(user, now=now)
        case {"type": "kick", "name": str(name)}:
            return room.kick(user, user_called(room, name), now=now)
        case {"type": "make_host", "name": str(name)}:
            return room.make_host(user, user_called(room, name), now=now)
        case {"type": "arrange", "order": list(order)}:
            return room.configure(user, now=now, order=order)
        case {"type": "configure"}:
            return configure(room, user, message, now)
    raise RoomError("That is not a message that the table knows, or a field of it is missing.")


def user_called(room: Room, name: str) -> str:
    return next((user for user, person in room.people.items() if person.name == name), "")


def take_free_seat(room: Room, user: str, body: Json, now: float) -> Update:
    """Seat somebody who has no connection yet. Unlike `sit`, this never makes them wait."""
    if room.playing or not room.free_seats(user):
        raise RoomError("There is no seat free just now, but you can watch.", "no_seat")
    room.join(user, body.get("name") or "", now=now, seat=body.get("seat"))
    return room.away(user, now=now)


def refusal(error: Exception, language: uno.Language) -> Json:
    """The room has said it in English if it doesn't know the caller, so say its cause afresh."""
    code = getattr(error, "code", "bad_message")
    cause = error.__cause__ if isinstance(error, RoomError) else None
    text = language.error(cause if isinstance(cause, uno.UnoError) else error)
    return {"type": "refused", "code": CODES.get(code, code), "message": text}


def follow_up(room: Room, user: str | None, claim: object) -> Choice | None:
    """What a claim would ask of its own player, if that is all it does. It is not made.

    It is tried on a made-up deal that fits the player's view, so the answer holds no secret.
    """
    view = room.view(user)
    legal = view.legal_actions if view else ()
    found = [a for a in legal if isinstance(a, uno.PlayLike) and uno.to_dict(a) == claim]
    if view is None or not found:
        raise RoomError(uno.Message("That can't be done now."), "stale")
    state, events = uno.step(uno.determinize(view, 0), found[0])
    after = uno.view(state, view.player)
    if after.is_asked and all(isinstance(event, uno.QuestionAsked) for event in events):
        return choices(after, language=room.language(user))
    return None


def hint(room: Room, user: str | None) -> Json:
    found = room.hint(user or "")
    return {"type": "hint", "text": found.text, "action": uno.to_dict(found.action)}


def for_everyone(room: Room, connected: Collection[str | None], now: float) -> Json:
    """The part of a `table` message that holds no secret."""
    players = {seat.user: seat.player for seat in room.seats if seat.user}
    history = room.history
    return {
        "type": "table",
        "version": room.version,
        "seats": {
            seat.player: {
                "name": seat.name,
                "bot": seat.user is None,
                "here": seat.user is not None and seat.user in connected,
            }
            for seat in room.seats
        },
        "people": [
            {
                "name": person.name,
                "seat": players.get(user),
                "host": user == room.acting_host,
                "owner": user == room.host,
                "here": user in connected,
                "away": person.away,
                "waits_for": person.waits_for,
            }
            for user, person in room.people.items()
        ],
        "guests": sum(user not in room.people for user in connected),
        "names": dict(room.names),
        "teams": room.teams,
        "handicaps": {player: asdict(each) for player, each in room.handicaps.items()},
        "playing": room.playing,
        "awaited": [players[user] for user in room.awaited],
        "settings": chosen(room),
        "pictures": f"{hash(rules_shown(room)):x}",
        "seconds": room.settings.turn_seconds or 0,
        "seconds_left": max(0, (room.deadline or now) - now),
        "last_play": play_as_json(history.last_play),
        "called_uno": history.called_uno,
        "result": result_as_json(history.rounds[-1]) if history.rounds else None,
    }


def for_guests(room: Room, code: str) -> Room:
    """A room tells strangers everything in its own language, so this one has theirs."""
    if code == room.settings.language:
        return room
    return Room.from_json(room.to_json(), settings=evolve(room.settings, language=code))


def for_reader(room: Room, user: str | None, update: Update | None) -> Json:
    """The rest of a `table` message: all that this user, or a spectator, is told of the cards."""
    view, language, last = room.view(user), room.language(user), room.history.last_play
    events = update.events(user) if update else ()
    seen = uno.to_dict(view) if view else {}
    cards = [*view.hand, view.top, *([last.card] if last else [])] if view else []
    return {
        "you": next((seat.player for seat in room.seats if user and seat.user == user), None),
        "name": room.people[user].name if user else None,
        "free_seats": room.free_seats(user or ""),
        "language": language.code,
        "rules": language.rules(room.rules).splitlines(),
        "changes": language.rules(room.rules, only_changes=True).splitlines(),
        "view": seen or None,
        "labels": {card.name: language.card(card) for card in cards},
        "color": language.color(view.color) if view and view.color else None,
        "last_line": last_line(last, seen, language) if last else None,
        "may_call_late": bool(view and view.rules.options["uno_call"].value == "required"),
        "badges": [
            {"text": language.say(badge.text), "player": badge.player, "color": badge.color}
            for badge in (view.badges if view else ())
        ],
        "pile": language.say("Draw pile: {count}.", count=view.draw_size) if view else None,
        "choices": choice_as_json(room.choices(user)) if user and view else None,
        "events": [
            uno.to_dict(event) | {"text": uno.describe_event(event, view.player, language=language)}
            for event in events
            if view and not isinstance(event, Notice)
        ],
        "notices": [asdict(event) for event in events if isinstance(event, Notice)],
        "log": room.log(user),
    }


def last_line(play: LastPlay, view: Json, language: uno.Language) -> str:
    """The last play, in the words of the log."""
    event: uno.Event = uno.CardClaimed(play.player, play.card)
    if len(view["discard_pile"]) - 1 not in view["unseen"]["face_down"]:
        hand, pile = uno.Place("hand", play.player), uno.Place("discard")
        event = uno.CardsMoved(hand, pile, 1, "play", (play.card,))
    return uno.describe_event(event, view["player"], language=language)


def choice_as_json(choice: Choice) -> Json:
    return {
        "id": choice.id,
        "label": choice.label,
        "prompt": choice.prompt,
        "card": choice.card and choice.card.name,
        "color": choice.color,
        "bluff": choice.bluff,
        "action": choice.action and uno.to_dict(choice.action),
        "choices": [choice_as_json(each) for each in choice.choices],
    }


def play_as_json(play: LastPlay | None) -> Json | None:
    return {"player": play.player, "card": play.card.name} if play else None


def result_as_json(result: RoundResult) -> Json:
    return {
        "round": result.round,
        "winners": result.winners,
        "names": dict(result.names),
        "points": dict(result.points),
        "scores": dict(result.scores),
        "worth": dict(result.worth),
        "hands": {player: [card.name for card in hand] for player, hand in result.hands.items()},
        "last_play": play_as_json(result.last_play),
    }
