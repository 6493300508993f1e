"""The transport: HTTP to open a table or take a seat, a WebSocket to play, and their limits."""

import asyncio
import json
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import uno_engine as uno

from .game import LEVELS, Game, RefusedError
from .room import Outbox, Room, post
from .store import Store

MAX_BYTES = 4096
MESSAGES_PER_SECOND = 20  # on each WebSocket
REQUESTS_PER_MINUTE = 120  # from each address: new tables, seats and WebSockets
HELLO_SECONDS = 10
STATUS = {"no_table": 404, "too_large": 413, "too_fast": 429, "not_saved": 503}


class RateLimit:
    """Lets each sender through so many times in each period."""

    def __init__(self, times: int, seconds: float) -> None:
        self.times, self.seconds = times, seconds
        self.counts: dict[str, int] = {}
        self.ends = 0.0

    def check(self, connection: HTTPConnection) -> None:
        if (now := time.monotonic()) >= self.ends:
            self.counts, self.ends = {}, now + self.seconds
        sender = connection.client.host if connection.client else ""
        self.counts[sender] = self.counts.get(sender, 0) + 1
        if self.counts[sender] > self.times:
            raise RefusedError("too_fast", "That is too much at once. Wait a moment.")


class Club:
    """The routes, and the rooms that somebody is connected to."""

    def __init__(self, store: Store, pace: float) -> None:
        self.store, self.pace = store, pace
        self.rooms: dict[str, Room] = {}
        self.requests = RateLimit(REQUESTS_PER_MINUTE, 60)

    def room(self, table: str) -> Room:
        return self.rooms.get(table) or Room(table, self.store, self.pace)

    async def open_table(self, request: Request) -> Response:
        settings = await self.read_body(request)
        table, token = secrets.token_urlsafe(12), secrets.token_urlsafe(24)
        self.store.save(table, Game.from_settings(settings).sit(settings.get("name"), token))
        return reply({"table": table, "token": token})

    async def take_seat(self, request: Request) -> Response:
        body = await self.read_body(request)
        token = secrets.token_urlsafe(24)
        self.room(request.path_params["table"]).sit(body.get("name"), token, body.get("seat"))
        return reply({"token": token})

    async def read_body(self, request: Request) -> dict[str, Any]:
        self.requests.check(request)
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BYTES:
                raise RefusedError("too_large", f"A request can have {MAX_BYTES} bytes at most.")
        return read_object(body)

    async def connect(self, socket: WebSocket) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect, TimeoutError):
            try:
                self.requests.check(socket)
                # The token comes in a message because URLs end up in logs.
                hello = read_object(await asyncio.wait_for(receive(socket), HELLO_SECONDS))
                await self.attend(socket, hello.get("token"))
            except uno.UnoError as error:
                await socket.send_text(json.dumps(refusal(error)))
                await socket.close(1008)

    async def attend(self, socket: WebSocket, token: object) -> None:
        room = self.room(socket.path_params["table"])
        player = None if token is None else room.game.player_with(token)
        outbox = room.enter(player)
        self.rooms[room.table] = room
        writer = asyncio.create_task(deliver(outbox, socket))
        messages = RateLimit(MESSAGES_PER_SECOND, 1)
        try:
            while True:
                text = await receive(socket)
                messages.check(socket)
                try:
                    obey(room, player, read_object(text))
                except uno.UnoError as error:
                    post(outbox, refusal(error, room.game.names))
        finally:
            writer.cancel()
            room.leave(outbox)
            if not room.readers:
                del self.rooms[room.table]


def obey(room: Room, player: str | None, message: dict[str, Any]) -> None:
    if player is None:
        raise RefusedError("spectator", "You are only watching.")
    match message:
        case {"type": "start"}:
            room.start(player)
        case {"type": "move", "action": dict(fields), "version": int(version)}:
            # Who acts is settled by the token, whatever the message says.
            room.move(uno.from_json(json.dumps(fields | {"player": player}), uno.Action), version)
        case _:
            raise RefusedError("bad_message", "Send a start, or a move with an action and version.")


async def receive(socket: WebSocket) -> str | bytes:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return frame.get("text") or frame.get("bytes") or ""


async def deliver(outbox: Outbox, socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # either may mean that the socket has closed
        while True:
            await socket.send_text(json.dumps(await outbox.get()))


def read_object(text: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    raise RefusedError("bad_message", "A message must be a JSON object.")


def refusal(error: Exception, names: Mapping[str, str] | None = None) -> dict[str, Any]:
    message = error.describe(names) if isinstance(error, uno.IllegalActionError) else str(error)
    return {"type": "refused", "code": getattr(error, "code", "bad_message"), "message": message}


def reply(body: object, status: int = 200) -> Response:
    return Response(json.dumps(body), status, media_type="application/json")


async def refuse(request: Request, error: Exception) -> Response:
    body = refusal(error)
    return reply(body, STATUS.get(body["code"], 400))


async def list_settings(request: Request) -> Response:
    """All that the settings page is drawn from."""
    presets = {}
    for base, meaning in uno.PRESETS.items():
        options = {
            name: {
                "value": dict(option.value) if isinstance(option.value, Mapping) else option.value,
                "meaning": option.meaning,
                "choices": dict(option.choices),
                "limits": option.limits and [option.limits[0], option.limits[-1]],
            }
            for name, option in uno.rules_from_dict({"base": base}).options.items()
        }
        presets[base] = {"meaning": meaning, "options": options}
    return reply({"presets": presets, "levels": list(LEVELS)})


def make_server(store: Store, host: str, port: int, pace: float) -> uvicorn.Server:
    club = Club(store, pace)
    routes = [
        Route("/api/settings", list_settings),
        Route("/api/tables", club.open_table, methods=["POST"]),
        Route("/api/tables/{table}/seats", club.take_seat, methods=["POST"]),
        WebSocketRoute("/api/tables/{table}", club.connect),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    app = Starlette(routes=routes, exception_handlers={uno.UnoError: refuse})
    return uvicorn.Server(uvicorn.Config(app, host, port, ws_max_size=MAX_BYTES, access_log=False))
