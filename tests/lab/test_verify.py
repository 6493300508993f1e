import json
import pickle
import subprocess
import sys
import tomllib
from datetime import datetime
from itertools import accumulate
from random import Random

import pytest
from attrs import frozen
from kit import ROOT, play, table
from planted import cards, errors, impure, leaks, promises, saving, sound, stuck
from typer.testing import CliRunner

import uno_engine as uno
from examples.cookbook import RULES
from uno_engine import lab
from uno_engine.cli._app import app
from uno_engine.lab._scenarios._sketch import Sketch
from uno_engine.lab._verify._faults import Fault, as_fault
from uno_engine.lab._verify._inspector import Inspector
from uno_engine.lab._verify._reproduce import to_finding
from uno_engine.lab._verify._starts import Starts
from uno_engine.lab._verify._trail import Trail
from uno_engine.storage._scenario import Position

# Faults that are as well described by another word.
ALSO = {"endless": {"no_winner"}, "no_winner": {"endless"}, "moves": {"impure", "raises"}}
FAULTY = [
    pytest.param(rules, kind, id=f"{group.__name__}.{name}")
    for group in (cards, stuck, errors, impure, leaks, saving, promises)
    for name, rules, kind in group.BROKEN
]


def rerun(finding, rules, tmp_path, **arguments):
    path = tmp_path / "finding.toml"
    path.write_text(finding.scenario, encoding="utf-8")
    (case,) = lab.check(path, custom=[type(rule) for rule in rules.custom], **arguments)
    return [failure.where for failure in case.failures]


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "kind"), FAULTY)
def test_verify_catches_a_planted_fault_and_its_scenario_fails_for_that_reason(
    rules, kind, tmp_path, monkeypatch
):
    if kind == "hangs":
        monkeypatch.setattr("uno_engine.lab._verify._watchdog.PATIENCE", 0.8)
    verdict = lab.verify(rules)
    kinds = [finding.kind for finding in verdict.findings]
    assert {kind, *ALSO.get(kind, ())} & set(kinds), verdict
    for finding in verdict.findings:
        assert rerun(finding, rules, tmp_path) == [finding.kind], finding
        assert len(tomllib.loads(finding.scenario)["case"][0]["moves"]) <= 12, finding
    with pytest.raises(AssertionError, match=r"\[\[case\]\]"):
        verdict.assert_sound()


SOUND = {name: uno.build_rules(name) for name in uno.PRESETS}
SOUND |= {kind.name: uno.build_rules("modern", kind()) for kind in RULES}
SOUND |= {kind.name: uno.build_rules("classic", kind()) for kind in sound.SOUND}
SOUND["promises"] = uno.build_rules("party", sound.Rainbow(), teams=True, mercy=9, finish="number")


@pytest.mark.slow
@pytest.mark.parametrize("name", SOUND)
def test_no_finding_on_a_preset_or_a_cookbook_rule(name):
    verdict = lab.verify(SOUND[name], budget=500)
    verdict.assert_sound()
    assert not verdict.proved
    assert "not a proof" in verdict.summary


def test_a_secret_that_is_told_as_it_is_wiped_is_no_leak():
    lab.verify(uno.CLASSIC.with_rules(sound.CursedNumber()), budget=5000).assert_sound()


class LastCentury(uno.Rule):
    def adjust_penalty(self, table, count):
        return count * 2 if datetime.now().year < 2000 else count


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        (LastCentury, "last_century.adjust_penalty (line "),
        (impure.Jackpot, "jackpot.adjust_scores does something else with the same table"),
        (stuck.BlameABystander, "The question of blame_a_bystander has no answer"),
        (saving.WildTax, "Fraction can't be stored: use numbers"),
        (stuck.NoHoarding, "refuses the draw with the code hoarding"),
    ],
)
def test_a_finding_names_its_cause(rule, says):
    assert says in lab.verify(uno.CLASSIC.with_rules(rule())).findings[0].message


def test_a_users_invariant_is_shrunk_to_a_few_cards(tmp_path):
    def never_anticlockwise(state):
        return state.direction == 1 or state.top.kind != "reverse" or len(state.discard_pile) < 2

    (finding,) = lab.verify(uno.CLASSIC, invariants=[never_anticlockwise]).findings
    assert finding.message == "The invariant never_anticlockwise does not hold."
    (case,) = tomllib.loads(finding.scenario)["case"]
    assert len(" ".join(case["hands"].values()).split()) + len(case["moves"]) <= 4
    assert rerun(finding, uno.CLASSIC, tmp_path) == []
    assert rerun(finding, uno.CLASSIC, tmp_path, invariants=[never_anticlockwise]) == ["invariant"]


class Idle(uno.Rule):
    def veto_draw(self, table, player, can_play):
        return None


class NoNines(uno.Rule):
    def veto_play(self, table, player, card):
        return uno.Veto("nine", "Not that.") if card.name == "red-9" else None


class WildsPlayed(uno.StatefulRule[int]):
    """It is neither `public` nor resampled."""

    def on_play(self, table, play):
        if play.card.is_wild:
            table.remember(self, (table.recall(self) or 0) + 1)


def test_warnings():
    verdict = lab.verify(uno.CLASSIC.with_rules(Idle(), NoNines(), WildsPlayed()), budget=4000)
    assert verdict.sound
    assert verdict.warnings == (
        "idle never fired.",
        "These cards were never playable: red-9.",
        "wilds_played has a secret memory and no resample, so search bots can't play it.",
        "With 2 players, 2 of 8 rounds between ordinary bots were still going after 10,000 moves. "
        "Deal smaller hands, make players draw less, or end long rounds with turn_limit or mercy.",
    )


class AnySeven(uno.Rule):
    def offer_cards(self, table, player):
        return [card for card in table.hand(player) if card.number == 7]


class FiveForFive(uno.Rule):
    def on_play(self, table, play):
        if play.card.number == 5:
            table.ask(self, table.next_player, "Another five?")

    def offer_answers(self, table, player):
        fives = [uno.Play(player, card) for card in table.hand(player) if card.number == 5]
        return [uno.Pass(player), *fives]


@pytest.mark.parametrize(
    ("rule", "says"),
    [(AnySeven, 'decorate it with @only_when("turn")'), (FiveForFive, "list it in offer_cards")],
)
def test_what_was_probably_not_meant_gets_a_warning_that_says_what_to_do(rule, says):
    verdict = lab.verify(uno.CLASSIC.with_rules(rule()), budget=1000)
    assert verdict.sound
    (warning,) = verdict.warnings
    assert says in warning


@pytest.mark.slow
def test_a_warning_of_rounds_that_run_to_the_cap_at_one_size_of_table():
    (warning,) = lab.verify(uno.build_rules("party", hand_size=26), budget=10_000).warnings
    assert warning.startswith("With 4 players, 2 of ")


@frozen
class Cheer(uno.Event):
    pass


class Cheers(uno.Rule):
    events = (Cheer,)

    def on_play(self, table, play):
        if play.card.number == 7:
            table.emit(Cheer())


class FirstDealerDraws(uno.Rule):
    def on_opening(self, table, card):
        if table.round == 1:
            table.fine(table.dealer, 1, "first_deal")


@pytest.mark.parametrize("rule", [Cheers, FirstDealerDraws])
def test_an_event_alone_or_a_say_in_the_first_deal_counts_as_firing(rule):
    rules = uno.build_rules("classic", rule(), first_dealer="highest_card")
    assert lab.verify(rules, budget=1000).warnings == ()
    assert lab.simulate(rules, rounds=10, firing=True).figures[f"fires.{rule.name}"].value > 0


class Thirteens(uno.Rule):
    def applies_to(self, card):
        return card.number == 13


class WithThirteens(uno.Rule):
    def parts(self):
        return Cheers(), Thirteens()


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (uno.build_rules("classic", Thirteens()), "thirteens"),
        (uno.build_rules("classic", WithThirteens()), "thirteens"),
        (uno.build_rules("classic", Thirteens(), errors.HighCardsHurt()), "thirteens"),
        (uno.build_rules("all_wild", seven_zero=True), "seven_zero"),
    ],
    ids=["a rule", "a part of one", "beside a finding", "an option"],
)
def test_a_rule_that_applies_to_no_card_gets_a_warning(rules, name):
    warning = f"{name} applies to no card of this deck, so its hooks never run."
    assert warning in lab.verify(rules, budget=100).warnings


class FailsAtEachTurn(uno.Rule):
    def on_turn_end(self, table, player):
        if table.top.kind == "reverse" and table.hand_size(table.next_player) == 1:
            raise ValueError


@pytest.mark.parametrize("seed", range(4))
def test_a_finding_asks_for_no_leaver_and_no_third_player_that_it_can_do_without(seed):
    rules = uno.CLASSIC.with_rules(FailsAtEachTurn())
    start = Position(hands={"ann": ["red-1"], "bob": ["red-2"], "cy": ["red-3"]}, top="red-reverse")
    trail = Trail(Sketch(start), [Sketch(start).state(rules)], [uno.Leave("ann")])
    with pytest.raises(ValueError) as caught:
        uno.apply(trail.states[0], trail.actions[0])
    starts = Starts(rules, Random(seed))
    finding = to_finding(as_fault(caught.value), trail, Inspector(rules), starts)
    (case,) = tomllib.loads(finding.scenario)["case"]
    assert "It needs" not in finding.message
    assert (len(case["hands"]), len(case["moves"])) == (2, 1)


def test_a_move_that_goes_differently_is_traced_to_its_hook_and_later_moves_are_dropped():
    rules = uno.CLASSIC.with_rules(impure.DiceDraw())
    start = Sketch(Position(hands={"a": ["red-draw2"] * 2, "b": ["red-2"]}, top="red-4"))
    moves = [uno.Play("a", "red-draw2", uno=True), uno.Draw("a")]
    states = list(accumulate(moves, uno.apply, initial=start.state(rules)))
    fault = Fault("impure", "It goes differently.")
    fault.before = states[0]
    trail, starts = Trail(start, states, moves), Starts(rules, Random(0))
    finding = to_finding(fault, trail, Inspector(rules), starts)
    assert finding.message.startswith("dice_draw.on_play does different things")
    assert len(tomllib.loads(finding.scenario)["case"][0]["moves"]) == 1


def test_a_fault_that_shows_only_once_is_not_said_to_need_what_it_may_not():
    rules = uno.CLASSIC.with_rules(Idle())
    start = Sketch(Position(hands={"a": ["red-1"], "b": ["red-2"], "c": ["red-3"]}, top="red-4"))
    trail = Trail(start, [start.state(rules)], [uno.Leave("a")])
    fault = Fault("impure", "A global was set for good.")
    finding = to_finding(fault, trail, Inspector(rules), Starts(rules, Random(0)))
    assert finding.message == fault.message


@frozen
class Onward(uno.Action):
    pass


class Countdown(uno.StatefulRule[int]):
    """A wild's player is asked four times in a row."""

    actions = (Onward,)
    public = True

    def on_play(self, table, play):
        if play.card.is_wild:
            self._ask(table, play.player, 4)

    def offer_answers(self, table, player):
        return [Onward(player)]

    def on_action(self, table, action):
        self._ask(table, action.player, table.recall(self) - 1)

    def _ask(self, table, player, left):
        table.remember(self, left or None)
        if left:
            table.ask(self, player, "Onward?")


def test_every_player_leaves_at_every_step_of_a_question(monkeypatch):
    tried, check_views = set(), Inspector.check_views

    def note(inspector, state, salt=None):
        if left := state.memory(Countdown):
            tried.add((left, len(state.players), state.phase == "choose"))
        check_views(inspector, state, salt)

    monkeypatch.setattr(Inspector, "check_views", note)
    lab.verify(uno.CLASSIC.with_rules(Countdown()), budget=2000).assert_sound()
    # The one who is asked, another, and one of only two.
    assert tried >= {(left, *rest) for left in (1, 2, 3, 4) for rest in [(2, 0), (2, 1), (1, 0)]}


def test_a_report_has_no_control_characters_from_a_rule():
    class Shouts(uno.Rule):
        def on_play(self, table, play):
            raise ValueError("\x1b[2J<b>")

    verdict = lab.verify(uno.CLASSIC.with_rules(Shouts()))
    assert "&lt;b&gt;" in verdict._repr_html_()
    report = str(verdict)
    assert "[2J" in report
    assert "\x1b" not in report


def test_a_seed_fixes_the_verdict():
    assert lab.verify(uno.CLASSIC, budget=600, seed=3) == lab.verify(
        uno.CLASSIC, budget=600, seed=3
    )


DECK = "red-1 red-skip blue-1 blue-2 wild wild"


def test_explore_proves_within_stated_bounds():
    verdict = lab.explore(uno.CLASSIC, deck=DECK)
    assert verdict.proved
    assert verdict.sound
    assert "2 players, hands of 2" in verdict.summary
    assert "red-1 red-skip blue-1 blue-2 wild wild: " in verdict.summary


def test_explore_counts_every_state_of_a_game_small_enough_to_count_by_hand():
    # Three cards that all match. Each of the 6 deals leads to a win at once, or to an empty draw
    # and then the other player's win, or to two empty draws and a blocked round: 5 states each.
    verdict = lab.explore(uno.build_rules(hand_size=1), deck="red-1 red-2 red-3")
    assert ": 30 states" in verdict.summary


def test_explore_finishes_though_a_stack_can_grow_for_ever():
    deck = "red-3 red-draw2 red-draw2 yellow-3 yellow-4"
    assert lab.explore(uno.build_rules(stacking="same"), deck=deck, budget=20_000).proved


def test_explore_covers_every_press_of_a_launcher():
    rules = uno.build_rules("attack", hand_size=1)
    assert lab.explore(rules, deck="red-1 red-hit2 blue-2 blue-3", budget=5000).proved


def test_a_budget_that_runs_out_in_the_middle_of_a_move_is_no_finding():
    rules, deck = uno.build_rules("attack"), "red-hit2 red-hit2 red-1 red-2 blue-3"
    assert not any(lab.explore(rules, deck=deck, budget=n).findings for n in (180, 200, 260))


class OneInAMillion(uno.Rule):
    def adjust_draw(self, table, player, count):
        return count if table.pick(range(10**6), 1)[0] else 0


def test_explore_keeps_to_its_budget_when_chance_has_many_sides():
    verdict = lab.explore(uno.CLASSIC.with_rules(OneInAMillion()), deck=DECK, budget=500)
    assert verdict.summary.endswith("ran out.")


def test_a_search_that_ran_out_says_so_and_is_not_sound():
    verdict = lab.explore(uno.CLASSIC, budget=500)
    assert (verdict.sound, verdict.proved, verdict.findings) == (False, False, ())
    assert not pickle.loads(pickle.dumps(verdict)).sound
    with pytest.raises(AssertionError, match="Not proved"):
        verdict.assert_sound()
    assert verdict.summary.endswith("Not proved: the budget of 500 states ran out.")


class NoDrawOnOne(uno.Rule):
    def veto_draw(self, table, player, can_play):
        return uno.Veto("no", "No.") if table.hand_size(player) == 1 else None


class Tithe(uno.Rule):
    def before_play(self, table, play):
        table.take(play.player, 1, "tithe")

    def on_play(self, table, play):
        table.take(play.player, 1 - table.hand_size(play.player), "tithe")


def test_explore_gives_the_shortest_way_to_a_stuck_state(tmp_path):
    rules = uno.CLASSIC.with_rules(NoDrawOnOne())
    (finding,) = lab.explore(rules, deck=DECK).findings
    (case,) = tomllib.loads(finding.scenario)["case"]
    assert len(case["moves"]) == 1
    assert rerun(finding, rules, tmp_path) == ["no_move"]


def test_explore_finds_a_round_that_cannot_end(tmp_path):
    rules = uno.build_rules("classic", Tithe(), must_play=True, hand_size=1)
    (finding,) = lab.explore(rules, deck="red-1 red-2 red-3").findings
    assert rerun(finding, rules, tmp_path) == [finding.kind] == ["endless"]


@pytest.mark.parametrize(
    ("options", "says", "size"),
    [
        ({"stacking": "same"}, "draw2`, phase is turn in A, and penalty", 4),
        ({"finish": "no_wild"}, "At the start, legal.", 2),
        ({"uno_penalty": 2}, "is 5 in A, and 3 in B", 5),
    ],
)
def test_diff_finds_the_smallest_position(options, says, size, tmp_path):
    found = lab.diff(uno.CLASSIC, uno.build_rules(**options))
    assert says in found.message
    case = tomllib.loads(found.scenario)["case"][0]
    assert len(" ".join(case["hands"].values()).split()) + len(case["moves"]) == size
    (tmp_path / "diff.toml").write_text(found.scenario)
    assert [case.passed for case in lab.check(tmp_path / "diff.toml")] == [True, True]


def test_diff_of_like_rules_and_of_unlike_decks():
    assert lab.diff(uno.CLASSIC, uno.build_rules()) is None
    found = lab.diff(uno.CLASSIC, uno.build_rules(cards={"red-0": 0}))
    assert found.message == "A has 1 of red-0, and B 0."


CASE = """[[case]]
name = "A five"
hands = { ann = "red-5 red-6 red-7", bob = "blue-1" }
top = "red-3"
"""


def check(tmp_path, text):
    (tmp_path / "cases.toml").write_text(text)
    return [str(failure) for failure in lab.check(tmp_path / "cases.toml")[0].failures]


@pytest.mark.parametrize(
    ("rest", "failures"),
    [
        ('moves = ["ann: r5"]\nexpect = { turn = "bob", legal = { bob = ["d"] } }', []),
        (
            'expect = { top = "red-4", sizes = { bob = 2 } }',
            ["top: expected red-4, got red-3", "sizes.bob: expected 2, got 1"],
        ),
        ('expect = { hands = { bob = "blue-2" } }', ["hands.bob: expected [blue-2], got [blue-1]"]),
        ('expect = { players = ["bob", "ann"] }', ["players: expected [bob, ann], got [ann, bob]"]),
        ("expect = { scores = { zed = 0 } }", ["scores.zed: expected 0, got no such player"]),
        (
            'moves = ["ann: r5 => illegal"]',
            ["ann: r5 => illegal: expected illegal, got it accepted"],
        ),
        (
            'moves = ["ann: r9 => no_match"]',
            ["ann: r9 => no_match: expected no_match, got card_not_in_hand (You have no red 9.)"],
        ),
        (
            'moves = ["ann: r9"]',
            ["ann: r9: expected it to be accepted, got card_not_in_hand (You have no red 9.)"],
        ),
    ],
)
def test_check_shows_expected_beside_actual(tmp_path, rest, failures):
    assert check(tmp_path, CASE + rest) == failures


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "There are no cases"),
        (CASE + "mvoes = []", "case 1: 'mvoes' is not a key here. Did you mean moves"),
        (CASE + "expect = { size = {} }", "Did you mean sizes"),
        (CASE + "expect = { round = 'x' }", "round should be a whole number"),
        (CASE + 'moves = ["draw"]', "write it as ann: play red-5"),
        (CASE + CASE.replace("blue-1", "blue-11"), "case 2: This deck has no blue-11"),
        (CASE + "rules = { stackng = 1 }", "Did you mean stacking"),
    ],
)
def test_a_bad_scenario_file(tmp_path, text, says):
    with pytest.raises(uno.LoadError, match=says):
        check(tmp_path, text)


def test_check_finds_a_global_that_another_game_sets_for_good(tmp_path):
    won = []

    class Veteran(uno.Rule):
        def on_round_end(self, table):
            won[:] = ["once"]

        def adjust_penalty(self, table, count):
            return count + len(won)

    moves = 'moves = ["ann: play red-draw2"]\nrules = { veteran = true }'
    (tmp_path / "cases.toml").write_text(CASE.replace("red-5", "red-draw2") + moves)
    (case,) = lab.check(tmp_path / "cases.toml", custom=[Veteran])
    assert [failure.where for failure in case.failures] == ["impure"]


def test_a_case_can_start_from_a_save(tmp_path):
    (tmp_path / "game.json").write_text(uno.to_json(play(table("wild-draw4 red-1"), "ann: +4 red")))
    case = '[[case]]\nsave = "game.json"\nmoves = ["bob: draw"]\nexpect = { sizes = { bob = 6 } }'
    assert check(tmp_path, case) == []


def test_the_commands_and_their_exit_statuses(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, [str(each) for each in arguments])

    rule = ["--rule", f"{__file__}:NoDrawOnOne"]
    assert run("verify", "party,deflect=yes", "--budget", 300).exit_code == 0
    found = run("verify", *rule, "--out", tmp_path, "--json")
    (path,) = json.loads(found.stdout)["files"]
    assert found.exit_code == run("check", path, *rule).exit_code == 1
    assert "has no legal move" in run("check", path, *rule).stdout
    assert json.loads(run("check", ROOT / "tests/cases/seats.toml", "--json").stdout)["passed"]
    proved, cut = (
        run("verify", "--exhaustive", "--deck", DECK, "--budget", n) for n in (10**5, 99)
    )
    assert ("Proved" in proved.stdout, proved.exit_code) == (True, 0)
    assert ("Not proved" in cut.stdout, cut.exit_code) == (True, 3)
    differs = json.loads(run("diff", "classic", "stacking=same", "--json").stdout)
    assert "penalty" in differs["difference"]["message"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["verify", "partie"], "Did you mean party?"),
        (["verify", "--rule", "none.py:Rule"], "There is no file none.py"),
        (["verify", "--deck", "red-1"], "go with --exhaustive"),
        (["check", "none.toml"], "No such file"),
    ],
)
def test_bad_input_exits_with_2(arguments, says):
    command = [sys.executable, "-m", "uno_engine", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr
