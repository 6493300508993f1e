"""The sequence of a turn's end: going out, questions, the penalty, and who is next."""

from __future__ import annotations

from uno_engine.engine._live import LiveTable
from uno_engine.engine._rounds import end_round
from uno_engine.model._errors import RulesError
from uno_engine.model._events import PlayerOut, TurnStarted
from uno_engine.model._pending import CHOOSE, DRAWN, PENALTY, TURN

_PATIENCE = 10_000


def pass_turn(table: LiveTable) -> None:
    """End the turn after a draw. Most leave nothing to settle or tell, and go to the next seat."""
    if table.spent or table.upcoming or table.book.restless or table.events is not None:
        table.spent = True
        settle(table)
    else:
        table.turn = table.ring[table.turn]
        table.phase = TURN
        table.drawn = None  # a rule may have offered a second draw


def settle(table: LiveTable) -> None:
    """Carry on from whatever the rules have done, until somebody has a decision."""
    book = table.book
    steps = 0
    while steps < _PATIENCE:
        steps += 1
        if table.thinned and _round_ends(table):
            return
        if table.questions:
            table.phase = CHOOSE
            return
        if table.spent:
            if table.played is not None:
                _finish_play(table)
                continue
            if table.penalty is not None and not (book.holds_penalty and _victim_answers(table)):
                strike(table)
                if book.on_take or book.on_penalty_end:  # which may have started something
                    continue
            table.turn = table.upcoming or table.ring[table.turn]
            table.phase = TURN
            table.spent = False
            table.upcoming = table.drawn = None
            if table.events is not None:
                table.events.append(TurnStarted(table.turn))
            if book.on_turn_start:
                for react in book.on_turn_start:
                    react(table, table.turn)
                continue
        if table.color is None:
            table.ask_color(table.turn)
            continue
        table.phase = PENALTY if table.penalty else TURN if table.drawn is None else DRAWN
        return
    raise RulesError("The rules keep passing the turn on without letting anybody move.")


def strike(table: LiveTable) -> None:
    """The next player takes the penalty at once, and loses their turn."""
    victim = table.upcoming or table.ring[table.turn]
    table.skip()
    table.pay_penalty(victim)


def _victim_answers(table: LiveTable) -> bool:
    return any(holds(table, table.next_player) for holds in table.book.holds_penalty)


def _finish_play(table: LiveTable) -> None:
    play, table.played = table.played, None
    if play is not None:
        deck = table.book.deck
        code = next(side[play.card.name] for side in deck.lead_of if play.card.name in side)
        for react in table.book.cards[code].after_play:
            react(table, play)


def _round_ends(table: LiveTable) -> bool:
    """See out whoever has no cards, and end the round if that, or being alone, ends it."""
    while (player := _next_out(table)) is not None:
        table.finished += (player,)
        if not table.book.plays_on(table, player):
            if table.penalty is not None:
                table.pay_penalty(table.ring[player])
            end_round(table)
            return True
        for partner in table.team(player):
            table.retire(partner)
            table.emit(PlayerOut(partner, "finished"))
        if table.penalty is not None and player == table.turn:
            strike(table)
    table.thinned = False
    if table.one_side(table.active):
        end_round(table)
        return True
    return False


def _next_out(table: LiveTable) -> str | None:
    """Who has no cards. If there are several, the player whose turn it is goes out first."""
    for player in (table.turn, *table.active):
        if not table.hands[player] and player in table.active:
            return player
    return None
