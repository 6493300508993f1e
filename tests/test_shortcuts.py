"""What the engine does for speed alone must not show."""

import pickle
import random

import pytest
from kit import NAMES, Knock, action, events, refusal, rule, table, under

import uno_engine as uno
from examples.cookbook import RULES
from examples.cookbook.face_up_hands import FaceUpHands
from uno_engine.bots import HeuristicBot
from uno_engine.engine._state import seal, table_of

SWAPS = {"wild-swap": 6, "wild-shuffle": 6}
VARIANTS = {name: uno.build_rules(name) for name in uno.PRESETS} | {
    "hands change hands": uno.build_rules(seven_zero=True, cards=SWAPS, mercy=10, scoring="places"),
    "open flip": uno.build_rules("flip", FaceUpHands(), jump_in=True),
    "cookbook": uno.build_rules("modern", *(kind() for kind in RULES)),
}


def steps(rules, seed, count=150):
    """Each state of a game and the action made in it. Late on, a player leaves."""
    dice = random.Random(seed)
    state = uno.new_game(NAMES[:4], rules=rules, seed=seed)
    for number in range(count):
        if state.is_over:
            return
        listed = uno.legal_actions(state, dice.choice(uno.actors(state)))
        move = listed[int(dice.random() ** 3 * len(listed))]
        move = uno.Leave(move.player) if number == count - 20 else move
        yield state, move
        state = uno.apply(state, move)


def scrambled(state, dice):
    table = table_of(state)
    table.hands = {p: bytes(dice.sample(hand, len(hand))) for p, hand in table.hands.items()}
    return seal(table)


@pytest.mark.parametrize("name", VARIANTS)
def test_the_order_in_which_a_hand_is_kept_never_shows(name):
    dice = random.Random(0)
    for number, (state, move) in enumerate(steps(VARIANTS[name], 1)):
        twin = scrambled(state, dice)
        assert twin == state and hash(twin) == hash(state)
        assert uno.step(twin, move) == uno.step(state, move)
        viewer = [None, *state.players][number % (len(state.players) + 1)]
        assert uno.view(twin, viewer) == uno.view(state, viewer)
        if number % 10 == 0:
            assert uno.to_json(twin) == uno.to_json(state)
            assert [*map(twin.hand, twin.players)] == [*map(state.hand, state.players)]
            seen = [uno.view(each, each.current_player) for each in (twin, state)]
            assert HeuristicBot(0).choose(seen[0]) == HeuristicBot(0).choose(seen[1])


@pytest.mark.parametrize("name", VARIANTS)
def test_what_a_table_keeps_at_hand_is_what_it_would_work_out_afresh(name):
    for state, move in steps(VARIANTS[name], 2):
        for after in (uno.apply(state, move), uno.step(state, move)[0]):
            kept, fresh = after._table, table_of(after)
            fresh.rematch()
            assert kept.match is fresh.match
            if after.phase not in ("round_over", "game_over"):
                fresh.reseat()
                assert (kept.ring, kept.ring_back) == (fresh.ring, fresh.ring_back)
    assert uno.legal_actions(pickle.loads(pickle.dumps(state))) == uno.legal_actions(state)


def test_the_first_of_several_vetoes_is_given_and_any_of_them_is_enough():
    def forbids(name, *numbers):
        def veto_play(self, table, player, card):
            return uno.Veto(name, "No.") if card.number in numbers else None

        def veto_draw(self, table, player, can_play):
            return uno.Veto(name, "No.") if table.hand_size(player) in numbers else None

        return rule(name=name, veto_play=veto_play, veto_draw=veto_draw)

    state = under(forbids("first", 1), forbids("second", 1, 2, 3))
    codes = [refusal(state, f"ann: {move}").code for move in ("red-1", "red-2", "draw")]
    assert codes == ["first", "second", "second"]
    assert uno.legal_actions(state) == (action(state, "ann: red-4"),)


@pytest.mark.parametrize("make", [uno.apply, uno.step])
def test_a_play_that_a_rule_gave_a_colour_not_in_the_deck_is_the_rules_fault(make):
    teal = rule(vary_play=lambda self, table, plays: (uno.Play("ann", plays[0].card, "teal"),))
    state = table("wild blue-1 blue-2", rules=uno.build_rules("classic", teal))
    with pytest.raises(uno.RulesError, match="colour 'teal'"):
        make(state, uno.legal_actions(state)[0])


def both_ways(state, *moves):
    """The state after these moves, which `apply` and `step` must agree on."""
    for move in moves:
        move = action(state, move) if isinstance(move, str) else move
        state, told = uno.apply(state, move), uno.step(state, move)[0]
        assert state == told
    return state


def test_a_plain_card_passes_the_turn_to_whoever_a_rule_has_named():
    names_cy = rule(
        actions=(Knock,),
        offer_actions=lambda self, table, player: [Knock(player)] * (table.next_player == "bob"),
        on_action=lambda self, table, move: table.give_turn("cy"),
    )
    assert both_ways(under(names_cy), Knock("ann"), "ann: red-1").current_player == "cy"


def test_a_second_draw_that_a_rule_offers_leaves_no_drawn_card_behind():
    def offer_actions(self, table, player):
        return [uno.Draw(player)] * (player == table.turn)

    state = under(rule(offer_actions=offer_actions), draw="red-9 blue-9")
    state = both_ways(state, "ann: draw", "ann: draw")
    seen = uno.view(state, "bob")
    assert (seen.current_player, seen.phase, seen.drawn_card) == ("bob", "turn", None)


def test_a_draw_that_ends_the_turn_tells_who_is_next():
    assert events(table("blue-1 blue-2", draw="blue-9"), "ann: draw")[-1] == uno.TurnStarted("bob")


def test_a_new_round_goes_clockwise():
    state = table("red-1", rules={"opening": "number"}, direction=-1)
    state = both_ways(state, "ann: red-1")
    state = both_ways(state, uno.Deal(state.current_player))
    assert state.direction == 1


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
