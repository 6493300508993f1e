"""Players who come and go."""

from __future__ import annotations

from uno_engine.engine._layout import ring
from uno_engine.engine._live import LiveTable
from uno_engine.engine._rounds import end_game, end_round, next_dealer
from uno_engine.model._events import DRAW_PILE, PlayerJoined, PlayerLeft
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.model._names import name_fault
from uno_engine.model._pending import ROUND_OVER


def leave(table: LiveTable, player: str) -> None:
    between_rounds = table.phase is ROUND_OVER
    hand = table.held(player)
    if hand:
        table.tell_move(player, DRAW_PILE, hand, "leave")
        table.draw = table.shuffled(table.draw + hand)
    table.emit(PlayerLeft(player))

    if between_rounds:
        if table.turn == player:
            table.turn = next_dealer(table, player)
        table.active = _but(player, table.active)
    else:
        table.retire(player)
        table.idle = 0
        if table.turn == player:  # their seat is about to go, so fix who comes after it
            table.turn = table.upcoming = table.next_player
    if table.dealer == player:  # so that the next deal falls to the seat after theirs
        table.dealer = ring(table.players, table.players, -1)[player]

    del table.hands[player]
    table.players = _but(player, table.players)
    heirs = _but(player, table.team(player))[:1]  # a partner keeps the team's place
    table.finished = tuple(p for out in table.finished for p in (heirs if out == player else [out]))
    table.stood = tuple(entry for entry in table.stood if entry[0] != player)
    table.teams = tuple(filter(None, (_but(player, team) for team in table.teams)))
    table.reseat()

    if table.one_side(table.contenders):
        end_game(table, table.contenders)
    elif not between_rounds and table.one_side(table.active):
        end_round(table)


def join(table: LiveTable, player: str) -> None:
    table.players += (player,)
    table.active += (player,)
    table.hands[player] = b""
    table.scores = FrozenMap({**table.scores, player: table.scores.get(player, 0)})
    table.reseat()
    table.emit(PlayerJoined(player))
    if table.phase is not ROUND_OVER:
        table.idle = 0
        table.deal(player, table.rules.hand_size, "deal")


def join_fault(table: LiveTable, player: str) -> str | None:
    """Why the player can't join, if they can't."""
    if player in table.players:
        return "That player is already in the game."
    if fault := name_fault(player, (name for name in table.scores if name != player)):
        return fault
    if player in table.eliminated:
        return "A player who is out of the game can't come back."
    for veto in table.book.veto_join:
        if reason := veto(table, player):
            return str(reason)
    if len(table.players) >= table.rules.max_players:
        return f"The table is full: it seats {table.rules.max_players}."
    if table.phase is ROUND_OVER:
        return None
    if player in table.scores:
        return "A player who left can come back only between rounds."
    if len(table.draw) + len(table.aside) + len(table.discard) - 1 < table.rules.hand_size:
        return "There are too few cards to deal another hand: join between rounds."
    return None


def _but(player: str, players: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(other for other in players if other != player)
