"""The operations and hooks with which a rule controls the deal, the round, and hidden cards."""

import pickle

import pytest
from attrs import frozen
from kit import (
    NAMES,
    Knock,
    cards,
    events,
    knocking,
    legal,
    names,
    on_play,
    play,
    refusal,
    rule,
    table,
    under,
)

import uno_engine as uno
from uno_engine.model._shuffle import sample


def sizes(state):
    return [len(state.hand(player)) for player in state.players]


def survives(state):
    """It saves, pickles and determinizes, for every reader."""
    custom = [type(each) for each in state.rules.custom]
    assert uno.from_json(uno.to_json(state), uno.State, custom=custom) == state
    for reader in (None, *state.players):
        seen = uno.view(state, reader)
        assert uno.from_json(uno.to_json(seen), uno.View, custom=custom) == seen
        assert uno.view(uno.determinize(seen, 1), reader) == seen
    return True


def dealt(*rules, **more):
    rules = uno.build_rules("classic", *rules, opening="number")
    return uno.new_game(NAMES[:3], rules=rules, seed=1, **more)


def test_a_rule_chooses_the_dealer_unless_first_is_given():
    bob_deals = rule(adjust_dealer=lambda s, t, dealer: "bob")
    assert (dealt(bob_deals).dealer, dealt(bob_deals).current_player) == ("bob", "cy")
    assert dealt(bob_deals, first="bob").current_player == "bob"
    assert legal(play(under(bob_deals, ann="red-1"), "ann: r1"), "bob") == ["deal"]
    with pytest.raises(uno.RulesError, match="'zed' to deal"):
        dealt(rule(adjust_dealer=lambda s, t, dealer: "zed"))


def test_a_rule_chooses_the_starter():
    assert dealt(rule(before_opening=lambda s, t: t.give_turn("bob"))).current_player == "bob"


def test_uneven_hands_are_dealt_one_by_one():
    deck = "red-1 red-2 red-3 red-4 red-5 red-6 red-7"
    state = dealt(hand_sizes={"ann": 1, "bob": 3, "cy": 2}, deck=deck)
    hands = [names(state.hand(player)) for player in state.players]
    assert (hands, str(state.top)) == (["red-1", "red-2 red-4 red-6", "red-3 red-5"], "red-7")


def test_handicaps_last_for_the_game_and_rules_adjust_them():
    more = rule(adjust_hand_size=lambda s, t, player, count: count + (player == "bob"))
    ends = rule(name="ends", on_take=lambda s, t, *_: t.end_round([]))
    state = dealt(more, ends, hand_sizes={"ann": 5, "bob": 2}, scores={"cy": 90})
    assert (sizes(state), state.scores["cy"], survives(state)) == ([5, 3, 7], 90, True)
    assert sizes(play(state, "ann: draw", "ann: deal")) == [5, 3, 7]


@pytest.mark.parametrize(
    ("hand_sizes", "cause"),
    [
        ({"ann": 0}, "whole number from 1"),
        ({"anne": 3}, "Did you mean ann"),
        ([3], "maps players"),
        ({"ann": 94}, "too few to deal 108"),
    ],
)
def test_bad_handicaps(hand_sizes, cause):
    with pytest.raises(uno.SetupError, match=cause):
        dealt(hand_sizes=hand_sizes)


def test_the_game_can_pause_before_the_opening_card():
    asks = rule(
        before_opening=lambda s, t: t.ask(s, "bob", "Ready?"),
        offer_answers=lambda s, t, player: [uno.Pass(player)],
    )
    state = dealt(asks)
    assert (state.discard_pile, state.top.label, state.color) == ((), "face-down card", None)
    assert survives(state)
    assert refusal(state, "dee: join").code == "cannot_join"
    for move, starter in (("bob: pass", "ann"), ("bob: leave", "ann")):
        after = play(state, move)
        assert (after.current_player, len(after.discard_pile)) == (starter, 1)


def test_a_rule_ends_the_round_and_names_its_winners():
    state = play(knocking(lambda s, t: t.end_round(["cy", "bob"])), "ann: knock")
    assert (state.phase, state.round_winners) == ("round_over", ("bob", "cy"))
    assert state.scores == {"ann": 0, "bob": 7, "cy": 7}
    assert play(knocking(lambda s, t: t.end_round([])), "ann: knock").round_winners == ()
    teams = knocking(lambda s, t: t.end_round(["dee"]), dee="blue-1", options={"teams": True})
    assert play(teams, "ann: knock").round_winners == ("bob", "dee")


def test_a_rule_ends_the_game():
    state = play(knocking(lambda s, t: t.end_game(["cy"])), "ann: knock")
    assert (state.winners, state.round_winners) == (("cy",), ("cy",))
    late = rule(on_round_end=lambda s, t: t.end_game(["bob"]))
    assert play(under(late, ann="red-1"), "ann: r1").winners == ("bob",)


def test_a_rule_decides_who_wins_and_who_plays_on():
    turned = rule(adjust_winners=lambda s, t, winners: [t.after(winners[0])])
    assert play(under(turned, ann="red-1"), "ann: r1").round_winners == ("bob",)
    alone = rule(plays_on=lambda s, t, player: "alone")
    state = under(alone, ann="red-1", dee="blue-1", options={"teams": True})
    assert play(state, "ann: r1").active == ("bob", "cy", "dee")


@pytest.mark.parametrize(
    "move",
    [
        lambda t: t.put_back("ann", cards("red-2"), "x"),
        lambda t: t.put_back("ann", cards("red-2"), "x", where="top"),
        lambda t: t.shed("ann", cards("red-2"), "x", face_down=True),
    ],
)
def test_cards_can_move_unseen(move):
    state = knocking(lambda s, t: move(t))
    (told,) = events(state, "ann: knock")
    assert (told.seen_by("ann").cards, told.seen_by("bob").cards) == (cards("red-2"), None)
    state = play(state, "ann: knock")
    assert (names(state.hand("ann")), survives(state)) == ("red-1 red-4", True)
    assert "red-2" not in uno.to_json(uno.view(state, "bob"))


@pytest.mark.parametrize(("where", "at"), [("top", 0), ("bottom", -1)])
def test_cards_go_back_where_they_are_put(where, at):
    state = knocking(lambda s, t: t.put_back("ann", cards("red-2"), "x", where=where))
    assert str(play(state, "ann: knock").draw_pile[at]) == "red-2"


def test_a_rule_plays_a_card_with_its_effect_and_its_call():
    def plays(way, **how):
        def react(self, t):
            t.play(t.ways_to_play("ann", uno.Card("blue-skip"))[way], **how)

        return play(knocking(react, ann="blue-skip blue-1"), "ann: knock")

    assert (plays(0).current_player, plays(0).color, plays(0).exposed) == ("cy", "blue", "ann")
    assert plays(1).exposed is None
    assert plays(0, effect=False).current_player == "bob"


@frozen
class Fib(uno.Action):
    pass


def fibbing(react, effect=True, **position):
    """ann may lay her green 9 as a red Skip, and bob is then asked to knock or pass."""

    def on_action(self, t, move):
        if isinstance(move, Fib):
            t.play(uno.Play("ann", "red-skip"), effect=effect, face_down=uno.Card("green-9"))
            t.ask(self, "bob", "Do you believe it?")
        elif isinstance(move, Knock):
            react(t)

    fibs = rule(
        actions=(Fib, Knock),
        offer_actions=uno.only_when("turn")(lambda s, t, p: [Fib(p)] * (p == "ann")),
        offer_answers=lambda s, t, p: [uno.Pass(p), Knock(p)],
        on_action=on_action,
    )
    return under(fibs, **{"ann": "green-9 blue-1 blue-2", **position})


def test_a_face_down_card_is_known_only_by_its_claim():
    start = fibbing(lambda t: None)
    assert "green-9" not in repr(uno.visible_events(events(start, "ann: fib"), "bob"))
    state = play(start, "ann: fib")
    assert (str(state.top), names(state.discard_pile)) == ("red-skip", "green-9 red-3")
    assert names(uno.view(state, "bob").discard_pile) == "red-skip red-3"
    assert "green-9" not in uno.to_json(uno.view(state, "bob"))
    guesses = {uno.determinize(uno.view(state, "bob"), n).discard_pile[0] for n in range(9)}
    assert len(guesses) > 3
    assert survives(state) and survives(believed := play(state, "bob: pass"))
    assert believed.current_player == "cy"


def test_a_face_down_card_can_be_played_without_effect():
    state = play(fibbing(lambda t: None, effect=False), "ann: fib", "bob: pass")
    assert (str(state.top), state.current_player) == ("red-skip", "bob")


def test_a_face_down_card_can_be_turned_up_and_taken_back():
    state = play(fibbing(lambda t: t.turn_up()), "ann: fib", "bob: knock")
    assert (str(state.top), state.color, state.current_player) == ("green-9", "green", "bob")
    state = play(fibbing(lambda t: t.take_back("ann"), ann="green-9"), "ann: fib")
    assert (state.phase, survives(state)) == ("choose", True)
    assert play(state, "bob: pass").round_winners == ("ann",)
    state = play(state, "bob: knock")
    assert (names(state.hand("ann")), str(state.top)) == ("green-9", "red-3")
    assert survives(state)


def test_a_face_down_card_is_reshuffled_as_what_it_is():
    state = fibbing(lambda t: t.shed("bob", cards("green-1"), "x"), cy="red-1 blue-4", rest="out")
    state = play(state, "ann: fib", "bob: knock", "cy: r1", "ann: draw")
    assert sorted(map(str, state.draw_pile + state.hand("ann"))) == sorted(
        "blue-1 blue-2 green-1 green-9 red-3".split()
    )


def test_a_rule_looks_at_the_draw_pile_and_reorders_it_without_a_draw():
    def swap_top_two(self, t):
        assert names(t.draw_pile[:2]) == "green-1 green-2"
        t.put_back("ann", t.deal("ann", 2, "look")[::-1], "plant", where="top")

    state = under(
        on_play(swap_top_two),
        rule(name="no_draws", adjust_draw=lambda *_: 0),
        draw="green-1 green-2",
    )
    assert names(play(state, "ann: r1").draw_pile[:2]) == "green-2 green-1"


def test_a_rule_says_what_matches_in_one_place():
    ones = rule(adjust_match=lambda s, card, top, color, fits: card.number == 1 or fits)
    state = under(ones, ann="blue-1 blue-2 red-4", draw="yellow-1")
    assert legal(state, "ann") == ["play red-4", "play blue-1", "draw"]
    assert legal(state, "bob") == []
    assert legal(play(state, "ann: draw"), "ann") == ["play yellow-1"]


def test_a_card_can_have_a_second_colour():
    state = under(rule(set_up=lambda _, s: s.add("blue-5-red")), ann="blue-5-red blue-5 blue-6")
    assert legal(state, "ann") == ["play blue-5-red", "draw"]
    assert uno.apply(state, uno.Play("ann", "blue-5-red")).color == "blue"
    card = uno.Card("wild-draw4-flex")
    assert (card.kind, card.marks, card.draws) == ("wild-draw4", ("flex",), 4)
    assert card.label == "Wild Draw Four (flex)"


def test_a_deck_can_have_no_colours():
    def set_up(self, setup):
        for card in setup.cards:
            setup.set_count(card, 0)
        setup.add("wild", 30)

    state = dealt(rule(set_up=set_up))
    assert (state.colors, legal(state, "ann")) == ((), ["play wild", "draw"])
    assert survives(play(state, "ann: wild"))


def test_a_rule_can_supersede_a_cards_effect():
    harmless = rule(supersedes=("skip",), applies_to=lambda s, card: card.name == "red-skip")
    state = under(harmless, ann="red-skip red-1 red-2", bob="blue-skip blue-1 blue-2")
    assert play(state, "ann: red-skip").current_player == "bob"
    assert play(state, "ann: red-skip", "bob: blue-skip").current_player == "ann"


def polling(heard, secret, **hooks):
    asks = on_play(
        lambda s, t: t.ask_all(s, t.active, "Well?", secret=secret),
        actions=(Knock,),
        offer_answers=lambda s, t, player: [uno.Pass(player), Knock(player)],
        on_answers=lambda s, t, answers: heard.append(answers),
        **hooks,
    )
    return play(under(asks), "ann: r1")


def test_a_race_is_answered_in_any_order():
    heard = []
    state = polling(heard, False, on_action=lambda s, t, move: heard.append(move))
    assert uno.actors(state) == ("ann", "bob", "cy")
    assert uno.view(state, "cy").question.player == "cy"
    assert refusal(state, "cy: draw").code == "choice_pending"
    state = play(state, "cy: knock")
    assert (legal(state, "cy"), survives(state)) == ([], True)
    assert play(state, "ann: pass", "bob: knock").phase == "turn"
    order = (Knock("cy"), uno.Pass("ann"), Knock("bob"))
    assert heard == [*order, order]


def test_a_race_can_stop_at_the_first_answer():
    heard = []
    state = play(polling(heard, False, on_action=lambda s, t, _: t.stop_asking(s)), "cy: knock")
    assert (state.phase, heard) == ("turn", [(Knock("cy"),)])


def test_secret_answers_stay_secret_until_all_are_in():
    heard = []
    state = polling(heard, True, on_action=lambda s, t, move: heard.append(move))
    assert events(state, "cy: knock") == events(state, "cy: pass") == [uno.Answered("cy")]
    knocked, passed = play(state, "cy: knock"), play(state, "cy: pass")
    assert uno.view(knocked, "bob") == uno.view(passed, "bob")
    assert uno.view(knocked, "cy") != uno.view(passed, "cy")
    assert survives(knocked)
    assert len({uno.determinize(uno.view(knocked, "bob"), 0) for _ in range(2)}) == 1
    play(knocked, "bob: pass", "ann: pass")
    assert heard == [(uno.Pass("ann"), uno.Pass("bob"), Knock("cy"))]
    guesses = [uno.determinize(uno.view(knocked, "bob"), seed) for seed in range(12)]
    assert {uno.view(guess, "cy")._progress.polls[0].answers for guess in guesses} == {
        (Knock("cy"),),
        (uno.Pass("cy"),),
    }


def test_a_poll_ends_though_its_player_leaves_and_the_rule_is_told():
    heard = []
    state = polling(
        heard,
        True,
        after_play=lambda s, t, move: heard.append("after"),
        on_player_out=lambda s, t, player: heard.append(player),
    )
    state = play(state, "cy: knock", "bob: pass", "ann: leave")
    assert (heard, state.current_player) == (["ann", (uno.Pass("bob"), Knock("cy"))], "bob")


def test_a_draw_that_chance_leaves_empty_does_not_block_the_round():
    unlucky = rule(adjust_draw=lambda s, t, player, count: t.pick([0], 1)[0])
    assert play(under(unlucky), "ann: draw", "bob: draw", "cy: draw").phase == "turn"


@pytest.mark.parametrize("numbers", [range(9), range(50, 0, -3), range(0)])
def test_picking_from_a_range_is_as_picking_from_its_list(numbers):
    for count in (0, 1, 5, 99):
        assert sample(3, 1, numbers, count) == sample(3, 1, list(numbers), count)
    assert sample(3, 1, range(10**15), 1)[0] < 10**15  # which could never be listed


def test_who_sent_a_penalty_and_who_sits_before():
    state = table("red-draw2 red-1 red-2", "blue-draw2 blue-1", rules={"stacking": "same"})
    stacked = play(state, "ann: r+2", "bob: b+2")
    assert uno.view(pickle.loads(pickle.dumps(stacked))).penalty_from == "bob"
    assert uno.view(play(stacked, "bob: leave")).penalty_from is None
    assert uno.view(play(stacked, "cy: draw")).penalty_from is None
    seen = []
    play(knocking(lambda s, t: seen.append(t.before("ann")), direction=-1), "ann: knock")
    assert seen == ["bob"]


def test_a_turns_end_comes_before_the_next_turns_start():
    heard = []
    listens = rule(
        on_turn_end=lambda s, t, player: heard.append(("end", player)),
        on_turn_start=lambda s, t, player: heard.append(("start", player)),
    )
    play(under(listens), "ann: r1")
    assert heard == [("end", "ann"), ("start", "bob")]


@pytest.mark.parametrize(
    ("moment", "askers"),
    [
        ("turn", [["ann"], [], ["cy"]]),
        ("penalty", [[], ["bob"], []]),
        ("exposed", [[], NAMES[:3], []]),
    ],
)
def test_only_when(moment, askers):
    knocks = rule(offer_actions=uno.only_when(moment)(lambda s, t, player: [Knock(player)]))
    start = under(knocks, ann="wild-draw4 blue-1")
    states = [start, play(start, "ann: +4 red"), play(start, "ann: +4 red", "bob: draw")]
    found = [[p for p in NAMES[:3] if Knock(p) in uno.legal_actions(state, p)] for state in states]
    assert found == askers


@pytest.mark.parametrize(("hook", "moment"), [("offer_cards", "one_left"), ("on_play", "turn")])
def test_only_when_on_the_wrong_hook_is_refused(hook, moment):
    with pytest.raises(uno.RulesError, match=f"mine.{hook} can't be only_when"):
        under(rule(**{hook: uno.only_when(moment)(lambda *_: ())}))


@pytest.mark.parametrize("name", ["take_efect", "is_blufff", "judge_draw", "shows_hands", "setup"])
def test_a_misspelt_hook_is_an_error(name):
    with pytest.raises(uno.RulesError, match=f"{name}, which is not a hook. Did you mean"):
        under(rule(**{name: lambda *_: None}))


def test_so_is_one_in_a_base_class_and_another_method_is_not():
    assert under(rule(cheapest=lambda *_: None)).rules.custom
    with pytest.raises(uno.RulesError, match=r"Did you mean on_play\?"):
        under(rule(type("Base", (uno.Rule,), {"on_plya": lambda *_: None})))


def test_a_loose_likeness_counts_only_in_a_name_that_begins_as_a_hook_does():
    assert under(rule(take_turn=lambda *_: None)).rules.custom
    with pytest.raises(uno.RulesError, match=r"Did you mean on_play\?"):
        under(rule(on_card_play=lambda *_: None))
