"""The rule that starts each card's steps, and asks their questions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from attrs import evolve, frozen

from uno_engine.rules._api import (
    Action,
    Card,
    Draw,
    Label,
    Message,
    Pass,
    Phase,
    Play,
    Rule,
    StatefulRule,
    Table,
    only_when,
)
from uno_engine.rules.declared._advice import answer_worth, play_worth
from uno_engine.rules.declared._answers import Faced, SkipAnswers, faced_by
from uno_engine.rules.declared._book import Book, Step
from uno_engine.rules.declared._moves import (
    Aim,
    CardsFound,
    CardsShown,
    Done,
    Number,
    Prefer,
    Select,
    Slap,
    StepBegan,
)
from uno_engine.rules.declared._running import Run, Running


@frozen
class Queue:
    """The cards whose steps are still to run.

    Attributes:
        after: Those that wait for their card's usual effect to move the hands.
        faced: What the card that is being played answers.
    """

    runs: tuple[Run, ...] = ()
    after: tuple[Run, ...] = ()
    faced: Faced | None = None


_EMPTY = Queue()
_YES_OR_NO = {Done: Label(Message("Yes")), Pass: Label(Message("No"))}


@frozen
class Steps(StatefulRule[Queue]):
    """Every question is a poll, so that it waits for those of the card's usual effect.

    While the queue has runs, a poll of this rule is open. One that asks nobody is how the first
    run waits for its moment.
    """

    book: Book

    name = "rule_steps"
    meaning = Message("It makes the most of the card's steps.")  # a hint gives this as its reason
    priority = 60  # after every card's usual effect, and the UNO call
    actions = (Select, Done, Prefer, Number, Aim, Slap)
    wins_early = False
    events = (StepBegan, CardsShown, CardsFound)
    wording = {
        "memory": "",
        "button.select": Message("Select"),
        "button.prefer": Message("Option"),
        "button.number": Message("Number"),
        "button.aim": Message("Aim at"),
        "button.done": Message("Done"),
        "button.slap": Message("Slap!"),
        "prompt.select.card": Message("Choose a card."),
        "prompt.prefer.option": Message("Which will it be?"),
        "prompt.number.number": Message("Call a number."),
        "prompt.aim.target": Message("Name a player."),
        "cards_shown.you": Message("You show {cards}"),
    }

    def applies_to(self, card: Card) -> bool:
        rules = self.book[card]
        return bool(rules.played or rules.answers) or rules.drawn is not None

    def before_play(self, table: Table, play: Play) -> None:
        if faced := faced_by(table, self.book, play):
            self._change(table, faced=faced)

    def on_play(self, table: Table, play: Play) -> None:
        queue, steps = table.recall(self) or _EMPTY, self.book[play.card].played
        if steps or queue.faced:
            run = Run(
                play.player, play.card, _numbers(steps), faced=queue.faced, chosen=play.target
            )
            self._change(table, faced=None, after=(*queue.after, run))
        elif queue is _EMPTY:
            return
        if queue.faced and queue.faced.is_skip:
            table.remember(SkipAnswers(self.book), None)
        is_last = not table.hand_size(play.player)
        if is_last or not table.passes_hand(play.card):
            self.after_play(table, play)
        # A last card's steps run at once, or its player would go out first.
        if is_last and (runs := self._runs(table)) and runs[0].asked is None:
            self._keep(table, [evolve(run, is_last=True) for run in runs])
            self._go(table)

    def after_play(self, table: Table, play: Play) -> None:
        for run in (table.recall(self) or _EMPTY).after:
            self._change(table, after=())
            self._add(table, run)

    def run_drawn(self, table: Table, player: str, reason: str) -> None:
        for card in table.last_taken if reason in ("draw", "penalty") else ():
            if (steps := self.book[card].drawn) is not None and player in table.active:
                table.emit(CardsShown(player, (card,)))
                self._add(table, Run(player, card, _numbers(steps), drawn=True))

    def _add(self, table: Table, run: Run) -> None:
        if not (runs := self._runs(table)):
            table.ask_all(self, (), "")
        self._keep(table, [*runs, run])

    def offer_answers(self, table: Table, player: str) -> Iterable[Action]:
        running = self._running(table)
        return (running and running.answers(player)) or [Pass(player)]

    def on_answers(self, table: Table, answers: tuple[Action, ...]) -> None:
        if (running := self._running(table)) is not None:
            if answers and answers[-1] in running.answers(answers[-1].player):
                running.take(answers[-1])
                self._keep(table, [running.state, *self._runs(table)[1:]])
            elif running.state.asked in table.active:  # that was another poll, and this is open
                return
        self._go(table)

    def _go(self, table: Table) -> None:
        while runs := self._runs(table):
            running = Running(table, self.book, runs[0])
            question, state = running.go(), running.state
            later = self._runs(table)[1:]  # a step may have added to them
            if question is not None:
                players, prompt = question
                asked = running.you if players[1:] else players[0]
                self._keep(table, [evolve(state, asked=asked), *later])
                table.ask_all(self, players, prompt)
                return
            self._keep(table, later)
            if state.faced and state.faced.is_skip and running.is_live():
                SkipAnswers(self.book).face(table, running.you, state.faced.card)

    def on_player_out(self, table: Table, player: str) -> None:
        if self._runs(table) and self._running(table) is None:
            table.stop_asking(self)
        after = (table.recall(self) or _EMPTY).after
        self._change(table, after=tuple(run for run in after if run.player != player))

    def on_round_end(self, table: Table) -> None:
        table.remember(self, None)

    def adjust_winners(self, table: Table, winners: tuple[str, ...]) -> Iterable[str]:
        """Those who empty their hands together win together."""
        is_shared = len(table.finished) == 1
        return [*winners, *(p for p in table.active if is_shared and not table.hand_size(p))]

    def reveal(self, table: Table, viewer: str | None, memory: Queue) -> Queue | None:
        def hidden(run: Run) -> Run:
            is_theirs = run.doers and run.doers[0] == viewer
            held = [h if h.giver == viewer else evolve(h, card=None) for h in run.held]
            picks = run.picks if is_theirs else (None,) * len(run.picks)
            return evolve(run, picks=picks, held=tuple(held))

        if table.phase is Phase.GAME_OVER:
            return None
        return evolve(memory, runs=tuple(map(hidden, memory.runs)))

    def resample(self, table: Table, viewer: str | None, seen: Queue | None) -> Queue | None:
        return seen  # chance settles each unknown card when it moves

    def label_action(self, table: Table, action: Action) -> Label | None:
        running = self._running(table, action.player)
        if running is None or running.state.doers is None:
            return None
        if isinstance(action, Draw):
            return Label(Message("Draw {count}", count=running.step.or_draw))
        if isinstance(action, Prefer):
            gist = running.gist(running.step.lists[action.option - 1])
            return Label(Message("({number}) {steps}", number=action.option, steps=gist))
        if running.step.verb != "dare" and Done(action.player) in running.answers(action.player):
            return _YES_OR_NO.get(type(action))
        return None

    def adjust_worth(self, table: Table, action: Action, worth: float) -> float:
        if isinstance(action, Play):
            return play_worth(table, self.book, action, worth)
        running = self._running(table, action.player)
        if running is None or action not in running.answers(action.player):
            return worth
        return answer_worth(running, action, worth)

    def _runs(self, table: Table) -> tuple[Run, ...]:
        queue = table.recall(self)
        return queue.runs if queue else ()

    def _keep(self, table: Table, runs: Iterable[Run]) -> None:
        self._change(table, runs=tuple(runs))

    def _change(self, table: Table, **fields: Any) -> None:
        queue = evolve(table.recall(self) or _EMPTY, **fields)
        table.remember(self, None if queue == _EMPTY else queue)

    def _running(self, table: Table, asked: str | None = None) -> Running | None:
        """The first run, if it has asked a question and is still live."""
        runs, question = self._runs(table), table.question
        if not runs or runs[0].asked is None:
            return None
        if asked is not None and (question is None or question.rule != self.name):
            return None
        running = Running(table, self.book, runs[0])
        return running if running.is_live() else None


@frozen
class OtherCards(Rule):
    """A card with no steps concerns `Steps` only if it is played while another's are waiting."""

    steps: Steps

    name = "rule_steps_waiting"
    priority = Steps.priority

    def on_play(self, table: Table, play: Play) -> None:
        if table.recall(self.steps) is not None and not self.steps.applies_to(play.card):
            self.steps.on_play(table, play)

    @only_when("passes_hand")
    def after_play(self, table: Table, play: Play) -> None:
        self.steps.after_play(table, play)


@frozen
class DrawnCards(Rule):
    """Starts the steps of a card that acts when it is drawn."""

    steps: Steps

    name = "rule_steps_drawn"
    priority = Steps.priority

    def on_take(self, table: Table, player: str, count: int, reason: str) -> None:
        self.steps.run_drawn(table, player, reason)


def _numbers(steps: Iterable[Step]) -> tuple[int, ...]:
    return tuple(step.number for step in steps)
