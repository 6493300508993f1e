"""`[[rule]]`: reading it, what it tells whom, the bots, and the places that it must go."""

import json
import pickle
import re
import typing

import attrs
import jsonschema
import pytest
from hypothesis import Phase, given, settings
from kit import ROOT, action, events, legal, names, play, table, wander

import uno_engine as uno
from tools import written_rules
from uno_engine import bots, lab
from uno_engine.host import Room, choices
from uno_engine.lab._verify._check import first_state
from uno_engine.lab._verify._inspector import Inspector
from uno_engine.storage._scenario import load_cases

READY = uno.load_rules(ROOT / "examples" / "ready-cards.toml")
REAL = load_cases(ROOT / "tests" / "cases" / "real-cards.toml")
HAND = "wild-special red-1 blue-7 blue-skip"
PLAY = "ann: play wild-special blue"


def rules_of(*tables, **options):
    return uno.rules_from_dict({"rule": list(tables), **options})


def special(*steps, **keys):
    return {"rule": [{"card": "wild-special", "count": 4, "do": list(steps), **keys}]}


def told(state, reader, *moves, language=None):
    lines = (
        uno.describe_event(event, reader, rules=state.rules, language=language)
        for event in events(state, *moves)
    )
    return [line for line in lines if line]


# Reading.


@pytest.mark.parametrize(
    ("loose", "tidy"),
    [
        ({"Card": 9, "Do": {"Draw": "1"}}, {"card": "9", "do": [{"draw": 1}]}),
        (
            {"card": "Draw Two, +4", "REPLACES": "yes", "drawn": "no"},
            {"card": ["draw2", "wild-draw4"], "replaces": True},
        ),
        (
            {"card": "Red 0", "do": [{"discard": "All", "of": "Called Colour", "Who": "Others"}]},
            {"card": "red-0", "do": [{"discard": "all", "of": "called_color", "who": "others"}]},
        ),
        (
            {"card": "nine", "do": [{"draw": "yes", "until size": 5.0, "may": False}]},
            {"card": "9", "do": [{"draw": True, "until_size": 5}]},
        ),
        (
            {"card": "Wild Hot Seat", "count": "2"},
            {"title": "Wild Hot Seat", "card": "wild-hotseat", "count": 2},
        ),
        ({"card": "wild dragón", "count": 2}, {"card": "wild-dragon", "count": 2}),
    ],
)
def test_spelling_is_forgiving(loose, tidy):
    assert rules_of(loose) == rules_of(tidy) == uno.build_rules(rule=[tidy])


def nine(**step):
    return {"title": "Nines", "card": "9", "do": [step]}


@pytest.mark.parametrize(
    ("rule", "error"),
    [
        (nine(drw=1), r"rule 1 \('Nines'\), do, step 1: there is no key 'drw'.*mean draw\?"),
        (nine(draw=1, who="other"), r"step 1, who: it can't be 'other'.*mean others\?"),
        (nine(draw=101), "draw: it can't be 101: use a whole number from 1 to 100"),
        (nine(draw=0), "draw: it can't be 0"),
        (nine(draw=1, skip=True), "one verb, so put draw and skip in steps of their own"),
        (nine(who="all"), "a step needs a verb: draw"),
        (nine(draw=1, of="red"), "draw takes no of"),
        (nine(reverse=True, who="next"), "reverse takes no who"),
        (nine(penalty=2, who="chosen"), "penalty takes no who.*use draw and who"),
        (nine(penalty=2, to="chosen"), "penalty takes no to.*use draw and who"),
        (nine(draw=True), "with until_size"),
        (nine(discard=1, of="gren"), r"of: gren fits no card of this deck. Did you mean green\?"),
        (nine(only=["3", "flip"]), "only: flip fits no card"),
        (nine(dare="x" * 201), "at most 200 characters"),
        (nine(dare="a\x1b[2J"), "a line of text"),
        (nine(choose=[[{"draw": 1}]]), "2 to 10 lists"),
        (nine(choose=[[{"by_lot": []}], []]), "list 1, step 1: choose and by_lot can't be inside"),
        (nine(skip=False), "can never do anything"),
        (nine(block=True), "can never do anything.*add answers"),
        (nine(swap=True, who="self"), "can never do anything"),
        (nine(give=1, who="chosen"), "can never do anything: who and to are the same player"),
        (nine(discard=True, until_size="most"), "can never do anything"),
        (nine(draw=1, holds="red-5", lacks="red"), "can never do anything"),
        (nine(show=1, of="named", lacks="named"), "can never do anything"),
        (nine(draw=1, who="next", lacks="all"), "can never do anything"),
        (nine(only=["numbers", "actions", "wilds"]), "can never do anything"),
        ({"card": "9", "draw": 1}, r"go inside do = \["),
        ({"card": "9"}, "it does nothing"),
        ({"do": [{"draw": 1}]}, "it needs a card"),
        ({"card": "wild-tol", "points": 3}, "card: wild-tol fits no card.*give it a count"),
        ({"card": "named", "points": 3}, "card: named changes in play"),
        ({"card": "red", "count": 3}, "count adds one new card"),
        ({"card": "pink-x", "count": 3}, "card: this deck's colours are"),
        ({"card": "wild-龍", "count": 3}, "Any other name can be its title"),
        ({"card": "9", "answers": "5"}, "answers: 5 is no draw card or Skip"),
        ({"card": "9", "do": [{"draw": 1}] * 9}, "0 to 8 steps"),
        ({"card": [[["9"]]], "points": 1}, "card: it can't be"),
        ("draw", "it is a table"),
        (nine(take=1), "have its holder give it"),
        ({"card": "wild-blank", "points": 1}, "deck. Use base = modern"),
        ({"card": "9", "stacking": "same"}, "go above the first rule"),
    ],
)
def test_a_mistake_is_refused_with_its_place(rule, error):
    with pytest.raises(uno.RulesError, match=error):
        rules_of(rule)


def test_refusals_that_depend_on_the_whole_file():
    with pytest.raises(uno.RulesError, match="0 to 40 rules"):
        rules_of(*[None] * 100_000)  # before any is read
    with pytest.raises(uno.RulesError, match=r"no backs.*wild-special"):
        rules_of({"card": "special", "count": 1}, base="flip")
    with pytest.raises(uno.RulesError, match="wild-draw4 fits no card"):
        rules_of({"card": "wild-draw4", "points": 1}, cards={"wild-draw4": 0})
    with pytest.raises(uno.RulesError, match="Two cards have the title"):
        rules_of(*({"title": "Twin", "card": name, "count": 1} for name in ("wild-a", "wild-b")))


def test_a_refusal_is_said_in_the_readers_language():
    with pytest.raises(uno.RulesError) as caught:
        rules_of(nine(discard=1, of="flip"))
    assert uno.Language.load("de").say(caught.value.args[0]) == (
        "In Regel 1 ('Nines'), do, Schritt 1, of: flip passt auf keine Karte dieses Decks."
    )


def test_new_cards_are_counted_scored_and_multiplied():
    tables = {"card": "toll", "count": 2}, {"card": "wild-toll", "count": 3, "points": 7}
    rules = rules_of(*tables, {"card": "wild-x", "count": 1}, decks=2)
    assert len(rules.cards) == 2 * (108 + 8 + 3 + 1)
    assert [rules.points(card) for card in ("red-toll", "wild-toll", "wild-x")] == [20, 7, 50]


def test_the_words_as_data_are_those_of_the_typed_tables():
    words = uno.rule_words(READY)
    assert list(words.keys) == list(uno.RuleTable.__annotations__)
    assert {*words.verbs, *words.modifiers} == set(uno.StepTable.__annotations__)
    assert tuple(words.players) == typing.get_args(typing.get_type_hints(uno.StepTable)["who"])
    spanish = uno.Language.load("es").for_game(READY)
    titles = [spanish.say(words.filters[word]) for word in ("red", "skip", "wild-toll", "wilds")]
    assert titles == ["rojo", "Salto", "Toll", "Comodines"]
    assert json.loads(json.dumps(attrs.asdict(words)))["verbs"]["dare"]["defaults"] == {
        "or_draw": 2
    }


# Where it goes.


def test_it_goes_wherever_an_option_goes():
    record = wander(READY, 3, 150)
    assert any(isinstance(move, uno.Select) for move in record.actions)
    assert uno.Record.from_text(record.to_text()).state == record.state
    assert uno.from_json(uno.to_json(record.state), uno.State) == record.state
    assert pickle.loads(pickle.dumps(record.state)) == record.state
    assert uno.rules_from_dict({"base": "official", **READY.changes()}) == READY
    assert READY.with_options(rule=[]) == uno.build_rules("official")
    assert Room.from_json(Room(READY).to_json()).rules == READY
    schema = json.loads((ROOT / "uno_engine" / "schemas" / "ruleset.json").read_text("utf-8"))
    jsonschema.validate(uno.to_dict(READY), schema)


def test_the_longest_question_is_saved():
    faces = [card.name for card in uno.CLASSIC.faces]
    words = {
        "of": [*faces[:17], "named-3", "red", "blue"],
        "holds": faces[:20],
        "lacks": faces[-20:],
    }
    step = {"give": True, "until_size": 2, "to": "left", "blind": True, "or_draw": 2, **words}
    state = play(table(HAND, rules=special({"choose": [[step] * 8] * 10, "may": True})), PLAY)
    assert uno.from_json(uno.to_json(state), uno.State) == state
    view = uno.view(state, "ann")
    assert uno.from_json(uno.to_json(view), uno.View) == view


# What is said.


def test_describe_gives_a_line_for_each_rule():
    toll = {"show": 1, "of": "named", "who": "others", "or_draw": 2}
    rules = rules_of(
        {"title": "Nasty nines", "card": "9", "do": [{"draw": 1, "who": "others"}]},
        {"title": "Toll", "card": "wild-toll", "count": 4, "do": [toll]},
    )
    assert rules.describe(only_changes=True).splitlines()[1:] == [
        "Nasty nines (any card with the number 9): Each other player draws a card.",
        "Toll: The deck has 4 more such cards. Each other player shows a card of the named "
        "colour, or else draws 2 cards.",
    ]
    assert uno.Language.load("de").rules(rules, only_changes=True).splitlines()[1] == (
        "Nasty nines (jede Karte mit der Zahl 9): Jede andere Person zieht eine Karte."
    )


@pytest.mark.parametrize("code", ["es", "de", "pt_BR"])
def test_no_english_is_left_in_any_real_card(code):
    for case in REAL:
        text = uno.Language.load(code).rules(case.rules, only_changes=True)
        own = re.sub("[«„“].*[»“”]", "", text)
        assert not re.search(r"\b(the|card|cards|player|of|draws)\b|[{}]", own), text


def test_titles_and_dares_stay_text():
    dare = {"dare": "{player} %s <b>", "who": "next"}
    state = table(HAND, rules=special(dare, title="{card} {0}"))
    assert told(state, "cy", PLAY)[:3:2] == [
        "ann plays {card} {0}",
        "{card} {0}: The next player does the dare “{player} %s <b>”, or else draws 2 cards.",
    ]


@pytest.mark.parametrize("line", ["hot seat blue", "Hot Seat: blue", "wild-special blue"])
def test_a_new_card_is_typed_by_its_title(line):
    state = table(HAND, rules=special({"draw": 1}, title="Hot Seat"))
    assert uno.parse_action(state, "ann", line) == uno.Play("ann", "wild-special", "blue")


def test_a_title_of_emoji_leaves_the_name_to_type():
    state = table(HAND, rules=special({"draw": 1}, title="🔥"))
    assert uno.parse_action(state, "ann", "special blue").card.name == "wild-special"
    assert uno.parse_action(state, "ann", "red 1").card.name == "red-1"


@pytest.mark.parametrize(
    ("step", "line", "answer"),
    [
        ({"discard": 1}, "blue 7", uno.Select("ann", "blue-7")),
        ({"discard": 1}, "discard blue 7", uno.Select("ann", "blue-7")),
        ({"give": 1, "to": "next"}, "give red 1", uno.Select("ann", "red-1")),
        ({"show": 1}, "show red 1", uno.Select("ann", "red-1")),
        ({"dare": "Sing"}, "Done!", uno.Done("ann")),
        ({"again": True, "may": True}, "yes", uno.Done("ann")),
        ({"again": True, "may": True}, "no", uno.Pass("ann")),
        ({"draw": 1, "who": "slowest"}, "slap", uno.Slap("ann")),
        ({"discard": "all", "of": "called_number"}, "7", uno.Number("ann", 7)),
        ({"discard": "all", "of": "called_color"}, "red", uno.ChooseColor("ann", "red")),
        ({"choose": [[{"draw": 1}], [{"draw": 2}]]}, "2", uno.Prefer("ann", 2)),
    ],
)
def test_answers_are_typed_as_people_say_them(step, line, answer):
    state = play(table(HAND, rules=special(step)), PLAY)
    assert uno.parse_action(state, "ann", line) == answer


CROSSROADS = {
    "choose": [
        [{"draw": 1}],
        [{"draw": 2, "who": "next"}, {"again": True}],
        [{"discard": 1, "who": "others", "of": "numbers", "or_draw": 2}],
        [{"dare": "Sing the whole of the longest song that you know"}],
    ]
}


@pytest.mark.parametrize(
    ("step", "tag", "line", "answer"),
    [
        *[(CROSSROADS, "en", line, uno.Prefer("ann", 2)) for line in ("(2)", "2)", "#2")],
        *[(CROSSROADS, "de", f"{verb} 2", uno.Prefer("ann", 2)) for verb in ("option", "choose")],
        *[(CROSSROADS, "es", f"{verb} 2", uno.Prefer("ann", 2)) for verb in ("opción", "elijo")],
        ({"discard": 1}, "es", "discard red 1", uno.Select("ann", "red-1")),
        ({"discard": 1}, "en", "choose red 1", uno.Select("ann", "red-1")),
        ({"discard": "all", "of": "called_number"}, "en", "pick 7", uno.Number("ann", 7)),
    ],
)
def test_an_answer_may_come_with_a_verb_or_in_brackets(step, tag, line, answer):
    state = play(table(HAND, rules=special(step)), PLAY)
    assert uno.parse_action(state, "ann", line, language=uno.Language.load(tag)) == answer


@pytest.mark.parametrize("line", ["7", "skip"])
def test_half_a_card_gets_the_open_question_again(line):
    state = play(table(HAND, rules=special(CROSSROADS)), PLAY)
    with pytest.raises(uno.NotationError, match=r"not one of the choices.* Which will it be"):
        uno.parse_action(state, "ann", line)


def test_the_buttons_of_a_choice_say_who_does_what():
    state = play(table(HAND, rules=special(CROSSROADS)), PLAY)
    assert [choice.label for choice in choices(uno.view(state, "ann")).choices] == [
        "(1) ann draws a card.",
        "(2) The next player draws 2 cards. …",
        "(3) Each other player discards a card. …",
        "(4) Dare …",
    ]


@pytest.mark.parametrize("tag", ["es", "de", "pt-BR"])
def test_every_word_of_the_answers_is_translated(tag):
    rules = rules_of({"card": "9", "do": [{"discard": 1, "who": "next", "may": True}]})
    assert uno.Language.load(tag).check(rules) == []


@pytest.mark.parametrize("line", ["done", "Done!", "done please"])
def test_done_is_a_pass_unless_a_step_asks_for_it(line):
    rules = special({"again": True, "may": True}) | {"base": "official"}
    drawn = play(table(HAND, rules=rules, draw="red-7"), "ann: draw")
    assert uno.parse_action(drawn, "ann", line) == uno.Pass("ann")
    asked = play(table(HAND, rules=rules), PLAY)
    assert uno.parse_action(asked, "ann", line) == uno.Done("ann")
    picking = play(table(HAND, rules=special({"discard": 2, "may": True})), PLAY, "ann: red 1")
    assert uno.parse_action(picking, "ann", line) == uno.Pass("ann")


def test_shown_cards_are_seen_by_those_they_are_shown_to():
    state = table(HAND, rules=special({"show": "all", "who": "next", "to": "self"}))
    assert "bob shows green 1, green 2" in told(state, "ann", PLAY)
    assert not any("green" in line for line in told(state, "cy", PLAY) + told(state, None, PLAY))
    assert not uno.view(play(state, PLAY), "ann").known_hands  # they are shown once


def test_the_table_learns_only_yes_or_no():
    state = table(HAND, rules=special({"skip": True, "who": "others", "holds": "green"}))
    assert told(state, None, PLAY)[3:5] == [
        "bob has a card of the colour green",
        "cy has no card of the colour green",
    ]


def test_given_cards_are_chosen_in_secret_and_seen_by_two():
    start = play(table(HAND, rules=special({"give": 1, "who": "all", "to": "left"})), PLAY)
    one, other = play(start, "bob: select green-1"), play(start, "bob: select green-2")
    assert uno.view(one, "cy") == uno.view(other, "cy") != uno.view(one, "bob")
    assert uno.view(uno.determinize(uno.view(one, "cy"), 1), "cy") == uno.view(one, "cy")
    last = "cy: select yellow-1", "ann: select red-1"
    assert "bob hands 1 to you: green 1" in told(one, "cy", *last)
    assert not any("green" in line for line in told(one, "ann", *last))


def test_a_demand_shows_as_a_badge_and_explains_its_refusal():
    state = play(table(HAND, "blue-1", rules=special({"only": "5", "who": "next"})), PLAY)
    assert uno.view(state).badges == (uno.Badge("only cards with the number 5", "bob"),)
    with pytest.raises(uno.IllegalActionError, match="play only a card with the number 5"):
        play(state, "bob: play blue-1")


def test_a_dare_is_not_taken_on_trust_when_time_runs_out():
    state = play(table(HAND, rules=special({"dare": "Sing"})), PLAY)
    assert legal(state, "ann") == ["done", "draw"]
    assert uno.default_action(state) == uno.Draw("ann")


@pytest.mark.parametrize(
    ("step", "answers", "instruction"),
    [
        ({"discard": 2}, [], "Choose a card, if you have one."),
        ({"discard": 2}, ["ann: select red-1"], "Choose another card, if you have one."),
        ({"discard": "all", "or_draw": 1}, [], "Will you?"),
        ({"choose": [[{"draw": 1}], [{"draw": 2}]]}, [], "Which will it be?"),
    ],
)
def test_a_question_ends_with_what_to_do(step, answers, instruction):
    state = play(table(HAND, rules=special(step)), PLAY, *answers)
    assert state.question.prompt.endswith(f". {instruction}")


@pytest.mark.parametrize(("empty_pile", "is_found"), [("reshuffle", True), ("ends_round", False)])
def test_draw_until_counts_the_discards_only_if_they_come_back(empty_pile, is_found):
    rules = special({"draw_until": "red-3", "who": "next"}) | {"empty_pile": empty_pile}
    state = play(table(HAND, rules=rules, draw="blue-9", rest="out"), PLAY)
    assert names(state.hand("bob")) == (
        "red-3 green-1 green-2 blue-9" if is_found else "green-1 green-2"
    )


@pytest.mark.parametrize("players", [("ann", "bob"), ("bob", "ann")])
@pytest.mark.parametrize(("effect", "turn"), [("skip", 0), ("plain", 1)])
def test_a_reverse_step_with_two_players_is_as_the_card(players, effect, turn):
    rules = uno.rules_from_dict(special({"reverse": True}) | {"two_player_reverse": effect})
    state = uno.position(dict(zip(players, [HAND, "green-1"], strict=True)), "red-3", rules=rules)
    assert play(state, f"{players[0]}: play wild-special blue").current_player == players[turn]


def test_chance_takes_each_list():
    rules = special({"by_lot": [[{"draw": 1}], [{"draw": 2}]]})
    games = (play(table(HAND, rules=rules, seed=seed), PLAY) for seed in range(12))
    assert {len(state.hand("ann")) for state in games} == {4, 5}


# Going out.

EMPTYING = [
    ({"discard": "all"}, []),
    ({"discard": 2, "blind": True}, []),
    ({"discard": True, "until_size": 0}, ["ann: select red-skip", "ann: select wild"]),
    ({"discard": "all", "or_draw": 3}, ["ann: done"]),
    ({"give": "all", "to": "others"}, []),
    ({"give": 2, "to": "next", "may": True}, ["ann: select wild", "ann: select red-skip"]),
]


def checked(state, *moves):
    """The state after the moves, in which the lab has found no fault."""
    for move in moves:
        state = Inspector(state.rules).move(state, action(state, move))
    return state


@pytest.mark.parametrize("finish", ["any", "no_wild", "number"])
@pytest.mark.parametrize(("step", "answers"), EMPTYING)
def test_the_steps_of_a_barred_card_leave_its_player_one(step, answers, finish):
    state = table("wild-special wild red-skip", rules=special(step) | {"finish": finish})
    after = checked(state, PLAY, *answers)
    is_barred = finish != "any"
    assert (len(after.hand("ann")), after.round_winners) == (
        (1, ()) if is_barred else (0, ("ann",))
    )
    kept = "Wild Special: Nobody goes out on this card, so ann keeps one."
    assert (kept in told(state, "bob", PLAY, *answers)) is is_barred


@pytest.mark.parametrize(
    ("finish", "card", "left"),
    [("no_wild", "red-skip", ""), ("number", "red-skip", "blue-1"), ("number", "red-5", "")],
)
def test_the_card_that_is_kept_is_the_last_one_picked(finish, card, left):
    rules = rules_of({"card": "red", "do": [{"discard": 2}]}, finish=finish)
    state = table(f"{card} blue-1 wild", rules=rules)
    after = checked(state, f"ann: play {card}", "ann: select wild", "ann: select blue-1")
    assert names(after.hand("ann")) == left


def test_a_barred_card_can_still_trade_or_redraw_a_whole_hand():
    def after(step):
        rules = special(step) | {"finish": "number"}
        return checked(table("wild-special red-1", rules=rules, draw="blue-9"), PLAY)

    assert (
        names(after({"give": "all", "who": "all", "to": "left"}).hand("ann")) == "yellow-1 yellow-2"
    )
    assert names(after({"redraw": "all"}).hand("ann")) == "blue-9"


@pytest.mark.parametrize("top", ["red-3", "wild-special"])
@pytest.mark.parametrize("step", [{"discard": "all"}, {"give": "all", "to": "self"}])
def test_finish_does_not_hold_a_player_whom_anothers_card_empties(step, top):
    rules = special(step | {"who": "next"}) | {"finish": "no_wild"}
    state = table(HAND, "wild-special", rules=rules, top=top, color="red")
    assert checked(state, PLAY).round_winners == ("bob",)


def test_finish_does_not_hold_a_player_whom_a_drawn_card_empties():
    rules = special({"discard": "all"}, drawn=True) | {"finish": "no_wild"}
    state = table("wild", rules=rules, top="wild", color="red", draw="wild-special")
    assert checked(state, "ann: draw").round_winners == ("ann",)
    rules = special({"discard": "all", "who": "previous"}, drawn=True) | {"finish": "number"}
    state = table("red-draw2 wild", rules=rules, draw="wild-special blue-9")
    assert checked(state, "ann: play red-draw2").round_winners == ("ann",)


# The bots.


def advice(state):
    return uno.format_action(bots.HeuristicBot().choose(uno.view(state, state.current_player)))


def test_a_bot_uses_a_shield_and_otherwise_keeps_it():
    rules = special({"block": True}, answers=["draws", "skip"])
    for attack in "red-draw2", "red-skip":
        state = table(f"{attack} red-1 red-2", "wild-special blue-1 blue-2", rules=rules)
        assert advice(play(state, f"ann: play {attack}")) == "play wild-special blue"
    assert advice(table("wild-special wild blue-1", rules=rules)) == "play wild blue"


def test_a_bot_aims_at_the_leader():
    rules = special({"draw": 3, "who": "chosen"})
    state = table("wild-special blue-1 blue-2", "green-1 green-2 green-3", "red-9", rules=rules)
    assert advice(state) == "play wild-special blue swap cy"


def test_a_bot_discards_its_dearest_card_and_calls_its_longest_colour():
    assert advice(play(table(HAND, rules=special({"discard": 1})), PLAY)) == "select blue-skip"
    rules = special({"discard": "all", "of": "called_color"})
    assert advice(play(table(HAND, rules=rules), PLAY)) == "color blue"


@pytest.mark.parametrize(
    ("bob", "answer"), [("green-1", "pass"), ("red-4 red-5 red-6 red-7", "done")]
)
def test_a_bot_agrees_to_a_swap_only_for_a_smaller_hand(bob, answer):
    rules = special({"swap": True, "who": "next", "may": True})
    assert advice(play(table(HAND, bob, rules=rules), PLAY)) == answer


def test_a_bot_calls_its_commonest_number_and_aims_a_drawn_card_at_the_leader():
    rules = special({"discard": "all", "of": "called_number"})
    assert advice(play(table(f"{HAND} green-7", rules=rules), PLAY)) == "number 7"
    rules = special({"draw": 2, "who": "chosen"}, drawn=True)
    state = table("blue-1 blue-2", cy="red-9", rules=rules, draw="wild-special")
    assert advice(play(state, "ann: draw")) == "aim cy"


# Soundness.


def test_a_leaver_at_every_step_of_every_question():
    tried = 0
    for case in REAL:
        state = first_state(case.start, case.rules)
        for move in (move for move in case.moves if not move.refusal):
            state = play(state, f"{move.player}: {move.text}")
            for leaver in state.players if state.phase == "choose" else ():
                left = uno.apply(state, uno.Leave(leaver))
                view = uno.view(left, left.current_player)
                assert uno.from_json(uno.to_json(view), uno.View) == view
                assert names(uno.determinize(view, 0).hand(view.player)) == names(view.hand)
                tried += 1
    assert tried > 60


@pytest.mark.slow
@settings(max_examples=15, phases=[Phase.generate])
@given(written_rules.variants())
def test_a_random_file_is_refused_or_sound(variant):
    written_rules.check(variant, 150)


@pytest.mark.slow
def test_verify_finds_nothing_in_the_ready_cards():
    assert not lab.verify(READY, budget=3000).findings
