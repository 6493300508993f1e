"""Random play on the engine's own table, with no state or view made between the moves."""

from __future__ import annotations

from math import floor

from uno_engine.bots._random import Random, any_way, random_action, random_play
from uno_engine.engine._book import Menu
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
    menus = _menus(table)
    may_bluff = book.first_bluff < MAX_CODES
    direct = not (book.veto_action or book.after_action)
    unusual = bool(book.offer_cards) or not direct
    action: Action | None
    for count in range(limit):
        if unusual or table.phase is not TURN:
            if table.phase in AT_REST:
                return count
            action = random_jump(table, random, last) if book.offer_cards else None
            if action or not direct or table.phase is CHOOSE:
                last = _perform_listed(table, random, action)
                continue

        last = table.turn
        codes = playable(table, last)
        if not codes:
            if instead_of_playing(table, menu := menus[last], False) is menu.draw:
                draw(table, last)
                continue
        elif not may_bluff or codes[-1] < book.first_bluff or (codes := _honest(table, codes)):
            size = len(codes)
            code = codes[floor(random() * size) if size > 1 else 0]
            play = menus[last].sole[code]
            if play is None and (ways := ways_to_play(table, menus[last], code)):
                play = any_way(ways, random)
            if play is not None:
                play_card(table, play, code)
                continue
        _perform_listed(table, random, None)
    return limit


def _menus(table: LiveTable) -> dict[str, Menu]:
    book = table.book
    return {player: book.menus.get(player) or book.new_menu(player) for player in table.players}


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
