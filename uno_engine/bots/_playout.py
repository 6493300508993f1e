"""Random play on the engine's own table, with no state or view made between the moves."""

from __future__ import annotations

from math import floor

from uno_engine.bots._random import Random, any_way, random_action, random_play
from uno_engine.engine._deck import MAX_CODES
from uno_engine.engine._live import LiveTable
from uno_engine.engine._moves import bluffs, instead_of_playing, moves, playable, ways_to_play
from uno_engine.engine._reducer import draw, perform, play_card
from uno_engine.model._actions import Action
from uno_engine.model._pending import AT_REST, CHOOSE, TURN


def play_round(table: LiveTable, random: Random, limit: int, last: str | None = None) -> int:
    """Play as `RandomBot`s would to the round's end or the limit, and count the actions.

    It makes the choices that `random_action` would, without listing the moves that it passes over.
    """
    book = table.book
    menus = book.menus
    may_bluff = book.first_bluff < MAX_CODES
    may_jump = bool(book.offer_cards)
    direct = not (book.veto_action or book.after_action)
    action: Action | None
    for count in range(limit):
        phase, player = table.phase, table.turn
        if phase is not TURN and phase in AT_REST:
            return count
        action = random_jump(table, random, last) if may_jump else None
        if action is None and direct and phase is not CHOOSE:
            last = player
            menu = menus.get(player) or book.new_menu(player)
            honest = codes = playable(table, player)
            if may_bluff and codes and codes[-1] >= book.first_bluff:
                honest = _honest(table, codes)
            if honest:
                size = len(honest)
                code = honest[floor(random() * size)] if size > 1 else honest[0]
                ways = menu.fixed[code] or ways_to_play(table, menu, code)
                if ways:
                    play_card(table, ways[0] if len(ways) == 1 else any_way(ways, random), code)
                    continue
            else:
                action = instead_of_playing(table, menu, len(codes) > 0)
                if action is menu.draw:
                    draw(table, player)
                    continue
        if action is None:
            legal = moves(table, table.current)
            action = random_action(legal, bluffs(table, legal), random)
        last = action.player
        perform(table, action)
    return limit


def _honest(table: LiveTable, codes: bytes) -> bytes:
    faces = table.book.deck.faces
    return bytes([code for code in codes if not table.is_bluff(table.turn, faces[code])])


def random_jump(table: LiveTable, random: Random, last: str | None) -> Action | None:
    """The first out-of-turn play that a `RandomBot` would make."""
    for player in chances(table, last):
        if playable(table, player):
            legal = moves(table, player)
            if play := random_play(legal, bluffs(table, legal), random):
                return play
    return None


def chances(table: LiveTable, last: str | None) -> list[str]:
    """Who is offered an out-of-turn move: in the direction of play, from after the last to act."""
    current = table.current
    start = last if last is not None and last in table.hands else current
    order = table.others(start)
    if start in table.active:
        order.append(start)
    if current in order:
        order.remove(current)
    return order
