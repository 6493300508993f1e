"""Carries out a legal action on a table. `apply` and playouts both come through here."""

from __future__ import annotations

from uno_engine.engine._card_hooks import Laid
from uno_engine.engine._deck import SINGLE
from uno_engine.engine._live import COLOR_QUESTION, LiveTable
from uno_engine.engine._moves import answers
from uno_engine.engine._opening import deal_round
from uno_engine.engine._rounds import end_round
from uno_engine.engine._seats import join, leave
from uno_engine.engine._turns import pass_turn, settle
from uno_engine.model._actions import Action, ChooseColor, Deal, Draw, Join, Leave, Pass, Play
from uno_engine.model._events import DISCARD_PILE, Passed
from uno_engine.model._pending import AT_REST, CHOOSE, DRAWN, PENALTY, TURN

# With two Skips left outside the hands, a player who can't match them draws one, must play it, and
# is next again, for ever. So a round is blocked if the draw pile runs out this many times while
# every turn plays the card that it drew.
MAX_CIRCLING = 50


def perform(table: LiveTable, action: Action) -> None:
    """Make the move, and carry on until somebody has a decision. It must be legal."""
    if type(action) is Play:
        make_play(table, action, table.match.lead_of[action.card.name])
    elif type(action) is Draw and table.phase is not CHOOSE and action.player == table.turn:
        draw(table, action.player)
    else:
        _other(table, action)
    if table.book.after_action:
        _after(table, action)


def _after(table: LiveTable, action: Action) -> None:
    if table.phase not in AT_REST:
        for react in table.book.after_action:
            react(table, action)
        settle(table)


def make_play(table: LiveTable, play: Play, code: int) -> None:
    book = table.book
    if book.deck.two_sided:
        code = _which_twin(table, play)
    card = book.laid[code].get(play.color) or book.new_laid(code, play.color)
    play_card(table, play.player, card, play)


def play_card(table: LiveTable, player: str, card: Laid, play: Play | None) -> None:
    """`play` can be `None` for a card that needs none, played in turn with nobody listening."""
    if table.phase is TURN:
        table.idle = table.circling = 0
    else:
        _play_as_answer(table, player)
    if table.exposed is not None:
        table.expose(None)
    if play is not None:
        mover, table.turn = table.turn, player
        if card.hooks.before_play:
            for react in card.hooks.before_play:
                react(table, play)

    hands = table.hands
    hands[player] = hand = hands[player].replace(card.single, b"", 1)
    table.discard += card.single
    if play is not None and table.events is not None:
        reason = "play" if player == mover else "out_of_turn"
        table.tell_move(player, DISCARD_PILE, card.single, reason)
        table.set_color(card.color, play.color and player)
    else:
        table.color = card.color
        table.match = card.match
        if card.plain and hand and not table.spent and table.upcoming is None:
            table.turn = table.ring[player]  # all that `settle` would do, for most moves
            table.phase = TURN
            return

    if not hand:
        table.thinned = True
    table.spent = True
    hooks = card.hooks
    table.played = play if hooks.after_play else None
    for react in hooks.take_effect:
        react(table, player, card.face)
    if hooks.on_play:
        for react in hooks.on_play:
            react(table, play)
    settle(table)


def _play_as_answer(table: LiveTable, player: str) -> None:
    """The card answers a draw, a penalty or a question."""
    table.circling = 0 if table.drawn is None else table.circling + (not table.draw)
    table.drawn = table.played = None
    table.idle = 0
    if table.phase is not DRAWN:
        table.spent = True
        if table.questions and table.questions[0].player == player:
            table.questions = table.questions[1:]


def _which_twin(table: LiveTable, play: Play) -> int:
    """Of two-sided twins, the drawn one is played, and otherwise the first."""
    hand = table.held(play.player)
    if table.drawn is not None and play.player == table.turn:
        hand = SINGLE[table.drawn] + hand
    faces = table.book.deck.faces
    return next(code for code in hand if faces[code].name == play.card.name)


def draw(table: LiveTable, player: str) -> None:
    if table.exposed is not None:
        table.expose(None)
    if table.phase is PENALTY:
        table.idle = table.circling = 0
        table.spent = True
        table.pay_penalty(player)
        settle(table)
        return

    if table.circling >= MAX_CIRCLING:
        end_round(table)
        return
    book = table.book
    if book.plain_draws and table.draw:
        code = table.deal(player, 1, "draw", False)[0]
    elif cards := table.take_codes(player, 1, "draw"):
        code = _draw_on(table, player, cards[-1]) if book.keeps_drawing else cards[-1]
    else:
        _drew_nothing(table)
        return
    table.idle = 0
    # A reaction to the draw may have taken the card away, or put the player out.
    gone = book.restless and (table.spent or code not in table.hands[player])
    if gone or book.judge_drawn(table, player, book.deck.faces[code]) == "keep":
        table.circling = 0
        pass_turn(table)
        return
    table.drawn = code
    table.phase = DRAWN
    if book.restless:
        settle(table)


def _drew_nothing(table: LiveTable) -> None:
    table.circling = 0
    table.idle += 1
    if table.idle >= len(table.active):
        end_round(table)
    else:
        pass_turn(table)


def _draw_on(table: LiveTable, player: str, code: int) -> int:
    """Draw for as long as a rule says to, and give the last card."""
    book = table.book
    for _ in book.deck.full:
        card = book.deck.faces[code]
        if table.spent or not any(goes_on(table, player, card) for goes_on in book.keeps_drawing):
            break
        cards = table.take_codes(player, 1, "draw")
        if not cards:
            break
        code = cards[-1]
    return code


def _other(table: LiveTable, action: Action) -> None:
    player = action.player
    if type(action) is Pass:
        table.emit(Passed(player))

    if type(action) is Deal:
        deal_round(table, player)
    elif type(action) is Leave:
        leave(table, player)
    elif type(action) is Join:
        join(table, player)
    elif action in answers(table, player):
        _answer(table, action)
    elif type(action) is Pass and table.phase is DRAWN and player == table.turn:
        table.circling = 0
        table.end_turn()
    else:
        offers = table.book.offer_actions
        offerer = next(name for name, offer in offers if action in offer(table, player))
        _hand_to(offerer, table, action)
    if table.phase not in AT_REST:
        settle(table)


def _answer(table: LiveTable, action: Action) -> None:
    asker = table.questions[0].rule
    table.questions = table.questions[1:]
    if asker == COLOR_QUESTION and isinstance(action, ChooseColor):
        table.set_color(action.color, action.player)
    else:
        _hand_to(asker, table, action)


def _hand_to(rule: str, table: LiveTable, action: Action) -> None:
    if rule in table.book.on_action:
        table.book.on_action[rule](table, action)
