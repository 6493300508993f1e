"""People come, go, time out and repeat themselves, and the room is saved and loaded meanwhile."""

import json
from contextlib import suppress
from copy import copy
from itertools import count

import pytest
from attrs import evolve
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import uno_engine as uno
from uno_engine.host import Notice, Room, RoomError, Settings

USERS = st.sampled_from(["ann", "bob", "cy", "di"])
NUMBERS = st.integers(0, 999)
LANGUAGES = {"ann": "es", "bob": "de", "cy": "pt_BR", "di": None}


def _ends(before, after):
    """Whether a round was scored. One that a game ends in for want of players is not."""
    resting = (uno.Phase.ROUND_OVER, uno.Phase.GAME_OVER)
    return before.phase not in resting and after.phase in resting and len(after.players) > 1


def backwards(pairs):
    return dict(reversed(pairs))


class RoomMachine(RuleBasedStateMachine):
    def __init__(self, preset, crowd):
        super().__init__()
        self.crowd = crowd
        self.rules = uno.build_rules(
            preset, hand_size=3, target_score=40, jump_in=preset == "no_mercy"
        )
        self.now = 0.0
        self.accepted = None  # the last move, as its user, its action and the version that they saw
        self.result = None
        self.ids = count()
        self.played = {}  # by user, how many moves they have made in this game

    @initialize(fixed=st.booleans(), at_once=st.booleans(), number=NUMBERS)
    def open(self, fixed, at_once, number):
        self.room = Room(self.rules, Settings(fixed_seats=fixed, undo=True, join_mid_round=at_once))
        self.room.watch("ann", now=0)
        for level in ("easy", "medium", "easy"):
            self.room.add_bot("ann", level, now=0)
        self.room.join("ann", now=0)
        self.room.join("bob", now=0)
        self.room.start("ann", now=0, seed=number)

    def call(self, method, *arguments, **keywords):
        """Make a call. A refusal must change nothing, and an update must tell no secret."""
        before = self.summary()
        try:
            update = getattr(self.room, method)(*arguments, now=self.now, **keywords)
        except RoomError:
            assert self.summary() == before
            return None
        assert update.wake_at == self.room.wake_at
        self.check_secrets(update)
        return update

    def summary(self):
        room = self.room
        people = room.seats, room.people, room.host, room.acting_host, room.waiting, room.handicaps
        return room.state, room.version, room.wake_at, room.log(), room.results, people

    def check_secrets(self, update):
        players = {seat.user: seat.player for seat in self.room.seats}
        for user in [None, *self.room.people][:6]:
            for event in update.events(user):
                if user not in players or user is None:
                    assert event.audience is None
                if isinstance(event, uno.CardsMoved) and event.cards and event.reason == "deal":
                    assert event.destination.player == players.get(user or "")
        public = [message.text for message in update.messages if message.to is None]
        assert tuple(public) == update.lines(None)
        for message in update.messages:
            assert message is update.reply or message.text in update.lines(message.to)

    @rule(user=USERS, how=st.sampled_from(["join", "watch", "leave", "away", "back"]))
    def come_or_go(self, user, how):
        if self.call(how, user) and how == "join":
            self.room.set_language(user, LANGUAGES[user])

    @rule(user=USERS, number=NUMBERS)
    def take_a_seat(self, user, number):
        self.call("join", user, seat=f"p{number % 5}", wait=number % 7 == 0)

    @rule(user=USERS, number=NUMBERS)
    def use_the_hosts_powers(self, user, number):
        calls = [("kick", user), ("add_bot",), ("remove_bot", "p1"), ("make_host", user), ("end",)]
        method, *arguments = calls[number % len(calls)]
        self.call(method, self.room.acting_host, *arguments)

    @rule(number=NUMBERS)
    def configure(self, number):
        room = self.room
        self.call("configure", room.host, settings=evolve(room.settings, locked=number % 4 == 0))
        self.call(
            "configure", room.host, scores={seat.player: number % 45 for seat in room.seats[:1]}
        )

    @precondition(lambda self: self.room.playing)
    @rule()
    def undo(self):
        room, before = self.room, self.room.record
        if self.call("undo", room.acting_host):
            after = room.record
            kept = [a for a in after.actions if not isinstance(a, uno.Join | uno.Leave)]
            made = [a for a in before.actions if not isinstance(a, uno.Join | uno.Leave)]
            assert kept == made[: len(kept)] != made
            self.played = None  # whose move it was is for the room to know

    @precondition(lambda self: not self.room.playing)
    @rule(number=NUMBERS)
    def play_again(self, number):
        if self.call("start", self.room.acting_host, seed=number):
            self.played = {}

    @rule(number=NUMBERS)
    def visit(self, number):
        """A few visitors, or now and then hundreds."""
        for _ in range(self.crowd if number % 5 == 0 else 2):
            user = f"visitor {next(self.ids)}"
            with suppress(RoomError):
                self.room.join(user, "😀" * 64, now=self.now)
                self.room.leave(user, now=self.now)

    @precondition(lambda self: self.room.playing)
    @rule()
    def drop_a_copy(self):
        before, twin = self.room.to_json(), copy(self.room)
        twin.tick(self.now + 1000)
        for change in (twin.undo, twin.end):
            with suppress(RoomError):
                change(twin.acting_host, now=self.now + 1000)
        assert self.room.to_json() == before

    @precondition(lambda self: self.room.playing)
    @rule(user=USERS)
    def send_a_message_twice(self, user):
        id = next(self.ids)
        self.call("move", user, "purple 77", id=id)
        with pytest.raises(RoomError) as caught:
            self.room.move(user, "draw", now=self.now, id=id)
        assert caught.value.code == "repeated"

    @precondition(lambda self: self.room.playing)
    @rule(numbers=st.lists(NUMBERS, min_size=3, max_size=8))
    def play(self, numbers):
        for number in numbers:
            room = self.room
            moves = [(user, a) for user in room.people for a in room.view(user).legal_actions]
            if not moves:
                self.wait()
                continue
            user, action = moves[number % len(moves)]
            typed = uno.format_action(action, names=room.names, rules=room.state.rules)
            expected, version = uno.apply(room.state, action), room.version
            sent = [action, uno.to_dict(action), typed][number % 3]
            assert self.call("move", user, sent, version=version)
            assert room.state == expected or room.version > version + 1  # latecomers were seated
            self.accepted = user, sent, version
            if self.played is not None and not isinstance(action, uno.Deal):
                self.played[user] = self.played.get(user, 0) + 1

    @precondition(lambda self: self.accepted)
    @rule()
    def repeat(self):
        user, sent, version = self.accepted
        assert self.call("move", user, sent, version=version) is None

    @rule()
    def wait(self):
        """Within a few wakings the game moves on, if anybody is there."""
        version = self.room.version
        for _ in range(8):
            if self.room.paused or not self.room.playing or self.room.version > version:
                return
            self.now = max(self.now, self.room.wake_at)
            notices = [event for event in self.call("tick").events() if isinstance(event, Notice)]
            late = [notice.player for notice in notices if notice.kind == "timed_out"]
            assert len(late) == len(set(late))
        raise AssertionError("The room has stalled.")

    @rule()
    def save_and_load(self):
        text, before = self.room.to_json(), self.summary()
        self.room = Room.from_json(json.dumps(json.loads(text, object_pairs_hook=backwards)))
        assert self.summary() == before
        assert json.loads(self.room.to_json()) == json.loads(text)

    @invariant()
    def each_reader_sees_only_their_own_cards(self):
        room = self.room
        players = {seat.user: seat.player for seat in room.seats if seat.user}
        for user in [None, *room.people] if room.playing else []:
            seen = room.view(user)
            assert seen.player == players.get(user)
            assert seen.player not in seen.backs
            assert user in players or not (seen.hand or seen.backs)

    @invariant()
    def somebody_is_in_charge(self):
        room = self.room
        if any(person.present for person in room.people.values()):
            assert not room.people[room.acting_host].away
            assert room.wake_at is not None or not room.playing
        else:
            assert room.wake_at is None

    @invariant()
    def the_record_the_results_and_the_state_agree(self):
        room, record = self.room, self.room.record
        assert record.state == room.state
        assert record.states[0].round == 1 and set(record.states[0].scores.values()) <= {*range(40)}
        ended = [s for s, t in zip(record.states[1:], record.states, strict=False) if _ends(t, s)]
        assert [each.round for each in room.history.rounds] == [state.round for state in ended]
        if room.playing:
            return
        for user, result in room.results.items():
            made = [a for a in record.actions if a.player == result.player]
            made = [a for a in made if not isinstance(a, uno.Deal | uno.Join | uno.Leave)]
            is_winner = result.player in room.state.winners and not result.left
            assert result.won == (is_winner and 2 * result.moves >= len(made))
            assert result.left or result.score == room.state.scores[result.player]
            assert self.played is None or result.moves == self.played.get(user, 0)
        assert set(self.played or ()) <= set(room.results)

    @invariant()
    def a_finished_result_never_changes(self):
        room = self.room
        result = None if room.playing else (room.version, room.names, room.history, room.results)
        if result and self.result and result[0] == self.result[0]:
            assert result == self.result
        self.result = result


@pytest.mark.parametrize(
    ("preset", "crowd"),
    [
        ("flip", 5),
        ("no_mercy", 5),
        ("liars", 5),
        pytest.param("classic", 200, marks=pytest.mark.slow),
    ],
)
def test_a_room_holds_up(preset, crowd):
    quick = settings(
        max_examples=3,
        stateful_step_count=40,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # shrinking a failure would take minutes
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(14)(lambda: RoomMachine(preset, crowd)), settings=quick)
