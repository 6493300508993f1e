from collections import Counter
from itertools import permutations

import attrs
import pytest
from attrs import evolve
from kit import (
    cards,
    legal,
    names,
    play,
    rule,
    saved,
    table,
    wander,
)

import uno_engine as uno
from uno_engine.engine import _sampling
from uno_engine.engine._matching import random_matching
from uno_engine.engine._sampling import sample_game

SHARED = (
    "rules players active teams current_player dealer top color colors direction "
    "side pending_draw exposed phase round scores standings round_winners winners is_over"
).split()


@pytest.mark.parametrize("preset", uno.PRESETS)
def test_a_view_shares_what_is_public(preset):
    rules = uno.build_rules(preset, hand_size=2, target_score=60, teams=preset == "party")
    for state in wander(rules, 3, 120).states[::3]:
        seen = uno.view(state, "bob")
        assert [getattr(seen, name) for name in SHARED] == [getattr(state, n) for n in SHARED]
        asked = state.question
        if asked and "bob" in [
            p for poll in saved(state)["progress"]["polls"] for p in poll["waiting"]
        ]:
            asked = evolve(asked, player="bob")
        assert seen.question == asked
        hidden = {len(seen.discard_pile) - 1 - place for place, _ in saved(state)["face_down"]}
        for at, pair in enumerate(zip(seen.discard_pile, state.discard_pile, strict=True)):
            assert pair[0] == pair[1] or at in hidden
        assert (seen.hand, seen.draw_size) == (state.hand("bob"), len(state.draw_pile))
        assert seen.hand_sizes == {player: len(state.hand(player)) for player in state.players}
        assert seen.legal_actions == uno.legal_actions(state, "bob")
        assert uno.view(uno.determinize(seen, 1), "bob") == seen


def test_a_bluff_and_an_honest_card_look_alike_to_the_others():
    bluff = play(table("wild-draw4 red-9 blue-8", seed=1), "ann: +4 blue")
    honest = play(table("wild-draw4 yellow-7 green-6", seed=987654321), "ann: +4 blue")
    for viewer in ("bob", "cy", None):
        seen = uno.view(bluff, viewer)
        assert seen == uno.view(honest, viewer)
        assert uno.to_json(seen) == uno.to_json(uno.view(honest, viewer))
        assert "red-9" not in repr(seen) + uno.to_json(seen)
        assert "987654321" not in repr(uno.view(honest, viewer))
    assert uno.view(bluff, "ann") != uno.view(honest, "ann")


def test_a_view_marks_bluffs_and_the_drawn_card():
    state = table("wild-draw4 red-9 wild", draw="blue-4", rules={"base": "official"})
    assert {str(bluff.card) for bluff in uno.view(state, "ann").bluffs} == {"wild-draw4"}
    assert uno.view(table("wild-draw4 blue-3 wild"), "ann").bluffs == ()
    drawn = play(state, "ann: draw")
    assert [str(uno.view(drawn, p).drawn_card) for p in ("ann", "bob")] == ["blue-4", "None"]


def test_hands_are_known_only_when_the_round_is_over():
    state = table("red-1")
    spectator = uno.view(state)
    assert (spectator.known_hands, spectator.hand, spectator.legal_actions) == ({}, (), ())
    assert (spectator.backs, spectator.draw_back) == ({}, None)
    over = uno.view(play(state, "ann: r1"))
    assert over.known_hands == {
        "ann": (),
        "bob": cards("green-1 green-2"),
        "cy": cards("yellow-1 yellow-2"),
    }


def test_a_leaver_sees_as_a_spectator_and_a_stranger_is_refused():
    state = play(table("red-1"), "bob: leave")
    assert attrs.evolve(uno.view(state, "bob"), player=None) == uno.view(state)
    for stranger in ("zed", 5, []):
        with pytest.raises(uno.UnoError, match="is not in this game"):
            uno.view(state, stranger)


def tiny(names, **options):
    counts = {card.name: 0 for card in uno.CLASSIC.cards} | Counter(names.split())
    return uno.build_rules(hand_size=1, cards=counts, **options)


def is_even(counts, outcomes, limit):
    mean = sum(counts.values()) / outcomes
    return len(counts) == outcomes and sum((n - mean) ** 2 / mean for n in counts.values()) < limit


def test_determinize_deals_the_unseen_cards_evenly():
    rules = tiny("red-1 red-3 blue-1 blue-2 blue-3 blue-4")
    seen = uno.view(table("red-1", "blue-1", None, rules=rules), "ann")
    states = [uno.determinize(seen, seed) for seed in range(1200)]
    assert is_even(Counter(s.hand("bob") + s.draw_pile for s in states), 24, 49.7)
    assert states[5] == uno.determinize(seen, 5)


def test_determinize_samples_a_pending_bluff_with_the_hand():
    rules = tiny("wild-draw4 red-3 red-9 green-1 blue-1 blue-2 blue-3")
    state = play(table("wild-draw4 red-9", "green-1", None, rules=rules), "ann: +4 blue uno")
    bluffs = 0
    for seed in range(400):
        guess = uno.determinize(uno.view(state, "bob"), seed)
        is_bluff = play(guess, "bob: challenge").current_player == "bob"
        assert is_bluff == (names(guess.hand("ann")) == "red-9")
        bluffs += is_bluff
    assert 72 < bluffs < 128  # one hand in four
    own = uno.determinize(uno.view(state, "ann"), 0)
    assert play(own, "bob: challenge").current_player == "bob"


def test_a_caught_bluffers_guilt_rests_on_the_hand_before_the_catch():
    state = play(table("wild-draw4 red-9"), "ann: +4 blue", "cy: catch ann")
    guesses = (uno.determinize(uno.view(state, "bob"), seed) for seed in range(200))
    bluffs = sum(play(guess, "bob: challenge").current_player == "bob" for guess in guesses)
    assert 28 < bluffs < 66  # 24 of 104 unseen cards are red; five cards would give 74%


@pytest.mark.parametrize("rules", [{}, {"draw_until_playable": True, "drawn_card": "may_play"}])
def test_determinize_knows_that_a_drawn_card_was_playable(rules):
    state = play(table("blue-9", draw="red-7", rules=rules), "ann: draw")
    guesses = [uno.determinize(uno.view(state, "bob"), seed) for seed in range(40)]
    assert all(legal(guess, "ann")[0].startswith("play") for guess in guesses)
    assert legal(uno.determinize(uno.view(state, "ann"), 1), "ann")[0] == "play red-7"


def test_determinize_scores_a_fallen_hand_from_the_cards_aside():
    rules = {"hand_size": 2, "mercy": 3}
    state = play(table("blue-1 blue-2", "red-1", draw="blue-4", rules=rules), "ann: draw")
    guess = uno.determinize(uno.view(state, "bob"), 4)
    seen = Counter(guess.draw_pile + guess.discard_pile + guess.hand("bob"))
    unseen = Counter(guess.rules.cards) - seen
    assert unseen.total() == 5
    assert play(guess, "bob: r1").scores["bob"] == sum(map(guess.rules.points, unseen.elements()))


def test_determinize_keeps_flips_backs_and_varies_their_fronts():
    state = table("red-1", "red-5/pink-2", None, rules={"base": "flip"}, draw="red-6/orange-9")
    guesses = [uno.determinize(uno.view(state, "ann"), seed) for seed in range(60)]
    assert {names(guess.hand("bob")) for guess in guesses} == {"red-5", "wild-draw2"}
    assert {str(guess.draw_pile[0]) for guess in guesses} == {"red-6", "green-skip"}
    assert {names(uno.view(guess, "bob").backs["ann"]) for guess in guesses} == {
        "pink-3",
        "purple-2",
    }


def test_a_random_matching_is_even():
    choices = [[0, 1], [1, 2], [2, 0], [3, 4, 0], [4, 5]]
    fitting = [p for p in permutations(range(6), 5) if all(map(list.__contains__, choices, p))]
    counts = Counter(tuple(random_matching(choices, seed)) for seed in range(600))
    assert sorted(counts) == fitting
    assert is_even(counts, len(fitting), 20.5)
    assert random_matching([[0, 1], [0], [1]], 0) is None


def test_a_matching_is_mixed_all_through_a_large_deck():
    pairs = [[place // 2 * 2, place // 2 * 2 + 1] for place in range(400)]
    swapped = [card != place for place, card in enumerate(random_matching(pairs, 0))]
    assert 20 < sum(swapped[:100]) < 80 and 20 < sum(swapped[300:]) < 80


def test_determinize_refuses_bad_arguments():
    state = table("red-1")
    with pytest.raises(uno.UnoError, match="Expected a View, as from view, and got State"):
        uno.determinize(state, 0)
    with pytest.raises(uno.SetupError, match="seed"):
        uno.determinize(uno.view(state), "x")
    with pytest.raises(uno.UnoError, match="not those of its deck"):
        uno.determinize(attrs.evolve(uno.view(state, "ann"), hand=cards("pink-1")), 0)


def test_a_round_that_only_circles_is_blocked():
    state = table("blue-1", cy=None, top="red-skip", draw="red-skip", rest="out")
    state = play(state, *["ann: draw", "ann: rs uno"] * 50)
    assert legal(state, "ann") == ["draw"]
    state = play(state, "ann: draw")
    assert (state.phase, state.round_winners) == ("round_over", ())


def test_drawing_and_playing_from_a_full_pile_is_not_circling():
    drew = play(table("blue-9", draw="red-5 wild", rest="out"), "ann: draw", "ann: r5 uno")
    assert drew == play(table("blue-9 red-5", draw="wild", rest="out"), "ann: r5 uno")


@pytest.mark.parametrize("moves", [["ann: leave"], ["bob: gr", "ann: gs"]])
def test_determinize_copes_with_a_bluff_that_is_past_challenging(moves):
    state = table(
        "wild-draw4 green-skip red-1 red-2", "green-reverse red-4 red-5", rules={"deflect": True}
    )
    seen = uno.view(play(state, "ann: +4 green", *moves), "cy")
    assert uno.view(uno.determinize(seen, 0), "cy") == seen


def test_a_view_prints_only_what_matters_at_a_glance():
    assert repr(uno.view(table("red-1", cy=None), "ann")) == (
        "View(player='ann', hand=(Card('red-1'),), phase=Phase.TURN, current_player='ann', "
        "top=Card('red-3'), color='red', direction=1, pending_draw=0, exposed=None, "
        "hand_sizes={'ann': 1, 'bob': 2}, draw_size=104, drawn_card=None, round=1, "
        "scores={'ann': 0, 'bob': 0})"
    )


def test_determinize_deals_flips_draw_pile_to_fit_at_the_first_try():
    state = table("red-1", rules={"base": "flip"}, draw="red-6/orange-9", rest="out")
    seen = uno.view(state, "ann")
    guess = sample_game(seen, 0)
    assert [str(guess.deck.backs[code]) for code in guess.draw] == ["orange-9"]
    with pytest.raises(uno.UnoError, match="not those of its deck"):
        uno.determinize(evolve(seen, hand=cards("red-1 red-1 red-1")), 0)


@pytest.mark.parametrize("viewer", ["ann", "bob", None])
def test_determinize_does_not_hunt_for_a_drawn_card_that_a_fine_made_a_bluff(viewer, monkeypatch):
    shown = rule(shows_hand=lambda s, t, owner, viewer: True)
    rules = uno.build_rules("flip", shown, drawn_card="must_play", false_catch_penalty=1)
    hands = {"ann": "blue-1 blue-2", "bob": "red-1 red-2"}
    state = uno.position(hands, "red-3", rules=rules, turn="bob", draw="wild-draw2 red-9")
    state = play(state, "bob: r1 uno", "ann: draw", "ann: catch bob")
    assert uno.view(state, "ann").bluffs
    deals = []
    monkeypatch.setattr(_sampling, "sample_game", lambda *a: deals.append(a) or sample_game(*a))
    assert uno.view(uno.determinize(uno.view(state, viewer), 0), viewer) == uno.view(state, viewer)
    assert len(deals) <= (1 if viewer == "ann" else 20)
