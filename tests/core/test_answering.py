"""What a rule can see of a draw, a Skip and a penalty, and what it can undo."""

import pytest
from attrs import frozen
from kit import cards, knocking, on_play, play, rule, table, under

import uno_engine as uno
from uno_engine import lab


def test_a_rule_can_cancel_a_penalty():
    state = under(on_play(lambda s, t: t.drop_penalty()), ann="red-draw2 red-1 red-2")
    state = play(state, "ann: play red-draw2")
    assert (state.current_player, len(state.hand("bob"))) == ("bob", 2)


def test_a_negative_penalty_is_refused():
    with pytest.raises(uno.RulesError, match="use drop_penalty"):
        play(under(on_play(lambda s, t: t.penalize(-2))), "ann: play red-1")


def test_each_on_take_is_told_the_cards_though_an_earlier_one_took_more():
    seen = []

    def more(self, t, player, count, reason):
        if reason == "draw":
            t.take(player, 1, "more")

    watch = rule(name="second", on_take=lambda s, t, p, n, why: seen.append((why, t.last_taken)))
    play(under(rule(name="first", on_take=more), watch, draw="blue-8 blue-9"), "ann: draw")
    assert seen == [("more", cards("blue-9")), ("draw", cards("blue-8"))]


def test_a_rule_can_answer_a_skip_without_replacing_it():
    buy_back = rule(
        on_skip=lambda self, t, player: t.ask(self, player, "Draw to keep your turn?"),
        offer_answers=lambda self, t, player: [uno.Draw(player)],
        on_action=lambda self, t, a: (t.take(a.player, 1, "fee"), t.give_turn(a.player)),
    )
    state = play(under(buy_back, ann="red-skip red-1 red-2"), "ann: play red-skip", "bob: draw")
    assert (state.current_player, state.phase, len(state.hand("bob"))) == ("bob", "turn", 3)


@pytest.mark.parametrize(
    "then",
    [lambda t: t.end_turn(), lambda t: t.play(uno.Play("ann", "red-1"))],
    ids=["end", "play"],
)
def test_an_exposure_outlasts_the_move_that_made_it(then):
    state = play(knocking(lambda s, t: (t.expose("cy"), then(t)), cy="yellow-1"), "ann: knock")
    assert state.exposed == "cy"
    assert play(state, "bob: draw").exposed is None


class JumpersToll(uno.Rule):
    def on_play(self, table, play):
        table.take(play.player, int(table.jumped_in), "toll")


def test_a_rule_may_go_by_who_jumped_in_and_be_pure():
    state = under(JumpersToll(), options={"jump_in": True}, cy="red-3 yellow-1 yellow-2")
    assert len(play(state, "cy: play red-3").hand("cy")) == 3
    assert len(play(state, "ann: play red-1").hand("ann")) == 2
    assert not lab.verify(state.rules, budget=300).findings


def test_two_rules_of_one_class_are_told_how_and_that_works():
    @frozen
    class Toll(uno.Rule):
        count: int

        def on_play(self, table, play):
            table.take(play.player, self.count, "toll")

    with pytest.raises(uno.RulesError, match=r"class SecondToll\(Toll\): pass"):
        uno.build_rules("classic", Toll(1), Toll(2))

    class SecondToll(Toll):
        pass

    assert len(play(under(Toll(1), SecondToll(2)), "ann: play red-1").hand("ann")) == 5


def test_a_view_loads_when_a_leaver_ends_the_game_in_a_liars_challenge():
    state = table("wild-challenge red-1 red-2", cy=None, rules={"base": "liars"})
    state = play(state, "ann: play wild-challenge red", "bob: lay green-1", "bob: leave")
    view = uno.view(state, "ann")
    assert uno.from_json(uno.to_json(view), uno.View) == view
    assert uno.determinize(view, 1).winners == ("ann",)


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"cards": {"red-hit2": 1}}, "needs a launcher"),
        ({"cards": {"red-draw0": 1}}, "there is no red-draw0"),
        ({"cards": {"red-draw101": 1}}, "there is no red-draw101"),
        ({"base": "all_wild", "cards": {"wild-challenge": 1}}, "needs a deck with colours"),
        ({"base": "flex", "cards": {"wild-target2": 1}}, "of its own"),
    ],
)
def test_a_card_that_makes_no_sense_in_a_deck_is_refused(settings, error):
    with pytest.raises(uno.RulesError, match=error):
        uno.rules_from_dict(settings)
