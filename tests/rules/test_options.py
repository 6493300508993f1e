"""Corners of the options that a scenario file can't express."""

from collections import Counter

import pytest
from kit import (
    NAMES,
    legal,
    play,
    rule,
    saved,
    table,
)

import uno_engine as uno
from uno_engine.storage._variants import rules_to_dict


def test_an_honest_drawn_wild_draw_four_is_playable_under_strict():
    state = table("blue-9", draw="wild-draw4", rules={"wild_draw4": "strict"})
    assert play(state, "ann: draw").phase == "drawn"


def test_under_places_a_last_draw_card_hits_at_once_even_with_stacking():
    state = play(table("red-draw2", rules={"scoring": "places", "stacking": "same"}), "ann: r+2")
    assert (state.current_player, state.pending_draw, len(state.hand("bob"))) == ("cy", 0, 4)


def test_deflecting_is_for_the_victim_of_a_penalty_alone():
    state = table("red-draw2 red-1 red-2", cy="red-skip red-reverse", rules={"deflect": True})
    assert legal(state, "cy") == legal(play(state, "ann: r+2"), "cy") == []


def test_strict_bars_only_the_wilds_that_draw():
    state = table(
        "wild red-draw2 red-1 wild-drawcolor",
        rules={"wild_draw4": "strict", "cards": {"wild-drawcolor": 1}},
    )
    playable = {str(move.card) for move in uno.legal_actions(state) if isinstance(move, uno.Play)}
    assert playable == {"red-1", "red-draw2", "wild"}


def test_the_official_opening_buries_a_wild_draw_color():
    rules = uno.build_rules("official", hand_size=1, cards={"wild-drawcolor": 1})
    state = uno.new_game(["ann", "bob"], rules=rules, deck="red-1 red-2 wild-drawcolor red-3")
    assert str(state.top) == "red-3"


def test_the_dealer_starts_on_an_opening_reverse_with_the_setting_from_a_file():
    rules = uno.rules_from_text('opening = "official"\nhand_size = 1')
    state = uno.new_game(NAMES[:3], rules=rules, deck="red-1 red-2 red-3 red-reverse")
    assert (state.current_player, state.direction) == (state.dealer, -1)


def test_a_false_catch_on_one_caller_leaves_the_other():
    state = table("red-1 red-2", "red-4 red-5", rules={"false_catch_penalty": 1})
    state = play(state, "ann: r1 uno", "bob: r4 uno", "cy: catch ann")
    assert uno.view(state, "cy").legal_actions[-1:] == (uno.Catch("cy", "bob"),)
    assert uno.view(uno.determinize(uno.view(state, "cy"), 0), "cy") == uno.view(state, "cy")


def test_the_limits_of_the_options():
    assert uno.build_rules(teams=True).min_players == 4
    assert uno.build_rules(hand_size=100, decks=2, uno_penalty=100).hand_size == 100
    for options in ({"hand_size": 101, "decks": 2}, {"uno_penalty": 101}, {"cards": {"red-10": 1}}):
        with pytest.raises(uno.RulesError):
            uno.build_rules(**options)


def test_a_bluffer_knows_their_own_guilt_until_the_penalty_is_paid():
    state = play(table("wild-draw4 red-9"), "ann: +4 blue", "cy: catch ann")
    guesses = [uno.determinize(uno.view(state, "ann"), seed) for seed in range(8)]
    assert {play(guess, "bob: challenge").current_player for guess in guesses} == {"bob"}
    assert "red-9" not in str(saved(play(state, "bob: draw"))["memory"])


def test_every_option_has_a_title_of_its_own_and_shares_a_group():
    options = uno.CLASSIC.options.values()
    assert len({option.title for option in options}) == len(options)
    groups = Counter(option.group for option in options)
    assert min(groups.values()) > 1
    assert uno.Option.group not in groups


def test_the_choices_of_an_option_are_read_only():
    with pytest.raises(TypeError):
        uno.CLASSIC.options["stacking"].choices["mine"] = "Anything goes."


@pytest.mark.parametrize("seed", range(30))
def test_the_highest_card_deals_and_ties_turn_again(seed):
    rules = uno.build_rules(first_dealer="highest_card")
    state, told = uno.start_game(NAMES[:6], rules=rules, seed=seed)
    shown = [event for event in told if isinstance(event, uno.DealerCardShown)]
    tied = NAMES[:6]
    while len(tied) > 1:
        turned, shown = shown[: len(tied)], shown[len(tied) :]
        assert [event.player for event in turned] == tied
        best = max(event.card.number or 0 for event in turned)
        tied = [event.player for event in turned if (event.card.number or 0) == best]
    assert (shown, tied) == ([], [uno.view(state, None).dealer])
    assert len(state.draw_pile) == 108 - 1 - sum(len(state.hand(p)) for p in state.players)


def test_with_no_number_cards_the_first_dealer_is_drawn_by_lot():
    rules = uno.build_rules("all_wild", first_dealer="highest_card")
    games = [uno.new_game(NAMES[:3], rules=rules, seed=seed) for seed in range(20)]
    assert {uno.view(state, None).dealer for state in games} == set(NAMES[:3])


def test_a_game_lasts_its_rounds_and_a_round_its_turns():
    rules = uno.build_rules(rounds=3, turn_limit=4, drawn_card="keep", opening="number")
    state, moves = uno.new_game(NAMES[:3], rules=rules, seed=1), []
    while not state.is_over:
        moves.append(uno.default_action(state))
        state = uno.apply(state, moves[-1])
    a_round = [uno.Draw] * 4
    assert list(map(type, moves)) == [*a_round, uno.Deal, *a_round, uno.Deal, *a_round]


@pytest.mark.parametrize("hook", ["game_winners", "rank", "plays_on"])
def test_an_option_does_not_silently_override_a_users_policy(hook):
    mine = rule(**{hook: lambda *_: ()})
    name, value = ("team_finish", "all") if hook == "plays_on" else ("rounds", 2)
    with pytest.raises(uno.RulesError, match=f"{name} and mine can't be used together"):
        uno.build_rules("classic", mine, **{name: value})


def test_larger_teams_need_their_seats():
    rules = uno.build_rules(teams=True, team_size=3)
    assert uno.view(uno.new_game(NAMES[:9], rules=rules), None).teams[0] == ("ann", "dee", "gus")
    with pytest.raises(uno.SetupError, match="for 6 to 10 players, not 3"):
        uno.new_game(NAMES[:3], rules=rules)
    with pytest.raises(uno.SetupError, match="8 players can't form teams of 3"):
        uno.new_game(NAMES[:8], rules=rules)
    with pytest.raises(uno.RulesError, match=r"team_size and teams .* 10 seats"):
        uno.build_rules(teams=True, team_size=6)
    assert uno.build_rules(teams=True, team_size=6, decks=2).min_players == 12
    assert rules_to_dict(rules) == {"base": "classic", "teams": True, "team_size": 3}


def test_under_places_a_team_ranks_by_its_last_partner():
    rules = uno.build_rules(teams=True, team_finish="all", scoring="places")
    hands = ["red-1", "red-2", "red-4", "red-5 blue-1 blue-2", "red-6", "red-7"]
    state = uno.position(dict(zip(NAMES, hands, strict=False)), "red-3", rules=rules)
    state = play(state, "ann: r1", "bob: r2", "cy: r4", "dee: r5", "eve: r6", "fay: r7")
    assert state.standings == (("bob", "eve"), ("cy", "fay"), ("ann", "dee"))


def test_a_wild_may_name_the_only_colour_of_the_deck():
    cards = {card.name: 0 for card in uno.CLASSIC.faces if card.color not in (None, "red")}
    state = table("wild", "red-1", "red-2", rules={"wild_changes_color": True, "cards": cards})
    assert legal(state, "ann") == ["play wild red", "draw"]


def test_a_wild_skip_can_be_blocked():
    rules = {"base": "all_wild", "block_skip": True}
    state = table("wild-skip wild", "wild-skip wild", "wild", top="wild", rules=rules)
    state = play(state, "ann: play wild-skip uno", "bob: play wild-skip uno", "cy: pass")
    assert state.current_player == "ann"


def test_a_call_made_with_a_flexed_card_can_be_falsely_caught():
    state = table(
        "red-skip-flex red-1", "green-1", "blue-1", rules={"base": "flex", "false_catch_penalty": 2}
    )
    state = uno.apply(state, uno.Flex("ann", "red-skip-flex", uno=True))
    assert len(play(state, "bob: catch ann").hand("bob")) == 3


@pytest.mark.parametrize(
    ("multi_play", "cards", "prompt", "may_add"),
    [
        (False, "r5", "Add the next card of a straight, or pass.", "red-4 red-6"),
        (True, "r5", "Add the same number or the next card of", "red-4 red-6 blue-5"),
        (True, "r5 r4", "Add the next card of a straight, or pass.", ""),
        (True, "r5 b5", "Add another 5, or pass.", ""),
    ],
)
def test_the_pause_of_a_straight_says_what_may_be_added(multi_play, cards, prompt, may_add):
    rules = uno.build_rules(straights=True, multi_play=multi_play)
    state = table("red-4 red-5 red-6 blue-5 green-9", rules=rules)
    state = play(state, *(f"ann: {card}" for card in cards.split()))
    assert state.question.prompt.startswith(prompt)
    assert legal(state, "ann") == [*(f"play {card}" for card in may_add.split()), "pass"]
