"""What a scenario file can't say of attack, all_wild, flex and liars: odds, secrets and bots."""

from collections import Counter

import pytest
from attrs import frozen
from kit import NAMES, action, events, play, refusal, rule, table

import uno_engine as uno
from uno_engine import lab
from uno_engine.bots import HeuristicBot, RandomBot

EDITIONS = {"attack": (112, 10), "all_wild": (112, 10), "flex": (104, 8), "liars": (112, 6)}
FLEX, LIARS = uno.build_rules("flex"), uno.build_rules("liars")


@pytest.mark.parametrize("base", EDITIONS)
def test_the_deck_and_the_seats(base):
    rules = uno.build_rules(base)
    assert (len(rules.cards), rules.max_players) == EDITIONS[base]


@pytest.mark.parametrize("base", uno.PRESETS)
def test_even_an_early_rule_is_set_up_after_the_deck(base):
    seen = []
    uno.build_rules(base, rule(priority=-99, set_up=lambda _, setup: seen.append(setup.cards)))
    assert seen[0]


@pytest.mark.parametrize("base", EDITIONS)
def test_verify_finds_nothing(base):
    assert not lab.verify(uno.build_rules(base), budget=300).findings


@pytest.mark.parametrize("bot", [RandomBot, HeuristicBot])
@pytest.mark.parametrize("base", EDITIONS)
def test_bots_win_a_round(base, bot):
    state, player = uno.new_game(NAMES[:3], rules=uno.build_rules(base), seed=1), bot(1)
    for _ in range(1000):
        if state.phase == "round_over":
            break
        state = uno.apply(state, player.choose(uno.view(state, state.current_player)))
    assert state.round_winners


@pytest.mark.parametrize(
    ("base", "option", "value"),
    [
        ("attack", "draw_until_playable", True),
        ("all_wild", "finish", "no_wild"),
        ("all_wild", "finish", "number"),
        ("all_wild", "wild_on_wild", False),
        ("all_wild", "jump_in", True),
        ("all_wild", "deflect", True),
        ("all_wild", "wild_changes_color", True),
        ("all_wild", "opening", "classic"),
        ("all_wild", "wild_draw4", "strict"),
        ("liars", "wild_draw4", "challenge"),
    ],
)
def test_an_option_with_no_meaning_is_refused_by_name(base, option, value):
    with pytest.raises(uno.RulesError, match=f"and {option} can't be used together"):
        uno.build_rules(base, **{option: value})


@pytest.mark.parametrize(
    "card", ["red-hit2", "red-tradehands", "wild-skip", "wild-reverse", "wild-target2"]
)
def test_a_users_card_of_the_same_name_has_no_effect_in_another_deck(card):
    mine = rule(name="power_cards", set_up=lambda self, setup: setup.add(card))
    state = table(f"{card} green-3 green-4", rules=uno.build_rules("classic", mine))
    state = uno.apply(state, uno.Play("ann", card, "red" if card.startswith("wild") else None))
    assert (state.current_player, state.direction) == ("bob", 1)
    assert set(uno.view(state).hand_sizes.values()) == {2}


def test_a_users_action_may_have_the_name_of_an_editions():
    @frozen
    class Claim(uno.Action):
        pass

    mine = rule(actions=(Claim,), offer_actions=lambda self, table, player: [Claim(player)])
    state = table("red-1 red-2", rules=uno.build_rules("classic", mine))
    assert action(state, "ann: claim") == Claim("ann")
    assert uno.from_json(uno.to_json(Claim("ann")), uno.Action, custom=[type(mine)]) == Claim("ann")


# The launcher.


@pytest.mark.parametrize("odds", [10, 40, 100])
def test_the_launcher_fires_at_its_odds(odds):
    rules = uno.build_rules("attack", launcher=odds)
    hands = (
        play(table("green-1", rules=rules, seed=n), "ann: draw").hand("ann") for n in range(400)
    )
    sizes = Counter(len(hand) - 1 for hand in hands)
    assert (400 - sizes[0]) / 4 == pytest.approx(odds, abs=6)
    if odds == 100:
        shares = {size: count / 400 for size, count in sizes.items()}
        assert shares == pytest.approx({1: 0.3, 2: 0.3, 3: 0.2, 4: 0.1, 6: 0.1}, abs=0.06)


def test_the_odds_are_set_in_a_variant_file_and_kept_by_a_save(tmp_path):
    (tmp_path / "variant.toml").write_text('base = "attack"\nlauncher = 75\n')
    state = uno.new_game(NAMES[:2], rules=uno.load_rules(tmp_path / "variant.toml"), seed=1)
    assert uno.from_json(uno.to_json(state), uno.State).rules.options["launcher"].value == 75


def test_a_hit_fire_always_gives_cards_and_then_stops():
    for seed in range(20):
        state = table("wild-hitfire red-1 red-2", rules={"base": "attack"}, seed=seed)
        told = events(state, "ann: play wild-hitfire red")
        assert [getattr(event, "reason", "") for event in told].count("hit_fire") == 1


def test_a_hit_fire_stops_when_no_card_is_left():
    rules = {"base": "attack", "empty_pile": "ends_round"}
    state = table("wild-hitfire red-1 red-2", rules=rules, rest="out")
    assert events(state, "ann: play wild-hitfire red").count(uno.NothingDrawn("bob")) == 1


# Power cards.


def test_power_cards_are_public_and_every_turn_of_one_is_told():
    state = table("red-2-flip red-1 red-5", "red-4-flip blue-1 blue-3", None, rules=FLEX)
    state = play(state, "ann: play red-2-flip")
    assert uno.view(state).memory(uno.PowerCards) == ("ann",)

    told = events(state, "bob: play red-4-flip")
    turned = [(e.player, e.color) for e in told if isinstance(e, uno.PowerCardTurned)]
    assert turned == [("bob", "red"), ("ann", "green"), ("bob", "green")]
    assert uno.view(play(state, "bob: play red-4-flip")).memory(uno.PowerCards) is None


def test_power_cards_are_green_in_a_new_round():
    state = play(table("red-2-flip", "blue-1", "blue-3", rules=FLEX), "ann: play red-2-flip")
    assert uno.view(play(state, "ann: deal")).memory(uno.PowerCards) is None


# Secrets.


def seen_by(reader, state, *moves):
    """All that the reader is told after each move, with the refusals of their own tries."""
    seen = []
    for move in moves:
        state, told = uno.step(state, action(state, move))
        tries = ["lay blue-6-liar", "claim blue-8-liar", "play blue-6-liar"] if reader else []
        refused = [str(refusal(state, f"{reader}: {text}")) for text in tries]
        seen.append((uno.visible_events(told, reader), uno.view(state, reader), refused))
    return seen


@pytest.mark.parametrize("reader", ["bob", "cy", None])
def test_the_truth_and_a_lie_look_alike_even_through_a_reshuffle(reader):
    state = table("red-6-liar blue-6-liar blue-9", "red-1 red-2 red-4", rules=LIARS, rest="out")
    truth, lie = (
        ("ann: claim red-6-liar", f"ann: lay {card}", "bob: pass", "cy: pass", "bob: play red-1")
        for card in ("red-6-liar", "blue-6-liar")
    )
    assert seen_by(reader, state, *truth) == seen_by(reader, state, *lie)
    told = [uno.visible_events(events(state, *moves, "cy: draw")) for moves in (truth, lie)]
    assert told[0] == told[1]
    assert any(getattr(event, "reason", "") == "reshuffle" for event in told[0])


@pytest.mark.parametrize("reader", ["ann", "cy", None])
def test_a_card_laid_for_a_liars_challenge_stays_secret_unless_it_is_accused(reader):
    state = table("wild-challenge red-1 red-2", "blue-1 green-1 green-2", rules=LIARS)
    truth, lie = (
        seen_by(
            reader,
            state,
            *("ann: play wild-challenge blue", f"bob: lay {card}", "cy: lay yellow-1"),
            *("ann: accuse cy", "ann: pass"),
        )
        for card in ("blue-1", "green-1")
    )
    assert truth == lie


def test_determinize_deals_a_face_down_card_afresh():
    state = table("red-6-liar blue-8 blue-9", rules=LIARS)
    seen = uno.view(play(state, "ann: claim red-6-liar", "ann: lay red-6-liar"), "bob")
    told = [e for seed in range(20) for e in events(uno.determinize(seen, seed), "bob: challenge")]
    assert len({event.card for event in told if isinstance(event, uno.CardTurnedUp)}) > 10


# Advice.


def choice(state, player):
    return HeuristicBot(0).choose(uno.view(state, player))


def test_a_bot_tells_the_truth_when_it_can():
    state = table("red-6-liar blue-6-liar blue-9", rules=LIARS)
    assert choice(state, "ann") == uno.Claim("ann", "red-6-liar")
    assert choice(play(state, "ann: claim red-6-liar"), "ann") == uno.Lay("ann", "red-6-liar")


def test_a_bot_that_lies_keeps_its_wild():
    state = table("blue-6-liar blue-8 blue-9 wild-draw4-liar", rules=LIARS)
    state = uno.apply(state, uno.Claim("ann", "red-6-liar"))
    assert choice(state, "ann") == uno.Lay("ann", "blue-6-liar")


def test_a_bot_lies_with_a_liar_card_only():
    state = table("blue-6-liar blue-8 blue-9", rules=LIARS)
    state = uno.apply(state, choice(state, "ann"))
    assert choice(state, "ann") == uno.Lay("ann", "blue-6-liar")
    assert choice(table("blue-6 blue-8 blue-9", rules=LIARS), "ann") == uno.Draw("ann")


@pytest.mark.parametrize(
    ("ann", "bob", "answer"),
    [
        ("blue-6-liar blue-8 blue-9", "green-1", uno.Pass),
        ("blue-6-liar blue-8 blue-9", "red-6-liar", uno.Challenge),
        ("blue-6-liar", "green-1", uno.Challenge),
    ],
)
def test_a_bot_challenges_a_card_that_it_holds_and_a_last_card(ann, bob, answer):
    state = play(table(ann, bob, rules=LIARS), "ann: claim red-6-liar")
    state = play(state, "ann: lay blue-6-liar") if state.current_player == "ann" else state
    assert choice(state, "bob") == answer("bob")


def test_a_power_card_turns_before_a_users_rule_hears_of_the_play():
    takes = rule(priority=-1, on_play=lambda s, t, play: t.take("bob", 1, "mine"))
    state = table(
        "red-2-flip green-1 green-5",
        "blue-1 blue-3",
        "yellow-1 yellow-3",
        rules=FLEX.with_rules(takes),
    )
    told = [type(event).__name__ for event in events(state, "ann: play red-2-flip")]
    assert "CardsMoved" in told[told.index("PowerCardTurned") :]


def test_a_bot_aims_a_flex_side_at_the_player_who_is_nearly_out():
    state = table("wild-draw4-flex green-1 green-5", "blue-1 blue-3 blue-5", "red-1", rules=FLEX)
    assert choice(state, "ann") == uno.Flex("ann", "wild-draw4-flex", "green", target="cy")
