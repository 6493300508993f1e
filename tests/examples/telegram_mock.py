"""A Bot API on loopback. It holds a bot to the limits in Telegram's documentation."""

import json
import threading
import time
from collections import defaultdict
from contextlib import suppress
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl

TOKEN = "123:mock"
ME = {"id": 123, "is_bot": True, "first_name": "Uno", "username": "MockUnoBot"}


class Refusal(Exception):
    def __init__(self, code, description, **parameters):
        self.body = {"ok": False, "error_code": code, "description": description}
        self.body |= {"parameters": parameters} if parameters else {}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def chat_of(id):
    return {"id": id, "type": "private" if id > 0 else "supergroup"}


class Telegram(ThreadingHTTPServer):
    request_queue_size = 100

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.changed = threading.Condition()
        self.ids = count(1)
        self.pending, self.poller, self.polls = [], None, 0
        self.sent = defaultdict(list)  # by chat
        self.toasts = {}
        self.opened = set()  # the users who have written to the bot in private
        self.floods, self.barred_until = {}, {}  # by chat: a 429 that is to come, and one that came
        self.delayed = {}  # by chat whose 403 is held back: whether one is being held now
        self.faults = []  # what the bot did against the documentation
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    # What people do.

    def deliver(self, update):
        with self.changed:
            self.pending.append(update := {"update_id": next(self.ids), **update})
            self.changed.notify_all()
        return update

    def repeat(self, update):
        """Give an update once more, even though the bot has confirmed it."""
        with self.changed:
            self.pending.append(update | {"again": True})
            self.changed.notify_all()

    def write(self, user, chat, text, **more):
        if chat > 0:
            self.opened.add(chat)
        message = {"message_id": 1, "date": 1, "chat": chat_of(chat), "from": user, "text": text}
        return self.deliver({"message": message | more})

    def press(self, user, data):
        query = {"id": f"q{next(self.ids)}", "from": user, "chat_instance": "1", "data": data}
        self.deliver({"callback_query": query})
        self.until(lambda: query["id"] in self.toasts)
        return self.toasts[query["id"]]

    def until(self, condition):
        with self.changed:
            found = self.changed.wait_for(condition, 60)
        assert found, {chat: self.text(chat)[-600:] for chat in list(self.sent)}
        return found

    def release(self, chat):
        with self.changed:
            del self.delayed[chat]
            self.changed.notify_all()

    def text(self, chat):
        return "\n".join(message["text"] for message in self.sent[chat])

    def see(self, chat, text):
        self.until(lambda: text in self.text(chat))

    # The API's methods.

    def getMe(self):
        return ME

    def getUpdates(self, offset=0, timeout=0, **_):
        self.pending = [u for u in self.pending if u["update_id"] >= int(offset) or "again" in u]
        self.poller = mine = object()
        self.polls += 1
        self.changed.notify_all()
        self.changed.wait_for(lambda: self.pending or self.poller is not mine, float(timeout))
        if self.poller is not mine:
            raise Refusal(409, "Conflict: terminated by other getUpdates request")
        for update in self.pending:
            update.pop("again", None)
        return self.pending[:100]

    def answerCallbackQuery(self, callback_query_id, text=""):
        self.require(units(text) <= 200, "MESSAGE_TOO_LONG")
        self.toasts.setdefault(callback_query_id, text)
        return True

    def sendMessage(self, chat_id, text, reply_markup=None):
        self.require(text.strip() and units(text) <= 4096, "message is empty or too long")
        return self.send(int(chat_id), text, None, reply_markup)

    def sendPhoto(self, chat_id, photo, caption="", reply_markup=None):
        self.require(units(caption) <= 1024, "message caption is too long")
        width, height = int.from_bytes(photo[16:20]), int.from_bytes(photo[20:24])
        fits = width + height <= 10_000 and max(width / height, height / width) <= 20
        self.require(photo[:4] == b"\x89PNG" and len(photo) <= 10e6 and fits, "bad photo")
        return self.send(int(chat_id), caption, photo, reply_markup)

    def send(self, chat, text, photo, markup):
        rows = json.loads(markup)["inline_keyboard"] if markup else []
        buttons = {button["text"]: button["callback_data"] for row in rows for button in row}
        self.require(
            all(1 <= len(d.encode()) <= 64 for d in buttons.values()), "BUTTON_DATA_INVALID"
        )
        self.require(time.time() >= self.barred_until.get(chat, 0), "retry_after was ignored")
        if chat > 0 and chat not in self.opened:
            if chat in self.delayed:
                self.delayed[chat] = True
                self.changed.notify_all()
                self.changed.wait_for(lambda: chat not in self.delayed, 60)
            raise Refusal(403, "Forbidden: bot can't initiate conversation with a user")
        if seconds := self.floods.pop(chat, 0):
            self.barred_until[chat] = time.time() + seconds
            raise Refusal(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)
        self.sent[chat].append({"text": text, "photo": photo, "buttons": buttons})
        return {"message_id": 1, "date": 1, "chat": chat_of(chat)}

    def require(self, holds, fault):
        if not holds:
            self.faults.append(fault)
            raise Refusal(400, f"Bad Request: {fault}")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        _, token, method = self.path.split("/")
        fields, api = self.fields(), self.server
        with api.changed:
            try:
                if token != f"bot{TOKEN}":
                    raise Refusal(401, "Unauthorized")
                answer = {"ok": True, "result": getattr(api, method)(**fields)}
            except Refusal as refusal:
                answer = refusal.body
            api.changed.notify_all()
            body = json.dumps(answer).encode()
        with suppress(OSError):  # the bot may have been killed
            self.send_response(answer.get("error_code", 200))
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def fields(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        kind = self.headers.get("Content-Type", "")
        if not kind.startswith("multipart"):
            return dict(parse_qsl(body.decode()))
        parts = message_from_bytes(f"Content-Type: {kind}\n\n".encode() + body).get_payload()
        found = {
            p.get_param("name", header="content-disposition"): p.get_payload(decode=True)
            for p in parts
        }
        return {name: data if name == "photo" else data.decode() for name, data in found.items()}

    def log_message(self, *_):
        pass
