"""Finds secrets that get out, by changing them and seeing whether anybody could tell."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from uno_engine.engine._book import overrides
from uno_engine.engine._deck import SINGLE, tidy
from uno_engine.engine._live import LiveTable
from uno_engine.engine._moves import answers, moves
from uno_engine.engine._reducer import perform
from uno_engine.engine._refusals import explain
from uno_engine.engine._sampling import sample_table, unsampled
from uno_engine.engine._view import revealed, view_of
from uno_engine.formats._notation import format_move
from uno_engine.lab._faults import Fault
from uno_engine.model._actions import Action, Draw, Join, Leave, Play
from uno_engine.model._events import BUILT_IN_EVENTS, Event, QuestionAsked, visible_events
from uno_engine.model._shuffle import sample


def check_view(table: LiveTable, viewer: str | None, seed: int) -> None:
    seen = view_of(table.copy(), viewer)
    twin = _reshuffled(table, viewer, seed)
    other = view_of(twin.copy(), viewer)
    for part in ("legal_actions", "bluffs", "standings"):
        if getattr(seen, part) != getattr(other, part):
            raise _leak(f"The {part} in {_whose(viewer)} view depend on cards hidden from them")
    if viewer in table.active and viewer is not None:
        for action in (Draw(viewer), *(Play(viewer, card) for card in set(seen.hand))):
            if action not in seen.legal_actions:
                if explain(table.copy(), action) != explain(twin.copy(), action):
                    raise _leak(f"The refusal of `{format_move(action)}` tells of hidden cards")
    if unsampled(table.rules):
        return
    sampled = view_of(sample_table(seen, seed), viewer)
    if sampled._memory != seen._memory:
        names = {*sampled._memory, *seen._memory}
        name = min(n for n in names if sampled._memory.get(n) != seen._memory.get(n))
        raise Fault("determinize", f"{name}.resample gives a memory that doesn't fit the view.")
    if sampled != seen:
        raise _leak(f"What is in {_whose(viewer)} view depends on a secret memory")


def check_move(table: LiveTable, action: Action, viewer: str | None, seed: int) -> None:
    after, events = _played(table, action)
    told = visible_events(events, viewer)
    twin = _reshuffled(table, viewer, seed, action)
    if _is_legal(twin, action):
        twin_after, twin_events = _played(twin, action)
        if _tell_apart(told, visible_events(twin_events, viewer), viewer, "hidden cards"):
            for name, rule in table.book.stateful.items():
                if rule.public and after.memory.get(name) != twin_after.memory.get(name):
                    raise _leak(f"The public memory of {name} depends on hidden cards")

    for name, rule in table.book.stateful.items():
        kept = after.memory.get(name) == table.memory.get(name)
        if kept and name in table.memory and overrides(rule, "resample"):
            twin = table.copy()
            twin.shuffles += (seed + 1) << 32
            twin.remember(rule, rule.resample(twin, viewer, revealed(table, viewer).get(name)))
            twin.shuffles = table.shuffles
            if _is_legal(twin, action):
                other = visible_events(_played(twin, action)[1], viewer)
                _tell_apart(told, other, viewer, f"the secret memory of {name}")
        elif not kept and viewer != action.player and action in answers(table, action.player):
            _check_answer(table, action, viewer, name)


def _check_answer(table: LiveTable, answer: Action, viewer: str | None, rule: str) -> None:
    """An answer that the view hides must not show in the events."""
    after, events = _played(table, answer)
    seen = view_of(after.copy(), viewer)
    for other in answers(table, answer.player)[:6]:
        twin, twin_events = _played(table, other)
        if twin.memory != after.memory and view_of(twin, viewer) == seen:
            told, twin_told = (visible_events(each, viewer) for each in (events, twin_events))
            _tell_apart(told, twin_told, viewer, f"an answer that {rule} keeps secret")


def _tell_apart(
    told: Sequence[Event], other: Sequence[Event], viewer: str | None, secret: str
) -> bool:
    """Whether two runs look alike. They may part ways only at an event that is meant to reveal."""
    for pair in zip_longest(told, other):
        if pair[0] != pair[1]:
            events = [event for event in pair if event is not None]
            if not any(event.reveals_secrets for event in events):
                for event in filter(_is_rules_own, events):
                    name = type(event).__name__
                    raise _leak(f"The {name} event lets {viewer or 'a spectator'} know of {secret}")
            return False
    return True


def _is_rules_own(event: Event) -> bool:
    return type(event) not in BUILT_IN_EVENTS or isinstance(event, QuestionAsked)


def _played(table: LiveTable, action: Action) -> tuple[LiveTable, list[Event]]:
    copy = table.copy()
    events = copy.events = []
    perform(copy, action)
    return copy, events


def _is_legal(table: LiveTable, action: Action) -> bool:
    return isinstance(action, Leave | Join) or action in moves(table.copy(), action.player)


def _reshuffled(
    table: LiveTable, viewer: str | None, seed: int, action: Action | None = None
) -> LiveTable:
    """The table with every card that the viewer can't see moved at random."""
    twin = table.copy()
    staying: dict[str, int | None] = {table.turn: table.drawn}
    if isinstance(action, Play) and staying.get(action.player) is None:
        staying[action.player] = table.find(table.hands[action.player], action.card)
    kept = {player: b"" if code is None else SINGLE[code] for player, code in staying.items()}
    hidden = [p for p in table.players if p != viewer and not twin.sees_hand(p, viewer)]
    piles = [table.held(p).replace(kept.get(p, b""), b"", 1) for p in hidden]
    piles += [table.draw, table.aside, table.boxed]
    cards = b"".join(piles)
    *hands, twin.draw, aside, boxed = _cut(bytes(sample(seed, 0, cards, len(cards))), piles)
    twin.aside, twin.boxed = tidy(aside), tidy(boxed)
    for player, hand in zip(hidden, hands, strict=True):
        twin.hands[player] = hand + kept.get(player, b"")
    return twin


def _cut(cards: bytes, like: Iterable[bytes]) -> Iterable[bytes]:
    for pile in like:
        yield cards[: len(pile)]
        cards = cards[len(pile) :]


def _whose(viewer: str | None) -> str:
    return f"{viewer or 'a spectator'}'s"


def _leak(what: str) -> Fault:
    return Fault("leak", f"{what}, and no rule declares that.")
