"""Liar's UNO.

A face-down play takes two moves, a `Claim` and then a `Lay`. As one move, there would be an action
for every pair of a card and a claim, and the public half could not be shown without the secret one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from attrs import evolve, field, frozen

from uno_engine.rules._api import (
    Action,
    Badge,
    CallUno,
    Card,
    Challenge,
    ChallengeMade,
    Color,
    Label,
    Message,
    Pass,
    Phase,
    Play,
    PlayLike,
    Ruleset,
    Setup,
    StatefulRule,
    Table,
    Veto,
    only_when,
    to_card,
)
from uno_engine.rules._challenger_draws_last import ChallengerDrawsLast
from uno_engine.rules._other_rules import setting
from uno_engine.rules._wild_draw4 import WildDraw4
from uno_engine.rules.editions._classic import COLORS
from uno_engine.rules.editions._edition import Edition, others

_CHEATING_FINE = 6  # for being caught with a face-down card that is not a liar card
_SURE, _NEVER = 1000.0, -1000.0
_FACE_DOWN = Veto(
    "face_down", Message("A liar card goes face down: claim it, or another card that matches.")
)


@frozen
class Claim(PlayLike):
    """In `liars`, announce a face-down play of `card`, which the player need not hold.

    The fields are those of `Play`.
    """


@frozen
class Lay(Action):
    """In `liars`, put `card` face down. Don't show this action to the other players."""

    card: Card = field(converter=to_card)


@frozen
class Accuse(Action):
    """In `liars`, say that `target` lied in answer to a Wild Liar's Challenge."""

    target: str


def _is_liar(card: Card) -> bool:
    return "liar" in card.marks


@lru_cache(maxsize=64)  # every turn lists the claims
def _liar_cards(rules: Ruleset) -> tuple[Card, ...]:
    return tuple(filter(_is_liar, rules.faces))


# Finding a claim again is quicker than making it. `typed` keeps an enum's member from its name.
_claim = lru_cache(maxsize=4096, typed=True)(Claim)


def _ways_to_lay(table: Table, player: str) -> list[Action]:
    return [Lay(player, card) for card in dict.fromkeys(table.hand(player))]


def _layable(table: Table, player: str) -> tuple[Card, ...]:
    return (table.drawn_card,) if table.drawn_card else table.hand(player)


def _truth_or_lie(card: Card, is_true: bool) -> Label:
    if is_true:
        return Label(Message("{card}: the truth", card=card))
    return Label(Message("{card}: a lie", card=card), bluff=True)


def _shedding_worth(table: Table, lay: Lay) -> float:
    """For the bots: a wild is kept, and a card of a short colour is the best one to lose."""
    held = sum(card.color == lay.card.color for card in table.hand(lay.player))
    return 1.0 if lay.card.is_wild else 2.0 + 1 / max(1, held)


@frozen
class OpenClaim:
    """A claim that can still be challenged, and the colour that was in force before it."""

    play: Play
    color: Color | None


class Claims(StatefulRule[OpenClaim]):
    meaning = Message(
        "A liar card goes face down, with a claim that matches and need not be true. Any opponent "
        "may challenge it before it takes effect: a liar takes the card back and draws one, and a "
        "wrong challenger draws one. If you are caught with any other card face down, you draw "
        "six."
    )
    priority = -50
    public = True
    wording = {
        "refusal.claim": Message("Only a liar card can be claimed."),
        "refusal.lay": Message("Claim a card first, and then lay one."),
        "prompt.claim.card": Message("Which card do you claim?"),
    }

    def veto_action(self, table: Table, action: Action) -> Veto | None:
        # Not `veto_play`, because the card does count as playable, as for `must_play`.
        if isinstance(action, Play) and _is_liar(action.card) and action.player == table.turn:
            return _FACE_DOWN if table.phase in (Phase.TURN, Phase.DRAWN) else None
        return None

    @only_when("turn")
    def offer_actions(self, table: Table, player: str) -> Iterator[Action]:
        for card in _liar_cards(table.rules):
            if table.can_play(player, card):
                for way in table.ways_to_play(player, card):
                    yield _claim(
                        way.player, way.card.name, way.color, uno=way.uno, target=way.target
                    )

    def offer_answers(self, table: Table, player: str) -> Iterable[Action]:
        claim = table.recall(self)
        if claim is None or claim.play.player != player:
            return [Pass(player), Challenge(player)]
        # A call that was left out of the claim is still in time.
        may_call = any(way.uno for way in table.ways_to_play(player, claim.play.card))
        calls = [CallUno(player)] if may_call and not claim.play.uno else []
        return [*_ways_to_lay(table, player), *calls]

    def on_action(self, table: Table, action: Action) -> None:
        if isinstance(action, Claim):
            self._announce(table, action.play)
        elif (claim := table.recall(self)) is not None:
            if isinstance(action, Lay):
                self._lay(table, claim.play, action.card)
            elif isinstance(action, CallUno):
                self._announce(table, evolve(claim.play, uno=True))
            elif isinstance(action, Challenge):
                self._challenge(table, claim, action.player)

    def on_answers(self, table: Table, answers: tuple[Action, ...]) -> None:
        table.remember(self, None)

    def on_player_out(self, table: Table, player: str) -> None:
        claim = table.recall(self)
        if claim is not None and claim.play.player == player:
            table.stop_asking(self)
            table.remember(self, None)

    def _announce(self, table: Table, play: Play) -> None:
        table.expose(None)
        table.remember(self, OpenClaim(play, table.color))
        hand = table.hand(play.player)
        if table.drawn_card or len(hand) == 1:  # everyone can see that there is no choice
            self._lay(table, play, table.drawn_card or hand[0])
        else:
            prompt = Message(
                "You claimed {card}. Lay a card face down. If you are caught with one that is not "
                "a liar card, you draw six.",
                card=play.card,
            )
            table.ask(self, play.player, prompt)

    def _lay(self, table: Table, play: Play, card: Card) -> None:
        # Since the claim, its player may have been fined, or its target may have left.
        calls = play.uno and table.cards_left(play.player, play.card) == 1
        target = play.target if play.target in table.active else None
        table.play(evolve(play, uno=calls, target=target), face_down=card)
        partners = table.team(play.player)
        opponents = [other for other in others(table, play.player) if other not in partners]
        prompt = Message(
            "The card is said to be {card}. Challenge the claim, or pass.", card=play.card
        )
        table.ask_all(self, opponents, prompt)

    def _challenge(self, table: Table, claim: OpenClaim, challenger: str) -> None:
        table.stop_asking(self)
        table.turn_up()
        player, card = claim.play.player, table.top
        table.emit(ChallengeMade(challenger, player, guilty=card != claim.play.card))
        if card == claim.play.card:
            moves_hands = table.passes_hand(card) and table.hand_size(player)
            if moves_hands and setting(table.rules, ChallengerDrawsLast):
                table.remember(ChallengerDrawsLast(True), challenger)
            else:
                table.fine(challenger, 1, "wrong_call")
        else:
            table.take_back(player)
            table.set_color(claim.color)
            table.fine(player, 1 if _is_liar(card) else _CHEATING_FINE, "lied")

    def label_action(self, table: Table, action: Action) -> Label | None:
        if isinstance(action, Claim):
            return Label(bluff=action.card not in _layable(table, action.player))
        claim = table.recall(self)
        if claim is None or not isinstance(action, Lay):
            return None
        if action.card == claim.play.card or _is_liar(action.card):
            return _truth_or_lie(action.card, action.card == claim.play.card)
        return Label(Message("{card}: a lie that risks six cards", card=action.card), bluff=True)

    def show_memory(self, memory: OpenClaim | None, players: tuple[str, ...]) -> Iterable[Badge]:
        if memory is None:
            return ()
        return [Badge(Message("claims {card}", card=memory.play.card), memory.play.player)]

    def adjust_worth(self, table: Table, action: Action, worth: float) -> float:
        if isinstance(action, Claim):
            return _claim_worth(table, action, worth)
        claim = table.recall(self)
        if claim is not None and isinstance(action, Lay):
            if action.card == claim.play.card:
                return _SURE
            return _shedding_worth(table, action) if _is_liar(action.card) else _NEVER
        if claim is not None and isinstance(action, Challenge):
            left = table.hand_size(claim.play.player)
            if not left or _is_used_up(table, action.player, table.top, table.discard_pile[1:]):
                return _SURE
            return max(worth, 1.0 if left == 1 else -1.0)
        return worth


def _is_used_up(table: Table, player: str, card: Card, discards: tuple[Card, ...]) -> bool:
    """Whether the player sees every copy of the card, in their hand or in these discards."""
    return (table.hand(player) + discards).count(card) >= table.rules.cards.count(card)


def _claim_worth(table: Table, claim: Claim, worth: float) -> float:
    """The truth is worth what the play is. A quiet lie beats a draw, until the hand is small."""
    card, choices = claim.card, _layable(table, claim.player)
    if card in choices:
        return worth
    is_quiet = card.number is not None and not table.passes_hand(card)
    if not is_quiet or table.hand_size(claim.player) <= 2 or not any(map(_is_liar, choices)):
        return _NEVER
    return _NEVER if card in table.discard_pile else worth / 20


@frozen
class Laid:
    """The cards put down for `player`'s Wild Liar's Challenge. A card that is `None` is a secret.

    They stay in their hands until the accusations are over.
    """

    player: str
    cards: tuple[tuple[str, Card | None], ...] = ()


class LiarsChallenge(StatefulRule[Laid]):
    meaning = Message(
        "After a Wild Liar's Challenge, everyone else lays a card face down as the colour named. "
        "Its player may accuse them one by one, until one was honest. A liar keeps the card and "
        "draws one, and the other cards are discarded."
    )
    priority = -50
    actions = (Lay, Accuse)
    wins_early = False
    wording = {
        "memory": "",
        "refusal.accuse": Message("You can accuse a player only after your Wild Liar's Challenge."),
        "cards_moved.showed": Message("{player} shows {cards}, and discards it"),
        "cards_moved.showed.you": Message("You show {cards}, and discard it"),
        "cards_moved.unchallenged": Message("{player} discards a card face down"),
        "cards_moved.unchallenged.you": Message("You discard a card face down"),
    }

    def applies_to(self, card: Card) -> bool:
        return card.kind == "wild-challenge"

    def on_play(self, table: Table, play: Play) -> None:
        if table.hand_size(play.player):
            table.remember(self, Laid(play.player))
            prompt = Message("Lay a card face down, as if it were {color}.", color=table.color)
            table.ask_all(self, others(table, play.player), prompt, secret=True)

    def offer_answers(self, table: Table, player: str) -> Iterable[Action]:
        laid = table.recall(self)
        if laid is None or player != laid.player:
            return _ways_to_lay(table, player)
        return [Pass(player), *(Accuse(player, other) for other, _ in laid.cards)]

    def on_answers(self, table: Table, answers: tuple[Action, ...]) -> None:
        if (laid := table.recall(self)) is not None:
            cards = tuple((lay.player, lay.card) for lay in answers if isinstance(lay, Lay))
            self._go_on(table, Laid(laid.player, cards))

    def on_action(self, table: Table, action: Action) -> None:
        laid = table.recall(self)
        if laid is None:
            return
        if not isinstance(action, Accuse):
            self._discard(table, laid)
            return
        card, rest = dict(laid.cards)[action.target], _without(laid, action.target)
        is_honest = card is not None and card.color == table.color
        table.emit(ChallengeMade(action.player, action.target, guilty=not is_honest))
        if is_honest:
            if card in table.hand(action.target):  # unless another rule has moved it
                table.shed(action.target, [card], "showed")
            self._discard(table, rest)
        else:
            table.fine(action.target, 1, "lied")
            self._go_on(table, rest)

    def on_player_out(self, table: Table, player: str) -> None:
        laid = table.recall(self)
        if laid is not None and player == laid.player:  # everyone keeps their card
            table.stop_asking(self)
            table.remember(self, None)
        elif laid is not None:
            table.remember(self, _without(laid, player))

    def adjust_winners(self, table: Table, winners: tuple[str, ...]) -> Iterable[str]:
        """Those who go out together on this card win together."""
        is_shared = len(table.finished) == 1 and self.applies_to(table.top)
        return [*winners, *(p for p in table.active if is_shared and not table.hand_size(p))]

    def reveal(self, table: Table, viewer: str | None, memory: Laid) -> Laid:
        # A leaver who ends the game is never announced, and so is still in the memory.
        seated = [entry for entry in memory.cards if entry[0] in table.players]
        cards = tuple((p, card if p == viewer else None) for p, card in seated)
        return Laid(memory.player, cards)

    def resample(self, table: Table, viewer: str | None, seen: Laid | None) -> Laid | None:
        def likely(player: str) -> Card:  # nobody gains by a lie who could tell the truth
            hand = table.hand(player)
            return table.pick([card for card in hand if card.color == table.color] or hand, 1)[0]

        if seen is None:
            return None
        return Laid(seen.player, tuple((p, card or likely(p)) for p, card in seen.cards))

    def label_action(self, table: Table, action: Action) -> Label | None:
        if isinstance(action, Lay) and table.recall(self) is not None:
            return _truth_or_lie(action.card, action.card.color == table.color)
        return None

    def adjust_worth(self, table: Table, action: Action, worth: float) -> float:
        if isinstance(action, Accuse):  # the smaller the hand, the likelier that it lacks a colour
            is_partner = action.target in table.team(action.player)
            return _NEVER if is_partner else 10 / table.hand_size(action.target)
        if isinstance(action, Lay) and table.recall(self) is not None:
            return 30.0 if action.card.color == table.color else _shedding_worth(table, action)
        return worth

    def _go_on(self, table: Table, laid: Laid) -> None:
        table.remember(self, laid if laid.cards else None)
        if laid.cards:
            table.ask(self, laid.player, Message("Accuse a player of lying, or pass."))

    def _discard(self, table: Table, laid: Laid) -> None:
        table.remember(self, None)
        for player, card in laid.cards:
            if card in table.hand(player):  # unless another rule has moved it
                table.shed(player, [card], "unchallenged", face_down=True)


def _without(laid: Laid, player: str) -> Laid:
    return Laid(laid.player, tuple(entry for entry in laid.cards if entry[0] != player))


class LiarsDeck(Edition):
    meaning = Message(
        "On your turn, play or claim a card that matches by colour, number or symbol, or a wild; "
        "or else draw. Numbers score their face value, action cards 20 and wilds 50."
    )
    card_rules = (Claims(), LiarsChallenge())
    actions = (Claim, Lay, Accuse)
    wins_early = False

    def set_up(self, setup: Setup) -> None:
        setup.max_players = 6
        for color in COLORS:
            for number in range(10):
                setup.add(f"{color}-{number}")
                setup.add(f"{color}-{number}-liar")
            for kind in ("skip", "reverse", "draw2"):
                setup.add(f"{color}-{kind}-liar", 2)
        setup.add("wild-draw4-liar", 4)
        setup.add("wild-challenge", 4)

    def conflicts(self, rules: Ruleset) -> Mapping[str, str]:
        if setting(rules, WildDraw4) == "challenge":
            return {
                "wild_draw4": Message(
                    "a challenge asks whether the claim is true. Use free or strict."
                )
            }
        return {}
