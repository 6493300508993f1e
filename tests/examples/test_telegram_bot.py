"""The Telegram bot, run as a process against a mock of the Bot API on loopback."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from itertools import count

import pytest
from kit import ROOT
from telegram_mock import TOKEN, Telegram

import uno_engine as uno
from uno_engine.host import Room

pytest.importorskip("telegram")

# The deals are random, so these rules keep every game short.
SHORT = "/rules classic hand_size=1 scoring=single_round turn_limit=12"
IDS = count(7_000_000_001)


class Service:
    def __init__(self, api, folder, stack):
        self.api, self.database, self.stack = api, folder / "uno.sqlite", stack

    def launch(self, *flags, token=TOKEN):
        api = f"http://127.0.0.1:{self.api.server_port}"
        command = [sys.executable, ROOT / "examples" / "telegram_bot.py", "--api", api]
        command += ["--database", self.database, "--pace=0", *flags]
        env = os.environ | {"TELEGRAM_TOKEN": token, "NO_PROXY": "*", "no_proxy": "*"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = self.stack.enter_context(subprocess.Popen(command, env=env, **pipes))
        self.stack.callback(process.kill)
        process.stdout.readline()
        return process

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.database, timeout=30)) as db, db:
            return db.execute(query, values).fetchall()

    def room(self, chat):
        return Room.from_json(self.sql("SELECT room FROM rooms WHERE chat = ?", chat)[0][0])

    def person(self, name, language="en", opened=True):
        user = {"id": next(IDS), "is_bot": False, "first_name": name, "language_code": language}
        if opened:
            self.api.opened.add(user["id"])
        return user

    def group(self, *people, rules=None):
        chat = -1_000_000_000_000 - next(IDS)
        for user in people:
            self.api.write(user, chat, "/join@MockUnoBot")
        if rules:
            self.api.write(people[0], chat, rules)
            self.api.write(people[0], chat, "/newgame")
        return chat

    def ask(self, user, chat, text, **more):
        """What the chat is told after this line. A /help before and after marks that out."""
        api = self.api
        helps = api.text(chat).count("who has won here") + 2
        api.write(user, chat, "/help")
        api.write(user, chat, text, **more)
        api.write(user, chat, "/help")
        api.until(lambda: api.text(chat).count("who has won here") >= helps)
        return api.text(chat).split("who has won here")[-2].split("/join, /leave")[0].strip()

    def play_out(self, people, chats):
        """Everybody presses the first button of each new message, until every game has ended."""
        api, read = self.api, {user["id"]: 0 for user in people}

        def unread():
            return [user for user in people if len(api.sent[user["id"]]) > read[user["id"]]]

        def is_over():
            return all("The game goes to" in api.text(chat) for chat in chats)

        while api.until(lambda: is_over() or unread()) is not True:
            for user in unread():
                news = api.sent[user["id"]][read[user["id"]] :]
                read[user["id"]] += len(news)
                for buttons in [each["buttons"] for each in news if each["buttons"]][-1:]:
                    api.press(user, next(iter(buttons.values())))


@contextmanager
def service(folder):
    with Telegram() as api, ExitStack() as stack:
        stack.callback(api.shutdown)
        yield Service(api, folder, stack)
        assert api.faults == []


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    with service(tmp_path_factory.mktemp("telegram")) as running:
        running.launch()
        yield running


@pytest.fixture
def own(tmp_path):
    with service(tmp_path) as idle:
        yield idle


def test_a_whole_game_by_buttons_with_hands_in_private(bot):
    ann, bob, cy = bot.person("Alex"), bot.person("Alex", "es-419"), bot.person("Cy", "ja")
    chat = bot.group(ann, bob, cy, rules=SHORT)
    bot.play_out([ann, bob, cy], [chat])
    room = bot.room(chat)
    winners = [room.names[player] for player in room.state.winners]  # now and then, hands tie
    assert winners and {each.name for each in room.results.values() if each.won} == {*winners}
    told = bot.api.text(chat).partition("The game goes to ")[2].splitlines()[0]
    assert re.split(", | and ", told) == winners
    lines = bot.ask(ann, chat, "/stats").splitlines()
    assert lines[: len(winners)] == [f"{name}: 🏆 1/1" for name in sorted(winners)]
    assert all(line.endswith(": 🏆 0/1") for line in lines[len(winners) :])
    assert sorted(line.partition(":")[0] for line in lines) == ["Alex", "Alex 2", "Cy"]

    assert not any(message["photo"] or message["buttons"] for message in bot.api.sent[chat])
    assert "You are dealt" not in bot.api.text(chat)
    for user, code in (ann, "en"), (bob, "es"), (cy, "en"):
        hand = next(message for message in bot.api.sent[user["id"]] if message["photo"])
        assert hand["text"].startswith(uno.Language.load(code).say("Top: {top}", top=""))
    assert os.name == "nt" or bot.database.stat().st_mode & 0o077 == 0


def test_a_reader_whose_language_is_unknown_gets_the_chats(bot):
    ann, bob = bot.person("Ann", "de"), bot.person("Bob", "ja")
    bot.group(ann, bob, rules=SHORT)
    bot.api.see(bob["id"], uno.Language.load("de").say("Top: {top}", top=""))


@pytest.mark.parametrize(("code", "words"), [("es", "repartir"), ("pt-br", "dar as cartas")])
def test_help_is_in_the_groups_language_and_in_private_in_the_readers(bot, code, words):
    ann, bob = bot.person("Ann", "de"), bot.person("Bob", code)
    chat = bot.group(ann, bob)
    bot.api.write(bob, chat, "/help")
    bot.api.see(chat, "/newgame: austeilen")
    bot.api.write(bob, bob["id"], "/help")
    bot.api.see(bob["id"], f"/newgame: {words}")


def test_a_repeated_update_a_second_press_and_a_strangers_press_do_nothing(bot):
    ann, bob = bot.person("Ann"), bot.person("Bob")
    chat = bot.group(ann, bob)
    update = bot.api.write(ann, chat, "/bot easy")
    bot.api.see(chat, "Adabot sits down")
    bot.api.repeat(update)
    bot.ask(ann, chat, "/kick adabot")
    assert [seat.name for seat in bot.room(chat).seats] == ["Ann", "Bob"]

    bot.ask(ann, chat, "/rules opening = number, drawn_card = keep")
    bot.ask(ann, chat, "/newgame")
    [hand] = bot.api.until(lambda: [m for m in bot.api.sent[ann["id"]] if m["photo"]])
    assert bot.api.press(bot.person("Eve"), hand["buttons"]["Draw"]).startswith("Too late")
    assert bot.api.press(ann, hand["buttons"]["Draw"]) == ""
    assert bot.api.press(ann, hand["buttons"]["Draw"]).startswith("Too late")
    assert bot.api.press(ann, "nonsense") == ""
    assert "Bob draws 1" in bot.ask(bob, chat, "/draw@mockunobot")
    assert bot.ask(ann, chat, "/draw@OtherBot") == bot.ask(ann, chat, "nice one") == ""
    assert bot.ask(bob, chat, "/draw") == ""  # a refusal is private
    bot.api.see(bob["id"], "Ann's turn")
    assert len(bot.room(chat).record.actions) == 2


def test_somebody_with_no_private_chat_is_invited_once(bot):
    ann, bob = bot.person("Ann"), bot.person("\u3164", opened=False)
    chat = bot.group(ann, bob, rules=SHORT)
    link = f"Player, press Start here to get your cards: https://t.me/MockUnoBot?start={chat}"
    bot.api.see(chat, link)
    bot.ask(bob, chat, "/hand")
    bot.api.write(bob, bob["id"], f"/start {chat}")
    bot.api.until(lambda: any(message["photo"] for message in bot.api.sent[bob["id"]]))
    assert bot.api.text(chat).count("press Start") == 1


def test_a_refusal_that_comes_after_the_start_invites_nobody(bot):
    ann, bob = bot.person("Ann"), bot.person("Bob", opened=False)
    bot.api.delayed[bob["id"]] = False
    chat = bot.group(ann, bob, rules=SHORT)
    bot.api.until(lambda: bot.api.delayed[bob["id"]])
    bot.api.write(bob, bob["id"], f"/start {chat}")
    bot.ask(ann, chat, "hello")
    bot.api.release(bob["id"])
    bot.api.until(lambda: any(message["photo"] for message in bot.api.sent[bob["id"]]))
    bot.ask(ann, chat, "hello")
    assert "press Start" not in bot.api.text(chat)


def test_a_429_is_waited_out_in_order_and_holds_up_no_other_chat(bot):
    ann, bob = bot.person("Ann"), bot.person("Bob")
    chat = bot.group()
    bot.api.floods[chat] = 1
    bot.api.write(ann, chat, "/join")
    bot.api.until(lambda: chat in bot.api.barred_until)
    bot.api.write(bob, chat, "/join")
    bot.api.see(bot.group(ann), "Ann sits down")
    bot.api.see(chat, "Ann sits down\nBob sits down")
    assert bot.api.faults == []


@pytest.mark.parametrize(
    "pasted",
    [
        "base = “party”\ntarget_score = 200",
        '[[rule]]\ntitle = "Nasty nines"\ncard = "9"\ndo = [{ draw = 1, who = "others" }]',
        "[[rule" + "😀" * 2000,
    ],
    ids=["options", "rule", "nonsense"],
)
def test_pasted_rules_are_read_as_the_library_reads_them(bot, pasted):
    ann = bot.person("Ann")
    chat = bot.group(ann)
    told = bot.ask(ann, chat, f"/rules\n{pasted}")
    try:
        rules = uno.rules_from_text(pasted)
    except uno.RulesError as error:
        assert str(error) in told and bot.room(chat).rules == uno.CLASSIC
    else:
        assert bot.room(chat).rules == rules
        assert uno.Language.load("en").rules(rules, only_changes=True) in told


def test_the_hosts_commands(bot):
    ann, bob, cy = bot.person("Ann"), bot.person("Bob"), bot.person("😀" * 64)
    chat = bot.group(ann, bob, cy)
    assert "Did you mean party?" in bot.ask(ann, chat, "/rules prty")
    bot.ask(ann, chat, "/rules no_mercy hand_size=20")
    whole = bot.ask(bob, chat, "/rules")
    assert whole.split() == ["no_mercy", *bot.room(chat).rules.describe().split()]
    bot.ask(ann, chat, "/newgame")
    assert bot.ask(bob, chat, "/end") == "Only the host can do that."
    replied = {"message_id": 1, "date": 1, "chat": {"id": chat, "type": "group"}, "from": cy}
    assert "The host removes 😀" in bot.ask(ann, chat, "/kick", reply_to_message=replied)
    assert bot.ask(ann, chat, "/end") == "Ann ends the game"
    assert bot.ask(ann, chat, "/stats").count("🏆 0/1") == 3


def test_a_damaged_room_stops_no_other_and_a_group_keeps_its_game_under_a_new_id(bot):
    ann = bot.person("Ann")
    bot.sql("INSERT INTO rooms VALUES (-5, '{', 1)")
    bot.api.write(ann, -5, "/join")
    old, new = bot.group(ann), bot.group()
    bot.api.see(old, "Ann sits down")
    bot.api.write(ann, old, None, migrate_to_chat_id=new)
    assert bot.ask(ann, new, "/leave") == "Ann gets up"


@pytest.mark.slow
def test_somebody_plays_alone_in_private(bot):
    ann = bot.person("Ann")
    for line in ("/start", "/join", "/bot hard", SHORT, "/newgame"):
        bot.api.write(ann, ann["id"], line)
    bot.play_out([ann], [ann["id"]])
    assert "You are dealt 1" in bot.api.text(ann["id"])
    assert "Ann is dealt" not in bot.api.text(ann["id"])


@pytest.mark.slow
def test_two_processes_play_many_chats_and_say_everything_once(own):
    processes = [own.launch(), own.launch()]
    people = [own.person(f"P{number}") for number in range(8)]
    presets = ["classic", "party", "flip", "flex"]
    chats = [own.group(*people[2 * n : 2 * n + 2]) for n in range(4)]
    for chat, host, preset in zip(chats, people[::2], presets, strict=True):
        for line in ("/bot", SHORT.replace("classic", preset), "/newgame"):
            own.api.write(host, chat, line)
    own.play_out(people, chats)
    for chat in chats:
        room = own.room(chat)
        events = [event for _, _, told in room.record.replay() for event in told]
        lines = [uno.describe_event(e, names=room.names, rules=room.rules) for e in events]
        story = "\n".join(filter(None, lines))
        assert own.api.text(chat).endswith(story)
    assert own.sql("SELECT count(*), sum(games) FROM stats") == [(8, 8)]
    for process in processes:
        assert process.poll() is None
        process.kill()
        assert process.stderr.read() == ""


@pytest.mark.slow
def test_a_timer_survives_a_kill(own):
    process = own.launch("--timeout=3")
    ann, bob = own.person("Ann"), own.person("Bob")
    chat = own.group(ann, bob, rules="/rules opening=number")
    own.api.until(lambda: all(any(m["photo"] for m in own.api.sent[u["id"]]) for u in (ann, bob)))
    own.api.see(chat, "It is Ann's turn")
    while own.sql("SELECT id FROM outbox"):  # one that was being sent would wait for its claim
        assert process.poll() is None
    process.kill()
    process.wait()
    own.launch("--timeout=4")
    own.api.see(chat, "Ann is out of time")
    assert own.api.text(chat).count("Round 1") == 1
    assert own.room(chat).settings.turn_seconds == 4


@pytest.mark.slow
def test_a_wrong_token_is_named_and_not_shown(own):
    process = own.launch(token="9:secret")
    assert process.stderr.read() == "Telegram doesn't accept the token in TELEGRAM_TOKEN.\n"
