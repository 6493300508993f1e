"""What the others' draws give away: a player who draws most likely held nothing to play.

A bot is shown no events, so it works out who drew on what by replaying the moves between two of its
views. What it learns only weights its guesses: if it is wrong, the bot is weaker but still legal.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import chain, repeat
from math import floor

from uno_engine.bots._random import Random, one_of
from uno_engine.engine._deck import SINGLE
from uno_engine.engine._live import LiveTable
from uno_engine.engine._moves import moves
from uno_engine.engine._reducer import perform
from uno_engine.engine._sampling import sample_table
from uno_engine.engine._view import View
from uno_engine.model._actions import Action, ChooseColor, Draw, Pass, Play
from uno_engine.model._errors import UnoError
from uno_engine.model._pending import AT_REST, TURN

Lacks = tuple[frozenset[int], ...]
"""For each card of a hand, oldest first, the codes that it is not. Newer cards may be left off."""

Tells = Mapping[str, Lacks]

_MAX_STEPS = 300


def read_tells(tells: Tells, before: View, action: Action, now: View) -> Tells:
    """The tells after `action` and whatever led on to `now`; none if that can't be worked out."""
    deck = now.rules._book.deck
    added = len(now.discard_pile) - len(before.discard_pile)
    follows = (
        (before.player, before.round, before.players) == (now.player, now.round, now.players)
        and before.rules == now.rules
        and added >= 0
        and now.discard_pile[added:] == before.discard_pile
    )
    # The backs of two-sided cards already tell more than draws could.
    if not follows or deck.two_sided or now.phase in AT_REST:
        return {}
    cards = bytes(deck.lead_of[0][card.name] for card in reversed(now.discard_pile[:added]))
    table = sample_table(before, 0)
    try:
        stories = _replay(table, table.discard + cards, tells, action, now)
    except UnoError:  # a user's rule objects to the made-up hands
        return {}
    return {
        player: tuple(
            frozenset.intersection(*card)
            for card in zip(*(story.get(player, ()) for story in stories), strict=False)
        )
        for player in now.active
        if player != now.player and player not in now.known_hands
    }


def _replay(table: LiveTable, pile: bytes, tells: Tells, first: Action, now: View) -> list[Tells]:
    """The tells from each series of moves that ends in this pile and this view."""
    stories: list[Tells] = []
    waiting = [(table, first, tells)]
    for _ in range(_MAX_STEPS):
        if not waiting:
            return stories
        table, action, tells = waiting.pop()
        if isinstance(action, Play) and table.passes_hand(action.card):
            continue
        tells = _learn(table, action, tells)
        perform(table, action)
        to_come = len(pile) - len(table.discard)
        surplus = [len(table.hands[p]) - now.hand_sizes[p] for p in table.players]
        if table.phase in AT_REST or not pile.startswith(table.discard) or max(surplus) > to_come:
            continue
        if table.current != now.player:
            card = pile[len(table.discard) :][:1]
            waiting += ((guess, move, tells) for guess, move in _guesses(table, card))
        elif not to_come and not any(surplus) and table.color == now.color:
            stories.append(tells)
    return []


def _guesses(table: LiveTable, card: bytes) -> Iterator[tuple[LiveTable, Action]]:
    """The current player's possible moves, each on a table that is stacked to allow it.

    `card` is the next one to be discarded, if there is one.
    """
    player, dud = table.current, _misses(table)[:1]
    if not dud:
        return
    stacked = table.copy()
    if table.drawn is None:
        duds = dud * len(table.hands[player])
        stacked.hands[player] = duds
        if Draw(player) in moves(stacked, player):
            for drawn in (dud, card) if card and table.phase is TURN else (dud,):
                guess = stacked.copy()
                guess.draw = drawn + table.draw[1:]
                yield guess, Draw(player)
        stacked.hands[player] = card + duds[len(card) :]
    for action in moves(stacked, player):
        if isinstance(action, Pass | ChooseColor) or (isinstance(action, Play) and not action.uno):
            yield stacked.copy(), action


def _misses(table: LiveTable) -> bytes:
    """The lead codes that don't match."""
    return bytes(table.match.lead_of.values()).translate(None, table.match.codes)


def _learn(table: LiveTable, action: Action, tells: Tells) -> Tells:
    """The tells once this action, which is about to be made, has been."""
    player, deck = action.player, table.book.deck
    size = len(table.hands[player])
    known = tells.get(player, ())
    lacks = (*known, *[frozenset[int]()] * size)[:size]
    if isinstance(action, Draw) and table.phase is TURN:
        misses = _misses(table)
        fits = frozenset(range(len(deck.faces))).difference(misses)
        lacks = tuple(card | fits for card in lacks)
        if table.draw[:1] in misses and table.rules.options["drawn_card"].value != "keep":
            lacks += (fits,)
    elif isinstance(action, Play):
        code = table.lead(action.card)
        # It may have been any card that could be it. Taking the oldest claims the least.
        index = next((n for n, card in enumerate(lacks) if code not in card), None)
        lacks = () if index is None else lacks[:index] + lacks[index + 1 :]
    return {**tells, player: lacks}


def sample_with_tells(view: View, tells: Tells, random: Random) -> LiveTable:
    """A table that fits the view, with hands that fit the tells as far as the cards allow."""
    table = sample_table(view, floor(random() * 2**53))
    players = [player for player, lacks in tells.items() if any(lacks)]
    # A rule's secret was sampled to suit the hands as they are, and so was a drawn card.
    secret = any(kept != view._memory.get(name) for name, kept in table.memory.items())
    if not players or secret or table.turn in players:
        return table
    pool = table.draw + b"".join(map(table.held, players))
    for player in players:
        hand = b""
        for lacks, _ in zip(chain(tells[player], repeat(())), table.hands[player], strict=False):
            card = SINGLE[one_of(pool.translate(None, bytes(lacks)) or pool, random)]
            hand, pool = hand + card, pool.replace(card, b"", 1)
        table.hands[player] = hand
    table.draw = table.shuffled(pool)
    return table
