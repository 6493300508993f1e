"""A playout for the search: a few turns as advised, and then an estimate of who will win.

A seed must fix the search on every Python, so the arithmetic here keeps to what is rounded alike
everywhere: `sqrt` and `fsum`, and neither `**` nor a `sum` of floats.
"""

from __future__ import annotations

from math import fsum, sqrt

from uno_engine.bots._advice import advice_for
from uno_engine.bots._playout import random_jump
from uno_engine.bots._random import Random
from uno_engine.engine._live import LiveTable
from uno_engine.engine._moves import bluffs, moves, playable
from uno_engine.engine._reducer import perform
from uno_engine.engine._rounds import standings
from uno_engine.model._cards import Color
from uno_engine.model._pending import AT_REST, GAME_OVER, ROUND_OVER, TURN

_TURNS = 10  # going further adds more luck to the result than it tells of the first move
_MAX_ACTIONS = 100  # for rules under which a turn may never end


def play_out(table: LiveTable, player: str, random: Random) -> float:
    """Play on from the player's move, and give their prospects then."""
    advice, may_jump = advice_for(table.rules), bool(table.book.offer_cards)
    turns, last = 0, player
    for _ in range(_MAX_ACTIONS):
        turns += table.phase is TURN
        if turns > _TURNS or table.phase in AT_REST:
            break
        jump = random_jump(table, random, last) if may_jump else None
        legal = (jump,) if jump else moves(table, table.current)
        if not legal:
            break
        action = advice.best(table, legal, bluffs(table, legal), random) if legal[1:] else legal[0]
        last = action.player
        perform(table, action)
    return prospects(table, player)


def prospects(table: LiveTable, player: str) -> float:
    """The player's chance of winning the round, or of the game if that is over: from 0 to 1."""
    if table.book.plays_on(table, player):
        return _share_beaten(table, player)
    if table.phase is GAME_OVER:
        return float(player in table.winners)
    if table.phase is ROUND_OVER:
        if table.round_winners:
            return float(player in table.round_winners)
        return len(table.team(player)) / len(table.players)
    strengths = {other: _strength(table, other) for other in table.active}
    ours = fsum(strengths.get(member, 0.0) for member in table.team(player))
    return ours / fsum(strengths.values())


def _share_beaten(table: LiveTable, player: str) -> float:
    """Where the round goes on for places, the share of the opponents that the player will beat."""
    places = {member: n for n, tied in enumerate(standings(table)) for member in tied}
    playing = () if table.phase in AT_REST else table.active
    strengths = {other: _strength(table, other) for other in playing}

    def chance(rival: str) -> float:
        if player in playing and rival in playing:
            ours, theirs = (
                fsum(strengths.get(member, 0.0) for member in table.team(one))
                for one in (player, rival)
            )
            return ours / (ours + theirs)
        return 0.5 if places[player] == places[rival] else places[player] < places[rival]

    rivals = [other for other in table.players if other not in table.team(player)]
    return fsum(map(chance, rivals)) / max(1, len(rivals))


def _strength(table: LiveTable, player: str) -> float:
    """A number in proportion to the player's chance of going out first.

    Its form and weights are rounded from a logistic fit to rounds that were played as advised.
    """
    hand = table.hand(player)
    size = len(hand)
    power = 1.0
    colors: set[Color | None] = {None}
    for card in hand:
        if card.is_wild:
            power += 1.0 if card.draws else 0.7
        else:
            colors.add(card.color)
            if card.number is None:
                power += 0.35 if card.draws else 0.15
    if player == table.turn and playable(table, player):
        power *= 1 + 8 / (size * size * size)
    # Against one opponent a hand in few colours runs out unchecked. In a crowd its size is all.
    return power * sqrt(power / size) / (len(colors) if len(table.active) == 2 else size)
