"""What is done only to save time gives what the long way gives."""

import enum
import pickle

import attrs
import pytest
from kit import ROOT, play, rule, table, wander

import uno_engine as uno
from uno_engine.bots import _playout
from uno_engine.bots._random import seeded
from uno_engine.core import hooks_of
from uno_engine.engine import _view
from uno_engine.engine._state import game_of

RED_7 = {"card": "red-7", "do": [{"draw": 1}]}
VARIANTS = {name: uno.build_rules(name) for name in uno.PRESETS} | {
    "busy flex": uno.build_rules("flex", jump_in=True, stacking="any", false_catch_penalty=1),
    "busy flip": uno.build_rules("flip", teams=True, multi_play=True, finish="no_wild"),
    "ready cards": uno.load_rules(ROOT / "examples" / "ready-cards.toml"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_sketch_refuses_cards_as_a_whole_deal_does(name, monkeypatch):
    states = wander(VARIANTS[name], 5, 60).states
    views = [uno.view(state, player) for state in states for player in state.players]
    quick = [view.cards for view in views]
    monkeypatch.setattr(_view, "sketch", lambda view: _view.sample_cards(view, 0))
    assert quick == [view.cards for view in views]


def test_a_view_is_the_frozen_value_that_its_class_makes():
    view = uno.view(uno.new_game(["ann", "bob"], seed=1), "ann")
    assert type(view) is uno.View
    assert view == attrs.evolve(view) == pickle.loads(pickle.dumps(view))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        view.round = 2


@pytest.mark.parametrize("tag", ["a", ["a"]])
def test_an_action_that_is_offered_twice_is_listed_once(tag):
    @attrs.frozen
    class Wave(uno.Action):
        number: int
        tag: object

    def offer(self, t, player):
        return [*(Wave(player, n, tag) for n in (1, 2, 1, 3)), uno.Draw(player)]

    state = table(
        "blue-1 blue-2", "green-7", rules=uno.build_rules("classic", rule(offer_actions=offer))
    )
    waves = [Wave("ann", n, tag) for n in (1, 2, 3)]
    assert list(uno.legal_actions(state)) == [uno.Draw("ann"), *waves]


def test_shared_values_keep_an_enums_member_apart_from_its_name():
    seats = enum.StrEnum("Seats", "ann bob")
    for names in (["ann", "bob"], list(seats), ["ann", "bob"]):
        state = uno.new_game(names, rules=VARIANTS["liars"], seed=2)
        named = []
        for _ in range(6):
            named += [action.player for action in uno.legal_actions(state)]
            state, events = uno.step(state, uno.default_action(state))
            named += [e.player for e in events if isinstance(e, uno.TurnStarted)]
            named += [e.destination.player for e in events if isinstance(e, uno.CardsMoved)]
        assert {type(name) for name in named if name} == {type(names[0])}


def test_a_table_adds_one_check_to_other_cards_and_nothing_to_draws_or_turns():
    plain, ruled = hooks_of(uno.CLASSIC), hooks_of(uno.rules_from_dict({"rule": [RED_7]}))
    for hook in ("on_take", "on_turn_start", "on_turn_end", "on_skip"):
        assert len(getattr(ruled, hook)) == len(getattr(plain, hook))
    before, after = plain.of_face["blue-5"], ruled.of_face["blue-5"]
    assert (after.before_play, after.after_play) == (before.before_play, before.after_play)
    assert len(after.on_play) == len(before.on_play) + 1


def test_steps_still_wait_for_the_hands_that_a_second_card_passes():
    rules = uno.rules_from_dict({"rule": [RED_7], "multi_play": True, "seven_zero": True})
    hands = {"ann": "red-7 blue-7 green-1 green-2 green-3", "bob": "yellow-1 yellow-2"}
    state = uno.position(hands, top="red-3", rules=rules)
    for card in ("red-7", "blue-7"):
        plays = [a for a in uno.legal_actions(state) if isinstance(a, uno.Play)]
        state = uno.apply(state, next(play for play in plays if play.card.name == card))
    state = uno.apply(state, uno.Pass("ann"))
    assert [card.name for card in state.hand("bob")] == ["green-1", "green-2", "green-3"]
    assert len(state.hand("ann")) == 3


def test_a_rule_can_await_only_the_cards_that_pass_hands():
    awaited = []
    waits = uno.only_when("passes_hand")(lambda self, t, play: awaited.append(play.card.name))
    rules = uno.build_rules("classic", rule(after_play=waits), seven_zero=True)
    state = table("red-1 blue-1 blue-2", "red-0 green-1 green-2", rules=rules)
    play(state, "ann: play red-1", "bob: play red-0")
    assert awaited == ["red-0"]


@pytest.mark.parametrize("name", VARIANTS)
def test_a_playout_that_skips_needless_advice_is_the_same_game(name, monkeypatch):
    def played():
        game = game_of(uno.new_game(list("abcd"), rules=VARIANTS[name], seed=1))
        return _playout.play_round(game, seeded(0), 300), game.key()

    quick = played()
    monkeypatch.setattr(_playout, "advised_cards", lambda hooks: None)
    assert quick == played()
