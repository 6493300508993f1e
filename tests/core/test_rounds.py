"""Deals, blocked rounds, and players who come and go."""

import pytest
from kit import (
    NAMES,
    Knock,
    cards,
    events,
    knocking,
    play,
    rule,
    saved,
    table,
)

import uno_engine as uno


def counts(state):
    progress = saved(state)["progress"]
    return progress["idle"], progress["circling"]


def counting(state):
    """The same game, one empty draw and one circle into being blocked."""
    text = uno.to_json(state).replace('"idle": 0, "circling": 0', '"idle": 1, "circling": 1')
    return uno.from_json(text, uno.State)


STACKED = play(
    table("red-draw2 red-1 red-2", "blue-draw2 blue-1", rules={"stacking": "same"}), "ann: r+2"
)


KEEPS = {"rules": {"drawn_card": "may_play"}, "draw": "red-9"}


@pytest.mark.parametrize(
    ("state", "moves", "after"),
    [
        (table("red-1 red-2"), ["ann: r1"], (0, 0)),
        (STACKED, ["bob: b+2"], (0, 0)),
        (STACKED, ["bob: draw"], (0, 0)),
        (table("red-1", rest="out"), ["ann: draw"], (2, 0)),
        (table("red-1", draw="blue-9"), ["ann: draw"], (0, 0)),
        (table("red-1", **KEEPS), ["ann: draw"], (0, 1)),
        (table("red-1", **KEEPS), ["ann: draw", "ann: pass"], (0, 0)),
        (table("red-1", **KEEPS), ["ann: draw", "ann: r9"], (0, 1)),
        (table("red-1", rest="out", **KEEPS), ["ann: draw", "ann: r9"], (0, 2)),
        (table("red-1", rest="out"), ["ann: draw", "bob: draw"], (0, 0)),
        (table("red-1"), ["cy: leave"], (0, 1)),
        (table("red-1"), ["dee: join"], (0, 1)),
    ],
)
def test_what_counts_towards_a_blocked_round(state, moves, after):
    assert counts(state) == (0, 0)
    assert counts(play(counting(state), *moves)) == after


def test_hooks_can_read_the_top_card_during_the_deal():
    tops = []
    peeks = rule(shows_hand=lambda s, t, owner, viewer: tops.append(t.discard_pile))
    rules = uno.build_rules("classic", peeks, hand_size=1)
    uno.start_game(["ann", "bob"], rules=rules, deck="red-1 red-2 red-3")
    assert set(tops) == {cards("red-3")}


def test_each_round_tells_its_colour_even_if_it_is_the_last_ones():
    reds = {card.name: 0 for card in uno.CLASSIC.cards if card.color != "red"}
    state = table("red-1", "red-2", None, rules={"cards": reds, "hand_size": 1})
    assert uno.ColorChanged("red") in events(state, "ann: r1", "ann: deal")


MERCY = {"hand_size": 2, "mercy": 3}


def test_leaving_and_joining_around_a_player_who_is_out():
    state = play(table("blue-1 blue-2", draw="blue-4", rest="out", rules=MERCY), "ann: draw")
    assert len(play(state, "dee: join").hand("dee")) == 2
    assert play(state, "bob: leave").round_winners == ("cy",)
    assert saved(play(state, "ann: leave"))["stood"] == []
    state = play(table("blue-1 blue-2", dee="red-1", draw="blue-4", rules=MERCY), "ann: draw")
    assert saved(play(state, "bob: leave"))["stood"] == [["ann", "blue-1 blue-2 blue-4"]]


def test_the_last_one_in_wins_when_the_rest_have_finished_or_left():
    state = play(table("red-1", rules={"scoring": "places"}), "ann: r1", "bob: leave")
    assert state.standings == (("ann",), ("cy",), ("bob",))


def test_a_leaver_between_rounds_ends_no_round_again():
    state = play(table("red-1", dee="blue-1", rules={"scoring": "lowest"}), "ann: r1")
    left = play(state, "bob: leave")
    assert (left.scores, left.current_player) == (state.scores, "ann")
    assert left == uno.from_json(uno.to_json(left), uno.State)


def test_a_round_ends_when_leavers_thin_it_to_one_team_with_no_hand_empty():
    hands = {name: f"red-{seat + 1}" for seat, name in enumerate(NAMES[:6])}
    state = uno.position(hands, "red-9", rules=uno.build_rules(teams=True, scoring="places"))
    state = play(state, "ann: r1", "ann: leave", "bob: leave", "eve: leave")
    assert state.standings[:2] == (("dee",), ("cy", "fay"))
    assert state.winners == ("dee",)


def test_a_hook_called_in_the_midst_of_a_deal_or_a_flip_matches_against_the_top_card():
    matched = []

    def look(self, table, *_):
        top = table.top
        twins = [card for card in table.rules.faces if card.kind == top.kind]
        matched.extend(table.can_play("ann", c) for c in twins if c.color in table.colors)
        return False

    def buries_opening(self, table, card):
        return look(self, table) or card.number != 5

    watcher = rule(shows_hand=look, buries_opening=buries_opening)
    uno.start_game(NAMES[:2], rules=uno.build_rules("classic", watcher), seed=1)
    state = table("red-flip red-1 red-2", rules=uno.build_rules("flip", watcher))
    events(state, "ann: red-flip")
    assert matched and all(matched)


def test_a_player_who_has_gone_out_can_leave_a_loaded_game():
    state = play(table("red-1", dee="blue-1", rules={"scoring": "places"}), "ann: play red-1")
    loaded = uno.from_json(uno.to_json(state), uno.State)
    assert play(loaded, "ann: leave") == play(state, "ann: leave")


def test_a_fine_ends_an_exposure_in_a_loaded_game():
    state = knocking(lambda _, table: table.fine("ann", 1, "mine"), ann="red-1 red-2")
    custom = [type(each) for each in state.rules.custom]
    state = uno.from_json(uno.to_json(play(state, "ann: red 1")), uno.State, custom=custom)
    assert state.exposed == "ann"
    assert uno.apply(state, Knock("cy")).exposed is None
