"""The move generator. `apply` accepts what it lists, so the two can't disagree.

Here and in the reducer, the functions that run on every move have no comprehension or lambda:
on Python 3.11 one turns the locals that it uses into cells, which slows the whole function.
"""

from __future__ import annotations

from collections.abc import Iterable

from uno_engine.engine._deck import SINGLE, tidy
from uno_engine.engine._live import COLOR_QUESTION, LiveTable
from uno_engine.engine._menu import Menu
from uno_engine.engine._rule import Veto
from uno_engine.model._actions import Action, ChooseColor, Deal, Play
from uno_engine.model._pending import CHOOSE, DRAWN, GAME_OVER, PENALTY, ROUND_OVER, TURN


def moves(table: LiveTable, player: str) -> tuple[Action, ...]:
    """The player's legal actions: plays, then the draw, pass or answers, then rules' offers."""
    phase, book = table.phase, table.book
    if phase is TURN and player == table.turn and book.by_match:
        codes = playable_of(table, player, table.hands[player], table.match.codes)
    elif phase is ROUND_OVER:
        return (Deal(player),) if player == table.turn else ()
    elif phase is GAME_OVER or player not in table.active:
        return ()
    else:
        codes = playable(table, player)

    menu = book.menus.get(player) or book.new_menu(player)
    found: tuple[Action, ...] = ()
    for code in codes:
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
    hand, allowed = table.hands[player], table.match.codes
    if table.phase is not TURN or player != table.turn:
        if table.drawn is not None and table.phase is DRAWN and player == table.turn:
            hand = SINGLE[table.drawn]
        else:
            allowed = b""  # nothing can be played by matching, which leaves what the rules offer
    if book.offer_cards and (offered := table.offered(player)):
        allowed = tidy({*allowed, *offered})
    if book.deck.two_sided:
        hand = hand.translate(book.deck.leads)
    return allowed and playable_of(table, player, hand, allowed)


def playable_of(table: LiveTable, player: str, hand: bytes, allowed: bytes) -> bytes:
    """Those of the allowed codes that are in the hand, and that no rule vetoes."""
    codes = allowed.translate(None, allowed.translate(None, hand))
    if codes and codes[-1] >= table.book.first_vetoed:
        for code in codes:
            if code >= table.book.first_vetoed and table.veto(player, code) is not None:
                codes = codes.replace(SINGLE[code], b"")
    return codes


def ways_to_play(table: LiveTable, menu: Menu, code: int) -> tuple[Play, ...]:
    """The ways to play a card. If no rule varies them, they are in `menu.fixed` from now on."""
    varies = table.book.cards[code].vary_play
    plays = menu.plays[code] or menu.add(table.book.deck, code, bool(varies))
    for vary in varies:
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
    return menu.draw if book.veto_draw(table, menu.player, can_play) is None else None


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
