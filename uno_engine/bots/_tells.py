"""What the others' moves give away.

A player who draws most likely held nothing to play. One who plays a wild lacked the colour in
force, and holds the one that they name.

A bot is shown no events, so it works out who drew on what by replaying the moves between two of its
views. What it learns only weights its guesses: if it is wrong, the bot is weaker but still legal.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import chain, repeat
from math import floor

from uno_engine.bots._random_choice import Random, one_of
from uno_engine.core import SINGLE, Game, moves, perform
from uno_engine.engine._sampling import sample_game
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
    deck = now.rules._deck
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
    cards = bytes(deck.code_of[0][card.name] for card in reversed(now.discard_pile[:added]))
    game = sample_game(before, 0)
    try:
        stories = _replay(game, game.discard + cards, tells, action, now)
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


def _replay(game: Game, pile: bytes, tells: Tells, first: Action, now: View) -> list[Tells]:
    """The tells from each series of moves that ends in this pile and this view."""
    stories: list[Tells] = []
    waiting = [(game, first, tells)]
    for _ in range(_MAX_STEPS):
        if not waiting:
            return stories
        game, action, tells = waiting.pop()
        if isinstance(action, Play) and game.passes_hand(action.card):
            continue
        tells = _learn(game, action, tells)
        perform(game, action)
        to_come = len(pile) - len(game.discard)
        surplus = [len(game.hands[p]) - now.hand_sizes[p] for p in game.players]
        if game.phase in AT_REST or not pile.startswith(game.discard) or max(surplus) > to_come:
            continue
        if game.current != now.player:
            card = pile[len(game.discard) :][:1]
            waiting += ((guess, move, tells) for guess, move in _guesses(game, card))
        elif not to_come and not any(surplus) and game.color == now.color:
            stories.append(tells)
    return []


def _guesses(game: Game, card: bytes) -> Iterator[tuple[Game, Action]]:
    """The current player's possible moves, each in a game that is stacked to allow it.

    `card` is the next one to be discarded, if there is one.
    """
    player, dud = game.current, _misses(game)[:1]
    if not dud:
        return
    stacked = game
    if game.drawn is None:
        duds = dud * len(game.hands[player])
        stacked = game.altered(hands={**game.hands, player: duds})
        if Draw(player) in moves(stacked, player):
            for drawn in (dud, card) if card and game.phase is TURN else (dud,):
                yield stacked.altered(draw=drawn + game.draw[1:]), Draw(player)
        stacked = game.altered(hands={**game.hands, player: card + duds[len(card) :]})
    for action in moves(stacked, player):
        if isinstance(action, Pass | ChooseColor) or (isinstance(action, Play) and not action.uno):
            yield stacked.copy(), action


def _misses(game: Game) -> bytes:
    """The canonical codes that don't match."""
    return bytes(game.deck.code_of[game.side].values()).translate(None, game.matching())


def _plays_drawn(game: Game, player: str) -> bool:
    """Whether a drawn card that matches can be played at once."""
    card = game.matching()[:1]
    drew = game.altered(hands={**game.hands, player: game.hands[player] + card})
    return any(game.hooks.judge_drawn(drew, player, c) != "keep" for c in game.deck.cards(card))


def _learn(game: Game, action: Action, tells: Tells) -> Tells:
    """The tells once this action, which is about to be made, has been."""
    player, deck = action.player, game.deck
    size = len(game.hands[player])
    known = tells.get(player, ())
    lacks = (*known, *[frozenset[int]()] * size)[:size]
    if isinstance(action, Draw) and game.phase is TURN:
        misses = _misses(game)
        fits = frozenset(range(len(deck.faces))).difference(misses)
        lacks = tuple(card | fits for card in lacks)
        if game.draw[:1] in misses and _plays_drawn(game, player):
            lacks += (fits,)
    elif isinstance(action, Play):
        code = game.code_of(action.card)
        # It may have been any card that could be it. Taking the oldest claims the least.
        index = next((n for n, card in enumerate(lacks) if code not in card), None)
        lacks = () if index is None else lacks[:index] + lacks[index + 1 :]
        if action.card.is_wild and game.color is not None:
            lacks = (*lacks, *[frozenset[int]()] * size)[: size - 1]
            lacks = tuple(card.union(deck.of_color[game.color]) for card in lacks)
            if action.color is not None and action.color != game.color:
                lacks = _holding(lacks, deck.of_color[action.color], len(deck.faces))
    return {**tells, player: lacks}


def _holding(lacks: Lacks, codes: bytes, designs: int) -> Lacks:
    """The oldest card that could be one of these codes is taken to be one."""
    others = frozenset(range(designs)).difference(codes)
    for n, card in enumerate(lacks):
        if not card.issuperset(codes):
            return (*lacks[:n], card | others, *lacks[n + 1 :])
    return lacks


def sample_with_tells(view: View, tells: Tells, random: Random) -> Game:
    """A game that fits the view, with hands that fit the tells as far as the cards allow."""
    game = sample_game(view, floor(random() * 2**53))
    players = [player for player, lacks in tells.items() if any(lacks)]
    # A rule's secret was sampled to suit the hands as they are, and so was a drawn card.
    secret = any(kept != view._memory.get(name) for name, kept in game.memory.items())
    if not players or secret or game.turn in players:
        return game
    pool = game.draw + b"".join(game.hands[player] for player in players)
    hands = game.hands.copy()
    for player in players:
        hand = b""
        for lacks, _ in zip(chain(tells[player], repeat(())), game.hands[player], strict=False):
            card = SINGLE[one_of(pool.translate(None, bytes(lacks)) or pool, random)]
            hand, pool = hand + card, pool.replace(card, b"", 1)
        hands[player] = hand
    return game.altered(hands=hands, draw=game.shuffled(pool))
