"""The end of a round and of the game, and the standings."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import groupby

from uno_engine.engine._layout import ring
from uno_engine.engine._live import LiveTable
from uno_engine.model._events import GameEnded, HandShown, RoundEnded
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.model._pending import AT_REST, GAME_OVER, ROUND_OVER


def end_round(table: LiveTable) -> None:
    """Score the round. The first one out wins it, or else the last side in; or it is blocked."""
    book = table.book
    _come_to_rest(table)
    if table.finished:
        table.round_winners = table.team(table.finished[0])
    elif table.active and table.one_side(table.active):
        table.round_winners = table.team(table.active[0])

    points: Mapping[str, int] = {}
    if table.round_winners:
        points = book.score_round(table)
        for adjust in book.adjust_scores:
            points = adjust(table, points)
        scores = {**table.scores}
        for player in points:
            if player in scores:
                scores[player] += points[player]
        table.scores = FrozenMap(scores)
    if table.events is not None:
        table.events.append(RoundEnded(table.round_winners, FrozenMap(points), table.scores))
    for react in book.on_round_end:
        react(table)

    contenders = table.contenders
    if table.one_side(contenders):
        end_game(table, contenders or _last_eliminated(table))
    elif table.round_winners and (winners := tuple(book.game_winners(table))):
        end_game(table, winners)
    else:
        _come_to_rest(table)  # again, since a reaction may have started something
        table.turn = next_dealer(table, table.dealer)


def end_game(table: LiveTable, winners: Collection[str]) -> None:
    _come_to_rest(table)
    table.winners = ()
    for player in table.players:
        if player in winners:
            table.winners += (player,)
    table.turn = table.winners[0]
    table.phase = GAME_OVER
    if table.events is not None:
        table.events.append(GameEnded(table.winners))


def next_dealer(table: LiveTable, after: str) -> str:
    return ring(table.players, table.contenders, 1)[after]


def _come_to_rest(table: LiveTable) -> None:
    table.drop_penalty()
    table.expose(None)
    if table.events is not None and table.phase not in AT_REST:
        for player in table.players:
            if table.hands[player]:
                table.events.append(HandShown(player, table.hand(player)))
    table.phase = ROUND_OVER
    table.upcoming = table.drawn = table.played = None
    table.questions = ()
    table.spent = table.thinned = False
    table.idle = table.circling = 0


def _last_eliminated(table: LiveTable) -> list[str]:
    last = max(table.eliminated[player] for player in table.players)
    return [player for player in table.players if table.eliminated[player] == last]


def standings(table: LiveTable) -> tuple[tuple[str, ...], ...]:
    """Winners, then those still in, then the eliminated, latest first, and then the leavers."""

    def place(player: str) -> tuple[bool, bool, bool, int, int]:
        return min(
            (
                member not in table.players,
                member not in table.winners,
                member in table.eliminated,
                -table.eliminated.get(member, 0),
                table.book.rank(table, member),
            )
            for member in table.team(player)
        )

    leavers = sorted(player for player in table.scores if player not in table.players)
    places = {player: place(player) for player in (*table.players, *leavers)}
    ranked = sorted(places, key=places.__getitem__)
    return tuple(tuple(tied) for _, tied in groupby(ranked, key=places.__getitem__))
