"""A new card, with a new action, a secret memory and a private event."""

from typing import Final, Literal

from attrs import frozen

from uno_engine import Action, Event, Play, Setup, StatefulRule, Table

GUESSES: Final = ("even", "odd")


@frozen
class Bet(Action):
    guess: Literal["even", "odd", "?"]


@frozen
class BetShown(Event):
    player: str
    guess: str

    phrase = "The bet of {player} is {guess}"


@frozen
class WildBet(StatefulRule[Bet]):
    """A Wild Bet secretly bets even or odd. If the next number fits, its player draws two."""

    actions = (Bet,)
    events = (BetShown,)

    def set_up(self, setup: Setup) -> None:
        setup.add("wild-bet", 2)

    def on_play(self, table: Table, play: Play) -> None:
        if play.card.kind == "wild-bet":
            table.ask(self, play.player, "Bet on the next number: even or odd.")

    def offer_answers(self, table: Table, player: str) -> list[Action]:
        return [Bet(player, guess) for guess in GUESSES]

    def on_action(self, table: Table, action: Action) -> None:
        if isinstance(action, Bet):
            table.remember(self, action)
            table.emit(BetShown(action.player, action.guess, audience=(action.player,)))

    def after_play(self, table: Table, play: Play) -> None:
        if (bet := table.recall(self)) and play.card.number is not None:
            table.remember(self, None)
            table.emit(BetShown(bet.player, bet.guess))
            if bet.guess == GUESSES[play.card.number % 2]:
                table.fine(play.player, 2, "bet")

    def reveal(self, table: Table, viewer: str | None, memory: Bet) -> Bet:
        return memory if viewer == memory.player else Bet(memory.player, "?")

    def resample(self, table: Table, viewer: str | None, seen: Bet | None) -> Bet | None:
        bets = [Bet(seen.player, guess) for guess in GUESSES] if seen and seen.guess == "?" else []
        return table.pick(bets, 1)[0] if bets else seen
