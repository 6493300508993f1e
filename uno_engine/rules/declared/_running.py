"""One card's steps, carried out until they end or somebody has to answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import cycle
from typing import Any

from attrs import evolve, frozen

from uno_engine.rules._api import (
    Action,
    Card,
    ChooseColor,
    Color,
    Draw,
    Message,
    Pass,
    Table,
    joined,
)
from uno_engine.rules._finish import Finish
from uno_engine.rules._mercy import Mercy
from uno_engine.rules._other_rules import setting
from uno_engine.rules.declared._answers import Faced
from uno_engine.rules.declared._book import Book, Filter, Step
from uno_engine.rules.declared._moves import (
    Aim,
    CardsFound,
    Done,
    Number,
    Prefer,
    Select,
    Slap,
    StepBegan,
)
from uno_engine.rules.declared._verbs import REASON, VERBS, say
from uno_engine.rules.declared._words import fixed, which
from uno_engine.rules.editions._edition import others

_LONGEST_PROMPT = 1000
_LONGEST_GIST = 50  # so that a translation still fits a button

# What a step may need before it can begin: the word, the field that keeps it, and the question.
_NEEDS = {
    "chosen": ("chosen", Message("Name a player.")),
    "called_color": ("color", Message("Call a colour.")),
    "called_number": ("number", Message("Call a number.")),
    "slowest": ("slowest", Message("Slap the pile!")),
}


@frozen
class Held:
    """A card that moves when the step ends: to a player, or with `None` to the discard pile."""

    giver: str
    receiver: str | None
    card: Card | None


@frozen
class Run:
    """How far `player`'s `card` has come. In `picks` and `held`, `None` is any card that will do.

    Attributes:
        todo: The numbers of the steps that are left. The first is the present one.
        is_last: Whether it was their last card.
        doers: Who has yet to do the present step, once it has begun.
        largest: The size of the largest hand when the step began.
        picks: What the first of the `doers` has picked so far.
        asked: Who has been asked a question.
    """

    player: str
    card: Card
    todo: tuple[int, ...]
    drawn: bool = False
    is_last: bool = False
    faced: Faced | None = None
    chosen: str | None = None
    color: Color | None = None
    number: int | None = None
    slowest: str | None = None
    doers: tuple[str, ...] | None = None
    largest: int = 0
    picks: tuple[Card | None, ...] = ()
    held: tuple[Held, ...] = ()
    asked: str | None = None


def asks(step: Step) -> bool:
    """Whether those who do the step have something to decide."""
    if step.verb in ("only", "forbid"):
        return False
    return step.may or step.or_draw > 0 or step.verb == "choose" or _picks_singly(step)


def _picks_singly(step: Step) -> bool:
    return VERBS[step.verb].picks and not step.blind and (step.value != "all" or step.may)


def is_left_out_when_last(step: Step) -> bool:
    needs_more = not step.words.isdisjoint(_NEEDS.keys() - {"chosen"})
    return asks(step) or needs_more or step.verb in ("give", "swap")


@lru_cache(maxsize=1024)  # every question of a step repeats it
def _said(step: Step, names: tuple[tuple[str, str | None], ...], *known: Any) -> Message:
    cards, holds, lacks = (fixed(each, *known) for each in (step.cards, step.holds, step.lacks))
    return say(evolve(step, cards=cards, holds=holds, lacks=lacks), dict(names))


@lru_cache(maxsize=1024)
def _asked(card: Card, instruction: Message, step: Step, *known: Any) -> Message:
    sentence = _said(step, *known)  # it has been told already, so a long one is left out
    said = joined([sentence, instruction]) if len(sentence) <= _LONGEST_PROMPT else instruction
    return Message("{card}: {sentence}", card=card, sentence=said)


class Running:
    """A `Run` at a table. The verbs' effects get one."""

    def __init__(self, table: Table, book: Book, state: Run) -> None:
        self.table, self.book, self.state, self.you = table, book, state, state.player
        self.named = table.color

    def set(self, **fields: Any) -> None:
        self.state = evolve(self.state, **fields)

    @property
    def step(self) -> Step:
        return self.book.steps[self.state.todo[0]]

    # Going on.

    def go(self) -> tuple[list[str], Message] | None:
        """Carry on. If that needs answers, give who is to be asked, and the question."""
        while self.state.todo and self.is_live():
            step, doers = self.step, self.state.doers
            if doers is None and self._is_left_out(step):
                self._end_step()
            elif doers is None and (need := self.need()):
                asked = self.players("all") if need == "slowest" else [self.you]
                return asked, self._prompt(_NEEDS[need][1])
            elif doers is None:
                self._begin(step)
            elif not doers:
                self._end_step()
            elif not self._can_do(step, doers[0]) or not self.wanted(doers[0]):
                self._next_doer()
            elif asks(step):
                return [doers[0]], self._prompt(self._instruction(step))
            else:
                self._do(self.wanted(doers[0]))
        return None

    def is_live(self) -> bool:
        """It is dropped when its player is gone, a hand is emptied, or the round is decided."""
        table, active = self.table, self.table.active
        going_out = table.turn if self.state.is_last else None
        if self.you not in active or set(active) <= set(table.team(self.you)):
            return False
        return all(table.hand_size(player) for player in active if player != going_out)

    def _is_left_out(self, step: Step) -> bool:
        state = self.state
        if state.is_last and is_left_out_when_last(step):
            return True
        if "chosen" in step.words and state.chosen not in self.table.active:
            return not (state.drawn and state.chosen is None and not state.is_last)
        return step.verb == "block" and state.faced is None

    def need(self) -> str | None:
        """What has to be asked for before the present step can begin."""
        missing = (word for word, (key, _) in _NEEDS.items() if getattr(self.state, key) is None)
        return next((word for word in missing if word in self.step.words), None)

    def _begin(self, step: Step) -> None:
        table = self.table
        doers = self.players(step.who, just_one=step.verb == "swap")
        if step.verb == "swap":
            doers = [player for player in doers if player != self.you][:1]
        if "all" in step.lacks:  # everyone can see that, so there is nothing to tell
            doers = [player for player in doers if not table.hand_size(player)]
        if doers:
            self.tell(self._sentence(step))
        for cards, wanted in (step.holds, True), (step.lacks, False):
            if cards and "all" not in cards:
                doers = [p for p in doers if self._holds(p, self.fixed(cards)) is wanted]
        self.set(doers=tuple(doers), largest=max(map(table.hand_size, table.active)))

    def _holds(self, player: str, cards: Filter) -> bool:
        holds = any(self.book.fits(card, cards) for card in self.table.hand(player))
        yes, no = Message("{player} has a card {which}"), Message("{player} has no card {which}")
        said = Message(yes if holds else no, player=player, which=which(cards))
        self.table.emit(CardsFound(player, int(holds), said))
        return holds

    def _can_do(self, step: Step, player: str) -> bool:
        if player not in self.table.active:
            return False
        return step.verb not in ("give", "show") or bool(self.receivers(step, player))

    def _do(self, count: int) -> None:
        assert self.state.doers
        if count:
            VERBS[self.step.verb].effect(self, self.step, self.state.doers[0], count)
        self._next_doer()

    def _next_doer(self) -> None:
        self.set(doers=(self.state.doers or ())[1:], picks=())

    def _end_step(self) -> None:
        self.set(todo=self.state.todo[1:], doers=None)
        if (
            self.state.todo
            and self.step.verb == "give"
            and all(h.receiver for h in self.state.held)
        ):
            return  # gives in a row count as one
        table, moves = self.table, dict[tuple[str, str | None], list[Card]]()
        held = [h for h in self.state.held if {h.giver, h.receiver or h.giver} <= {*table.active}]
        self.set(held=())
        if self._is_barred_finish(held):
            held.remove([each for each in held if each.giver == self.you][-1])
            kept = Message("Nobody goes out on this card, so {player} keeps one.", player=self.you)
            self.tell(kept)
        for giver in dict.fromkeys(each.giver for each in held):
            theirs = [each for each in held if each.giver == giver]
            cards = self._settled(table.hand(giver), [each.card for each in theirs])
            for each, card in zip(theirs, cards, strict=False):
                moves.setdefault((giver, each.receiver), []).append(card)
        for (giver, receiver), cards in moves.items():
            if receiver is None:
                table.shed(giver, cards, REASON)
            else:
                table.give(giver, receiver, cards, REASON)
        for _, receiver in moves:  # `mercy` watches only the cards that are drawn
            if receiver and table.hand_size(receiver) >= setting(table.rules, Mercy) > 0:
                table.put_out(receiver)

    def _is_barred_finish(self, held: Sequence[Held]) -> bool:
        """Whether these moves would put you out, after playing a card that `finish` bars."""
        leaving = sum((each.giver == self.you) - (each.receiver == self.you) for each in held)
        if self.state.drawn or not 0 < self.table.hand_size(self.you) <= leaving:
            return False
        return Finish(setting(self.table.rules, Finish)).applies_to(self.state.card)

    # Questions.

    def _prompt(self, instruction: Message) -> Message:
        return _asked(self.state.card, instruction, self.step, *self._known())

    def _instruction(self, step: Step) -> Message:
        if _picks_singly(step):
            if self.state.picks:
                return Message("Choose another card, if you have one.")
            return Message("Choose a card, if you have one.")
        return Message("Which will it be?") if step.lists else Message("Will you?")

    def answers(self, player: str) -> list[Action]:
        table, step, doers = self.table, self.step, self.state.doers
        if player != self.state.asked and (doers is not None or self.need() != "slowest"):
            return []
        if doers is None:
            numbers: list[Any] = sorted({card.number for card in table.rules.faces} & {*range(10)})
            found: dict[str | None, Iterable[Action]] = {
                "chosen": (Aim(player, other) for other in table.active if other != player),
                "called_color": (ChooseColor(player, color) for color in table.colors),
                "called_number": (Number(player, number) for number in numbers),
                "slowest": [Slap(player)],
            }
            return list(found.get(self.need(), ()))
        usable, offers = self.usable(player), list[Action]()
        needed = 1 if step.value == "all" else self.wanted(player)
        if step.lists:
            options: Any = range(1, len(step.lists) + 1)
            offers += [Prefer(player, option) for option in options]
        elif VERBS[step.verb].picks and len(usable) < (needed if step.or_draw else 1):
            pass
        elif _picks_singly(step):
            left = Counter(usable) - Counter(filter(None, self.state.picks))
            offers += [Select(player, card) for card in left]
        else:
            offers.append(Done(player))
        if step.or_draw:
            return [*offers, Draw(player)]
        return [*offers, Pass(player)] if step.may or not offers else offers

    def take(self, answer: Action) -> None:
        """Act on the last answer to the open question."""
        player, step = answer.player, self.step
        self.set(asked=None)
        match answer:
            case Aim(target=target):
                self.set(chosen=target)
            case ChooseColor(color=color):
                self.set(color=color)
            case Number(number=number):
                self.set(number=number)
            case Slap():
                self.set(slowest=player)
            case Prefer(option=option):
                self._do(option)
            case Draw():
                self.table.fine(player, step.or_draw, REASON)
                self._next_doer()
            case Pass():
                self._do(len(self.state.picks))
            case Done() if not step.may:
                self._do(self.wanted(player))
            case _:
                card = answer.card if isinstance(answer, Select) else None
                self.set(picks=(*self.state.picks, card))
                if len(self.state.picks) >= self.wanted(player):
                    self._do(len(self.state.picks))

    # Players and cards, for the verbs.

    def players(self, word: str | None, just_one: bool = False, by: str = "") -> list[str]:
        """Whom a word stands for. The neighbours are those of `by`, or else yours."""
        table, by = self.table, by or self.you
        everyone = [*others(table, self.you), self.you]
        if word in ("fewest", "most"):
            size = (min if word == "fewest" else max)(map(table.hand_size, everyone))
            tied = [player for player in everyone if table.hand_size(player) == size]
            return tied[:1] if just_one else tied
        one = {
            "self": self.you,
            "next": table.after(by),
            "previous": table.before(by),
            "left": table.after(by) if table.direction == 1 else table.before(by),
            "chosen": self.state.chosen,
            "slowest": self.state.slowest,
        }
        if word in ("all", "others"):
            return everyone if word == "all" else everyone[:-1]
        return [player for player in everyone if player == one.get(word or "")]

    def receivers(self, step: Step, giver: str) -> list[str]:
        return [player for player in self.players(step.to, by=giver) if player != giver]

    def fixed(self, cards: Filter) -> Filter:
        return fixed(cards, self.named, self.state.color, self.state.number)

    def _free(self, player: str) -> list[Card]:
        """The hand, less the cards that are already on their way."""
        hand = list(self.table.hand(player))
        for held in self.state.held:
            if held.giver == player and hand:
                hand.remove(held.card if held.card in hand else hand[-1])
        return hand

    def usable(self, player: str) -> list[Card]:
        cards = self.fixed(self.step.cards or ("all",))
        return [card for card in self._free(player) if self.book.fits(card, cards)]

    def wanted(self, player: str) -> int:
        """How many cards the step asks of the player, going only by what everyone can see."""
        step, size = self.step, len(self._free(player))
        if step.until_size is not None:
            goal = self.state.largest if isinstance(step.until_size, str) else step.until_size
            return max(0, goal - size if step.verb == "draw" else size - goal)
        if step.value == "all":
            return size
        count = step.value if type(step.value) is int else 1
        return min(count, size) if VERBS[step.verb].picks and not step.or_draw else count

    def picked(self, player: str, count: int) -> list[Card]:
        picks = (*self.state.picks, *[None] * count)[:count]
        return self._settled(self.usable(player), picks)

    def _settled(self, hand: Iterable[Card], picks: Sequence[Card | None]) -> list[Card]:
        """The picks as cards of this hand. Chance replaces one that is unknown or gone."""
        rest, kept = list(hand), list[Card | None]()
        for card in picks:
            kept.append(rest.pop(rest.index(card)) if card in rest else None)
        if 0 < (missing := kept.count(None)) < len(rest):
            rest = self.table.pick(rest, missing)
        return [card or rest.pop(0) for card in kept if card or rest]

    def hold(self, giver: str, receivers: Iterable[str | None], cards: Iterable[Card]) -> None:
        dealt = (Held(giver, to, card) for to, card in zip(cycle(receivers), cards, strict=False))
        self.set(held=(*self.state.held, *dealt))

    # Telling.

    def _sentence(self, step: Step) -> Message:
        return _said(step, *self._known())

    def _known(self) -> tuple[Any, ...]:
        """The players, the colours and the number that a step's words stand for by now."""
        state = self.state
        names = (("self", self.you), ("chosen", state.chosen), ("slowest", state.slowest))
        return names, self.named, state.color, state.number

    def gist(self, steps: Sequence[Step]) -> Message:
        """Who does what in the first of these steps, for a button. Dots stand for the rest."""
        step = steps[0]
        cards = step.cards if VERBS[step.verb].word.takes == "filter" else ()
        bare = evolve(step, cards=cards, may=False, or_draw=0, holds=(), lacks=())
        said = self._sentence(bare)
        if len(said) > _LONGEST_GIST:
            return joined([VERBS[step.verb].word.title, "…"])
        return joined([said, "" if (bare,) == tuple(steps) else "…"])

    def tell(self, sentence: Message) -> None:
        self.table.emit(StepBegan(self.you, self.state.card, sentence))

    def found(self, player: str, count: int, audience: tuple[str, ...] | None = None) -> None:
        said = Message("There is no such card for {player}", player=player)
        self.table.emit(
            CardsFound(player, count, joined([] if count else [said]), audience=audience)
        )
