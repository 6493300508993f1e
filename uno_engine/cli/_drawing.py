"""Pictures of a view. Whatever colour shows is also said in words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from uno_engine import (
    Action,
    Card,
    Color,
    Event,
    GameEnded,
    Phase,
    Play,
    RoundEnded,
    RoundStarted,
    Ruleset,
    StatefulRule,
    TurnStarted,
    View,
    describe_event,
    format_action,
)
from uno_engine.cli._console import printable

Names = Mapping[str, str]

_INKS: Mapping[Color | None, str] = {
    "red": "red1",
    "yellow": "gold3",
    "green": "green3",
    "blue": "dodger_blue1",
    "pink": "hot_pink",
    "teal": "dark_cyan",
    "orange": "dark_orange",
    "purple": "medium_purple1",
}


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def sentence(event: Event, reader: str | None, names: Names, rules: Ruleset) -> Text:
    """The event with its cards in colour. It is empty if there is nothing to tell."""
    if isinstance(event, TurnStarted):  # the next line or the prompt says whose turn it is
        return Text()
    headline = isinstance(event, RoundStarted | RoundEnded | GameEnded)
    line = plain(describe_event(event, reader, names=names), "bold" if headline else "")
    for found in _labels(rules).finditer(line.plain):
        line.stylize(_ink(found[0].split()[0]), *found.span())
    return line


def card_list(cards: Iterable[Card]) -> Text:
    return Text(", ").join(plain(card.label, _ink(card.color)) for card in cards)


def table(view: View, names: Names, notes: Mapping[str, str]) -> RenderableType:
    """All that a view holds but the player's own hand."""
    layout = Table.grid(padding=(0, 3))
    layout.add_row(_card(view.top, ink=view.color), _seats(view, names, notes))
    lines = [_status(view)]
    for player in view.players:
        if player != view.player and view.known_hands.get(player):
            lines.append(plain(f"{names[player]} holds: ") + card_list(view.known_hands[player]))
        if view.backs.get(player) and not view.known_hands.get(player):
            lines.append(plain(f"{names[player]}'s backs: ") + card_list(view.backs[player]))
    if view.draw_back:
        lines.append(Text("The draw pile's back: ") + card_list([view.draw_back]))
    for rule in view.rules.custom:
        if isinstance(rule, StatefulRule) and (memory := view.memory(type(rule))) is not None:
            lines.append(plain(f"{rule.name}: {memory}"))
    return Group(Text(), layout, *lines)


def hand(view: View, width: int) -> RenderableType:
    """The player's cards. Those that can be played have a heavy border and a word on it."""
    marks = {
        action.card: "bluff" if action in view.bluffs else "play"
        for action in view.legal_actions
        if isinstance(action, Play)
    }
    rows: list[list[Panel]] = []
    for picture in (_card(card, marks.get(card)) for card in view.hand):
        if not rows or sum(each.width or 0 for each in (*rows[-1], picture)) > width:
            rows.append([])
        rows[-1].append(picture)
    grids = [Table.grid() for _ in rows]  # one each, or a wide card would stretch its whole column
    for grid, row in zip(grids, rows, strict=True):
        grid.add_row(*row)
    return Group(*grids)


def situation(view: View) -> str:
    """What the current player has to decide, if it is more than an ordinary turn."""
    if view.question:
        return view.question.prompt
    if view.drawn_card:
        return f"You drew {view.drawn_card.label}."
    if view.phase is Phase.PENALTY:
        return f"You face a penalty of {view.pending_draw}."
    return ""


def moves(actions: Iterable[Action], names: Names) -> str:
    """What to type, with one entry for all the ways to play a card."""
    plays: dict[Card, list[Play]] = {}
    others = []
    for action in actions:
        if isinstance(action, Play):
            plays.setdefault(action.card, []).append(action)
        else:
            others.append(" ".join(names.get(w, w) for w in format_action(action).split(" ")))
    return ", ".join([*map(_ways, plays.values()), *others])


def _ways(plays: Sequence[Play]) -> str:
    words = plays[0].card.name
    if any(play.color for play in plays):
        words += " COLOUR"
    if any(play.target for play in plays):
        words += " swap NAME"
    return f"{words} [uno]" if any(play.uno for play in plays) else words


def _card(card: Card, mark: str | None = None, ink: Color | None = None) -> Panel:
    first, _, rest = card.label.partition(" ")
    if card.draws and card.kind.removeprefix("wild-") == f"draw{card.draws}":
        rest = f"+{card.draws}"
    style = _ink(ink or card.color)
    return Panel(
        Text(f"{first}\n{rest}", f"bold {style}", justify="center"),
        box.HEAVY if mark else box.ROUNDED,
        subtitle=Text(mark, "bold") if mark else None,
        border_style=style,
        width=max(len(first) + 2, len(rest) + 2, 11 if mark == "bluff" else 10),
        padding=0,
    )


def _seats(view: View, names: Names, notes: Mapping[str, str]) -> Table:
    seats = Table.grid(padding=(0, 2))
    for justify in ("left", "left", "right", "right", "left"):
        seats.add_column(justify=justify, overflow="fold")
    for player in view.players:
        size = view.hand_sizes[player]
        remarks = ["you" if player == view.player else notes.get(player, "")]
        remarks += [f"team {n}" for n, team in enumerate(view.teams, 1) if player in team]
        remarks += ["out"] * (player not in view.active)
        remarks += ["has not called UNO"] * (player == view.exposed)
        current = player == view.current_player
        seats.add_row(
            ">" if current else " ",
            plain(names[player]),
            f"{size} card{' ' if size == 1 else 's'}",
            f"{view.scores[player]} points",
            # A wholly empty column makes Rich wrap the others.
            plain(", ".join(filter(None, remarks)) or " ", "dim"),
            style="bold" if current else None,
        )
    return seats


def _status(view: View) -> Text:
    way = "down" if view.direction == 1 else "up"
    return Text.assemble(
        f"Round {view.round}. Colour: ",
        plain(view.color or "to be named", f"bold {_ink(view.color)}"),
        f". Play goes {way} the list. Draw pile: {view.draw_size}.",
        (f" Penalty: {view.pending_draw}." if view.pending_draw else "", "bold"),
    )


def _ink(color: Color | None) -> str:
    return _INKS.get(color, "default")


@cache
def _labels(rules: Ruleset) -> re.Pattern[str]:
    labels = sorted((face.label for face in rules.faces), key=len, reverse=True)
    return re.compile("|".join(map(re.escape, labels)))
