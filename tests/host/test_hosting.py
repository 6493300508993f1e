"""A whole hosted game: its record, its results, its host, and what chat services send."""

import inspect
import json
import random
from contextlib import suppress
from copy import copy

import pytest
from attrs import evolve, frozen
from test_room import HANDS, names, notices, refused, room_with

import uno_engine as uno
from uno_engine import bots
from uno_engine.host import Handicap, Room, RoomError, Seat, Settings, _journal, _usher

SHORT = uno.build_rules(target_score=1)


def lobby(*users, rules=uno.CLASSIC, **settings):
    room = Room(rules, Settings(**settings))
    for user in users:
        room.join(user, user.title(), now=0)
    return room


def reloaded(room, **keywords):
    return Room.from_json(room.to_json(), **keywords)


def play_on(room, moves):
    for _ in range(moves):
        if room.awaited:
            room.move(room.awaited[0], room.hint(room.awaited[0]).action, now=0)
        elif room.playing:
            room.tick(room.wake_at)


def against_bots(rules=uno.CLASSIC):
    room = lobby("ann", rules=rules)
    room.add_bot("ann", now=0)
    room.add_bot("ann", "easy", now=0)
    room.start("ann", now=0, seed=1)
    return room


# The record and undo.


@pytest.mark.parametrize("preset", uno.PRESETS)
def test_the_record_is_in_the_save(preset):
    room = against_bots(uno.build_rules(preset, hand_size=3))
    play_on(room, 30)
    record = reloaded(room).record
    assert (record.state, len(record.actions)) == (room.state, room.version - 1)
    assert uno.Record.from_text(record.to_text()).state == room.state


def test_a_rule_from_a_file_needs_no_classes_to_load():
    text = '[[rule]]\ncard = "wild-toll"\ncount = 16\n'
    text += 'do = [{ show = 1, of = "named", who = "others", or_draw = 2 }]'
    room = against_bots(uno.rules_from_text(text))
    play_on(room, 40)
    again = reloaded(room)
    assert (again.record.states, again.log("ann")) == (room.record.states, room.log("ann"))
    assert len(again.record.actions) == 40 and "Toll" in str(again.log())
    again.undo("ann", now=0)
    assert again.state in room.record.states[:-1]


def test_loading_replays_nothing():
    plays = []

    class Watch(uno.Rule):
        def on_play(self, table, play):
            plays.append(play)

    room = against_bots(uno.CLASSIC.with_rules(Watch()))
    play_on(room, 10)
    plays.clear()
    again = reloaded(room, custom=[Watch])
    assert again.log() == room.log() and not plays
    assert again.record.state == room.state and plays


def test_undo_goes_back_move_by_move_and_across_rounds():
    room, seen = against_bots(uno.build_rules(hand_size=2)), []
    while room.state.round < 3:
        if room.awaited and room.state.phase is not uno.Phase.ROUND_OVER:
            seen.append((room.state, room.history))
        play_on(room, 1)
    room = reloaded(room)
    for before in reversed(seen):
        version = room.version
        update = room.undo("ann", now=5)
        assert (room.state, room.history) == before
        assert update.lines() == ("Back to before Ann's last move.",)
        assert [prompt.to for prompt in update.prompts] == ["ann"]
        assert refused(room, "move", "ann", "draw", now=5, version=version) == "stale"
    assert refused(room, "undo", "ann", now=5) == "nothing_to_undo"


def test_undo_among_people_needs_the_setting_and_the_host():
    room = room_with()
    room.move("@ann", "r5", now=1)
    assert refused(room, "undo", "@ann", now=1) == "no_undo"
    room.configure("@ann", settings=evolve(room.settings, undo=True), now=1)
    assert refused(room, "undo", "@bob", now=1) == "not_host"
    room.tick(room.wake_at)  # Bob's time-out is no move of his
    room.undo("@ann", now=70)
    assert (room.record.actions, room.history.totals["bob"].time_outs) == ((), 1)


def test_undo_keeps_who_came_and_went_and_who_saw_which_hand():
    room = room_with(robots=["cy"], undo=True)
    room.move("@ann", "r5", now=1)
    room.leave("@bob", now=1)
    room.join("@di", "Di", now=1)
    room.undo("@ann", now=2)
    assert (room.state.players, len(room.state.hand("ann"))) == (("ann", "cy", "p0"), 2)
    assert refused(room, "join", "@bob", seat="cy", now=3) == "seen_a_hand"
    assert reloaded(room).record.state == room.state


def test_a_given_record_follows_the_room_and_never_a_copy():
    record = uno.Record(uno.position(HANDS, "red-3"))
    room = room_with(undo=True)
    room.take_over(record, now=0)
    copy(room).move("@ann", "draw", now=1)
    assert record.actions == ()
    room.move("@ann", "r5", now=1)
    room.move("@bob", "draw", now=1)
    room.undo("@ann", now=1)
    assert record.states == room.record.states and len(record.actions) == 1


def test_a_record_that_grows_too_long_starts_again(monkeypatch):
    monkeypatch.setattr(_journal, "MAX_JOURNAL", 200)
    room = against_bots()
    play_on(room, 40)
    record = reloaded(room).record
    assert record.state == room.state and len(record.actions) < 20


def test_a_game_goes_on_if_its_rule_has_changed_under_its_record():
    fine = [1]

    class Fine(uno.Rule):
        def on_play(self, table, play):
            table.fine("bob", fine[0], "fined")

    room = room_with(rules=uno.CLASSIC.with_rules(Fine()), undo=True)
    room.move("@ann", "r5", now=1)
    fine[0] = 2
    room = reloaded(room, custom=[Fine])
    assert room.record.states == (room.state,)
    assert refused(room, "undo", "@ann", now=1) == "nothing_to_undo"


def test_actions_that_are_written_alike_are_told_apart():
    @frozen
    class Bet(uno.Action):
        size: int | str

    class Betting(uno.Rule):
        actions = (Bet,)

        def offer_actions(self, table, player):
            return [Bet(player, 1), Bet(player, "1")]

        def on_action(self, table, action):
            table.fine(action.player, 1 + isinstance(action.size, str), "bet")

    room = room_with(rules=uno.CLASSIC.with_rules(Betting()))
    room.move("@ann", Bet("ann", "1"), now=1)
    assert reloaded(room, custom=[Betting]).record.actions == (Bet("ann", "1"),)


# Saving.


@pytest.mark.parametrize("points", [2, 2.5, object, float("nan")])
def test_a_rules_own_event_never_spoils_a_save_or_tells_its_secret(points):
    @frozen
    class Bonus(uno.Event):
        points: int

    class Giving(uno.Rule):
        events = (Bonus,)

        def on_play(self, table, play):
            table.emit(Bonus(points, audience=("bob",)))

    room = room_with(rules=uno.CLASSIC.with_rules(Giving()))
    room.move("@ann", "r5", now=1)
    again = reloaded(reloaded(room, custom=[Giving]), custom=[Giving])
    assert [again.log(user) for user in room.people] == [room.log(user) for user in room.people]
    assert ["Bonus" in str(again.log(user)) for user in (None, "@ann", "@bob")] == [0, 0, 1]


@pytest.mark.parametrize("fixed", [False, True])
def test_a_game_takes_no_more_visitors_than_it_can_save(fixed, monkeypatch):
    monkeypatch.setattr(_usher, "MAX_ENTRANTS", 80)
    room = room_with(robots=["cy"], fixed_seats=fixed)
    for number in range(90):
        room.join(f"{number}".ljust(256, "😀"), "😀" * 64, now=1)
        room.leave(f"{number}".ljust(256, "😀"), now=1)
    room.join("late", now=1)
    assert room.waiting == ("late",)
    room.end("@ann", now=2)
    assert room.waiting == () and 70 < len(room.results) <= 80
    assert len(room.to_json()) < 8_000_000 * 80 / 400
    assert reloaded(room).results == room.results


def test_a_four_seat_room_saves_small_and_in_any_order_of_keys():
    room = lobby("900", "500")
    room.add_bot("900", now=0)
    room.add_bot("900", now=0)
    room.configure("900", order=["p3", "p1", "p2", "p0"], now=0)
    room.start("900", now=0, seed=1)
    play_on(room, 150)
    text = room.to_json()
    assert len(text) < 20_000
    again = Room.from_json(json.dumps(json.loads(text, object_pairs_hook=lambda p: dict(p[::-1]))))
    assert [*again.people.items()] == [*room.people.items()]
    for part in ("names", "history", "state"):
        assert repr(getattr(again, part)) == repr(getattr(room, part))
    assert json.loads(again.to_json()) == json.loads(text)


class Remembering:
    def __init__(self, seed):
        self.dice, self.seen, self.inner = random.Random(seed), [], bots.RandomBot(seed)

    def choose(self, view):
        self.seen.append(self.dice.random())
        return self.inner.choose(view)

    def interject(self, view):
        return None

    def save_memory(self):
        return [self.seen, self.dice.getstate()[1][-1]]


@pytest.mark.parametrize("level", ["easy", "medium", "mine"])
def test_a_bots_job_changes_nothing(level):
    seats = [Seat("a", "a", level=level), Seat("b", "b", "b")]
    room = Room(seats=seats, levels={"mine": Remembering})
    room.take_over(
        uno.position({"a": "red-1 red-2 red-4 red-5 red-6", "b": "red-7"}, "red-3"), now=0
    )
    before = room.to_json()
    assert len({room.bot_job(9)().action for _ in range(12)}) == 1
    assert room.to_json() == before


@pytest.mark.parametrize("fixed", [True, False])
def test_a_newcomer_can_be_kept_from_a_bots_hand_until_the_round_ends(fixed):
    hands = {"ann": "red-5", "bob": "blue-1", "cy": "green-4", "di": "green-6"}
    room = room_with(hands, robots=["cy", "di"], fixed_seats=fixed, join_mid_round=False)
    assert room.join("@ed", "Ed", seat="di", now=1).lines() == ("Ed is waiting for a seat",)
    room.join("@flo", "Flo", now=1)
    room = reloaded(room)
    assert room.waiting == ("@ed", "@flo") and room.view("@ed") == room.view()
    room.move("@ann", "r5", now=2)
    assert (room.waiting, room.view("@ed").player) == ((), "di")
    assert (room.view("@flo").player == "cy") == fixed


def test_somebody_goes_back_to_their_own_seat_in_mid_round():
    room = room_with(fixed_seats=True, join_mid_round=False)
    room.leave("@bob", now=1)
    room.join("@bob", now=2)
    assert room.view("@bob").player == "bob"


def test_the_copy_of_a_refused_message_is_repeated():
    room = room_with()
    with pytest.raises(RoomError, match="turn"):
        room.move("@bob", "draw", now=1, id=7)
    room.move("@ann", "r5", now=1, id=7)
    assert refused(reloaded(room), "move", "@bob", "draw", now=2, id=7) == "repeated"


# Results.


def outcome(room):
    return {u: (r.won, r.place, r.score, r.left) for u, r in reloaded(room).results.items()}


def test_results_have_everyone_who_played_and_outlast_the_next_deal():
    room = room_with({**HANDS, "ann": "red-5"}, rules=SHORT)
    room.watch("@di", now=0)
    room.leave("@bob", now=1)
    assert room.results == {}
    room.move("@ann", "r5", now=2)
    room.start("@ann", now=3)
    assert outcome(room) == {
        "@ann": (True, 1, 3, False),
        "@cy": (False, 2, 0, False),
        "@bob": (False, 3, 0, True),
    }


@pytest.mark.parametrize(("own", "won"), [(0, False), (1, False), (2, True)])
def test_a_win_needs_half_of_the_seats_moves(own, won):
    hands = {"ann": "red-skip red-skip red-draw2 red-draw2", "bob": "blue-1"}
    room = room_with(hands, rules=SHORT, away_seconds=0)
    play_on(room, own)
    room.away("@ann", now=0)
    play_on(room, 20)
    assert room.state.winners == ("ann",)
    assert (room.results["@ann"].won, room.results["@ann"].moves) == (won, own)


def test_nobody_wins_by_taking_a_bots_seat_at_the_end_or_after_leaving_it():
    hands = {"ann": "red-skip red-skip red-draw2", "bob": "blue-1"}
    room = room_with(hands, rules=SHORT, fixed_seats=True)
    play_on(room, 2)
    room.leave("@ann", now=0)
    room.join("@di", now=0)
    play_on(room, 1)
    assert [(r.user, r.won, r.place) for r in room.results.values()] == [
        ("@di", False, 1),
        ("@bob", False, 2),
        ("@ann", False, 3),
    ]


# The host.


def test_the_host_ends_a_game_with_no_winner():
    room = room_with()
    assert refused(room, "end", "@bob", now=1) == "not_host"
    update = room.end("@ann", now=1)
    assert (update.lines(), update.wake_at, update.prompts) == (("Ann ends the game",), None, ())
    room = reloaded(room)
    assert not (room.playing or room.awaited or room.choices("@ann").choices)
    assert [result.won for result in room.results.values()] == [False] * 3
    for call in (["end", "@ann"], ["undo", "@ann"], ["move", "@ann", "r5"]):
        assert refused(room, *call, now=2) == "not_started"
    room.start("@ann", now=2)
    assert room.playing


@pytest.mark.parametrize("call", [("kick", "@bob"), ("remove_bot", "bob")])
def test_removing_the_last_opponent_wins_nothing(call):
    room = room_with({"ann": "red-5", "bob": "blue-1"}, robots=["bob"] * (call[0] != "kick"))
    assert getattr(room, call[0])("@ann", call[1], now=1).lines()[1:] == (
        "The game ends with no winner",
    )
    assert not (room.playing or room.state.winners or reloaded(room).results["@ann"].won)


def test_a_locked_table_seats_only_its_own_players():
    room = room_with(robots=["cy"], fixed_seats=True, locked=True)
    room.leave("@bob", now=1)
    room.join("@di", now=1)
    assert refused(room, "join", "@ed", seat="cy", now=1) == "locked"
    room.join("@bob", now=1)
    assert (room.waiting, room.view("@bob").player) == (("@di",), "bob")
    room.configure("@ann", settings=evolve(room.settings, locked=False), now=2)
    assert room.view("@di").player == "cy"


def test_the_host_stays_the_host_until_they_hand_over():
    room = lobby("ann", "bob", "cy")
    room.away("ann", now=0)
    assert room.tick(10).lines() == ("Ann is away", "Bob acts for the host")
    room = reloaded(room)
    assert (room.host, room.acting_host) == ("ann", "bob")
    room.add_bot("bob", now=11)
    assert refused(room, "make_host", "bob", "bob", now=11) == "not_host"
    room.back("ann", now=12)
    assert refused(room, "add_bot", "bob", now=12) == "not_host"
    assert refused(room, "make_host", "ann", "di", now=12) == "no_such_person"
    assert room.make_host("ann", "cy", now=12).lines() == ("Cy is now the host",)
    assert refused(room, "add_bot", "ann", now=12) == "not_host"


def test_silent_people_do_not_lock_the_lobby():
    room = lobby("ann", "bob", "cy")
    assert refused(room, "start", "cy", now=599) == "not_host"
    assert refused(reloaded(room, now=5000), "start", "cy", now=5001) == "not_host"
    reloaded(room).start("cy", now=600)
    room.back("bob", now=500)
    assert refused(room, "start", "cy", now=600) == "not_host"
    room.start("bob", now=600)
    assert (room.host, room.acting_host) == ("ann", "ann")


@pytest.mark.parametrize(
    "settings", [{}, {"turn_seconds": None, "locked": True}, {"away_after": 0}]
)
def test_a_newcomer_can_replace_an_abandoned_game(settings):
    room = room_with(**settings)
    while room.wake_at is not None and room.wake_at < 700:
        room.tick(room.wake_at)
    room.join("@di", now=700)
    room.end("@di", now=700)
    room.configure("@di", settings=Settings(), now=700)
    room.add_bot("@di", now=700)
    room.start("@di", now=700)
    assert room.view("@di").hand


def test_a_host_who_watches_a_long_game_is_not_silent():
    room = room_with(turn_seconds=None)
    room.watch("@ann", now=0)
    room.move("@bob", "draw", now=500)
    assert refused(room, "end", "@bob", now=1000) == "not_host"


# Handicaps and seats.


def test_handicaps_follow_the_person_and_are_told_to_all():
    room = lobby("ann", "bob")
    room.add_bot("ann", now=0)
    told = room.configure("ann", scores={"p1": 100}, hand_sizes={"p2": 9}, now=0).lines()
    assert told == ("Starting points for Bob: 100", "Starting cards for Adabot: 9")
    room.join("bob", seat="p2", now=0)
    assert room.handicaps == {"p1": Handicap(hand_size=9), "p2": Handicap(100)}
    room.leave("bob", now=0)
    room.join("cy", now=0)
    room = reloaded(room)
    room.join("bob", "Rob", now=0)
    for _ in range(2):
        assert "Starting points for Rob: 100" in room.start("ann", now=0).lines()
        assert room.state.scores == {"p0": 0, "p1": 0, "p2": 0, "p3": 100}
        assert refused(room, "configure", "ann", scores={}, now=0) == "started"
        room.end("ann", now=0)
    room.remove_bot("ann", "p1", now=0)
    room.add_bot("ann", now=0)
    room.start("ann", scores={}, now=0)
    assert room.handicaps == {}


def test_partners_share_their_starting_points():
    room = lobby(*"abcd", rules=uno.build_rules(teams=True))
    room.start("a", scores={"p0": 100, "p1": -20, "p3": 10}, now=0)
    assert [*room.state.scores.values()] == [100, -20, 100, -20]


@pytest.mark.parametrize("scoring", ["winner", "lowest", "elimination"])
def test_a_start_at_the_target_is_refused(scoring):
    room = lobby("a", "b", rules=uno.build_rules(scoring=scoring))
    assert refused(room, "start", "a", scores={"p1": 500}, now=0) == "bad_setup"
    room.start("a", scores={"p1": 499}, now=0)
    lobby("a", "b", rules=uno.build_rules(rounds=3)).start("a", scores={"p1": 500}, now=0)


def test_those_who_wait_are_seated_in_order_and_at_once():
    room = room_with(fixed_seats=True)
    room.watch("@early", now=0)
    for user in ("@di", "@early", "@di"):
        room.join(user, now=1)
    room = reloaded(room)
    assert ("took_over", "@di") in notices(room.leave("@bob", now=2))
    room.join("@late", now=3)
    assert room.waiting == ("@early", "@late")


def test_a_returning_player_is_offered_their_own_seat():
    room = room_with(robots=["bob"], fixed_seats=True)
    room.leave("@cy", now=1)
    assert (room.free_seats("@cy"), room.free_seats("@di")) == (("cy",), ("bob", "cy"))
    room.end("@ann", now=2)
    room.join("@cy", "Cy", now=3)
    assert names(room) == ["Ann", "Bob", "Cy"]


def test_a_claim_that_was_taken_back_is_not_the_last_play():
    hands = {"ann": "red-1 red-2 red-4", "bob": "red-5-liar blue-3 blue-4"}
    room = room_with(hands, rules=uno.build_rules("liars"))
    room.move("@ann", "r1", now=1)
    before = room.history.last_play
    room.move("@bob", uno.Claim("bob", "red-5-liar"), now=1)
    room.move("@bob", "b3", now=1)
    room = reloaded(room)
    room.move("@ann", "challenge", now=1)
    assert (room.history.last_play, room.history.totals["bob"].played) == (before, 0)


def test_a_player_has_their_moment_to_call():
    room = room_with(call_seconds=2)
    room.move("@ann", "r5", now=10)
    assert refused(reloaded(room), "move", "@cy", "catch Ann", now=11.9) == "too_soon"
    room.move("@cy", "catch Ann", now=12)
    assert room.history.totals["ann"].caught == 1


# Chat services.


@pytest.mark.parametrize("line", ["catch <@@ann>", "<@!@ann> uno!", "/catch@UnoBot <@@ann>!"])
def test_a_mention_names_a_player(line):
    room = room_with()
    room.rename("@bob", "ann!", now=0)
    room.move("@ann", "/r5@UnoBot", now=1)
    assert refused(room, "move", "@cy", "well done <@@ann>", now=1) == "not_a_move"
    room.move("@cy", line, now=1)
    assert room.history.totals["ann"].caught == 1


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("alex", "alex 2"),
        ("Al\u200bex\u2060", "Alex 2"),
        ("Alex\ufe0f", "Alex\ufe0f 2"),
        ("You", "You 2"),
        ("tú", "tú 2"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_a_name_that_would_mislead_gets_a_number(name, shown):
    room = lobby("alex")
    room.join("u2", name, now=0)
    assert room.join("u2", name, now=0).lines() == ()
    assert names(room) == ["Alex", shown]
    room.watch("u3", now=0)
    assert refused(room, "rename", "u3", name, now=0) == "name_taken"


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \u2800", "\u200d", "\u0301", ""])
def test_an_invisible_name_is_refused(name):
    assert refused(Room(), "join", "u1", name, now=0) == "bad_name"


def test_a_waiting_users_chatter_is_not_a_move():
    room = room_with()
    room.join("@di", wait=True, now=1)
    assert refused(room, "move", "@di", "good luck, all", now=1) == "not_a_move"
    for line in ("r5", "draw", "catch Ann", "wild"):
        assert refused(room, "move", "@di", line, now=1) == "not_seated"


GOOD = {"user": "1", "by": "1", "now": 1, "move": "draw", "name": "Al", "code": "es", "player": "c"}
CALLS = [
    name for name, member in vars(Room).items() if inspect.isfunction(member) and name[0] != "_"
]


@pytest.mark.parametrize("call", CALLS)
def test_wrong_arguments_raise_our_errors(call):
    game = uno.position({"a": "red-1", "b": "red-2", "c": "red-4"}, "red-3")
    waiting = Room(seats=[Seat("a", "A", "1"), Seat("b", "B", "2"), Seat("c", "C", level="easy")])
    playing = copy(waiting)
    playing.take_over(game, now=0)
    parameters = inspect.signature(getattr(waiting, call)).parameters
    good = {name: value for name, value in (GOOD | {"game": game}).items() if name in parameters}
    for room in waiting, playing:
        for name in parameters.keys() & {"user", "by"}:
            with pytest.raises(uno.UnoError, match="id is text"):
                getattr(copy(room), call)(**good | {name: 1})
        for name in parameters:
            for junk in (None, 1.5, -1, b"x", [[]], {"a": []}, {1: 2}, object()):
                twin = copy(room)
                with suppress(uno.UnoError):
                    getattr(twin, call)(**good | {name: junk})
                if call in ("take_over", "configure", "start", "join"):
                    reloaded(twin)
