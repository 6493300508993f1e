"""What release 2.0.0 stored in the middle of a `[[rule]]`'s steps. The files are never rewritten.

Ann has played Crossroads, and has picked the first of two cards to give to Bob.
"""

import pickle

import pytest
from kit import ROOT, names, play

import uno_engine as uno
from uno_engine.host import Room

V2 = ROOT / "tests" / "stored" / "v2"


def text(name):
    return (V2 / name).read_text("utf-8")


def pickled(key):
    return pickle.loads((V2 / "values.pickle").read_bytes())[key]


STATES = {
    "save": lambda: uno.from_json(text("state.json"), uno.State),
    "record": lambda: uno.Record.load(V2 / "record.uno").state,
    "room": lambda: Room.from_json(text("room.json")).state,
    "room's record": lambda: Room.from_json(text("room.json")).record.state,
    "pickled state": lambda: pickled("state"),
    "pickled record": lambda: pickled("record").state,
}


@pytest.mark.parametrize("source", STATES)
def test_the_steps_go_on_where_they_stopped(source):
    state = STATES[source]()
    assert state.rules == uno.load_rules(V2 / "variant.toml")
    state = play(state, "ann: select blue-7")
    assert names(state.hand("bob")) == "red-1 red-2 red-skip blue-2 blue-7"
    assert state.current_player == "ann"


def test_a_room_keeps_its_people_and_its_log():
    room = Room.from_json(text("room.json"))
    assert [(seat.name, seat.level) for seat in room.seats] == [
        ("Ann", None),
        ("Bob", None),
        ("Cy", "hard"),
    ]
    assert "Ann juega Crossroads" in room.log("@bob")


def test_views_and_results():
    for seen in uno.from_json(text("view.json"), uno.View), pickled("view"):
        assert uno.Select("ann", "blue-7") in seen.legal_actions
        assert uno.Select("ann", "red-1") not in seen.legal_actions
    assert pickled("language").action(uno.Catch("bob", "ann")) == "Pillar a Ann"
    assert [move.number for move in pickled("review").moves] == [1, 2, 3]
    assert pickled("verdict").sound
