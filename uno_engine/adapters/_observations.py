"""A view as one flat array."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from uno_engine import Card, Phase, StatefulRule, View
from uno_engine.adapters._memories import memory_coder
from uno_engine.adapters._vocabulary import Vocabulary, overrides

_LARGEST = 2**24  # float32 holds every whole number up to here
_PHASES = (Phase.TURN, Phase.DRAWN, Phase.PENALTY, Phase.CHOOSE, Phase.GAME_OVER)


class Observer:
    """Lays out the parts of an observation, and fills them from a view and nothing else."""

    def __init__(self, words: Vocabulary, two_sided: bool) -> None:
        self._words = words
        self._face = {face.name: index for index, face in enumerate(words.faces)}
        self._memories = {
            f"memory.{rule.name}": (type(rule), memory_coder(words, rule))
            for rule in words.custom
            if isinstance(rule, StatefulRule)
            and (rule.public or overrides(rule, "reveal", StatefulRule))
        }
        faces, colors, seats = len(words.faces), len(words.colors), len(words.players)
        flag, count, number = (0, 1), (0, len(words.rules.cards)), (-_LARGEST, _LARGEST)
        parts = {
            "hand": (faces, count),
            "drawn_card": (faces, flag),
            "top": (faces, flag),
            "under_top": (faces, flag),
            "discard_pile": (faces, count),
            "color": (colors, flag),
            "colors": (colors, flag),
            "phase": (len(_PHASES), flag),
            "direction": (1, (-1, 1)),
            "pending_draw": (1, (0, _LARGEST)),
            "draw_size": (1, count),
            "current_player": (seats, flag),
            "dealer": (seats, flag),
            "exposed": (seats, flag),
            "active": (seats, flag),
            "team": (seats, flag),
            "hand_sizes": (seats, count),
            "scores": (seats, number),
            "known_hands": ((seats - 1) * faces, count),
            "backs": ((seats - 1) * faces * two_sided, count),
            "draw_back": (faces * two_sided, flag),
            "question": (len(words.custom), flag),
        }
        for name, (_, code) in self._memories.items():
            parts[name] = len(code(None, words.players)), number

        self.layout: dict[str, slice] = {}
        bounds: list[tuple[int, int]] = []
        for name, (size, limits) in parts.items():
            self.layout[name] = slice(len(bounds), len(bounds) + size)
            bounds += [limits] * size
        self.low, self.high = np.array(bounds, np.float32).T

    def observe(self, view: View, player: str) -> NDArray[np.float32]:
        words, layout = self._words, self.layout
        seats = words.seats(player)
        counted: list[int] = []

        def count(part: str, cards: Iterable[Card | None], row: int = 0) -> None:
            start = layout[part].start + row * len(words.faces)
            counted.extend([start + self._face[card.name] for card in cards if card])

        count("hand", view.hand)
        count("drawn_card", [view.drawn_card])
        count("top", [view.top])
        count("under_top", view.discard_pile[1:2])
        count("discard_pile", view.discard_pile)
        count("draw_back", [view.draw_back])
        for row, other in enumerate(seats[1:]):
            count("known_hands", view.known_hands.get(other, ()), row)
            count("backs", view.backs.get(other, ()), row)
        array = np.bincount(counted, minlength=len(self.low)).astype(np.float32)

        team = next((team for team in view.teams if player in team), (player,))
        asker = view.question.rule if view.question else None
        array[layout["color"]] = [color == view.color for color in words.colors]
        array[layout["colors"]] = [color in view.colors for color in words.colors]
        array[layout["phase"]] = [phase is view.phase for phase in _PHASES]
        array[layout["direction"]] = view.direction
        array[layout["pending_draw"]] = view.pending_draw
        array[layout["draw_size"]] = view.draw_size
        array[layout["current_player"]] = [seat == view.current_player for seat in seats]
        array[layout["dealer"]] = [seat == view.dealer for seat in seats]
        array[layout["exposed"]] = [seat == view.exposed for seat in seats]
        array[layout["active"]] = [seat in view.active for seat in seats]
        array[layout["team"]] = [seat in team for seat in seats]
        array[layout["hand_sizes"]] = [view.hand_sizes.get(seat, 0) for seat in seats]
        array[layout["scores"]] = [view.scores[seat] for seat in seats]
        array[layout["question"]] = [rule.name == asker for rule in words.custom]
        for part, (kind, code) in self._memories.items():
            array[layout[part]] = code(view.memory(kind), seats)
        return array.clip(-_LARGEST, _LARGEST, out=array)
