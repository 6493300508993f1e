"""Finds where a player went wrong in a recorded game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from attrs import evolve, field, frozen

from uno_engine.bots._evaluation import Evaluation, Reason
from uno_engine.bots._heuristic import HeuristicBot
from uno_engine.bots._plot import plot
from uno_engine.bots._random import seeded
from uno_engine.bots._reasons import say_why
from uno_engine.bots._tells import Tells, read_tells
from uno_engine.bots._trials import Calibration, Results, is_silent, leads, mean, try_out
from uno_engine.core import hooks_of
from uno_engine.engine._view import View, view
from uno_engine.model._actions import Action, CallUno, Deal, Draw, Join, Leave, Pass
from uno_engine.model._errors import UnoError, check_progress, quote
from uno_engine.model._message import Message, with_hint
from uno_engine.model._notebook import as_html
from uno_engine.model._steps import with_call
from uno_engine.storage._record import Record
from uno_engine.text._language import Language, check_language

_RIVALS = 5  # how many of the best advised moves a move is compared with
_FIRST_DEALS, _SECOND_DEALS = 48, 300

# Where rules give advice, playouts are slow. There the deals are divided by this, and a move is
# compared only with those that the advice prefers, since so few deals could not overrule it.
_THRIFT = 3

# The least chance that a move must cost to be a mistake. A move that goes against the advice needs
# less, because the playouts are then not the only witness.
_COST, _COST_IF_ADVISED = 0.04, 0.08


@frozen
class ReviewedMove:
    """One move of a `Review`.

    Attributes:
        number: Its place among all the record's moves, from 1.
        round: The round that it was made in.
        action: The move.
        chance: Its player's chance of winning the round after it, from 0 to 1.
        text: The move, and on a second line what was better and why, in the reader's language.
        better: For a mistake, the better move; otherwise `None`.
        cost: How much higher the chance would have been after the better move.
        reason: For a mistake, a stable code for the better move's reason, as in `Evaluation`.
    """

    number: int
    round: int
    action: Action
    chance: float
    text: str
    better: Action | None = None
    cost: float = 0.0
    reason: str | None = None


@frozen
class Review:
    """One player's moves, judged. `review` gives one. Print it, or show it in a notebook.

    Attributes:
        player: Whose moves they are.
        summary: How many mistakes they made, as a sentence.
        moves: Their moves, in order.
    """

    player: str
    summary: str
    moves: tuple[ReviewedMove, ...] = field(repr=False)

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The moves that were clearly worse than another, in order."""
        return tuple(move for move in self.moves if move.better is not None)

    def __str__(self) -> str:
        lines = [self.summary]
        for _, moves in groupby(self.moves, lambda move: move.round):
            lines.append("")
            for move in moves:
                first, *rest = move.text.split("\n")
                lines.append(f"{move.number:5}. {move.chance:4.0%}  {first}")
                lines += [f"{'??':>11}  {line}" for line in rest]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rounds = [
            [(m.chance, m.better is not None, f"{m.number}. {m.text}") for m in moves]
            for _, moves in groupby(self.moves, lambda move: move.round)
        ]
        items = "".join(
            f'<li value="{move.number}">{"<br>".join(map(as_html, move.text.splitlines()))}</li>'
            for move in self.mistakes
        )
        return f"<div><p><b>{as_html(self.summary)}</b></p>{plot(rounds)}<ol>{items}</ol></div>"


def review(
    record: Record,
    player: str,
    *,
    language: Language | None = None,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """The player's chance of winning the round after each of their moves, and their mistakes.

    A move is judged only by what its player could see when they made it.

    Args:
        record: The game.
        player: Whose moves to judge.
        language: The language of the texts. For display names, use `Language.for_game`.
        seed: Fixes the deals that are tried.
        progress: Called after each move with the number judged, and the total to judge.

    Raises:
        UnoError: If the player was never in the game.
        RulesError: If a rule has a secret memory and does not say how to resample it.
    """
    if not isinstance(record, Record):
        raise UnoError(f"review takes a Record, and got {type(record).__name__}.")
    if not isinstance(player, str) or player not in record.state.scores:
        fault = Message("{player} is not in this game.", player=quote(player))
        raise UnoError(with_hint(fault, player, record.state.scores))
    check_progress(progress)
    language = check_language(language).for_game(record.state.rules)
    states, actions, judge = record.states, record.actions, _Judge(language, seed)
    own = [n for n, action in enumerate(actions) if action.player == player]
    own = [n for n in own if not isinstance(actions[n], Deal | Join | Leave)]
    moves = []
    for n in own:
        seen, action = view(states[n], player), actions[n]
        if actions[n + 1 : n + 2] == (CallUno(player),) and is_silent(action, seen.legal_actions):
            action = with_call(action)  # the call came a moment later
        moves.append(evolve(judge.judged(n + 1, seen, action), action=actions[n]))
        if progress is not None:
            progress(len(moves), len(own))
    count = sum(move.better is not None for move in moves)
    summary = language.say(
        "{player} made {count} mistake.",
        "{player} made {count} mistakes.",
        player=player,
        count=count,
    )
    if not count:
        summary = language.say("{player} made no clear mistake.", player=player)
    legend = language.say("The figures are the chances of winning the round after each move.")
    return Review(player, f"{summary} {legend}", tuple(moves))


class _Judge:
    """Follows one player through a game. It is shown their views and their moves, and no more."""

    def __init__(self, language: Language, seed: int) -> None:
        self._language = language
        self._random = seeded(seed)
        self._calibration = Calibration()
        self._tells: Tells = {}
        self._last: tuple[View, Action] | None = None

    def judged(self, number: int, seen: View, action: Action) -> ReviewedMove:
        self._tells = read_tells(self._tells, *self._last, seen) if self._last else {}
        self._last = seen, action
        advice = {each.action: each for each in HeuristicBot(0).evaluate(seen)}
        rivals = [rival for rival in advice if not is_silent(rival, seen.legal_actions)][:_RIVALS]
        if _is_slow(seen):
            rivals = [rival for rival in rivals if advice[rival].worth > advice[action].worth]
        bars = {
            rival: _COST_IF_ADVISED if advice[action].worth >= advice[rival].worth else _COST
            for rival in rivals
        }
        results = self._try(seen, [action, *rivals], _FIRST_DEALS)
        # A first look only raises suspicions. Fresh deals test them, so that luck isn't counted.
        if suspects := _suspects(results, action, bars) if bars else []:
            results = self._try(seen, [action, *suspects], _SECOND_DEALS)
        text = self._language.action(action, view=seen)
        move = ReviewedMove(number, seen.round, action, mean(results[action]), text)
        proved = [
            rival
            for rival in suspects
            if mean(results[rival]) - move.chance >= bars[rival] and leads(results, rival, action)
        ]
        if not proved:
            return move
        better = proved[-1] if leads(results, proved[-1], proved[0]) else proved[0]
        chance, reason = mean(results[better]), _reason(advice[better], advice[action])
        verdict = self._language.say(
            "Better, with {chance}%: {move}. {why}",
            chance=round(100 * chance),
            move=self._language.action(better, view=seen),
            why=say_why(seen, better, reason, self._language),
        )
        cost = chance - move.chance
        return evolve(move, text=f"{text}\n{verdict}", better=better, cost=cost, reason=reason)

    def _try(self, seen: View, actions: Sequence[Action], deals: int) -> Results:
        deals //= _THRIFT if _is_slow(seen) else 1
        return try_out(seen, self._tells, actions, deals, self._random, self._calibration)


def _is_slow(seen: View) -> bool:
    return bool(hooks_of(seen.rules).adjust_worth)


def _suspects(results: Results, action: Action, bars: Mapping[Action, float]) -> list[Action]:
    """The advised move, unless it did worse, and the one that did best, if it did well enough."""
    advised, best = next(iter(bars)), max(bars, key=lambda rival: mean(results[rival]))
    found = []
    if bars[advised] == _COST and not leads(results, action, advised, errors=0.5):
        found.append(advised)
    if mean(results[best]) - mean(results[action]) > bars[best] / 2:
        found.append(best)
    return found


def _reason(better: Evaluation, made: Evaluation) -> Reason:
    """The advice's reason, if that is what tells the two moves apart."""
    if better.worth <= made.worth or better.reason in (made.reason, "risky", "no_preference"):
        return "best_chance"
    if isinstance(made.action, Draw | Pass) and better.reason in (
        "keeps_wild",
        "long_color",
        "calls_uno",
    ):
        return "sheds_card"
    return better.reason
