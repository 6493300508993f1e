"""From a view back to a whole game, with everything hidden dealt at random."""

from __future__ import annotations

from collections import defaultdict

from uno_engine.engine._book import overrides
from uno_engine.engine._deck import tidy
from uno_engine.engine._live import LiveTable
from uno_engine.engine._matching import random_matching
from uno_engine.engine._ruleset import Ruleset
from uno_engine.engine._state import State, seal
from uno_engine.engine._view import View, view_of
from uno_engine.model._cards import Card
from uno_engine.model._errors import RulesError, UnoError
from uno_engine.model._shuffle import check_seed, words

_TRIES = 2000

Clue = tuple[Card | None, Card | None]  # what is known of a card's face and of its back


def determinize(view: View, seed: int) -> State:
    """A random whole game that gives this view. Every deal that fits it is equally likely.

    Raises:
        RulesError: If a rule has a secret memory and does not say how to resample it.
    """
    if not isinstance(view, View):
        raise UnoError(f"Expected a View, as from view, and got {type(view).__name__}.")
    check_seed(seed)
    fitting = None
    for attempt in range(_TRIES):
        table = sample_table(view, seed, attempt)
        # Rules may offer moves that depend on a secret, and then only some deals fit.
        if (fitting is None or is_plausible(table)) and view_of(table.copy(), view.player) == view:
            fitting = table
            if is_plausible(table):
                break
    if fitting is None:
        names = ", ".join(view.rules._book.stateful) or "none here"
        raise RulesError(
            f"No game gives this view: it is damaged, or a rule's resample ({names}) does not "
            "keep to what the rule reveals."
        )
    return seal(fitting)


def sample_table(view: View, seed: int, attempt: int = 0) -> LiveTable:
    """One try at `determinize`, unchecked."""
    for name in unsampled(view.rules):
        raise RulesError(
            f"{name} has a secret memory, so determinize needs it to override resample or to "
            "set public = True."
        )
    table = sample_cards(view, seed, attempt)
    for name, rule in table.book.stateful.items():
        table.remember(rule, rule.resample(table, view.player, view._memory.get(name)))
    return table


def unsampled(rules: Ruleset) -> list[str]:
    """The rules that keep a secret and don't say how to make one up."""
    stateful = rules._book.stateful.items()
    return [name for name, rule in stateful if not rule.public and not overrides(rule, "resample")]


def sample_cards(view: View, seed: int, attempt: int = 0) -> LiveTable:
    """A table that fits the view, but for the rules' memories."""
    table = LiveTable(view.rules, view.players, seed)
    table.shuffles = attempt << 32
    for name in ("active", "teams", "dealer", "round", "scores", "round_winners", "winners"):
        setattr(table, name, getattr(view, name))
    table.color, table.direction = view.color, view.direction
    table.phase, table.exposed = view.phase, view.exposed
    view._progress.restore(table)
    table.reseat()
    _deal_hidden(table, view)
    table.rematch()
    return table


def is_plausible(table: LiveTable) -> bool:
    """Whether the game would have paused for the card that was dealt as the drawn one."""
    if table.drawn is None:
        return True
    book, player = table.book, table.turn
    card = book.deck.faces[table.drawn]
    more_to_draw = table.draw or table.aside or len(table.discard) > 1
    if more_to_draw and any(goes_on(table, player, card) for goes_on in book.keeps_drawing):
        return False
    return book.judge_drawn(table, player, card) != "keep"


def _deal_hidden(table: LiveTable, view: View) -> None:
    deck = table.book.deck
    piles: list[list[Clue]] = [_hand_clues(view, player) for player in view.players]
    piles.append([(card, None) for card in reversed(view.discard_pile)])
    piles.append([(None, view.draw_back)] if view.draw_back else [])
    cards = deck.showing(view.side)
    (*hands, table.discard, draw_top), rest = _fill(table, cards, piles)

    for player, hand in zip(view.players, hands, strict=True):
        missing = view.hand_sizes[player] - len(hand)
        table.hands[player], rest = hand + rest[:missing], rest[missing:]
    missing = view.draw_size - len(draw_top)
    table.draw, rest = draw_top + rest[:missing], rest[missing:]
    aside = view._unseen.aside
    table.aside, table.boxed = tidy(rest[:aside]), tidy(rest[aside:])

    # Those put out last still have their cards aside; earlier hands may be anywhere by now.
    pool = rest[:aside]
    for player, size in reversed(view._unseen.stood):
        hand = pool[:size] if len(pool) >= size else bytes(table.pick(cards, size))
        table.stood, pool = ((player, tidy(hand)), *table.stood), pool[size:]
    if view._unseen.drawn:
        hand = table.held(table.turn)
        fits = [code for code in hand if view.drawn_card in (None, deck.faces[code])]
        table.drawn = next(iter(table.pick(fits, 1)), None)


def _hand_clues(view: View, player: str) -> list[Clue]:
    faces = view.hand if player == view.player else view.known_hands.get(player, ())
    backs = view.backs.get(player, ())
    return [
        (faces[n] if n < len(faces) else None, backs[n] if n < len(backs) else None)
        for n in range(max(len(faces), len(backs)))
    ]


def _fill(table: LiveTable, cards: bytes, piles: list[list[Clue]]) -> tuple[list[bytes], bytes]:
    """Cards that fit the clues, pile by pile, and all the others shuffled."""
    clues = [clue for pile in piles for clue in pile]
    fit = _fit_two_sided if table.book.deck.two_sided else _fit_one_sided
    try:
        chosen, rest = fit(table, cards, clues)
    except (KeyError, ValueError):
        raise UnoError("No game gives this view: its cards are not those of its deck.") from None
    filled = []
    for pile in piles:
        filled.append(chosen[: len(pile)])
        chosen = chosen[len(pile) :]
    return filled, table.shuffled(rest)


def _fit_one_sided(table: LiveTable, cards: bytes, clues: list[Clue]) -> tuple[bytes, bytes]:
    codes = table.book.deck.lead_of[0]
    chosen = bytes(codes[str(face)] for face, _ in clues)
    rest = bytearray(cards)
    for code in chosen:
        rest.remove(code)
    return chosen, bytes(rest)


def _fit_two_sided(table: LiveTable, cards: bytes, clues: list[Clue]) -> tuple[bytes, bytes]:
    deck = table.book.deck
    cards = table.shuffled(cards)
    fitting: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for copy, code in enumerate(cards):
        face, back = deck.faces[code].name, deck.backs[code].name
        for key in ((face, ""), ("", back), (face, back)):
            fitting[key].append(copy)
    choices = [fitting[str(face or ""), str(back or "")] for face, back in clues]
    table.shuffles += 1
    low, high = words(table.seed, table.shuffles, 2)
    copies = random_matching(choices, high << 32 | low)
    if copies is None:
        raise ValueError
    used = set(copies)
    rest = bytes(code for copy, code in enumerate(cards) if copy not in used)
    return bytes(cards[copy] for copy in copies), rest
