"""What the bots are told of steps. It goes by the player's own cards and the sizes of hands."""

from __future__ import annotations

from collections.abc import Iterable

from uno_engine.rules._api import Action, Draw, Pass, Play, Table
from uno_engine.rules.declared._answers import faced_by
from uno_engine.rules.declared._book import Book, Step
from uno_engine.rules.declared._moves import Done, Prefer, Select, Slap
from uno_engine.rules.declared._running import Run, Running, is_left_out_when_last
from uno_engine.rules.declared._verbs import VERBS

_PLAY, _SURE = 30.0, 1000.0
_CARD = 3.0  # what it is worth to hold one card fewer
_SHARE = 0.3  # of another player's cards, how many a filter is taken to fit


def play_worth(table: Table, book: Book, play: Play, worth: float) -> float:
    entry = book[play.card]
    if not entry.played and not entry.answers:
        return worth
    faced, is_last = faced_by(table, book, play), table.hand_size(play.player) == 1
    run = Running(table, book, Run(play.player, play.card, (), faced=faced, chosen=play.target))
    run.named = play.color or play.card.color
    steps = [step for step in entry.played if not (is_last and is_left_out_when_last(step))]
    gain = _Judge(run, play).gain(steps)
    if faced:
        return worth + _PLAY + gain
    # An answer is kept for when it is needed. Any play stays better than a draw, so games end.
    return max(worth + gain - (5 if entry.answers else 0), min(worth, 1.0))


def answer_worth(run: Running, action: Action, worth: float) -> float:
    step, player, table = run.step, action.player, run.table
    match action:
        case Select(card=card) if step.verb == "show":
            return (1.0 if step.or_draw else -1.0) - table.rules.points(card) / 1000
        case Select(card=card):
            return _PLAY + table.rules.points(card) / 10
        case Done() if step.verb == "swap":
            return _CARD * (table.hand_size(player) - table.hand_size(run.you))
        case Done():
            return 1 - _CARD * VERBS[step.verb].cost * (1 if step.may else run.wanted(player))
        case Draw():
            return -_CARD * step.or_draw
        case Pass():
            return 0.0
        case Prefer(option=option):
            return _PLAY + _Judge(run).gain(step.lists[option - 1])
        case Slap():
            return _SURE
    run.take(action)  # it names a player, a colour or a number
    return _PLAY + _Judge(run).gain(run.book.steps[number] for number in run.state.todo)


class _Judge:
    """Weighs steps for the card's player, who may have yet to `play` it."""

    def __init__(self, run: Running, play: Play | None = None) -> None:
        self.run, self.table, self.hand = run, run.table, list(run.table.hand(run.you))
        if play is not None:
            self.hand.remove(play.card)

    def gain(self, steps: Iterable[Step]) -> float:
        return sum(map(self._of_step, steps))

    def _of_step(self, step: Step) -> float:
        run = self.run
        if step.lists:
            gains = [self.gain(steps) for steps in step.lists]
            return max(gains) if step.verb == "choose" else sum(gains) / len(gains)
        if step.verb == "block":
            return sum(self._of_cards(p, 2) for p in run.players(step.to) if run.state.faced)
        return sum(self._chance(step, p) * self._of_doer(step, p) for p in run.players(step.who))

    def _of_doer(self, step: Step, player: str) -> float:
        size = self._count(player, ("all",))
        if step.verb == "swap":
            more = len(self.hand) - size
            return self._of_cards(self.run.you, -more) + self._of_cards(player, more)
        count = step.value if type(step.value) is int else size if step.value == "all" else 1
        if VERBS[step.verb].picks:
            count = min(count, self._count(player, step.cards or ("all",)))
        given = self.run.receivers(step, player) if step.verb == "give" else []
        received = sum(self._of_cards(other, count / len(given)) for other in given)
        return received + self._of_cards(player, VERBS[step.verb].cost * count + step.or_draw / 2)

    def _chance(self, step: Step, player: str) -> float:
        holds = min(1, self._count(player, step.holds)) if step.holds else 1
        return holds * (1 - min(1, self._count(player, step.lacks)))

    def _count(self, player: str, cards: tuple[str, ...]) -> float:
        """About how many such cards the player holds."""
        is_you = player == self.run.you
        size = len(self.hand) if is_you else self.table.hand_size(player)
        if not cards or "all" in cards:
            return size if cards else 0
        if is_you:
            fixed = self.run.fixed(cards)
            return sum(self.run.book.fits(card, fixed) for card in self.hand)
        return min(size * _SHARE, 0.9 + size / 20)

    def _of_cards(self, player: str, more: float) -> float:
        """What it is worth that the player holds more cards. It is most against the leader."""
        if player in self.table.team(self.run.you):
            return -_CARD * more
        return _CARD * more / max(1, self.table.hand_size(player))
