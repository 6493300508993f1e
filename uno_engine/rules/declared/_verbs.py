"""The verbs of `[[rule]]`. Each has here what it takes, its sentence and its effect."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import frozen

from uno_engine.rules._api import Message, joined
from uno_engine.rules._empty_pile import EmptyPile
from uno_engine.rules._other_rules import setting
from uno_engine.rules._penalty_skips import PenaltySkips
from uno_engine.rules._two_player_reverse import TwoPlayerReverse
from uno_engine.rules.declared._book import Step
from uno_engine.rules.declared._moves import CardsShown
from uno_engine.rules.declared._turns import Demand, change, rewind, skip_later
from uno_engine.rules.declared._words import LONGEST_TEXT, MOST_LISTS, PLAYERS, Word, which

if TYPE_CHECKING:
    from uno_engine.rules.declared._running import Running

Effect: TypeAlias = "Callable[[Running, Step, str, int], None]"
"""Has one player do a step, with so many cards."""

REASON = "rule"  # of every card that a step moves. It sets off no `drawn`, so every rule ends.
_MOST_DRAWS = 5000  # in case a launcher, or another rule, lets no card come


@frozen(kw_only=True)
class Verb:
    """A verb.

    Attributes:
        sentence: It may have the fields that `say` gives.
        cost: For the bots: about how many cards it costs the player who does it, for each card.
        picks: Whether it uses cards from the hand.
    """

    word: Word
    sentence: Message
    effect: Callable[..., None]
    cost: float = 0
    picks: bool = False


VERBS: dict[str, Verb] = {}

_IF = ("holds", "lacks")
_ANYONE = ("who", "may", "or_draw", *_IF)
_WITH_CARDS = (*_ANYONE, "of", "blind")


def _verb(name: str, word: Word, sentence: Message, **more: Any) -> Callable[[Effect], Effect]:
    def add(effect: Effect) -> Effect:
        VERBS[name] = Verb(word=word, sentence=sentence, effect=effect, **more)
        return effect

    return add


@_verb(
    "draw",
    Word(Message("Draw cards now"), "number", also=(True,), modifiers=(*_ANYONE, "until_size")),
    Message("{who} draws {cards}"),
    cost=1,
)
def _draw(run: Running, step: Step, player: str, count: int) -> None:
    table, size = run.table, run.table.hand_size(player) + count
    if step.until_size is None:
        table.fine(player, count, REASON)
        return
    for _ in range(_MOST_DRAWS):  # one by one, since a launcher gives what it likes
        if player not in table.active or table.hand_size(player) >= size:
            return
        if not table.take(player, 1, REASON) and not table.cards_to_draw():
            return


@_verb(
    "draw_until",
    Word(Message("Draw until such a card comes"), "filter", modifiers=_ANYONE),
    Message("{who} draws until a card {which} comes, and shows it"),
    cost=3,
)
def _draw_until(run: Running, step: Step, player: str, count: int) -> None:
    table, wanted = run.table, run.fixed(step.cards)

    def can_come() -> bool:
        spare = table.discard_pile[1:] if table.cards_to_draw() > table.draw_size else ()
        return any(run.book.fits(card, wanted) for card in (*table.draw_pile, *spare))

    run.found(player, int(can_come()))
    for _ in range(_MOST_DRAWS):
        if player not in table.active or not can_come():
            return
        if came := [card for card in table.take(player, 1, REASON) if run.book.fits(card, wanted)]:
            table.emit(CardsShown(player, (came[0],)))
            return


@_verb(
    "discard",
    Word(Message("Discard"), "number", also=("all", True), modifiers=(*_WITH_CARDS, "until_size")),
    Message("{who} discards {cards}"),
    cost=-1,
    picks=True,
)
def _discard(run: Running, step: Step, player: str, count: int) -> None:
    cards = run.picked(player, count)
    run.found(player, len(cards))
    if len(cards) == run.table.hand_size(player):  # so that all who empty go out together
        run.hold(player, [None], cards)
    else:
        run.table.shed(player, cards, REASON)


@_verb(
    "redraw",
    Word(Message("Discard and draw as many"), "number", also=("all",), modifiers=_WITH_CARDS),
    Message("{who} discards {cards}, and draws as many"),
    picks=True,
)
def _redraw(run: Running, step: Step, player: str, count: int) -> None:
    table = run.table
    if setting(table.rules, EmptyPile) == "ends_round":  # or it would be a way to go out
        count = min(count, table.draw_size)
    cards = run.picked(player, count)
    run.found(player, len(cards))
    table.shed(player, cards, REASON)
    table.deal(player, len(cards), REASON)


@_verb(
    "give",
    Word(
        Message("Give cards"),
        "number",
        also=("all", True),
        modifiers=(*_WITH_CARDS, "to", "until_size"),
        defaults={"to": "chosen"},
    ),
    Message("{who} gives {cards} to {to}"),
    cost=-1,
    picks=True,
)
def _give(run: Running, step: Step, player: str, count: int) -> None:
    if receivers := run.receivers(step, player):
        cards = run.picked(player, count)
        run.found(player, len(cards))
        run.hold(player, receivers, cards)


@_verb(
    "show",
    Word(
        Message("Show cards"),
        "number",
        also=("all",),
        modifiers=(*_WITH_CARDS, "to"),
        defaults={"to": "all"},
    ),
    Message("{who} shows {cards} to {to}"),
    cost=0.1,
    picks=True,
)
def _show(run: Running, step: Step, player: str, count: int) -> None:
    table, cards = run.table, tuple(run.picked(player, count))
    audience = None if step.to == "all" else (player, *run.receivers(step, player))
    if not cards:
        run.found(player, 0, audience)
        return
    table.emit(CardsShown(player, cards, audience=audience))


@_verb(
    "swap",
    Word(Message("Swap hands"), "switch", modifiers=_ANYONE, defaults={"who": "chosen"}),
    Message("{who} swaps hands with {you}"),
)
def _swap(run: Running, step: Step, player: str, count: int) -> None:
    run.table.pass_hands({player: run.you, run.you: player}, "swap")


@_verb(
    "skip",
    Word(Message("Lose the next turn"), "switch", modifiers=_ANYONE),
    Message("{who} loses their next turn"),
    cost=1,
)
def _skip(run: Running, step: Step, player: str, count: int) -> None:
    skip_later(run.table, [player])


@_verb(
    "forbid",
    Word(Message("Not play such cards next turn"), "filter", modifiers=("who", "or_draw", *_IF)),
    Message("{who} may not play a card {which} on their next turn"),
    cost=0.4,
)
@_verb(
    "only",
    Word(Message("Play only such cards next turn"), "filter", modifiers=("who", "or_draw", *_IF)),
    Message("{who} may play only a card {which} on their next turn"),
    cost=0.8,
)
def _demand(run: Running, step: Step, player: str, count: int) -> None:
    table, state = run.table, run.state
    demand = Demand(player, step.number, table.color, state.color, state.number, step.or_draw)
    change(table, lambda turns: {"demands": (*turns.demands, demand)})


@_verb(
    "dare",
    Word(Message("Dare"), "text", (1, LONGEST_TEXT), (), ("who", "or_draw", *_IF), {"or_draw": 2}),
    Message("{who} does the dare “{text}”"),
    cost=0.2,
)
def _dare(run: Running, step: Step, player: str, count: int) -> None:
    run.tell(Message("{player} says that it is done.", player=player))


@_verb(
    "penalty",
    Word(Message("Add to the next player's penalty"), "number", modifiers=("may", *_IF)),
    Message("The next player faces a penalty of {cards}"),
)
def _penalty(run: Running, step: Step, player: str, count: int) -> None:
    table = run.table
    if run.state.drawn:  # in the middle of a turn, there is no card to answer
        victim = table.after(player)
        table.fine(victim, count, REASON)
        skip_later(table, [victim] if setting(table.rules, PenaltySkips) else [])
        return
    if table.penalty is None:
        rewind(table, player)
    table.penalize(count)


@_verb(
    "block",
    Word(Message("Block what it answers"), "switch", modifiers=("to", "may", *_IF)),
    Message("What it answers is sent to {to}"),
)
def _block(run: Running, step: Step, player: str, count: int) -> None:
    table, faced = run.table, run.state.faced
    if faced is None or step.to == "next":  # left alone, it moves on
        return
    run.set(faced=None)
    if step.to == "previous":
        victims = [other for other in table.active if other == faced.sender]
    else:
        victims = run.players(step.to, just_one=True)
    if faced.is_skip:
        skip_later(table, victims)
    elif (penalty := table.penalty) is not None and victims:
        for victim in victims[:-1]:
            table.take(victim, penalty.count, "penalty")
            for color in penalty.until:
                table.take_until(victim, color, "penalty")
        table.pay_penalty(victims[-1])
    elif penalty is not None:  # what this card added itself still stands
        table.drop_penalty()
        table.penalize(max(0, penalty.count - faced.count))
        for color in penalty.until[faced.colors :]:
            table.penalize(until=color)


@_verb(
    "reverse",
    Word(Message("Change the direction"), "switch", modifiers=("may", *_IF)),
    Message("{who} changes the direction of play"),
)
def _reverse(run: Running, step: Step, player: str, count: int) -> None:
    table = run.table
    table.reverse()
    if run.state.drawn or run.state.faced or table.penalty or not table.hand_size(player):
        return
    if len(table.active) > 2:
        rewind(table, player)
    elif setting(table.rules, TwoPlayerReverse) == "skip" and table.next_player != player:
        table.skip()


@_verb(
    "again",
    Word(Message("Take another turn"), "switch", modifiers=("may", *_IF)),
    Message("{who} takes another turn"),
)
def _again(run: Running, step: Step, player: str, count: int) -> None:
    change(run.table, lambda turns: {"again": player})


@_verb(
    "by_lot",
    Word(Message("Let chance pick a list of steps"), "lists", (2, MOST_LISTS), modifiers=_IF),
    Message("Chance picks one of these: {lists}"),
)
@_verb(
    "choose",
    Word(Message("Pick a list of steps"), "lists", (2, MOST_LISTS), modifiers=("may", *_IF)),
    Message("{who} picks one of these: {lists}"),
)
def _branch(run: Running, step: Step, player: str, count: int) -> None:
    steps = step.lists[count - 1] if step.verb == "choose" else run.table.pick(step.lists, 1)[0]
    run.set(todo=(step.number, *(each.number for each in steps), *run.state.todo[1:]))


def say(step: Step, names: Mapping[str, str | None] | None = None) -> Message:
    """The step as a sentence. `names` has the players, such as `chosen`, who are known by now."""

    def players(word: str | None, place: int) -> Message:
        name = (names or {}).get(word or "")
        return Message("{player}", player=name) if name else PLAYERS[word or "self"][place]

    template = VERBS[step.verb].sentence.template
    if step.verb == "block" and step.to is None:
        template = Message("What it answers is cancelled")
    elif step.verb == "block" and step.to == "previous":
        template = Message("What it answers is sent back")
    elif step.verb == "show" and step.to == "all":
        template = Message("{who} shows {cards}")
    lists = [
        Message("({number}) {steps}", number=n, steps=joined(say(each, names) for each in steps))
        for n, steps in enumerate(step.lists, 1)
    ]
    fields: dict[str, Callable[[], object]] = {
        "who": lambda: players(step.who, 0),
        "to": lambda: players(step.to, 1),
        "you": lambda: players("self", 1),
        "cards": lambda: _amount(step),
        "which": lambda: which(step.cards),
        "text": lambda: step.value,
        "lists": lambda: joined(lists),
    }
    said = Message(template, **{k: make() for k, make in fields.items() if f"{{{k}}}" in template})
    if lists:  # they end in a full stop, so what else there is to say comes first
        is_sure = not (step.may or step.holds or step.lacks)
        goes_on = Message("{who} does what follows", who=players("self", 0))
        return said if is_sure else joined([_qualified(step, goes_on), said])
    return _qualified(step, said)


def _amount(step: Step) -> Message:
    if step.value in ("all", 1) and step.until_size is None and step.verb != "penalty":
        cards = Message("all their cards") if step.value == "all" else Message("a card")
    else:
        cards = Message("cards") if step.value is True else _counted(step.value)
    if step.cards:
        cards = Message("{cards} {which}", cards=cards, which=which(step.cards))
    return Message("{cards} at random", cards=cards) if step.blind else cards


def _counted(count: int) -> Message:
    return Message("{count} card", "{count} cards", count=count)


def _qualified(step: Step, said: Message) -> Message:
    if step.until_size == "most":
        said = Message("{step} until their hand is as large as the largest", step=said)
    elif isinstance(step.until_size, int):
        said = Message("{step} until they hold {cards}", step=said, cards=_counted(step.until_size))
    if step.may:
        is_many = step.until_size is not None or (step.value not in (None, 1) and not step.lists)
        if is_many and VERBS[step.verb].word.takes == "number":
            said = Message("{step}, or fewer if they like", step=said)
        else:
            said = Message("{step}, if they like", step=said)
    if step.or_draw:
        cards = Message("a card") if step.or_draw == 1 else _counted(step.or_draw)
        said = Message("{step}, or else draws {cards}", step=said, cards=cards)
    if step.holds:
        said = Message("{step}, if they hold a card {which}", step=said, which=which(step.holds))
    if step.lacks == ("all",):
        said = Message("{step}, if their hand is empty", step=said)
    elif step.lacks:
        said = Message("{step}, if they hold no card {which}", step=said, which=which(step.lacks))
    return Message("{step}.", step=said)
