"""Book-keeping that shows only when rare things happen together."""

import pytest
from attrs import evolve
from kit import (
    NAMES,
    Knock,
    action,
    cards,
    events,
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
from uno_engine import lab
from uno_engine.engine._sampling import sample_table
from uno_engine.rules._presets import CARD_RULES


def knocking(react, *others, **position):
    """A table at which anyone may knock at any time, to this effect."""
    knocks = rule(
        actions=(Knock,),
        offer_actions=lambda self, t, player: [Knock(player)],
        on_action=lambda self, t, action: react(self, t),
    )
    return under(knocks, *others, **position)


def counts(state):
    return state._table.idle, state._table.circling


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


def test_exposure_outlasts_a_penalty_on_someone_else_but_not_a_change_of_hand():
    assert play(table("red-draw2 red-1"), "ann: r+2").exposed == "ann"
    back = table("wild-reversedraw4 red-1", cy=None, rules={"base": "no_mercy", "stacking": "off"})
    assert play(back, "ann: wild-reversedraw4 red").exposed is None
    for giver, exposed in (("ann", None), ("bob", "ann")):
        state = knocking(
            lambda s, t, p=giver: t.pass_hands({p: "cy", "cy": p}, "x"), ann="red-1 red-2"
        )
        assert play(state, "ann: r1", "cy: knock").exposed == exposed


def test_exposure_ends_with_a_challenge_and_with_the_round():
    state = play(table("wild-draw4 blue-1"), "ann: +4 red", "bob: challenge")
    assert (state.exposed, len(state.hand("ann"))) == (None, 1)
    state = table("red-draw2 red-1", cy=None, rules={"hand_size": 2, "mercy": 3})
    state = play(state, "ann: r+2")
    assert (state.round_winners, state.exposed) == (("ann",), None)


def test_nothing_is_left_pending_when_a_game_ends_in_mid_turn():
    state = play(table("wild-draw4 red-1 red-2", cy=None), "ann: +4 red", "ann: leave")
    assert (state.winners, state.pending_draw) == (("bob",), 0)
    state = table("wild-roulette red-1 red-2", cy=None, rules={"base": "no_mercy"})
    assert play(state, "ann: wild-roulette", "ann: leave").question is None
    late = rule(on_round_end=lambda s, t: t.penalize(2))
    assert play(under(late, ann="red-1"), "ann: r1").pending_draw == 0


def test_a_reshuffle_takes_in_the_cards_aside_and_keeps_the_top_card():
    rules = {"hand_size": 2, "mercy": 3}
    state = table("blue-1 blue-2", "green-1", draw="blue-4", rest="out", rules=rules)
    told = events(state, "ann: draw", "bob: draw")
    assert (told[0].source.zone, told[0].reason, told[0].count) == ("aside", "reshuffle", 3)
    state = play(table("red-1 red-2 red-4", "red-5 red-6", rest="out"), "ann: r1", "bob: r5")
    assert names(events(state, "cy: draw")[1].cards) == "red-1 red-3"


def test_cards_that_a_rule_moves_are_told_and_kept_private():
    gift = knocking(lambda s, t: t.give("bob", "cy", cards("green-1"), "gift"))
    (told,) = events(gift, "ann: knock")
    assert (told.source.player, told.destination.player, told.reason) == ("bob", "cy", "gift")
    assert told.shown_to == ("bob", "cy")
    for draws in (lambda s, t: t.take_until("bob", "red", "x"), lambda s, t: t.take("bob", 1, "x")):
        assert events(knocking(draws, draw="red-9"), "ann: knock")[0].shown_to == ("bob",)


def test_an_honest_drawn_wild_draw_four_is_playable_under_strict():
    state = table("blue-9", draw="wild-draw4", rules={"wild_draw4": "strict"})
    assert play(state, "ann: draw").phase == "drawn"


def test_a_penalty_of_one_is_adjusted_and_of_none_is_not():
    more = rule(name="more", adjust_penalty=lambda s, t, count: count + 1)
    for count, size in ((1, 4), (0, 2)):
        state = knocking(lambda s, t, count=count: t.fine("bob", count, "x"), more)
        assert len(play(state, "ann: knock").hand("bob")) == size


def test_a_player_who_is_out_pays_no_more_of_a_penalty():
    hands = {"ann": "wild-drawcolor orange-1 orange-2", "bob": "pink-1", "cy": "pink-2"}
    rules = uno.build_rules("flip", hand_size=3, mercy=4)
    state = uno.position(hands, "pink-3", rules=rules, draw="pink-4 pink-5 pink-6 pink-7")
    state = play(state, "ann: wild-drawcolor teal", "bob: challenge")
    assert (state.active, state.hand("bob")) == (("ann", "cy"), ())


def test_the_turn_passes_over_a_player_who_was_due_and_is_put_out():
    state = under(on_play(lambda s, t: [t.give_turn("bob"), t.put_out("bob"), t.put_out("bob")]))
    assert events(state, "ann: r1").count(uno.PlayerOut("bob", "put_out")) == 1
    assert play(state, "ann: r1").current_player == "cy"
    late = rule(on_round_end=lambda s, t: t.put_out("bob"))
    assert len(play(under(late, ann="red-1"), "ann: r1").hand("bob")) == 2


def test_a_flip_turns_the_cards_aside_and_a_drawn_card():
    flips = rule(
        actions=(Knock,),
        offer_actions=lambda self, t, player: [Knock(player)],
        on_action=lambda self, t, action: [t.put_out("cy"), t.turn_over()],
    )
    state = table("red-1", rules=uno.build_rules("flip", flips), draw="red-5/pink-2")
    state = play(state, "ann: draw", "bob: knock")
    assert str(uno.view(state, "ann").drawn_card) == "pink-2"
    assert uno.from_json(uno.to_json(state), uno.State, custom=[type(flips)]) == state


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


def test_what_a_late_reaction_starts_is_settled():
    ends = rule(after_action=lambda s, t, action: action.player == "ann" and t.end_turn())
    assert play(under(ends), "ann: r1").current_player == "cy"
    asks = rule(on_take=lambda s, t, player, *_: t.ask_color("bob"))
    state = play(under(asks, draw="red-9"), "ann: draw")
    assert (state.phase, legal(state, "ann")) == ("choose", [])
    assert legal(play(state, "bob: color red"), "ann") == ["play red-9"]


def test_a_card_that_answers_one_question_leaves_the_next_and_ends_the_turn():
    asks = rule(
        applies_to=lambda self, card: card.name == "red-1",
        on_play=lambda s, t, play: [t.ask(s, player, "Well?") for player in ("ann", "bob", "cy")],
        offer_answers=lambda self, t, player: [uno.Pass(player)],
        offer_cards=lambda s, t, p: t.hand(p) if t.question and t.question.player == p else (),
    )
    state = play(under(asks, options={"uno_call": "automatic"}), "ann: r1", "ann: r2")
    assert state.current_player == "bob"
    assert play(state, "bob: pass", "cy: pass").current_player == "bob"


def test_a_plain_card_hands_a_penalty_on():
    nines = rule(offer_cards=lambda s, t, player: cards("blue-9") * (player == t.turn))
    options = {"uno_call": "automatic", "stacking": "same"}
    state = under(nines, ann="red-draw2 red-1", bob="blue-9 blue-8", options=options)
    state = play(state, "ann: r+2", "bob: b9")
    assert (state.current_player, state.phase, state.pending_draw) == ("cy", "penalty", 2)


def test_a_wild_with_no_colour_leaves_it_to_the_next_player():
    mute = rule(vary_play=lambda s, t, plays: (uno.Play(plays[0].player, plays[0].card),))
    state = play(under(mute, ann="wild red-1", options={"uno_call": "automatic"}), "ann: wild")
    assert state.question == uno.Question("bob", "", "Name a colour.")


def test_the_built_in_reasons_come_before_a_rules_veto():
    grumpy = rule(veto_action=lambda s, t, action: uno.Veto("mine", "No."))
    state = under(grumpy, ann="red-1")
    assert [refusal(state, move).code for move in ("bob: draw", "ann: pass")] == [
        "not_your_turn",
        "cannot_pass",
    ]
    picky = rule(
        veto_action=lambda s, t, a: uno.Veto("mine", "No.") if type(a) is uno.Deal else None
    )
    assert (
        refusal(play(under(picky, ann="wild-draw4 red-1"), "ann: +4 red"), "bob: deal").code
        == "penalty_pending"
    )
    assert (
        refusal(play(under(picky, draw="red-9"), "ann: draw"), "ann: deal").code
        == "must_play_drawn_card"
    )


def test_the_default_action_ranks_plays_then_colours_then_answers_then_catches():
    def default(*answers, ann="red-1 red-2"):
        asks = on_play(
            lambda s, t: t.ask(s, "bob", "Well?"),
            offer_answers=lambda s, t, player: answers,
            offer_cards=lambda s, t, player: cards("blue-9") if t.question else (),
        )
        return uno.format_action(uno.default_action(play(under(asks, bob=ann), "ann: r1")))

    knock, color, challenge = Knock("bob"), uno.ChooseColor("bob", "blue"), uno.Challenge("bob")
    assert default(challenge, knock, ann="red-5") == "knock"
    assert default(knock, color, ann="red-5") == "color blue"
    assert default(color, ann="blue-9 blue-8 blue-7") == "play blue-9"
    assert default(uno.Pass("bob"), ann="blue-9") == "pass"


def test_a_hook_that_is_not_overridden_has_no_say():
    base, state = uno.Rule(), table("red-1")
    t, card = state._table, state.top
    facts = [base.is_bluff(t, "ann", card), base.buries_opening(t, card), base.passes_hand(card)]
    facts += [base.keeps_drawing(t, "ann", card), base.holds_penalty(t, "ann")]
    assert not any([*facts, base.shows_hand(t, "ann", None), base.rank(t, "ann")])
    assert base.version == 1


def test_two_policies_that_both_step_aside_still_conflict():
    meek = rule(fallback=True, rank=lambda s, t, player: 0)
    with pytest.raises(uno.RulesError, match="mine and scoring can't be used together"):
        uno.CLASSIC.with_rules(meek)


def test_a_deck_must_leave_one_card_to_turn_up():
    assert uno.build_rules(hand_size=53).max_players == 2
    assert uno.build_rules(hand_size=53, cards={"red-0": 0}).max_players == 2
    with pytest.raises(uno.RulesError, match="too few"):
        uno.build_rules(hand_size=53, cards={"red-1": 0})
    with pytest.raises(uno.RulesError, match="at most 128 different"):
        uno.build_rules("flip", rule(set_up=lambda _, s: [s.add(f"wild-x{n}") for n in range(18)]))


def test_the_lab_takes_rulesets_only():
    assert lab.diff(uno.CLASSIC, uno.CLASSIC) is None
    with pytest.raises(uno.RulesError, match="'party' is not a Ruleset"):
        lab.diff("party", uno.CLASSIC)


def test_a_watched_rule_is_counted():
    assert lab.simulate(uno.CLASSIC, rounds=2, firing=True).figures["fires.scoring"].value == 1


def test_values_with_private_parts_are_matched_by_keyword_only():
    assert not any(hasattr(kind, "__match_args__") for kind in (uno.State, uno.View, uno.Ruleset))


@pytest.mark.parametrize("move", ["ann: r1", "ann: draw"])
def test_a_quiet_move_goes_the_same_way_with_and_without_events(move):
    state = table("red-1 red-2", draw="blue-9", rules={"uno_call": "automatic"})
    after, told = uno.step(state, action(state, move))
    assert (after.current_player, told[-1]) == ("bob", uno.TurnStarted("bob"))
    assert play(state, move) == after
    assert after._table.events is None


def test_a_drawn_card_once_played_leaves_an_ordinary_turn():
    state = table("blue-1 blue-2", draw="red-9", rules={"uno_call": "automatic"})
    state = play(state, "ann: draw", "ann: r9")
    assert (state.current_player, state.phase) == ("bob", "turn")


def test_a_new_turn_is_in_its_own_phase_when_rules_hear_of_it():
    phases = []
    state = under(rule(on_turn_start=lambda s, t, player: phases.append(t.phase)), draw="red-9")
    play(state, "ann: draw", "ann: r9")
    assert phases == ["turn"]


def test_what_the_end_of_a_penalty_starts_comes_before_the_next_turn():
    asks = rule(on_penalty_end=lambda s, t: t.ask_color("ann"))
    state = under(asks, ann="red-draw2 red-1 red-2")
    assert uno.TurnStarted("cy") not in events(state, "ann: r+2")
    assert play(state, "ann: r+2", "ann: color blue").current_player == "cy"


def test_under_places_a_last_draw_card_hits_at_once_even_with_stacking():
    state = play(table("red-draw2", rules={"scoring": "places", "stacking": "same"}), "ann: r+2")
    assert (state.current_player, state.pending_draw, len(state.hand("bob"))) == ("cy", 0, 4)


MERCY = {"hand_size": 2, "mercy": 3}


def test_leaving_and_joining_around_a_player_who_is_out():
    state = play(table("blue-1 blue-2", draw="blue-4", rest="out", rules=MERCY), "ann: draw")
    assert len(play(state, "dee: join").hand("dee")) == 2
    assert play(state, "bob: leave").round_winners == ("cy",)
    assert play(state, "ann: leave")._table.stood == ()
    state = play(table("blue-1 blue-2", dee="red-1", draw="blue-4", rules=MERCY), "ann: draw")
    assert play(state, "bob: leave")._table.fallen == ("ann",)


def test_the_last_one_in_wins_when_the_rest_have_finished_or_left():
    state = play(table("red-1", rules={"scoring": "places"}), "ann: r1", "bob: leave")
    assert state.standings == (("ann",), ("cy",), ("bob",))


def test_a_leaver_between_rounds_ends_no_round_again():
    state = play(table("red-1", dee="blue-1", rules={"scoring": "lowest"}), "ann: r1")
    left = play(state, "bob: leave")
    assert (left.scores, left.current_player) == (state.scores, "ann")
    assert left == uno.from_json(uno.to_json(left), uno.State)
    assert left._table.ring["ann"] == "cy"


def test_a_view_prints_only_what_matters_at_a_glance():
    assert repr(uno.view(table("red-1", cy=None), "ann")) == (
        "View(player='ann', hand=(Card('red-1'),), phase=Phase.TURN, current_player='ann', "
        "top=Card('red-3'), color='red', direction=1, pending_draw=0, exposed=None, "
        "hand_sizes={'ann': 1, 'bob': 2}, draw_size=104, drawn_card=None, round=1, "
        "scores={'ann': 0, 'bob': 0})"
    )


def test_the_call_and_the_target_are_given_by_keyword():
    with pytest.raises(TypeError):
        uno.Play("ann", "red-1", None, True)
    assert uno.Play.__match_args__ == ("player", "card", "color")


def test_the_limits_of_a_deck_and_of_a_score():
    assert len(uno.build_rules(decks=8, cards={"wild": 146}).cards) == 2000
    with pytest.raises(uno.RulesError, match="at most 2,000"):
        uno.build_rules(cards={"wild": 1897})
    assert table("red-1", scores={"ann": 10**12}).scores["ann"] == 10**12
    assert uno.Setup().hand_size == 7


def test_determinize_deals_flips_draw_pile_to_fit_at_the_first_try():
    state = table("red-1", rules={"base": "flip"}, draw="red-6/orange-9", rest="out")
    seen = uno.view(state, "ann")
    guess = sample_table(seen, 0)
    assert [str(guess.book.deck.backs[code]) for code in guess.draw] == ["orange-9"]
    with pytest.raises(uno.UnoError, match="not those of its deck"):
        uno.determinize(evolve(seen, hand=cards("red-1 red-1 red-1")), 0)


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


def test_a_false_catch_on_one_caller_leaves_the_other():
    state = table("red-1 red-2", "red-4 red-5", rules={"false_catch_penalty": 1})
    state = play(state, "ann: r1 uno", "bob: r4 uno", "cy: catch ann")
    assert uno.view(state, "cy").legal_actions[-1:] == (uno.Catch("cy", "bob"),)
    assert uno.view(uno.determinize(uno.view(state, "cy"), 0), "cy") == uno.view(state, "cy")


def test_which_options_give_up_their_policies():
    keeps = rule(judge_drawn=lambda s, t, player, card: "keep")
    assert play(under(keeps, draw="red-9"), "ann: draw").current_player == "bob"
    with pytest.raises(uno.RulesError, match="both decide score_round"):
        uno.build_rules("classic", rule(score_round=lambda s, t: {}), scoring="single_round")


def test_the_limits_of_the_options():
    assert uno.build_rules(teams=True).min_players == 4
    assert uno.build_rules(hand_size=100, decks=2, uno_penalty=100).hand_size == 100
    for options in ({"hand_size": 101, "decks": 2}, {"uno_penalty": 101}, {"cards": {"red-10": 1}}):
        with pytest.raises(uno.RulesError):
            uno.build_rules(**options)


def test_an_events_repr_leaves_out_who_may_see_it():
    (drew, _) = events(table("red-1", draw="blue-9"), "ann: draw")
    assert repr(drew) == (
        "CardsMoved(source=Place('draw'), destination=Place('hand', 'ann'), count=1, "
        "reason='draw', cards=(Card('blue-9'),))"
    )
    assert drew.__match_args__ == ("source", "destination", "count", "reason", "cards")
    assert uno.IllegalActionError("No, {player}.", "no", None, "ann").args == ("No, ann.",)
    assert uno.NotationError("Eh?", "not_a_move").args == ("Eh?",)


def test_the_priorities_that_rule_writers_are_told_of():
    assert {each.priority for each in CARD_RULES} == {-50}
    assert uno.CLASSIC.options["uno_call"].priority == 50


def test_a_bluffer_knows_their_own_guilt_until_the_penalty_is_paid():
    state = play(table("wild-draw4 red-9"), "ann: +4 blue", "cy: catch ann")
    guesses = [uno.determinize(uno.view(state, "ann"), seed) for seed in range(8)]
    assert {play(guess, "bob: challenge").current_player for guess in guesses} == {"bob"}
    assert "red-9" not in str(play(state, "bob: draw")._table.memory)


def test_the_victim_of_a_roulette_is_the_one_skipped_though_someone_joins():
    state = table("red-1", cy="wild-roulette red-2 red-4", turn="cy", rules={"base": "no_mercy"})
    told = events(state, "cy: wild-roulette", "dee: join", "ann: color red")
    assert (uno.PlayerSkipped("ann") in told, told[-1]) == (True, uno.TurnStarted("bob"))


def test_a_last_skip_everyone_skips_nobody():
    state = table("red-skipall", rules={"base": "no_mercy", "scoring": "places"})
    assert play(state, "ann: red-skipall").current_player == "bob"


@pytest.mark.parametrize(("preset", "size"), [("modern", 112), ("flip", 112), ("no_mercy", 168)])
def test_an_editions_deck_is_whole_before_a_users_rule_sees_it(preset, size):
    seen = []
    rules = uno.build_rules(preset, rule(priority=-99, set_up=lambda _, s: seen.append(s.cards)))
    assert (set(seen[0]), len(rules.cards)) == (set(rules.faces), size)
    assert uno.build_rules("flip").points("wild-drawcolor") == 60


def test_a_round_ends_when_leavers_thin_it_to_one_team_with_no_hand_empty():
    hands = {name: f"red-{seat + 1}" for seat, name in enumerate(NAMES[:6])}
    state = uno.position(hands, "red-9", rules=uno.build_rules(teams=True, scoring="places"))
    state = play(state, "ann: r1", "ann: leave", "bob: leave", "eve: leave")
    assert state.standings[:2] == (("dee",), ("cy", "fay"))
    assert state.winners == ("dee",)
