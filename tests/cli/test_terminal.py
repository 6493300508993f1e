"""The terminal game, driven by typed lines."""

import io
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from kit import ROOT

import uno_engine as uno
from uno_engine import bots
from uno_engine.cli._app import run
from uno_engine.cli._console import printable
from uno_engine.cli._game_loop import _MOVES
from uno_engine.host import Room, Seat
from uno_engine.model import _notebook

BOT = "Ada_medium_bot"  # a JSON state has no note of its bots, so they go by such names
ENTER_PRIVATE, LEAVE_PRIVATE = "\x1b[?1049h", "\x1b[?1049l"

RULE = '''
from attrs import frozen
import uno_engine as uno

@frozen
class Point(uno.Action):
    target: str

@frozen
class Pointing(uno.Rule):
    """A five points at someone, who draws."""

    actions = (Point,)

    def applies_to(self, card):
        return card.number == 5

    def on_play(self, table, play):
        table.ask(self, play.player, "Point at [b]someone.")

    def offer_answers(self, table, player):
        return [Point(player, other) for other in table.active if other != player]

    def on_action(self, table, action):
        table.fine(action.target, 1, "pointed")
'''

OWN_BOT = """
import uno_engine as uno

class Drawer:
    def __init__(self, seed):
        pass

    def choose(self, view):
        return next(a for a in view.legal_actions if isinstance(a, uno.Draw | uno.Pass))

    def interject(self, view):
        return None
"""


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Run a command. A line is text, an exception to raise, or a function of the output so far."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def cli(command, lines=(), status=0):
        lines, shown = iter(lines), []

        def type_line():
            shown.append(capsys.readouterr().out)
            line = next(lines, EOFError())
            if isinstance(line, BaseException):
                raise line
            return line(shown[-1]) if callable(line) else line

        monkeypatch.setattr("builtins.input", type_line)
        monkeypatch.setattr(sys, "stdin", io.StringIO())
        monkeypatch.setattr(sys, "argv", ["uno-engine", *shlex.split(command)])
        with pytest.raises(SystemExit) as stop:
            run()
        output = "".join([*shown, *capsys.readouterr()])
        assert stop.value.code == status, output
        return output

    return cli


@pytest.fixture
def terminal(cli, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm-256color")


def table(hands, top="red-3", base="classic", **more):
    """Save a position, and give the command that resumes it."""
    state = uno.position(hands, top, rules=uno.build_rules(base), **more)
    Path("start.json").write_text(uno.to_json(state), "utf-8")
    return "play --resume start.json"


def saved(path="game.uno"):
    return [f"{a.player}: {uno.format_action(a)}" for a in uno.Record.load(path).actions]


def first_move(shown):
    """A player who knows only what the screen has just said, and who plays if they can."""
    moves = re.findall(r"\[(\d+)\] (\S+)", shown.partition("Moves:")[2])
    moves.sort(key=lambda move: move[1] in ("Draw", "Press", "Pass", "Catch"))
    return moves[0][0] if moves else ""


def test_demo_plays_a_classic_game_to_500_without_pausing(cli, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("it paused"))
    output = cli("demo")
    scores = re.findall(r"Scores: (.*)\nThe game goes to", output)[0]
    assert max(map(int, re.findall(r"\d+", scores))) >= 500
    assert not os.listdir()


def test_a_demo_replays_with_the_same_sentences(cli):
    watched = cli("demo party,target_score=1 --seed 1 --save demo.uno")
    replayed = cli("replay demo.uno")
    plays = re.compile(r"^\w+ (?:plays|draws) .*", re.MULTILINE)
    assert plays.findall(watched) == plays.findall(replayed) != []
    assert f"\n{len(saved('demo.uno'))}. " in replayed
    stepped = cli("replay demo.uno --step", ["", "", "q"])
    assert "\n2. " in stepped and "\n3. " not in stepped
    assert stepped.count("Ada holds: ") == 3
    assert re.search(r"Ada +7 cards +0 points", stepped)


@pytest.mark.parametrize("people", ["--bots 2", "--player Ann --player Bob --bots 1"])
@pytest.mark.parametrize("preset", uno.PRESETS)
def test_the_numbered_moves_finish_a_game(cli, preset, people):
    limit = ",turn_limit=12" * (preset == "liars")  # this player lies, and is caught, every time
    command = f"play {preset},target_score=1,hand_size=2{limit} {people} --seed 2"
    assert "The game goes to" in cli(command, [first_move] * 500)


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["1"], "play red-draw2"),
        (["+2"], "play red-draw2"),
        (["0", "9", "9" * 5000, "3"], "draw"),
        (["2", "4"], "play wild-draw4 blue"),
        (["2", "b"], "play wild-draw4 blue"),
        (["2", "", "1"], "play red-draw2"),
        (["2", "draw"], "draw"),
        (["w+4", "red"], "play wild-draw4 red"),
        (["w+4", "2"], "play wild-draw4 yellow"),
        (["red", "+2"], "play red-draw2"),
    ],
)
def test_a_move_is_picked_by_its_number_or_in_parts(cli, lines, move):
    cli(table({"ann": "red-draw2 blue-1 wild-draw4", BOT: "green-1 green-2"}), lines)
    assert saved()[0] == f"ann: {move}"


def test_a_number_answers_a_question_about_half_a_card(cli):
    cli(table({"ann": "red-1 red-2 red-9 red-skip", BOT: "green-1 green-2"}), ["red", "9"])
    assert saved()[0] == "ann: play red-9"


def test_a_colour_that_is_asked_for_is_taken(cli):
    output = cli("play party --seed 5", ["y+2", "w+4", "red"])
    assert "Name a colour." in output
    assert "Player: play wild-draw4 red" in saved()


def test_friends_answer_a_claim_in_turn_and_the_laid_card_stays_secret(cli, terminal):
    hands = {"ann": "blue-8-liar green-1 green-2", "bob": "green-7", "cy": "green-8"}
    lines = ["", "claim r5", "blue 8", "", "", "pass", "", "pass"]
    public_or_others = re.split(r"\x1b\[\?1049[hl]", cli(table(hands, base="liars"), lines))[2:]
    assert saved()[1:] == ["ann: lay blue-8-liar", "bob: pass", "cy: pass"]
    assert "blue" not in "".join(public_or_others)


def test_a_person_can_challenge_a_bots_claim_before_the_other_bots(cli):
    hands = {BOT: "red-5-liar blue-1 blue-2", "Ben_easy_bot": "green-8", "ann": "green-7 green-2"}
    output = cli(table(hands, base="liars"), ["2"])
    assert "Challenge the claim, or pass.\nMoves:  [1] Pass  [2] Challenge" in output
    assert "> ann" in output and saved()[2] == "ann: challenge"


def test_power_cards_and_marks_are_drawn(cli):
    command = table({"ann": "green-7-red blue-7 blue-5", BOT: "red-5 green-5"}, base="flex")
    before, after = cli(command, ["1"]).split("ann> ")[:2]
    assert "━ red ━" in before and "you, power green" in before
    assert "you, power red" in after


@pytest.mark.parametrize(("preset", "bots"), [("classic", 3), ("flip", 3), ("classic", 9)])
def test_what_the_bots_did_stays_in_sight_with_a_large_hand(cli, preset, bots):
    large = [f"{color}-{n}" for color in ("blue", "green", "yellow") for n in range(1, 10)]
    hands = {"ann": " ".join(["red-1", *large])}
    for n in range(bots):
        hands[f"B{n}_medium_bot"] = f"red-{9 - n} green-{9 - n} blue-{9 - n}"
    output = cli(table(hands, base=preset, top="red-2"), ["r1", "quit"])
    screen = "\n".join(output.partition("ann> quit")[0].split("\n")[-24:])
    assert all(f"B{n} plays" in screen for n in range(bots))
    assert "ann" in screen and "Draw pile" in screen
    assert "blue 1, 2, 3, 4, 5, 6, 7, 8, 9" in screen


@pytest.mark.parametrize("hand_size", [7, 12])
def test_flip_with_eight_players_fits_the_screen(cli, hand_size):
    command = f"play flip,hand_size={hand_size} --player ann --bots 7 --seed 1"
    turns = cli(command, ["1"] * 8).split("ann> ")[:-1]
    assert len(turns) > 5
    for turn in filter(lambda turn: "Draw pile" in turn, turns):
        screen = "\n".join(turn.split("\n")[-24:])
        assert re.search("^(Top: |╭─+╮ +> ann)", screen, re.MULTILINE)
        assert "Your hand:" in screen and "Moves:" in screen
        assert len(re.findall(r"('s backs|cards?\. Backs): \w", screen)) == 7
        assert "Round 1, dealt by" in screen or re.search(r"\w+ (plays?|draws?) ", screen)


def test_the_table_command_shows_the_backs_that_were_only_counted(cli):
    command = "play flip,hand_size=12 --player ann --bots 7 --seed 1"
    counted, asked_for = cli(command, ["table"]).split("ann> ")[:2]
    assert "×" in counted
    assert "×" not in asked_for and asked_for.count("Backs:") == 7


@pytest.mark.parametrize("command", ["play --player ann --bots 1", "demo --bots 2"])
@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("return next(", "return 1 / 0 or next(", r"ZeroDivisionError: .* \(\w+.py, line 9\)"),
        ("return next(", "raise ValueError('a\\nb')  # (", r"ValueError: a b \(\w+.py, line 9\)"),
        ("choose(self, view)", "choose(self)", r"TypeError: Drawer.choose\(\) takes 1 .*"),
    ],
)
def test_a_bot_that_raises_gives_one_line(cli, monkeypatch, command, old, new, told):
    source = OWN_BOT.replace(old, new)
    Path("faulty.py").write_text(source, encoding="utf-8")
    monkeypatch.delitem(sys.modules, "faulty", raising=False)
    output = cli(f"{command} --seed 1 --bot faulty.py:Drawer", ["draw", "pass"] * 2, status=2)
    assert re.fullmatch(f"The bot faulty.py:Drawer failed: {told}", output.splitlines()[-1])
    assert Path("game.uno").exists() == command.startswith("play")


def test_a_rounds_end_shows_each_hands_points(cli):
    hands = {"ann": "red-1", BOT: "green-7 wild", "Ben_easy_bot": "blue-skip"}
    for output in cli(table(hands), ["r1"]), cli("replay game.uno"):
        assert re.search(r"ann +0 +\+77 +77\n", output)
        assert re.search(r"Ada +green 7; Wild +57 +0\n", output)
        assert re.search(r"Ben +blue Skip +20 +0\n", output)


def test_a_hint_waits_until_a_shared_screen_shows_the_hand(cli):
    hidden, shown = cli(table({"ann": "red-1", "bob": "blue-1"}), ["hint", "", "hint"]).split(
        "Moves:"
    )
    assert "when your hand is shown" in hidden and "red 1" not in hidden
    assert "Hint: red 1" in shown


def test_a_hint_is_given_unless_hints_are_off(cli):
    command = table({"ann": "red-1", BOT: "green-7 green-8"})
    assert "Hint: red 1\nIt wins the round." in cli(command, ["hint"])
    output = cli(f"{command} --no-hints", ["hint"])
    assert "turned hints off" in output and "Hint:" not in output
    assert output.endswith(" --no-hints\n")


@pytest.mark.parametrize("code", ["es", "de", "pt-BR"])
def test_the_whole_game_speaks_the_language(cli, code):
    say = uno.Language.load(code).say
    command = table({"ann": "red-5 wild", BOT: "green-7 green-8"}, base="flip")
    five = say("r5 uno")
    lines = [*map(say, ["help", "hint", "undo", "rules"]), "?!", five, say("undo"), say("quit")]
    output = cli(f"{command} --language {code}", [*lines, "draw"])
    assert say("Back to before {name}'s last move.", name="ann") in output
    assert output.endswith(f" --language {code}\n") and saved() == []
    assert not re.findall(r"\b(?:the|you|your|cards?|red|green|moves?|draw)\b", output, re.I)


@pytest.mark.parametrize("code", uno.Language.available())
def test_the_helps_examples_can_be_typed(code):
    language = uno.Language.load(code)
    state = uno.position({"ann": "red-draw2", language.say("NAME:")[:-1]: "red-1"}, "red-3")
    for examples in list(_MOVES)[1:]:
        for line in language.say(examples).split(", "):
            assert uno.parse_action(state, "ann", line, language=language).player == "ann"


def test_a_users_bot_plays_and_a_save_never_imports_it(cli):
    Path("drawer_bot.py").write_text(OWN_BOT)
    flags = "--bot drawer_bot.py:Drawer --bot heuristic"
    output = cli(f"play opening=number,drawn_card=keep {flags} --seed 1", ["draw"])
    assert uno.Record.load("game.uno").state.players == ("Player", "Ada", "Ben")
    assert "give --bot again" in cli("play --resume game.uno", status=2)
    before = len(saved())
    cli(output.rpartition("uno-engine ")[2], ["draw"] * 3)
    assert {move for move in saved()[before:] if move.startswith("Ada")} == {"Ada: draw"}
    assert any(move.startswith("Ben: play") for move in saved())


def test_a_game_saved_by_1_0_0_resumes_with_its_bots_levels(cli):
    shutil.copy(ROOT / "tests/stored/v1-terminal/hard-bots.uno", "old.uno")
    before = saved("old.uno")
    for _ in range(2):  # the second time, the file is one that this release wrote
        output = cli("play --resume old.uno")
        assert re.findall(r"(\w+) +\d+ cards +0 points +(\w+)", output) == [
            ("Ann", "you"),
            ("Ada", "hard"),
            ("Ben", "hard"),
        ]
    assert saved("old.uno") == before and os.listdir() == ["old.uno"]


def test_a_name_does_not_make_a_person_a_bot(cli):
    cli(f"play opening=number --player {BOT} --bots 1 --level easy --seed 1")
    output = cli("play --resume game.uno")
    assert f"{BOT}> " in output and re.search("Ada .* easy bot", output)


@pytest.mark.parametrize(
    ("name", "quoted"),
    [
        ("a.uno", "a.uno"),
        ("my game.uno", '"my game.uno"'),
        ("Tom&Ann's.uno", '"Tom&Ann\'s.uno"'),
        ("%OS%.uno", '""^%"OS"^%".uno"'),
    ],
)
def test_the_resume_command_is_quoted_for_cmd_exe(cli, monkeypatch, name, quoted):
    monkeypatch.setattr("uno_engine.cli._terminal.sys", SimpleNamespace(platform="win32"))
    assert cli(f"play --seed 1 --save {shlex.quote(name)}").endswith(f"--resume {quoted}\n")


@pytest.mark.parametrize(
    ("level", "kind"), [("easy", "RandomBot"), ("medium", "HeuristicBot"), ("hard", "SearchBot")]
)
def test_a_level_picks_its_bot_and_survives_a_save(cli, monkeypatch, level, kind):
    asked = []

    def choose(self, view):
        asked.append(type(self).__name__)
        return view.legal_actions[-1]

    monkeypatch.setattr(f"uno_engine.bots.{kind}.choose", choose)
    cli(f"play opening=number,drawn_card=keep --bots 1 --level {level} --seed 1")
    cli("play --resume game.uno", ["draw"])
    assert set(asked) == {kind}
    assert uno.Record.load("game.uno").state.players == ("Player", "Ada")


def test_playable_cards_are_marked_without_colour(cli, terminal, monkeypatch):
    command = table({"ann": "red-1 blue-2 wild-draw4", BOT: "green-1 green-2"})
    assert "\x1b[1;38;5;196m" in cli(command)
    monkeypatch.setenv("NO_COLOR", "1")
    output = cli(command)
    assert "38;5" not in output
    assert re.search(r"┗━ \[1\] ━┛╰─+╯┗━ \[2\] bluff ━┛", re.sub(r"\x1b\[[\d;]*m", "", output))


@pytest.mark.parametrize("name", ["👩\u200d🔬", "山田\u3000花", "Jo\u00a0B"])
def test_a_name_with_a_joiner_or_a_wide_space_is_shown_as_it_is(cli, name):
    assert name in cli(table({name: "red-1 blue-2", BOT: "green-1 green-2"}), ["r1 uno"])
    assert name in bots.review(uno.Record(uno.new_game([name, "bob"])), name)._repr_html_()


def test_the_terminal_escapes_what_the_library_does_except_a_newline():
    differing = [c for c in map(chr, range(0x10000)) if printable(c) != _notebook.printable(c)]
    assert differing == ["\n"]


def test_flip_shows_the_backs_of_others_only(cli):
    hands = {"ann": "red-5 red-6", BOT: "blue-1 blue-2"}
    output = cli(table(hands, base="flip"))
    view = uno.view(uno.Record.load("game.uno").state, "ann")
    assert [card.label for card in view.backs[BOT]] == ["orange 8", "purple Skip Everyone"]
    assert "Ada's backs: orange 8; purple Skip Everyone" in output
    assert f"back: {view.draw_back.label}" in output
    assert "ann's backs" not in output and "blue 1" not in output


def test_bad_lines_are_answered_and_cost_nothing(cli):
    command = table({"ann": "red-1 green-9 blue-2", BOT: "green-1 green-2"})
    output = cli(command, ["g9", "hello", "", "undo", "leave", "\x1b[2J", "save a\0", "help"])
    for answer in ("doesn't match", "not a move", "no move to take back", "save and play on"):
        assert answer in output
    assert "\x1b" not in output
    assert saved() == []


def test_undo_takes_back_the_bots_replies_too(cli):
    command = table({"ann": "red-1 red-2 red-4 red-5", BOT: "red-7 red-8 red-9"})
    cli(command, ["r1", "r2", "undo", "quit"])
    assert len(saved()) == 2
    cli("play --resume game.uno", ["undo"])
    assert saved() == []


@pytest.mark.parametrize(("answer", "then"), [("uno", "ann: uno"), ("", f"{BOT}: catch ann")])
@pytest.mark.parametrize("card", ["red-1", "red-skip"])
def test_a_person_can_call_late_before_a_bot_catches(cli, card, answer, then):
    cli(table({"ann": f"{card} blue-2", BOT: "green-7 green-8"}), [card, answer])
    assert saved()[1] == then


def test_a_person_can_jump_in_before_a_bot_moves(cli):
    hands = {BOT: "red-5 blue-1 blue-2", "Ben_easy_bot": "red-6 red-8", "ann": "red-5 wild wild"}
    output = cli(table(hands, base="party"), ["r5"])
    assert "You jump in with red 5" in output
    assert saved()[1] == "ann: play red-5"


def test_a_person_can_catch_before_a_bot_moves(cli):
    hands = {"bob": "red-1 red-2", BOT: "red-6 red-8", "ann": "blue-1 blue-2"}
    record = uno.Record(uno.position(hands, "red-3"))
    record.play(uno.Play("bob", "red-1"))
    record.save("game.uno")
    output = cli("play --resume game.uno --player ann --level easy", ["catch bob"])
    assert saved()[1] == "ann: catch bob"
    assert re.search("bob .* easy bot", cli(output.rpartition("uno-engine ")[2]))


def test_friends_catch_and_jump_in_while_the_hands_are_hidden(cli):
    hands = {"ann": "red-5 blue-1", "bob": "green-1 green-2", "cy": "red-5 blue-7 blue-8"}
    lines = ["", "r5", "catch ann", "Cy: catch ann", "cy:", "r5"]
    assert "Say who you are" in cli(table(hands, base="party"), lines)
    assert saved() == ["ann: play red-5", "cy: catch ann", "cy: play red-5"]


def test_a_shared_screen_pauses_alike_whoever_holds_the_twin(cli):
    def shown(card):
        hands = {BOT: "red-5 blue-1 blue-2", "ann": "green-1 green-2", "bob": f"{card} blue-7"}
        return cli(table(hands, base="party"), [""]).partition("The game is saved")[0]

    assert shown("red-3") == shown("yellow-9")


def test_a_shared_screen_hides_each_hand_from_the_others(cli, terminal):
    hands = {"ann": "blue-1 blue-2", "bob": "green-7 green-8"}
    output = cli(table(hands, draw="yellow-9"), ["", "draw", "", ""])
    before, anns, between, bobs, after = re.split(r"\x1b\[\?1049[hl]", output)
    assert output.count(ENTER_PRIVATE) == output.count(LEAVE_PRIVATE) == 2
    assert "blue" in anns and "yellow 9" in anns and "green" not in anns
    assert "green" in bobs and not re.search("blue|yellow", bobs)
    assert "ann draws 1" in between
    assert not re.search("blue|yellow|green", before + between + after)


def test_a_hand_is_erased_in_case_there_is_no_alternate_screen(cli, terminal):
    output = cli(table({"ann": "blue-1 blue-2", "bob": "green-7"}), ["", "draw", "", ""])
    every_row = "".join(f"\x1b[{row};1H\x1b[2K" for row in range(1, 25))
    for private in re.split(r"\x1b\[\?1049[hl]", output)[1::2]:
        assert "Moves:" in private and "Moves:" not in private.rpartition(every_row)[2]


@pytest.mark.skipif(not shutil.which("infocmp"), reason="it needs terminfo")
@pytest.mark.parametrize("kind", ["vt100", "xterm", "dumb"])
def test_each_kind_of_terminal_hides_a_hand_in_its_own_way(cli, kind):
    hidden_by = {"vt100": "\x1b[3J", "xterm": LEAVE_PRIVATE, "dumb": "\n" * 24}[kind]
    command = table({"ann": "red-5 red-1 red-2", "bob": "green-7"}).split()
    output = subprocess.run(
        [sys.executable, "-m", "uno_engine", *command],
        input="\nr5\n",
        env=os.environ | {"TERM": kind, "TTY_COMPATIBLE": "1", "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    ).stdout
    assert hidden_by in output.rpartition("Moves:")[2].partition("Pass the screen to bob")[0]
    assert ("\x1b[3J" in output) == (kind == "vt100")  # the others keep their scrollback


def test_a_rooms_record_has_its_names_and_bots_in_every_command(cli):
    room = Room(seats=[Seat("p0", "Zoé", "u1"), Seat("p1", "Rex", level="easy")])
    room.take_over(uno.position({"p0": "red-5", "p1": "blue-1 blue-2"}, "red-3"), now=0)
    room.move("u1", "draw", now=1)
    Room.from_json(room.to_json()).record.save("room.uno")
    reviewed = cli("review room.uno")
    assert reviewed.startswith("Zoé made") and "Rex made" not in reviewed
    assert cli("review room.uno --player Rex").startswith("Rex made")
    assert "1. Zoé: draw" in cli("replay room.uno")
    for flags in ("", "--player Zoé"):  # the second reads what the first has saved
        resumed = cli(f"play --resume room.uno {flags}")
        assert "Zoé>" in resumed and "easy bot" in resumed and "p0" not in resumed
    assert sorted(os.listdir()) == ["room.uno"]


@pytest.mark.parametrize("command", ["review", "replay", "play --resume"])
@pytest.mark.parametrize("names", ['{"ann": ', '{"ann": "\\u001b[2J"}'])
def test_damaged_names_are_refused(cli, command, names):
    uno.Record(uno.new_game(["ann", "bob"])).save("bad.uno", comment=f"names: {names}")
    assert "\x1b" not in cli(f"{command} bad.uno", status=2)


def test_a_finished_game_is_kept_beside_the_others_and_can_be_reviewed(cli):
    command = table({"ann": "red-5", BOT: "blue-1"}, scores={"ann": 499})
    assert cli(command, ["r5"]).endswith("To review it: uno-engine review game.uno\n")
    first = Path("game.uno").read_bytes()
    suggested = cli(command, ["r5"]).rpartition("uno-engine ")[2]
    assert (suggested, Path("game.uno").read_bytes()) == ("review game-2.uno\n", first)
    assert uno.Record.load("game-2.uno").state.winners == ("ann",)
    assert "ann" in cli(suggested)


@pytest.mark.parametrize("stop", [KeyboardInterrupt(), EOFError(), "quit"])
def test_stopping_saves_and_says_how_to_resume(cli, stop):
    output = cli("play opening=number --seed 4 --save 'my game.uno'", ["draw", stop])
    before = saved("my game.uno")
    assert before[0] == "Player: draw"
    cli(output.rpartition("uno-engine ")[2], [first_move])
    after = saved("my game.uno")
    assert after[: len(before)] == before != after
    assert os.listdir() == ["my game.uno"]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_saves_with_no_traceback(tmp_path, name):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "uno_engine", "play", "opening=number", "--seed", "4"]
    environment = {**os.environ, "PYTHONPATH": str(Path(uno.__file__).parents[1])}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes) as game:
        assert any(line.startswith(b"Moves:") for line in game.stdout)
        game.send_signal(getattr(signal, name))
        # Python handles a signal that lands just before a read only when the read returns.
        output, errors = game.communicate(b"help\n")
    assert (game.returncode, errors) == (0, b"")
    assert b"--resume" in output and b"save and play on" not in output
    assert not uno.Record.load(tmp_path / "game.uno").state.is_over


def test_no_other_file_is_replaced(cli):
    Path("game.uno").write_text("notes")
    command = table({"ann": "red-1 red-2 red-4", BOT: "red-7 red-8 red-9"})
    start = Path("start.json").read_text()
    assert "exists" in cli(f"{command} --save game.uno", status=2)
    output = cli(command, ["save game.uno", "save start.json", "save nowhere/a.uno", "r1"])
    assert output.count("exists") == 2 and "no folder" in output
    assert saved("game-2.uno")[0] == "ann: play red-1"
    assert Path("game.uno").read_text() == "notes"
    assert Path("start.json").read_text() == start


def test_a_record_with_the_users_comments_is_left_alone(cli):
    text = uno.Record(uno.new_game(["ann", "bob"], seed=1)).to_text() + "# a close game\n"
    Path("game.uno").write_text(text)
    assert "--resume game-2.uno" in cli("play --resume game.uno")
    assert Path("game.uno").read_text() == text


def test_a_save_that_someone_else_has_changed_is_left_alone(cli):
    def meddle(_):
        Path("a.uno").write_text("notes")
        return "quit"

    assert "--resume a-2.uno" in cli("play --seed 1", ["save a.uno", meddle])
    assert Path("a.uno").read_text() == "notes"


def test_a_game_is_saved_elsewhere_if_its_folder_has_gone(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    os.mkdir("gone")
    output = cli("play --seed 1 --save gone/a.uno", [lambda _: os.rmdir("gone") or "quit"])
    (path,) = tmp_path.glob("uno-*/game.uno")
    assert str(path) in output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_json_state_resumes_in_any_encoding(cli, encoding):
    state = uno.new_game(["ann", "bob"], seed=1)
    Path("a.json").write_text(f"\n{uno.to_json(state)}", encoding=encoding)
    cli("play --resume a.json")
    assert uno.Record.load("game.uno").state == state


def test_a_name_stays_text(cli, terminal):
    output = cli("play --player [red] --player :smile: --player [/] --seed 1", ["", "draw"])
    assert "[red] is dealt 7" in output and ":smile: is dealt 7" in output
    assert "[red]> " in output


def test_a_plain_ascii_terminal_can_play(cli, monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr(sys, "stdout", stream)
    cli(table({"Zoë": "red-1 red-2", BOT: "blue-1"}))
    assert b"Zo\\xeb> " in stream.buffer.getvalue() and b" [1] " in stream.buffer.getvalue()


def test_a_users_rule_is_played_saved_and_described(cli):
    Path("pointing_rule.py").write_text(RULE)
    flag = "--rule pointing_rule.py:Pointing"
    assert "A five points at someone" in cli(f"rules {flag}")
    rules = uno.build_rules("classic", sys.modules["pointing_rule"].Pointing())
    state = uno.position({"ann": "red-5 red-1 red-2", BOT: "blue-1"}, "red-3", rules=rules)
    uno.Record(state).save("game.uno")
    output = cli(f"play --resume game.uno {flag}", ["r5"])
    assert "Point at [b]someone.\nMoves:  [1] Point: Ada" in output
    assert "Ada draws 1" in cli(output.rpartition("uno-engine ")[2], ["point ada"])


def test_rules_lists_everything_and_puts_a_file_into_words(cli):
    listing = cli("rules")
    assert all(name in listing for name in [*uno.PRESETS, *uno.CLASSIC.options])
    Path("friday.toml").write_text('base = "party"\nhand_size = 5')
    assert cli("rules friday.toml") == uno.load_rules("friday.toml").describe() + "\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play --resume missing.uno", "missing.uno"),
        ("play --resume bad.json", "bad.json"),
        ("replay bad.uno", "Line 1"),
        ("play party --resume bad.uno", "its own rules"),
        ("play --bots 0", "2"),
        ("play --player ann --player ANN", "ANN"),
        ("play --language xx", "no language 'xx'"),
        ("play --bot nobody", "no bot nobody"),
        ("play --bot random --level easy", "not both"),
        ("play --bot random --bot random --bots 3", "once for each"),
        ("play stacking=x --language es", "no puede"),
        ("demo partty", "party"),
        ("demo --pause nan", "--pause"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, command, cause):
    Path("bad.json").write_text('{"format": 1')
    Path("bad.uno").write_text("notes")
    assert cause in cli(command, status=2)
    assert len(os.listdir()) == 2


def test_a_language_file_of_ones_own(cli):
    Path("fr.po").write_text('msgid "Draw"\nmsgstr "Piocher"\n', "utf-8")
    command = table({"ann": "blue-1 blue-2", "bob": "green-1"})
    assert "] Piocher" in cli(f"{command} --language fr,fr.po --player ann")
    assert "--language fr,fr.po" in cli(f"{command} --language fr.po", status=2)


def test_handicaps(cli):
    cli("play --player Ann --bots 1 --seed 1 --score Ann=120 --hand-size Ada=3 --save game.uno")
    start = uno.Record.load("game.uno").states[0]
    assert (start.scores["Ann"], len(start.hand("Ada"))) == (120, 3)
    assert "as in Ann=5" in cli("play --score 120", status=2)
    assert "Did you mean Ann?" in cli("play --player Ann --hand-size Anne=3", status=2)
