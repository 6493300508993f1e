"""`SearchBot.evaluate` deals the hidden cards as likely as they are, and ranks moves with care."""

import pytest
from attrs import evolve
from kit import action, play, rule, table

import uno_engine as uno
from benchmarks import strength
from uno_engine.bots import HeuristicBot, RandomBot, SearchBot
from uno_engine.bots._honesty import chance_of_lie
from uno_engine.bots._random import seeded
from uno_engine.bots._tells import read_tells
from uno_engine.bots._trials import likely_deal, tempered
from uno_engine.core import first_fault, perform
from uno_engine.engine._state import game_of
from uno_engine.engine._view import view_of

MANY = "green-1 green-2 green-4 green-5 green-6"
LIARS = uno.build_rules("liars")


def duel(ann, bob=MANY, **more):
    return table(ann, bob, None, **more)


def deals(view, count, tells=()):
    random = seeded(0)
    return [likely_deal(view, dict(tells), random) for _ in range(count)]


@pytest.mark.parametrize(
    ("state", "move"),
    [
        (duel("red-5 blue-1"), uno.Play("ann", "red-5", uno=True)),
        (duel("red-5-liar blue-1", rules=LIARS), uno.Claim("ann", "red-5-liar", uno=True)),
    ],
    ids=["play", "claim"],
)
def test_a_move_is_listed_once_with_its_call(state, move):
    found = [each.action for each in SearchBot(0, 20).evaluate(uno.view(state, "ann"))]
    assert found[0] == move
    assert evolve(move, uno=False) in set(uno.legal_actions(state)) - set(found)


@pytest.mark.parametrize(("base", "card"), [("classic", "wild-draw4"), ("flip", "wild-draw2")])
def test_a_wild_draw_card_is_taken_to_be_honest(base, card):
    state = duel(f"{card} blue-1 blue-2 blue-4 green-7", "green-1 green-2", rules={"base": base})
    view = uno.view(play(state, f"ann: play {card} blue"), "bob")
    assert sum(deal.holds_color("ann", "red") for deal in deals(view, 60)) < 10
    assert SearchBot(0, 60).evaluate(view)[0].action == uno.Draw("bob")


def claimed(ann, bob=MANY):
    return play(duel(ann, bob, rules=LIARS), "ann: claim red-6-liar", "ann: lay blue-6-liar")


def test_a_claim_is_dealt_true_as_often_as_it_is_likely():
    state = claimed("blue-6-liar blue-1 blue-2 blue-4 blue-5 blue-7")
    view, game = uno.view(state, "bob"), game_of(state)
    found = deals(view, 200)
    lies = sum(deal.face_down != view.top for deal in found) / len(found)
    assert lies == pytest.approx(chance_of_lie(game, "bob", game.unresolved), abs=0.08)
    assert 0.1 < lies < 0.4
    assert all("liar" in deal.face_down.marks for deal in found)
    assert all(first_fault(deal) is None and view_of(deal, "bob") == view for deal in found[:30])


def test_a_claim_of_a_card_in_ones_own_hand_is_always_dealt_as_a_lie():
    view = uno.view(claimed("blue-6-liar blue-1 blue-2", "red-6-liar green-1"), "bob")
    assert all(deal.face_down != view.top for deal in deals(view, 20))
    assert SearchBot(0, 20).evaluate(view)[0].action == uno.Challenge("bob")


def test_only_the_better_bots_doubt_a_small_hands_claim():
    small = uno.view(claimed("blue-6-liar blue-1 blue-2"), "bob")
    large = uno.view(claimed("blue-6-liar blue-1 blue-2 blue-4 blue-5 blue-7 blue-8"), "bob")
    assert HeuristicBot(0).choose(small) == uno.Challenge("bob")
    assert HeuristicBot(0).choose(large) == RandomBot(0).choose(small) == uno.Pass("bob")


def test_a_card_laid_for_a_challenge_is_dealt_honest_where_it_can_be():
    state = duel("wild-challenge blue-1 blue-2", rules=LIARS)
    view = uno.view(play(state, "ann: play wild-challenge green", "bob: lay green-1"), "ann")
    found = deals(view, 40)
    for deal in found:
        size = deal.hand_size("bob")
        had_green = deal.holds_color("bob", "green")
        perform(deal, uno.Accuse("ann", "bob"))
        assert deal.hand_size("bob") == size + (-1 if had_green else 1)
    assert len({deal.hand_size("bob") for deal in found}) == 2


def test_a_chance_from_few_playouts_stays_nearer_to_evens():
    assert 0.5 < tempered([1, 1, 1, 0], 0, 0.5) < tempered([1, 1, 1, 0] * 100, 0, 0.5) < 0.75
    assert tempered([1, 1, 1, 0] * 100, 0, 0.5) == pytest.approx(0.75, abs=0.005)
    assert tempered([1] * 4, 0, 0.5) == 1


def test_a_wild_tells_which_colour_its_player_lacked_and_which_they_hold():
    before = duel("red-5 blue-7 blue-8", f"wild {MANY}")
    view = uno.view(play(before, "ann: play red-5", "bob: play wild blue"), "ann")
    tells = read_tells({}, uno.view(before, "ann"), action(before, "ann: play red-5"), view)
    assert not any(deal.holds_color("bob", "red") for deal in deals(view, 20, tells))
    assert any(deal.holds_color("bob", "red") for deal in deals(view, 20))
    assert all(deal.holds_color("bob", "blue") for deal in deals(view, 40, tells))
    assert not all(deal.holds_color("bob", "blue") for deal in deals(view, 40))


def test_luck_does_not_put_an_equal_move_before_the_plain_one():
    view = uno.view(duel("red-5 red-6 red-7 red-8 blue-1"), "ann")
    plain = HeuristicBot().evaluate(view)[0]
    for seed in range(8):
        best = SearchBot(seed, 40).evaluate(view)[0]
        assert (best.action, best.reason) == (plain.action, plain.reason)


def test_chances_follow_rules_under_which_a_good_hand_is_no_help():
    by_lot = rule(adjust_winners=lambda self, t, winners: t.pick(t.players, 1))

    def chance(rules):
        state = duel("wild wild wild wild red-1 red-2 red-4 red-5 red-6 red-7", rules=rules)
        return SearchBot(0, 400).evaluate(uno.view(state, "ann"))[0].worth

    assert chance(uno.CLASSIC) > 0.65
    assert chance(uno.build_rules("classic", by_lot)) == pytest.approx(0.5, abs=0.1)


def test_the_calibration_table_groups_positions_by_their_chance():
    rounds = [[(0.1, False), (0.7, True)], [(0.15, False), (0.75, False), (1.0, True)]]
    rows = [row[:3] for row in strength.calibration(rounds)]
    assert rows == [(2, 0.125, 0), (2, 0.725, 0.5), (1, 1, 1)]


@pytest.mark.slow
def test_under_liars_the_heuristic_is_well_ahead_of_random_play():
    rate, error = strength.win_rate(LIARS, HeuristicBot, RandomBot, 2, range(60))
    assert rate - error > 0.6
