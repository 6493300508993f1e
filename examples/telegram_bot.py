"""UNO on Telegram: `TELEGRAM_TOKEN=... python examples/telegram_bot.py`. See docs/telegram.md.

Each update and each tick is one SQLite transaction, which loads a room, changes it, saves it, and
puts what is to be said in an outbox. So a kill loses nothing, and processes can share the file.
"""

import argparse
import asyncio
import json
import logging
import os
import re
import sqlite3
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from textwrap import wrap
from time import time

import telegram
from attrs import evolve
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

import uno_engine as uno
from uno_engine import pictures
from uno_engine.host import Choice, Room, RoomError, Settings, Update

HELP = {
    "en": """/join, /leave: take a seat, or give it up
/bot easy, medium or hard: add a bot
/rules: show them, or set them, as in /rules party jump_in=no
/newgame: deal
/hand, /hint: in private
/uno, /catch, /draw, /r5: moves, if you prefer to type
/end, /kick NAME, /language CODE: for the host
/stats: who has won here""",
    "es": """/join, /leave: sentarse o dejar el asiento
/bot easy, medium o hard: añadir un bot
/rules: ver las reglas o cambiarlas, como en /rules party jump_in=no
/newgame: repartir
/hand, /hint: tu mano o una pista, en privado
/uno, /catch, /draw, /r5: jugadas, si prefieres escribir
/end, /kick NOMBRE, /language CÓDIGO: para el anfitrión
/stats: quién ha ganado aquí""",
    "de": """/join, /leave: Platz nehmen oder aufstehen
/bot easy, medium oder hard: einen Bot hinzufügen
/rules: die Regeln zeigen oder festlegen, etwa /rules party jump_in=no
/newgame: austeilen
/hand, /hint: deine Karten oder ein Tipp, privat
/uno, /catch, /draw, /r5: Züge, wenn du lieber tippst
/end, /kick NAME, /language CODE: für den Gastgeber
/stats: wer hier gewonnen hat""",
    "pt_BR": """/join, /leave: sentar ou deixar o lugar
/bot easy, medium ou hard: adicionar um bot
/rules: ver as regras ou mudá-las, como em /rules party jump_in=no
/newgame: dar as cartas
/hand, /hint: sua mão ou uma dica, no privado
/uno, /catch, /draw, /r5: jogadas, se preferir digitar
/end, /kick NOME, /language CÓDIGO: para o anfitrião
/stats: quem já ganhou aqui""",
}
OPEN_A_CHAT = {
    "en": "{}, press Start here to get your cards: {}",
    "es": "{}, pulsa Iniciar aquí para recibir tus cartas: {}",
    "de": "{}, drücke hier auf Starten, um deine Karten zu bekommen: {}",
    "pt_BR": "{}, toque em Iniciar aqui para receber suas cartas: {}",
}
CHATTER = ("not_a_move", "unknown_user", "not_started")

# Half of Telegram's limits, so that they hold even if an emoji counts as two characters.
MAX_TEXT, MAX_CAPTION, MAX_TOAST = 2048, 512, 100
CLAIM_SECONDS = 30  # after this, a message that a dead process was sending is sent again

SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS rooms (chat INTEGER PRIMARY KEY, room, wake_at);
CREATE TABLE IF NOT EXISTS users (user INTEGER PRIMARY KEY, chat, invited, wrote_at);
CREATE TABLE IF NOT EXISTS stats (chat, user, name, games, wins, PRIMARY KEY (chat, user));
CREATE TABLE IF NOT EXISTS updates (id INTEGER PRIMARY KEY, seen);
CREATE TABLE IF NOT EXISTS outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, chat, text, svg, buttons,
                                   due DEFAULT 0);
CREATE INDEX IF NOT EXISTS waking ON rooms (wake_at);
CREATE INDEX IF NOT EXISTS ageing ON updates (seen);
"""

log = logging.getLogger("uno")


class Store:
    """The database. It holds every hand, so only its owner may read it."""

    def __init__(self, path: Path, settings: Settings) -> None:
        path.touch(0o600)
        self.db = sqlite3.connect(path, timeout=30, isolation_level=None)
        self.db.executescript(SCHEMA)
        self.run, self.settings = self.db.execute, settings

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """This takes the write lock before anything is read. Never await inside it."""
        with self.db:
            self.run("BEGIN IMMEDIATE")
            yield

    def load(self, chat: int, language: str | None = None) -> Room:
        if not (row := self.run("SELECT room FROM rooms WHERE chat = ?", [chat]).fetchone()):
            return Room(settings=evolve(self.settings, language=known_language(language) or "en"))
        room = Room.from_json(row[0])
        settings = evolve(self.settings, language=room.settings.language)  # the flags may be new
        return room if settings == room.settings else Room.from_json(row[0], settings=settings)

    def table_of(self, user: int) -> int:
        """The chat whose game a user's private messages are about: the last that they played in."""
        row = self.run("SELECT chat FROM users WHERE user = ?", [user]).fetchone()
        return int(row[0]) if row else user

    def say(self, chat: int, text: str) -> None:
        """A group takes only 20 messages a minute, so text joins any that is still waiting."""
        for part in (part for line in text.splitlines() for part in wrap(line, MAX_TEXT)):
            if not self.run(
                "UPDATE outbox SET text = text || char(10) || :part WHERE buttons IS NULL AND "
                "NOT due AND length(text || :part) < :most AND "
                "id = (SELECT max(id) FROM outbox WHERE chat = :chat)",
                {"part": part, "most": MAX_TEXT, "chat": chat},
            ).rowcount:
                self.run("INSERT INTO outbox (chat, text) VALUES (?, ?)", [chat, part])


class Table:
    """One chat's room, for the length of a transaction."""

    def __init__(self, store: Store, chat: int, language: str | None = None) -> None:
        self.store, self.chat, self.room = store, chat, store.load(chat, language)
        self.was_playing = self.room.playing

    def save(self) -> None:
        room, run = self.room, self.store.run
        run("REPLACE INTO rooms VALUES (?, ?, ?)", [self.chat, room.to_json(), room.wake_at])
        for result in room.results.values() if self.was_playing and not room.playing else ():
            run(
                "INSERT INTO stats VALUES (?1, ?2, ?3, 1, ?4) ON CONFLICT (chat, user) "
                "DO UPDATE SET name = ?3, games = games + 1, wins = wins + ?4",
                [self.chat, result.user, result.name, result.won],
            )

    # What is said.

    def tell(self, update: Update) -> None:
        if self.chat > 0:  # somebody who plays in private reads one story, and not two
            self.store.say(self.chat, "\n".join(update.lines(str(self.chat))))
        for message in update.messages:
            if message.to and message.step:
                self.ask(message.to, message.step.prompt, message.step)
            elif self.chat < 0 or message is update.reply:
                self.store.say(int(message.to or self.chat), message.text)
        users = [prompt.to for prompt in update.prompts]
        if any(isinstance(event, uno.RoundStarted) for event in update.events()):
            users += [seat.user for seat in self.room.seats]
        for user in filter(None, dict.fromkeys(users)):
            self.show_hand(user)

    def show_hand(self, user: str) -> None:
        view, language = self.room.view(user), self.room.language(user)
        if view is None or view.player is None:
            return
        top = pictures.emoji(view.top, rules=view.rules, language=language)
        top += f" ({language.color(view.color)})" if view.color else ""
        counts = ", ".join(f"{self.room.names[p]} {size}" for p, size in view.hand_sizes.items())
        step = self.room.choices(user)
        caption = "\n".join([language.say("Top: {top}", top=top), step.prompt, counts])
        self.ask(user, caption[:MAX_CAPTION], step, pictures.hand(view, language=language))

    def ask(self, user: str, text: str, step: Choice, picture: str | None = None) -> None:
        """A button's data says which game, moment and choice it is, in well under 64 bytes."""
        buttons = [(c.label, f"{self.chat} {self.room.version} {c.id}") for c in step.choices]
        row = [int(user), text[:MAX_TEXT], picture and str(picture), json.dumps(buttons)]
        self.store.run("INSERT INTO outbox (chat, text, svg, buttons) VALUES (?, ?, ?, ?)", row)
        self.follow(user)

    def follow(self, user: str) -> None:
        save = "INSERT INTO users VALUES (?1, ?2, 0, 0) ON CONFLICT (user) DO UPDATE SET chat = ?2"
        self.store.run(save, [int(user), self.chat])

    # What people do.

    def note_language(self, sender: telegram.User) -> None:
        if str(sender.id) in self.room.people:
            self.room.set_language(str(sender.id), known_language(sender.language_code))

    def press(self, user: str, version: int, id: str) -> None:
        choice = self.room.choices(user, id)
        if choice.action:
            self.tell(self.room.move(user, choice.action, now=time(), version=version))
        else:
            self.ask(user, choice.prompt, choice)

    def hear(self, message: telegram.Message, sender: telegram.User, text: str) -> None:
        room, user, now = self.room, str(sender.id), time()
        command, rest = [*text.split(maxsplit=1), ""][:2]
        spoken = room.language(user if message.chat.type == "private" else None).code
        usage = HELP.get(spoken, HELP["en"])
        commands: dict[str, Callable[[], Update | str]] = {
            "/join": lambda: self.join(sender),
            "/leave": lambda: room.leave(user, now=now),
            "/bot": lambda: room.add_bot(user, rest or "medium", now=now),
            "/rules": lambda: self.rules(user, rest),
            "/newgame": lambda: room.start(user, now=now),
            "/end": lambda: room.end(user, now=now),
            "/kick": lambda: self.kick(user, rest, message.reply_to_message),
            "/language": lambda: room.configure(
                user, settings=evolve(room.settings, language=rest), now=now
            ),
            "/stats": self.stats,
            "/help": lambda: usage,
            "/start": lambda: self.hand(user) if room.playing and user in room.people else usage,
            "/hand": lambda: self.hand(user),
        }
        act = commands.get(command.lower())
        try:
            if act:
                done = act()
            elif command.lower() == "/hint":
                done = room.hint(user).text
            else:
                done = room.move(user, text, now=now)
        except uno.UnoError as error:
            is_chatter = not act and getattr(error, "code", "") in CHATTER
            done = "" if is_chatter else room.language(user).error(error)
        if isinstance(done, Update):
            self.tell(done)
        else:  # a hint, or the refusal of a move, may name the player's cards
            self.store.say(message.chat_id if act else sender.id, done)

    def join(self, sender: telegram.User) -> Update:
        user = str(sender.id)
        try:
            update = self.room.join(user, sender.first_name, now=time())
        except RoomError as error:
            if error.code != "bad_name":
                raise
            update = self.room.join(user, sender.username or "Player", now=time())
        self.note_language(sender)
        self.follow(user)
        return update

    def hand(self, user: str) -> str:
        self.tell(self.room.back(user, now=time()))
        self.room.status(user)  # this refuses somebody who has no hand
        self.show_hand(user)
        return ""

    def rules(self, user: str, text: str) -> str:
        if text:
            self.tell(self.room.configure(user, rules=read_rules(text), now=time()))
        changes = self.room.language().rules(self.room.rules, only_changes=bool(text))
        return f"{self.room.rules.base}\n{changes}".strip()

    def kick(self, user: str, name: str, replied: telegram.Message | None) -> Update:
        """Whom the command replies to, or else the person or bot of this name."""
        room, name = self.room, name.lstrip("@").casefold()
        for seat in room.seats:
            if seat.user is None and seat.name.casefold() == name:
                return room.remove_bot(user, seat.player, now=time())
        named = [each.user for each in room.people.values() if each.name.casefold() == name]
        if not name and replied and replied.from_user:
            named = [str(replied.from_user.id)]
        return room.kick(user, named[0] if named else "", now=time())

    def stats(self) -> str:
        best = "SELECT name, wins, games FROM stats WHERE chat = ? ORDER BY 2 DESC, 3, 1 LIMIT 20"
        rows = self.store.run(best, [self.chat])
        return "\n".join(f"{name}: 🏆 {wins}/{games}" for name, wins, games in rows) or "🏆 0/0"


def known_language(code: str | None) -> str | None:
    with suppress(uno.LoadError):
        return uno.Language.load(code or "").code
    return None


def read_rules(text: str) -> uno.Ruleset:
    """A preset and options on one line, as in `party jump_in=no`, or a pasted variant file."""
    short = re.fullmatch(r"([\w-]+(?: +|$))?((?:\w+ *= *[\w-]+(?:[ ,]+|$))*)", text)
    if short is None:
        return uno.rules_from_text(text)
    options = dict(re.findall(r"(\w+) *= *([\w-]+)", short[2]))
    return uno.rules_from_dict({"base": (short[1] or "classic").strip(), **options})


def handle(store: Store, update: telegram.Update, bot_name: str) -> str:
    """Act on an update, unless it is a repeat. For a button, give any refusal."""
    sender, message, query = update.effective_user, update.message, update.callback_query
    store.run("DELETE FROM updates WHERE seen < ?", [time() - 2 * 86_400])  # Telegram keeps one day
    seen = store.run("INSERT OR IGNORE INTO updates VALUES (?, ?)", [update.update_id, time()])
    if not seen.rowcount:
        return ""
    if message and message.migrate_to_chat_id:  # a group gets a new id as it becomes a supergroup
        for name in ("rooms", "users", "stats", "outbox"):
            ids = [message.migrate_to_chat_id, message.chat_id]
            store.run(f"UPDATE OR REPLACE {name} SET chat = ? WHERE chat = ?", ids)
    elif sender and query and (data := re.fullmatch(r"(-?\d{1,18}) (\d+) (\w+)", query.data or "")):
        table = Table(store, int(data[1]))
        table.note_language(sender)
        try:
            table.press(str(sender.id), int(data[2]), data[3])
        except RoomError as error:
            return str(error)
        table.save()
    elif sender and not sender.is_bot and message and message.text:
        text = re.sub(rf"(?i)^(/\w+)@{bot_name}\b", r"\1", message.text).strip()
        if text and not re.match(r"/\w+@", text):  # that would be for another bot
            table = Table(store, chat_meant(store, message, text), sender.language_code)
            table.note_language(sender)
            table.hear(message, sender, text)
            table.save()
    return ""


def chat_meant(store: Store, message: telegram.Message, text: str) -> int:
    """In private, `/join` opens a table of one's own, and all else is about the present game."""
    if message.chat.type != "private":
        return message.chat_id
    opened = "UPDATE users SET invited = 0, wrote_at = ? WHERE user = ?"
    store.run(opened, [time(), message.chat_id])
    link = re.fullmatch(r"/start (-\d{1,18})", text)
    if link and str(message.chat_id) in store.load(int(link[1])).people:
        return int(link[1])
    return message.chat_id if text == "/join" else store.table_of(message.chat_id)


async def listen(bot: telegram.Bot, store: Store) -> None:
    offset, kinds = None, ["message", "callback_query"]
    while True:
        try:
            updates = await bot.get_updates(offset, timeout=25, allowed_updates=kinds)
        except TelegramError as error:
            taken_over = isinstance(error, telegram.error.Conflict)  # by another process
            log.log(logging.INFO if taken_over else logging.WARNING, "No updates: %s", error)
            await asyncio.sleep(pause_after(error))
            continue
        # After a week of silence the ids may start lower, so an offset is used only once.
        offset = updates[-1].update_id + 1 if updates else None
        for update in updates:
            try:
                with store.transaction():
                    refusal = handle(store, update, bot.username)
                if update.callback_query:
                    with suppress(TelegramError):  # it is only a toast, and soon too late
                        await update.callback_query.answer(refusal[:MAX_TOAST] or None)
            except sqlite3.OperationalError:  # the disk is full or locked, so ask for it again
                log.exception("An update must wait.")
                offset = update.update_id
                await asyncio.sleep(3)
                break
            except Exception:  # one bad room must not stop the others
                log.exception("An update was dropped.")


async def tick(store: Store, chat: int) -> None:
    """The bots think outside the lock. If the game moves on meanwhile, their plan is dropped."""
    try:
        job = store.load(chat).bot_job(time())
        plan = await asyncio.to_thread(job) if job else None
        with store.transaction():
            table = Table(store, chat)
            table.tell(table.room.tick(time(), plan))
            table.save()
    except Exception:
        log.exception("The chat %s is stuck, and will be tried again in a minute.", chat)
        store.run("UPDATE rooms SET wake_at = ? WHERE chat = ?", [time() + 60, chat])


async def send(bot: telegram.Bot, store: Store, id: int) -> None:
    with store.transaction():
        claim = "UPDATE outbox SET due = ?1 + ?2 WHERE id = ?3 AND due <= ?1"
        if not store.run(claim, [began := time(), CLAIM_SECONDS, id]).rowcount:
            return
        row = store.run("SELECT chat, text, svg, buttons FROM outbox WHERE id = ?", [id])
        chat, text, svg, saved = row.fetchone()
    buttons = [InlineKeyboardButton(t, callback_data=data) for t, data in json.loads(saved or "[]")]
    rows = InlineKeyboardMarkup([buttons[n : n + 3] for n in range(0, len(buttons), 3)])
    try:
        if svg:
            photo = await asyncio.to_thread(pictures.Picture(svg).png, 1)
            await bot.send_photo(chat, photo, text, reply_markup=rows if buttons else None)
        else:
            await bot.send_message(chat, text, reply_markup=rows if buttons else None)
    except (Forbidden, BadRequest) as error:
        log.info("Nothing can be sent to %s: %s", chat, error)
        invite(store, chat, bot.username, began)
    except ChatMigrated as moved:
        store.run("UPDATE outbox SET chat = ?, due = 0 WHERE chat = ?", [moved.new_chat_id, chat])
        return
    except TelegramError as error:  # the chat's later messages wait behind this one
        store.run("UPDATE outbox SET due = ? WHERE id = ?", [time() + pause_after(error), id])
        return
    store.run("DELETE FROM outbox WHERE id = ?", [id])


def invite(store: Store, user: int, bot_name: str, tried_at: float) -> None:
    """A bot can't write first. Ask the user in their group, once, to open a private chat.

    They may have done so while the refusal was on its way.
    """
    with store.transaction():
        first = "UPDATE users SET invited = 1 WHERE user = ? AND NOT invited AND chat < 0"
        if store.run(f"{first} AND wrote_at < ?", [user, tried_at]).rowcount:
            room = store.load(chat := store.table_of(user))
            if person := room.people.get(str(user)):
                link = f"https://t.me/{bot_name}?start={chat}"
                text = OPEN_A_CHAT.get(room.language(person.user).code, OPEN_A_CHAT["en"])
                store.say(chat, text.format(person.name, link))


def pause_after(error: TelegramError) -> float:
    if not isinstance(error, RetryAfter):
        return 3
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


async def work(store: Store, due: str, do: Callable[[int], Coroutine[None, None, None]]) -> None:
    """Keep doing what the query finds to be due, each on its own, so that none delays another."""
    running: dict[int, asyncio.Task[None]] = {}
    while True:
        running = {key: task for key, task in running.items() if not task.done()}
        for (key,) in store.run(due, [time()]).fetchall():
            if key not in running:
                running[key] = asyncio.create_task(do(key))
        await asyncio.sleep(0.05)


async def serve(token: str, api: str, store: Store) -> None:
    rooms = "SELECT chat FROM rooms WHERE wake_at <= ?"
    heads = (
        "SELECT id FROM outbox WHERE due <= ? AND id IN (SELECT min(id) FROM outbox GROUP BY chat)"
    )
    async with telegram.Bot(token, f"{api}/bot") as bot:
        print(f"Playing as https://t.me/{bot.username}", flush=True)
        ticking = work(store, rooms, partial(tick, store))
        await asyncio.gather(
            listen(bot, store), ticking, work(store, heads, partial(send, bot, store))
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Run games of UNO on Telegram.")
    parser.add_argument("--database", type=Path, default="uno-telegram.sqlite")
    parser.add_argument("--timeout", type=float, default=90, help="seconds for a turn")
    parser.add_argument("--pace", type=float, default=3, help="seconds for a bot's move")
    parser.add_argument("--api", default="https://api.telegram.org", help="a Bot API server")
    given = parser.parse_args()
    if not (token := os.environ.get("TELEGRAM_TOKEN")):
        sys.exit("Set TELEGRAM_TOKEN to the token that @BotFather gave you.")
    logging.basicConfig()
    try:
        pauses = Settings(
            turn_seconds=given.timeout,
            bot_seconds=given.pace,
            catch_seconds=2 * given.pace,
            round_seconds=5 * given.pace,
        )
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(token, given.api, Store(given.database, pauses)))
    except InvalidToken:  # its own message has the token in it
        sys.exit("Telegram doesn't accept the token in TELEGRAM_TOKEN.")
    except (TelegramError, uno.UnoError, sqlite3.Error, OSError) as error:
        sys.exit(f"The bot can't run: {error}")
