"""Random play on the engine's own table, with no state or view made between the moves."""

from __future__ import annotations

from math import floor

from uno_engine.bots._random import Random, any_way, random_action, random_play
from uno_engine.engine._deck import MAX_CODES
from uno_engine.engine._live import LiveTable
from uno_engine.engine._moves import bluffs, moves, playable, playable_of, ways_to_play
from uno_engine.engine._reducer import draw, make_play, perform, play_card
from uno_engine.model._actions import Action
from uno_engine.model._pending import AT_REST, CHOOSE, TURN


def play_round(table: LiveTable, random: Random, limit: int, last: str | None = None) -> int:
    """Play as `RandomBot`s would to the round's end or the limit, and count the actions.

    It makes the choices that `random_action` would, without listing the moves that it passes over.
    """
    book = table.book
    simple, veto_draw = book.ways, book.veto_draw
    may_bluff = book.first_bluff < MAX_CODES
    direct = not (book.veto_action or book.after_action)
    usual = TURN if direct and book.by_match else None
    action: Action | None
    for count in range(limit):
        if table.phase is usual:
            last = table.turn
            codes = playable_of(table, last, table.hands[last], table.match.codes)
        elif table.phase in AT_REST:
            return count
        else:
            action = random_jump(table, random, last) if book.offer_cards else None
            if action or not direct or table.phase is CHOOSE:
                last = _perform_listed(table, random, action)
                continue
            last = table.turn
            codes = playable(table, last)

        if not codes:
            if table.phase is TURN and veto_draw(table, last, False) is None:
                draw(table, last)
                continue
        elif not may_bluff or codes[-1] < book.first_bluff or (codes := _honest(table, codes)):
            size = len(codes)
            code = codes[floor(random() * size) if size > 1 else 0]
            if ways := simple[code]:
                size = len(ways)
                play_card(table, last, ways[floor(random() * size) if size > 1 else 0], None)
                continue
            menu = book.menus.get(last) or book.new_menu(last)
            if plays := ways_to_play(table, menu, code):
                make_play(table, any_way(plays, random), code)
                continue
        _perform_listed(table, random, None)
    return limit


def _perform_listed(table: LiveTable, random: Random, action: Action | None) -> str:
    """Make this move, or else one from the whole list, and say who moved."""
    if action is None:
        legal = moves(table, table.current)
        action = random_action(legal, bluffs(table, legal), random)
    perform(table, action)
    return action.player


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
