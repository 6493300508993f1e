"""The hooks that every rule is written on, the built-in ones included."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, TypeVar

from attrs import frozen

from uno_engine.model._actions import Action, Play
from uno_engine.model._cards import Card
from uno_engine.model._events import Event
from uno_engine.model._names import snake_case

if TYPE_CHECKING:
    from uno_engine.engine._ruleset import Ruleset
    from uno_engine.engine._setup import Setup
    from uno_engine.engine._table import Table

M = TypeVar("M")


@frozen
class Veto:
    """A rule's refusal.

    Attributes:
        code: A stable word for the reason.
        message: What to tell the player.
        about: The player whom `{player}` in the message stands for, so that a frontend can put in
            their display name.
    """

    code: str
    message: str
    about: str | None = None


@frozen
class Rule:
    """A rule of the game: a frozen value whose fields are its parameters.

    Override the hooks that you need; the others cost nothing. Only reactions may change the table.

    Attributes:
        name: Its key in variant files. The default is the class's name in snake case.
        version: Its behaviour version. Raise it when a correction changes how games go.
        priority: Rules run from the lowest priority up, and then by name.
        fallback: Whether its policies step aside for another rule's, instead of conflicting.
        actions: Its own `Action` classes, so that they can be typed in and saved.
        events: Its own `Event` classes, so that they can be saved.
    """

    name: ClassVar[str] = ""
    version: ClassVar[int] = 1
    priority: ClassVar[int] = 0
    fallback: ClassVar[bool] = False
    actions: ClassVar[tuple[type[Action], ...]] = ()
    events: ClassVar[tuple[type[Event], ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = snake_case(cls.__name__)

    # Asked once, when a ruleset is built.

    def describe(self) -> str:
        """The rule as prose for players. The default is the docstring's first paragraph."""
        return " ".join((type(self).__doc__ or self.name).split("\n\n")[0].split())

    def parts(self) -> Iterable[Rule]:
        """The rules whose hooks stand for this one: itself, others, or none when it is off."""
        return (self,)

    def set_up(self, setup: Setup) -> None:
        """Change the deck, the size of a hand or the number of seats."""

    def conflicts(self, rules: Ruleset) -> Mapping[str, str]:
        """The names of rules that this one makes no sense with, each with the reason."""
        return {}

    def applies_to(self, card: Card) -> bool:
        """Which cards the card hooks are called for. A rule that applies to none is left out."""
        return True

    def passes_hand(self, card: Card) -> bool:
        """Card hook: whether playing it gives the rest of the hand away, so that no call is due."""
        return False

    # Offers and vetoes. They serve both `legal_actions` and `apply`.

    def offer_cards(self, table: Table, player: str) -> Iterable[Card]:
        """Cards that this player may play now if they hold them, whether or not it's their turn."""
        return ()

    def offer_actions(self, table: Table, player: str) -> Iterable[Action]:
        """Further actions for this player, in turn or out of it. `on_action` carries them out."""
        return ()

    def offer_answers(self, table: Table, player: str) -> Iterable[Action]:
        """The answers to this rule's question, quietest first. `on_action` carries them out."""
        return ()

    def veto_play(self, table: Table, player: str, card: Card) -> Veto | None:
        """Card hook: refuse a card, which then does not count as playable."""
        return None

    def veto_draw(self, table: Table, player: str, can_play: bool) -> Veto | None:
        """Refuse an ordinary draw. `can_play` tells whether the player has a card to play."""
        return None

    def veto_action(self, table: Table, action: Action) -> Veto | None:
        """Refuse any action of a round. The narrower vetoes are faster where they will do."""
        return None

    def veto_join(self, table: Table, player: str) -> str | None:
        """Why this player can't join, if they can't."""
        return None

    def veto_setup(self, table: Table) -> str | None:
        """Why a game can't start from this new deal or position, if it can't."""
        return None

    # Facts, which hold if any rule says so.

    def is_bluff(self, table: Table, player: str, card: Card) -> bool:
        """Card hook: whether playing it now is legal but dishonest."""
        return False

    def buries_opening(self, table: Table, card: Card) -> bool:
        """Card hook: whether it goes to the bottom of the draw pile instead of opening a round."""
        return False

    def keeps_drawing(self, table: Table, player: str, card: Card) -> bool:
        """Whether an ordinary draw goes on after this card."""
        return False

    def holds_penalty(self, table: Table, victim: str) -> bool:
        """Whether the victim gets to answer the penalty, instead of being hit at once."""
        return False

    def shows_hand(self, table: Table, owner: str, viewer: str | None) -> bool:
        """Whether the viewer (`None` is a spectator) may see the owner's hand."""
        return False

    # Modifiers. Each gets the result so far and returns its own.

    def vary_play(self, table: Table, plays: tuple[Play, ...]) -> tuple[Play, ...]:
        """Card hook: the ways to play one card, such as one for each player that it could name."""
        return plays

    def adjust_cards_left(self, table: Table, player: str, card: Card, count: int) -> int:
        """Card hook: how many cards playing it would leave."""
        return count

    def adjust_penalty(self, table: Table, count: int) -> int:
        """The size of a penalty or a fine, when it is imposed."""
        return count

    def adjust_draw(self, table: Table, player: str, count: int) -> int:
        """How many cards the player really takes, in any draw but the deal."""
        return count

    def adjust_hand_points(self, table: Table, player: str, points: int) -> int:
        """What the player's hand is worth."""
        return points

    def adjust_scores(self, table: Table, points: Mapping[str, int]) -> Mapping[str, int]:
        """What each player adds for a won round."""
        return points

    # Policies. Each has one owner, and two owners are a conflict.

    def judge_drawn(self, table: Table, player: str, card: Card) -> Literal["must", "may", "keep"]:
        """Whether the card just drawn must be played, may be, or is kept and ends the turn."""
        return "keep"

    def form_teams(self, players: tuple[str, ...]) -> Iterable[Iterable[str]]:
        """The teams, fixed for the whole game."""
        return ()

    def plays_on(self, table: Table, player: str) -> bool:
        """Whether the round goes on without this player, who has just gone out."""
        return False

    def score_round(self, table: Table) -> Mapping[str, int]:
        """What each player adds for a won round."""
        return {}

    def game_winners(self, table: Table) -> Iterable[str]:
        """Who has won the game, after a won round is scored; nobody, to play on."""
        return ()

    def rank(self, table: Table, player: str) -> int:
        """The player's key in the standings. The lowest is best."""
        return 0

    # Reactions. These change the table, and the engine carries on from what they leave.

    def before_play(self, table: Table, play: Play) -> None:
        """Card hook: the card is about to leave the hand."""

    def take_effect(self, table: Table, player: str, card: Card) -> None:
        """Card hook: the card was played, or opened the round as if the dealer had played it."""

    def on_opening(self, table: Table, card: Card) -> None:
        """Card hook: the card opened the round, and has taken effect."""

    def on_play(self, table: Table, play: Play) -> None:
        """Card hook: the card was played from a hand, and has taken effect."""

    def after_play(self, table: Table, play: Play) -> None:
        """Card hook: this was the turn's last card, and every question has been answered.

        It is not called for a player who has gone out.
        """

    def on_action(self, table: Table, action: Action) -> None:
        """Carry out an action or an answer that this rule offered."""

    def after_action(self, table: Table, action: Action) -> None:
        """Any action was carried out in full, and the round goes on."""

    def on_turn_start(self, table: Table, player: str) -> None:
        """The player's turn begins."""

    def on_take(self, table: Table, player: str, count: int, reason: str) -> None:
        """The player took cards from the draw pile, other than in a deal."""

    def on_penalty_end(self, table: Table) -> None:
        """The pending penalty was paid or dropped."""

    def on_round_end(self, table: Table) -> None:
        """The round was scored, or blocked. The game's winners are decided next."""


@frozen
class StatefulRule(Rule, Generic[M]):
    """A rule with a memory of type `M`: a frozen, hashable value kept in the game's state.

    Views hide it. Declare it `public`, or override `resample` and perhaps `reveal`.

    Attributes:
        public: Whether everyone may see all of the memory.
        lasts: Whether the memory is wiped at each deal or kept for the whole game.
    """

    public: ClassVar[bool] = False
    lasts: ClassVar[Literal["round", "game"]] = "round"

    def reveal(self, table: Table, viewer: str | None, memory: M) -> M | None:
        """As much of the memory as this viewer may know."""
        return memory if self.public else None

    def resample(self, table: Table, viewer: str | None, seen: M | None) -> M | None:
        """A whole memory that fits what was revealed, for `determinize`. Use `table.pick`."""
        return seen
