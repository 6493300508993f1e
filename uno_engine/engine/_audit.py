"""What is true of every game between moves. Loading and the lab both check it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter

from uno_engine.engine._live import COLOR_QUESTION, LiveTable
from uno_engine.model._errors import quote
from uno_engine.model._names import name_fault
from uno_engine.model._pending import AT_REST, CHOOSE, DRAWN, GAME_OVER, PENALTY, TURN

_MAX_COUNT = 2**62


seating = attrgetter(
    *("players", "scores", "active", "teams", "dealer", "finished", "stood", "eliminated"),
    *("round_winners", "winners"),
)


def first_fault(table: LiveTable, *, seats: bool = True) -> str | None:
    """The first thing that is wrong with the table, as `field: what`.

    The seats take longest, and can be skipped if the table's `seating` has passed before.
    """
    checks = chain(_seat_faults(table) if seats else (), _card_faults(table), _turn_faults(table))
    return next(checks, None)


def _seat_faults(table: LiveTable) -> Iterator[str]:
    players = table.players
    if not 1 <= len(players) <= table.rules.max_players or len(set(players)) < len(players):
        yield f"players: these rules seat up to {table.rules.max_players}, each once"
    for name in table.scores:
        if fault := name_fault(name):
            yield f"scores: {fault}"
    groups = {
        "players": (players, table.scores),
        "hands": (tuple(table.hands), players),
        "active": (table.active, table.contenders),
        "teams": (tuple(player for team in table.teams for player in team), players),
        "dealer": ((table.dealer,), players),
        "finished": (table.finished, players),
        "stood": (table.fallen, set(players) - set(table.active)),
        "eliminated": (tuple(table.eliminated), table.scores),
        "round_winners": (table.round_winners, table.scores),
        "winners": (table.winners, players),
    }
    for field, (names, allowed) in groups.items():
        unused = set(allowed)
        for name in names:
            if name not in unused:
                yield f"{field}: {quote(name)} is not a player who can be there"
            unused.discard(name)
    if bool(table.teams) != bool(tuple(table.book.form_teams(players * 2))):
        yield "teams: they don't fit the rules"
    if len(table.hands) != len(players):
        yield "hands: every player needs one"
    if table.active != tuple(player for player in players if player in table.active):
        yield "active: these are not in seating order"


def _card_faults(table: LiveTable) -> Iterator[str]:
    if not table.discard:
        yield "discard_pile: it has no top card"
        return
    deck = table.book.deck
    found = b"".join([*table.hands.values(), table.draw, table.discard, table.aside, table.boxed])
    whole = deck.showing(table.side)
    if sorted(found) != sorted(whole):
        for code, count in (Counter(found) - Counter(whole)).items():
            yield f"cards: {count} {deck.name(code)} too many"
        for code, count in (Counter(whole) - Counter(found)).items():
            yield f"cards: {count} {deck.name(code)} missing"


def _turn_faults(table: LiveTable) -> Iterator[str]:
    if table.turn not in table.players:
        yield f"turn: {quote(table.turn)} is not a player"
    if table.direction not in (1, -1):
        yield "direction: it is 1 or -1"
    for field, least in (("round", 1), ("shuffles", 0), ("idle", 0), ("circling", 0)):
        if not least <= getattr(table, field) < _MAX_COUNT:
            yield f"{field}: that number is out of range"
    if table.color is not None and table.color not in table.colors:
        yield f"color: {quote(table.color)} is not in play"
    if (table.phase is GAME_OVER) != bool(table.winners):
        yield "winners: there are some when the game is over, and only then"
    if table.phase not in AT_REST:
        yield from _round_faults(table)
        return
    waiting = table.penalty or table.questions or table.played or table.upcoming or table.exposed
    if waiting or table.spent or table.drawn is not None:
        yield "phase: the round is over, and yet something is pending"
    if table.turn not in (table.winners or table.contenders):
        yield f"turn: {quote(table.turn)} is out of the game"
    if not table.winners and table.one_side(table.contenders):
        yield "players: nobody has an opponent, and yet the game is not over"


def _round_faults(table: LiveTable) -> Iterator[str]:
    if table.one_side(table.active):
        yield "active: nobody has an opponent, and yet the round is not over"
    if not all(table.hands[player] for player in table.active):
        yield "hands: one is empty, and yet the round is not over"
    if table.round_winners:
        yield "round_winners: the round is not over"
    waited_for = [("turn", table.current), ("upcoming", table.upcoming), ("exposed", table.exposed)]
    waited_for += [("questions", question.player) for question in table.questions]
    waited_for += [("played", table.played.player)] if table.played else []
    for field, name in waited_for:
        if name is not None and name not in table.active:
            yield f"{field}: {quote(name)} is not in the round"
    for question in table.questions:
        if question.rule != COLOR_QUESTION and question.rule not in table.book.offer_answers:
            yield f"questions: no rule named {quote(question.rule)} asks any"

    due = TURN if table.drawn is None else DRAWN
    due = CHOOSE if table.questions else PENALTY if table.penalty else due
    if table.phase is not due:
        yield f"phase: what is pending makes it {due}, not {table.phase}"
    if not table.questions and (table.spent or table.played or table.color is None):
        yield "questions: the turn is waiting for an answer, and there is no question"
    if table.drawn is not None and table.drawn not in table.hands[table.turn]:
        yield "drawn: that card is not in the hand"
    if table.played and table.played.card not in table.book.deck.faces:
        yield "played: that card is not in the deck"
    if (penalty := table.penalty) and (penalty.count < 0 or penalty.least < 1):
        yield "penalty: it must be of one card or more"
    if penalty and not all(color in table.book.deck.of_color for color in penalty.until):
        yield "penalty: it names a colour that the deck doesn't have"
    if len(table.active) < len(table.players):
        out = {*table.active, *table.fallen, *table.eliminated}
        out.update(partner for player in table.finished for partner in table.team(player))
        for name in (player for player in table.players if player not in out):
            yield f"active: {quote(name)} is not in the round, and never left it"
    if not table.rules.custom:  # a user's rule may bring these about on purpose
        if table.top.color not in (None, table.color):
            yield "color: it is not that of the top card"
        if table.exposed is not None and len(table.hands[table.exposed]) != 1:
            yield "exposed: that player doesn't have one card"
        if table.upcoming is not None and not table.questions:
            yield "upcoming: the turn is not yet over"
