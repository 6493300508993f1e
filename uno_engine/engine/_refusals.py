"""Why an action is not legal. Only the move generator decides that it is not."""

from __future__ import annotations

from uno_engine.engine._live import LiveTable
from uno_engine.engine._menu import Menu
from uno_engine.engine._moves import action_veto, answers, moves, ways_to_play
from uno_engine.engine._rule import Veto
from uno_engine.model._actions import (
    BUILT_IN_ACTIONS,
    Action,
    CallUno,
    Catch,
    Challenge,
    Deal,
    Draw,
    Pass,
    Play,
)
from uno_engine.model._cards import Card, title
from uno_engine.model._errors import either
from uno_engine.model._pending import CHOOSE, DRAWN, GAME_OVER, PENALTY, ROUND_OVER

GAME_IS_OVER = Veto("game_over", "The game is over.")
_NOT_ALLOWED = Veto("not_allowed", "That can't be done now.")


def explain(table: LiveTable, action: Action) -> Veto:
    """The first reason that applies, in the order that the error codes are documented."""
    player = action.player
    if player not in table.players:
        return Veto("unknown_player", "You are not in this game.")
    if table.phase is GAME_OVER:
        return GAME_IS_OVER
    if table.phase is ROUND_OVER:
        if isinstance(action, Deal):
            return Veto("not_your_turn", "It is {player}'s deal: wait for it.", table.turn)
        wait = "deal the next one" if player == table.turn else "wait for the next deal"
        return Veto("round_over", f"The round is over: {wait}.")

    if _only_vetoed(table, action) and (veto := action_veto(table, action)):
        return veto
    if isinstance(action, CallUno):
        return Veto("uno_not_due", "No call is due: call UNO as you play down to one card.")
    if isinstance(action, Catch):
        return Veto("nothing_to_catch", "There is nobody to catch there just now.")
    if player not in table.active:
        return Veto("not_your_turn", "You are out of this round.")
    if isinstance(action, Play):
        return _explain_play(table, action)
    if player != table.current:
        # A rule's own action may be one that is made out of turn, so the turn is not the reason.
        in_turn = (*BUILT_IN_ACTIONS, *map(type, answers(table, table.current)))
        return _not_your_turn(table) if type(action) in in_turn else _NOT_ALLOWED
    return _explain_other(table, action)


def _not_your_turn(table: LiveTable) -> Veto:
    return Veto("not_your_turn", "It is {player}'s turn: wait for yours.", table.current)


def _only_vetoed(table: LiveTable, action: Action) -> bool:
    """Whether the action is a rule's offer or answer, which leaves only a veto to explain."""
    player = action.player
    offers = table.book.offer_actions
    return action in answers(table, player) or any(action in o(table, player) for _, o in offers)


def _explain_other(table: LiveTable, action: Action) -> Veto:
    player = action.player
    pays = isinstance(action, Draw) and table.phase is PENALTY
    passes = isinstance(action, Pass) and table.phase is DRAWN
    if (pays or passes) and (veto := action_veto(table, action)):
        return veto
    if table.phase in (PENALTY, DRAWN):
        return _still_to_do(table, player)
    if isinstance(action, Challenge):
        return Veto("nothing_to_challenge", "There is nothing to challenge.")
    if isinstance(action, Pass):
        instead = table.questions[0].prompt if table.questions else "Play a card or draw one."
        return Veto("cannot_pass", f"You can't pass. {instead}")
    if table.phase is CHOOSE:
        return _still_to_do(table, player)
    if isinstance(action, Deal):
        return Veto("cannot_deal", "The round is still going: play a card or draw one.")
    if isinstance(action, Draw):
        can_play = any(isinstance(move, Play) for move in moves(table, player))
        if isinstance(veto := table.book.veto_draw(table, player, can_play), Veto):
            return veto
        return action_veto(table, action) or _NOT_ALLOWED
    return _NOT_ALLOWED


def _explain_play(table: LiveTable, play: Play) -> Veto:
    player, card = play.player, play.card
    code = table.find(table.hands[player], card)
    deck = table.book.deck
    offered = code is not None and deck.leads[code] in table.offered(player)
    if player != table.current and not offered:
        return _not_your_turn(table)
    if code is None:
        return Veto("card_not_in_hand", f"You have no {card.label}.")

    if table.drawn is not None and player == table.turn and card != deck.faces[table.drawn]:
        return _still_to_do(table, player)
    if not offered:
        if table.phase is PENALTY:
            return _still_to_do(table, player)
        if table.color and deck.leads[code] not in table.match.codes:
            return _no_match(table, play)
        if table.phase is CHOOSE:
            return _still_to_do(table, player)
    return (
        _wrong_way(play, ways_to_play(table, Menu(deck, player), deck.leads[code]))
        or table.veto(player, code)
        or action_veto(table, play)
        or _NOT_ALLOWED
    )


def _no_match(table: LiveTable, play: Play) -> Veto:
    if table.questions:
        advice = f". {table.questions[0].prompt}"
    elif table.drawn is not None:
        advice = ": pass."
    else:
        kind = title(table.top.kind)
        same = [] if table.top.is_wild else [f"{'an' if kind[0] in '8AEIOU' else 'a'} {kind}"]
        wild = table.lead(Card.parse("wild"))
        barred = table.top.is_wild and wild is not None and table.veto(play.player, wild)
        advice = f": play {either([table.color, *same, *['a wild'] * (not barred)])}."
    return Veto("no_match", f"{play.card.label} doesn't match{advice}")


def _wrong_way(play: Play, ways: tuple[Play, ...]) -> Veto | None:
    if not ways:
        return None
    label = play.card.label
    colors = list(dict.fromkeys(way.color for way in ways))
    targets = [way.target for way in ways]
    if play.color not in colors and any(colors):
        return Veto("color_required", f"Name a colour with the {label}: {either(colors)}.")
    if play.uno and not any(way.uno for way in ways):
        return Veto("uno_not_due", "No call is due with this card: play it without UNO.")
    if play.color not in colors:
        return Veto("color_not_allowed", f"The {label} takes no colour: play it without one.")
    if play.target not in targets:
        if any(targets):
            return Veto("target_required", f"Name another player in the round with the {label}.")
        return Veto("target_not_allowed", f"The {label} names nobody now: play it by itself.")
    return None


def _still_to_do(table: LiveTable, player: str) -> Veto:
    legal = moves(table, player)
    can_play = any(isinstance(move, Play) for move in legal)
    if table.questions:
        return Veto(
            "choice_pending", f"You have a choice to make first. {table.questions[0].prompt}"
        )
    if table.penalty is not None:
        ways = ["draw"]
        if Challenge(player) in legal:
            ways.append("challenge")
        if can_play:
            ways.append("play a card that answers it")
        size = f"{'at least ' if table.penalty.until else ''}{table.penalty.least}"
        return Veto("penalty_pending", f"You face a penalty of {size}: {either(ways)}.")
    ways = []
    if can_play and table.drawn is not None:
        ways.append(f"play the {table.book.deck.faces[table.drawn].label}")
    if Pass(player) in legal:
        ways.append("pass")
    return Veto("must_play_drawn_card", f"You have drawn your card: {either(ways)}.")
