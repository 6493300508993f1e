"""The move generator. `apply` accepts what it lists, so the two can't disagree.

Here and in the reducer, the functions that run on every move have no comprehension or lambda:
on Python 3.11 one turns the locals that it uses into cells, which slows the whole function.
"""

from __future__ import annotations

from collections.abc import Iterable

from uno_engine.engine._book import Menu
from uno_engine.engine._deck import SINGLE, tidy
from uno_engine.engine._live import COLOR_QUESTION, LiveTable
from uno_engine.engine._rule import Veto
from uno_engine.model._actions import Action, ChooseColor, Deal, Play
from uno_engine.model._pending import CHOOSE, DRAWN, GAME_OVER, PENALTY, ROUND_OVER, TURN


def moves(table: LiveTable, player: str) -> tuple[Action, ...]:
    """The player's legal actions: plays, then the draw, pass or answers, then rules' offers."""
    phase, book = table.phase, table.book
    if phase is ROUND_OVER:
        return (Deal(player),) if player == table.turn else ()
    if phase is GAME_OVER or player not in table.active:
        return ()

    menu = book.menus.get(player) or book.new_menu(player)
    found: tuple[Action, ...] = ()
    for code in playable(table, player):
        found += menu.fixed[code] or ways_to_play(table, menu, code)
    if phase is CHOOSE:
        found += answers(table, player)
    elif player == table.turn:
        instead = instead_of_playing(table, menu, len(found) > 0)
        if instead is not None:
            found += (instead,)

    for _, offer in book.offer_actions:
        for action in offer(table, player):
            if action not in found:
                found += (action,)
    if book.veto_action:
        return _not_vetoed(table, found)
    return found


def playable(table: LiveTable, player: str) -> bytes:
    """The lead codes of the different cards that the player may play now, in order."""
    book = table.book
    if table.phase is TURN and player == table.turn:
        hand = table.hands[player]
    elif table.drawn is not None and table.phase is DRAWN and player == table.turn:
        hand = SINGLE[table.drawn]
    else:  # nothing can be played by matching, which leaves what the rules offer
        codes = table.offered(player) if book.offer_cards else b""
        return codes and _cards_not_vetoed(table, player, codes)

    deck = book.deck
    fits = deck.fits[table.discard[-1]][table.color]
    if book.offer_cards and (offered := table.offered(player)):
        fits = tidy({*fits, *offered})
    if deck.two_sided:
        hand = hand.translate(deck.leads)
    codes = fits.translate(None, fits.translate(None, hand))  # all but those that it lacks
    if codes and codes[-1] >= book.first_vetoed:
        return _cards_not_vetoed(table, player, codes)
    return codes


def _cards_not_vetoed(table: LiveTable, player: str, codes: bytes) -> bytes:
    for code in codes:
        if code >= table.book.first_vetoed and table.veto(player, code) is not None:
            codes = codes.replace(SINGLE[code], b"")
    return codes


def ways_to_play(table: LiveTable, menu: Menu, code: int) -> tuple[Play, ...]:
    """The ways to play a card. If no rule varies them, they are in `menu.fixed` from now on."""
    plays = menu.plays[code] or menu.add(table.book, code)
    for vary in table.book.cards[code].vary_play:
        plays = vary(table, plays)
        if not plays:
            break
    return plays


def instead_of_playing(table: LiveTable, menu: Menu, can_play: bool) -> Action | None:
    """The draw or the pass that is open to the player whose turn it is."""
    book = table.book
    if table.phase is PENALTY:
        return menu.draw
    if table.drawn is not None:
        # Judged afresh, since a fine may have changed the hand after the card was drawn.
        card = book.deck.faces[table.drawn]
        forced = can_play and book.judge_drawn(table, menu.player, card) == "must"
        return None if forced else menu.pass_
    for veto in book.veto_draw:
        if veto(table, menu.player, can_play) is not None:
            return None
    return menu.draw


def answers(table: LiveTable, player: str) -> tuple[Action, ...]:
    question = table.question
    if question is None or question.player != player:
        return ()
    if question.rule == COLOR_QUESTION:
        return tuple(ChooseColor(player, color) for color in table.colors)
    return tuple(dict.fromkeys(table.book.offer_answers[question.rule](table, player)))


def action_veto(table: LiveTable, action: Action) -> Veto | None:
    for judge in table.book.veto_action:
        veto: Veto | None = judge(table, action)
        if veto is not None:
            return veto
    return None


def _not_vetoed(table: LiveTable, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    return tuple(action for action in actions if action_veto(table, action) is None)


def bluffs(table: LiveTable, actions: Iterable[Action]) -> tuple[Action, ...]:
    return tuple(a for a in actions if isinstance(a, Play) and table.is_bluff(a.player, a.card))


def may_interject(table: LiveTable) -> bool:
    """Whether these rules ever give a player an action out of turn."""
    return bool(table.book.offer_cards or table.book.offer_actions)
