"""The table: the piles and the facts of the game, and below them a row for each seat."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from uno_engine.engine._view import View
from uno_engine.model._cards import Card, Color
from uno_engine.model._pending import AT_REST
from uno_engine.pictures._cards import HEIGHT, TILE_HEIGHT, WIDTH, Face, plain_back
from uno_engine.pictures._design import Design
from uno_engine.pictures._felt import MARGIN, check_view, cloth, tag
from uno_engine.pictures._glyphs import Icon, draw
from uno_engine.pictures._paints import CREAM, GOLD, INK, SOFT, WHITE
from uno_engine.pictures._picture import Picture, picture
from uno_engine.pictures._svg import at, box, strokes
from uno_engine.pictures._words import line, width_of, wrap
from uno_engine.text._language import Language

_WIDTH = 680
_ROW = _WIDTH - 2 * MARGIN - 28  # the arrow that shows the order of play is left of the seats
_TEXT_ROOM, _CARDS_ROOM = 270, 252
_MOST_BACKS = 15
_ARROWS = {
    1: Icon("M20 13a8.5 8.5 0 1 1-3-7M18 1v5.5h-5.5"),
    -1: Icon("M4 13a8.5 8.5 0 1 0 3-7M6 1v5.5h5.5"),
}


def table(
    view: View, *, names: Mapping[str, str] | None = None, language: Language | None = None
) -> Picture:
    """The table as the view has it, but for its player's own hand.

    It has the piles, the colour in force, the direction, any penalty, and `view.badges`. Each seat
    has its count and its score, and any cards that the view knows. For a picture that a whole
    group will see, give a spectator's view, which is drawn without the backs of two-sided hands.

    Args:
        view: A player's view, or a spectator's.
        names: The players' display names.
        language: The language of the words and of `alt`.
    """
    check_view(view)
    return _Table(view, Design(view.rules, language, names)).picture()


@frozen
class _Note:
    text: str
    color: Color | None = None
    ink: str = SOFT


class _Table:
    def __init__(self, view: View, design: Design) -> None:
        self.view, self.design, self.language = view, design, design.language
        self.badges = view.badges

    def picture(self) -> Picture:
        view = self.view
        facts, facts_height = self._facts()
        y = top = max(HEIGHT + 2 * MARGIN + 58, facts_height + 2 * MARGIN + 10)
        parts = [self._draw_pile(), self._discards(), at(376, (top - facts_height) / 2, facts)]
        for player in view.players:
            seat, height = self._seat(player)
            parts.append(at(_WIDTH - MARGIN - _ROW, y, seat))
            y += height + 6
        start, end = (top + 8, y - 14)[:: view.direction]
        head = f"m-8 {-10 * view.direction}l8 {10 * view.direction} 8 {-10 * view.direction}"
        parts.append(strokes(f"M26 {start}V{end}{head}", SOFT, 3))
        height = y - 6 + MARGIN
        return picture(_WIDTH, height, self._described(), cloth(view, _WIDTH, height), *parts)

    # The middle of the table.

    def _draw_pile(self) -> str:
        view = self.view
        if view.draw_size:
            edges = [box(d, d, WIDTH, HEIGHT, 14, c) for d, c in ((7, "#8d897e"), (3.5, "#b9b4a6"))]
            pile = "".join(edges) + (self._face(view.draw_back) if view.draw_back else plain_back())
        else:
            pile = box(0, 0, WIDTH, HEIGHT, 14, "none", stroke=SOFT, stroke_dasharray="6 8")
        return at(34, 42, pile, scale=0.9) + draw(str(view.draw_size), 90, 232, 24, 100, SOFT)

    def _discards(self) -> str:
        view, parts = self.view, []
        under = zip(view.discard_pile[1:], (-9, 7), strict=False)
        for card, turn in (*reversed([*under]), (view.top, 0)):
            centred = at(-WIDTH / 2, -HEIGHT / 2, self._face(card))
            parts.append(at(0, 0, centred, scale=1.15, turn=turn))
        if self._is_claimed:
            parts.append(tag(self.language.say("face down"), 0, 110, 18, 170))
        if view.pending_draw:
            parts.append(box(28, -122, 72, 46, 23, "#b3202a", stroke=WHITE, stroke_width=3))
            count = "?" if self._is_open_ended else view.pending_draw
            parts.append(draw(f"+{count}", 64, -99, 25, 50, WHITE))
        return at(256, 136, *parts)

    @property
    def _is_open_ended(self) -> bool:
        penalty = self.view._progress.penalty
        return penalty is not None and bool(penalty.until)

    @property
    def _is_claimed(self) -> bool:
        return len(self.view.discard_pile) - 1 in self.view._unseen.face_down

    def _face(self, card: Card) -> str:
        return Face(card, self.design, self.view.side).whole()

    def _facts(self) -> tuple[str, float]:
        view, parts, y = self.view, [], 0
        room = _WIDTH - MARGIN - 376
        if view.color:
            name = "".join(wrap(self.language.color(view.color), (room - 60) / 30))
            parts += [
                self.design.paint(view.color).swatch(22, 24, 44),
                line(name, 60, 35, 30, CREAM),
            ]
            y += 58
        direction = "".join(wrap(self._direction(), (room - 60) / 20))
        parts.append(draw(_ARROWS[view.direction], 22, y + 15, 28, 32, SOFT))
        parts.append(line(direction, 60, y + 22, 20, CREAM))
        notes, height = self._notes([*self._table_notes()], room, 20, flow=False)
        return "".join(parts) + at(0, y + 42, notes), y + 42 + height

    def _direction(self) -> str:
        say = self.language.say
        return say("clockwise") if self.view.direction == 1 else say("anticlockwise")

    def _table_notes(self) -> Iterator[_Note]:
        view, say = self.view, self.language.say
        yield _Note(say("Round {round}", round=view.round))
        yield from self._badges(None)
        if self._is_open_ended:
            yield _Note(say("Penalty: at least {count}.", count=view.pending_draw), ink=GOLD)
        elif view.pending_draw:
            yield _Note(say("Penalty: {count}.", count=view.pending_draw), ink=GOLD)
        if view.is_over:
            yield _Note(say("The game is over."), ink=GOLD)

    # The seats.

    def _seat(self, player: str) -> tuple[str, float]:
        view, size = self.view, self.view.hand_sizes[player]
        is_lit = self._is_to_move(player) or player in (view.winners or view.round_winners)
        notes, notes_height = self._notes([*self._seat_notes(player)], _TEXT_ROOM, 18)
        cards, cards_height = self._cards(player)
        height = max(44 + notes_height, cards_height + 16)
        name = "".join(wrap(self._name(player), _TEXT_ROOM / 24))
        light: dict[str, str | float] = {"stroke": GOLD, "stroke_width": 3} if is_lit else {}
        ground, opacity = (GOLD, 0.14) if is_lit else ("#000", 0.25)
        pill, ink = (GOLD, INK) if size == 1 else (WHITE, CREAM)
        parts = [
            box(0, 0, _ROW, height, 14, ground, fill_opacity=opacity),
            box(0, 0, _ROW, height, 14, "none", **light),
            line(name, 14, 30, 24, CREAM if player in view.active or is_lit else SOFT),
            at(14, 37, notes),
            at(_TEXT_ROOM + 24, (height - cards_height) / 2, cards),
            box(
                _ROW - 62, height / 2 - 20, 52, 40, 20, pill, fill_opacity=1 if size == 1 else 0.14
            ),
            draw(str(size), _ROW - 36, height / 2, 23, 36, ink),
        ]
        return "".join(parts), height

    def _name(self, player: str) -> str:
        return self.language._voice.field(player, "player")

    def _is_to_move(self, player: str) -> bool:
        view = self.view
        mover = view.question.player if view.question else view.current_player
        return player == mover and view.phase not in AT_REST

    def _seat_notes(self, player: str) -> Iterator[_Note]:
        view, say = self.view, self.language.say
        yield _Note(say("{count} point", "{count} points", count=view.scores[player]))
        if player == view.player:
            yield _Note(say("you"))
        if self._is_to_move(player):
            yield _Note(say("to move"), ink=GOLD)
        if player in (view.winners or view.round_winners):
            yield _Note(say("wins"), ink=GOLD)
        elif player not in view.active:
            yield _Note(say("out"))
        for number, team in enumerate(view.teams, 1):
            if player in team:
                yield _Note(say("team {number}", number=number))
        if player == view.exposed:
            yield _Note(say("has not called UNO"), ink=GOLD)
        yield from self._badges(player)

    def _badges(self, player: str | None) -> Iterator[_Note]:
        for badge in self.badges:
            if badge.player == player:
                yield _Note(self.language.say(badge.text), badge.color, CREAM)

    def _known(self, player: str) -> Sequence[Card]:
        """The faces of their hand that go on the table."""
        is_private = player == self.view.player and self.view.phase not in AT_REST
        return () if is_private else self.view.known_hands.get(player, ())

    def _backs(self, player: str) -> Sequence[Card]:
        """A spectator's picture goes to a group, where it would show players their own backs."""
        return () if self.view.player is None else self.view.backs.get(player, ())

    def _cards(self, player: str) -> tuple[str, float]:
        view = self.view
        if known := self._known(player):
            return self._tiles(known, view.side)
        if backs := self._backs(player):
            return self._tiles(backs, 1 - view.side)
        count = min(view.hand_sizes[player], _MOST_BACKS)
        hidden = box(1, 1, 32, 46, 5, "#2f4273", stroke=CREAM, stroke_width=1.5)
        last = [at(0, 0, plain_back(), scale=48 / HEIGHT)] if count else []
        fan = [*[hidden] * (count - 1), *last]
        return "".join(at(15 * n, 0, card) for n, card in enumerate(fan)), 48

    def _tiles(self, cards: Sequence[Card], side: int) -> tuple[str, float]:
        parts, x, y = [], 0, 0
        for card in cards:
            face = Face(card, self.design, side)
            if x + face.tile_width > _CARDS_ROOM:
                x, y = 0, y + TILE_HEIGHT + 3
            parts.append(at(x, y, face.tile()))
            x += face.tile_width + 2
        return "".join(parts), y + TILE_HEIGHT

    # Words.

    def _notes(
        self, notes: Sequence[_Note], room: float, size: float, *, flow: bool = True
    ) -> tuple[str, float]:
        """With `flow`, short notes share a line."""
        parts, x, y = [], room, 0.0
        for note in notes:
            indent = 1.2 * size if note.color else 0
            lines = wrap(note.text, (room - indent) / size, 4)
            for n, words in enumerate(lines):
                width = indent + width_of(words) * size
                if not flow or len(lines) > 1 or x + width > room:
                    x, y = 0, y + 1.3 * size
                if note.color and n == 0:
                    paint = self.design.paint(note.color)
                    parts.append(paint.swatch(x + size / 2, y - 0.65 * size, 0.9 * size))
                parts.append(line(words, x + indent, y - 0.3 * size, size, note.ink))
                x += width + 0.6 * size
        return "".join(parts), y

    def _described(self) -> str:
        view, language, say = self.view, self.language, self.language.say
        claimed = " (" + say("face down") + ")" if self._is_claimed else ""
        facts = [say("Top: {top}", top=view.top) + claimed]
        if view.color:
            facts.append(say("Colour: {color}.", color=view.color))
        facts += [self._direction().capitalize(), say("Draw pile: {count}.", count=view.draw_size)]
        if view.draw_back:
            facts.append(say("The draw pile's back:") + " " + language.card(view.draw_back))
        facts += [note.text for note in self._table_notes()]
        for player in view.players:
            name = self._name(player)
            size = say("{count} card", "{count} cards", count=view.hand_sizes[player])
            notes = [note.text for note in self._seat_notes(player)]
            facts.append(f"{name}: {', '.join([size, *notes])}")
            if cards := self._known(player):
                facts.append(say("{name} holds:", name=name) + " " + self._listed(cards))
            elif cards := self._backs(player):
                facts.append(say("{name}'s backs:", name=name) + " " + self._listed(cards))
        return " ".join(fact.removesuffix(".") + "." for fact in facts)

    def _listed(self, cards: Sequence[Card]) -> str:
        return ", ".join(map(self.language.card, cards))
