"""`Rule` and its hooks, and the two kinds of rule that extend it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
)

from attrs import frozen, has

from uno_engine.core._setup import Setup
from uno_engine.model._actions import Action, Play
from uno_engine.model._cards import Card, Color
from uno_engine.model._errors import RulesError, quote
from uno_engine.model._events import Event
from uno_engine.model._frozen_map import EMPTY, FrozenMap
from uno_engine.model._message import AnyOf, Message, as_field, as_fields, as_message, with_hint
from uno_engine.model._names import snake_case

if TYPE_CHECKING:
    from uno_engine.core._ruleset import Ruleset
    from uno_engine.core._table import Table

M = TypeVar("M")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])

Kind: TypeAlias = Literal["building", "offer", "veto", "fact", "modifier", "policy", "reaction"]


class Hook(NamedTuple):
    """What sort of hook a method of `Rule` is. A card hook runs only for the rule's own cards."""

    kind: Kind
    for_card: bool


HOOKS: dict[str, Hook] = {}

EFFECTS = (
    *("skips", "skips_with_two", "hurts", "reverses", "goes_again"),
    *("sheds", "rotates_hands", "turns_over", "never_last"),
)


def _hook(kind: Kind, *, for_card: bool = False) -> Callable[[F], F]:
    def declare(method: F) -> F:
        HOOKS[method.__name__] = Hook(kind, for_card)
        return method

    return declare


def only_when(
    moment: Literal["turn", "penalty", "exposed", "one_left", "passes_hand"],
) -> Callable[[F], F]:
    """Decorate a hook to have it asked only at one kind of moment. This saves checks, and time.

    Args:
        moment: For `offer_cards` and `offer_actions`, one of `turn` (the player's own turn,
            before or after a draw, with nothing to answer), `penalty` (the player faces a penalty)
            and `exposed` (somebody can be caught). For `vary_play`, `one_left` (the play would
            leave one card). For `after_play`, `passes_hand` (any rule says that of the card).
    """

    def mark(method: F) -> F:
        vars(method)["only_when"] = moment
        return method

    return mark


@frozen
class Veto:
    """A rule's refusal.

    Attributes:
        code: A stable word for the reason.
        message: What to tell the player: a `str`, or a `Message` if it has values in it.
        about: The player whom `{player}` in the message stands for, so that a frontend can put in
            their display name.
    """

    code: str
    message: str
    about: str | None = None


@frozen
class Label:
    """What a rule says of a legal action, for its button. `Rule.label_action` gives one.

    Attributes:
        text: Words for the action's first field, which is a play's card, in place of the usual
            ones. If the action has no field, they are its whole label.
        bluff: Whether the action is dishonest. Frontends mark it, and time-outs avoid it.
    """

    text: str = ""
    bluff: bool = False


@frozen
class Badge:
    """A part of a rule's memory, as frontends show it. `View.badges` has those of a game.

    Attributes:
        text: A few words. Put them in the reader's language with `Language.say`.
        player: The player beside whom it is shown, or `None` for the middle of the table.
        color: The colour to give it, if any.
    """

    text: str
    player: str | None = None
    color: Color | None = None


@frozen
class Rule:
    """A rule of the game: a frozen value whose fields are its parameters.

    Override the hooks that you need; the others cost nothing. Only reactions may change the table.

    Attributes:
        name: Its key in variant files. The default is the class's name in snake case. If a
            built-in rule or option has the same name, yours takes its place.
        meaning: What `describe` tells players. The default is the docstring's first paragraph,
            which `python -OO` drops.
        version: Its behaviour version. Raise it when a correction changes how games go.
        priority: Rules run from the lowest priority up, and then by name.
        fallback: Whether its policies step aside for another rule's, instead of conflicting.
        out_of_turn: Whether it lets players play cards while another player has the turn. A
            frontend on a shared screen then pauses for everyone after each move.
        actions: Its own `Action` classes, so that they can be typed in and saved.
        wins_early: Whether one of its `actions` can win while its player holds two cards or more.
            With `False`, the bots save the time of trying them.
        events: Its own `Event` classes, so that they can be saved.
        supersedes: The names of rules whose card hooks don't run for this rule's cards. Name
            `skip`, for example, to give Skips another effect.
        card_titles: What kinds of card are called in its games, as in `{"wild-trap": "Trap"}`.
        wording: Its own English. A key is one of `PHRASES`, any English text of the library, or
            one of those on the page about languages, such as `target` and `button.` with an action.
    """

    name: ClassVar[str] = ""
    meaning: ClassVar[str] = ""
    version: ClassVar[int] = 1
    priority: ClassVar[int] = 0
    fallback: ClassVar[bool] = False
    out_of_turn: ClassVar[bool] = False
    actions: ClassVar[tuple[type[Action], ...]] = ()
    wins_early: ClassVar[bool] = True
    events: ClassVar[tuple[type[Event], ...]] = ()
    supersedes: ClassVar[tuple[str, ...]] = ()
    card_titles: ClassVar[Mapping[str, str]] = EMPTY
    wording: ClassVar[Mapping[str, str]] = EMPTY

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = snake_case(cls.__name__)

    # Asked once, when a ruleset is built.

    @_hook("building")
    def describe(self) -> str:
        """The rule as prose for players. The default is its `meaning`."""
        return self.meaning or " ".join((type(self).__doc__ or self.name).split("\n\n")[0].split())

    @_hook("building")
    def parts(self) -> Iterable[Rule]:
        """The rules whose hooks run for this one: itself, other rules, or none when it is off."""
        return (self,)

    @_hook("building")
    def set_up(self, setup: Setup) -> None:
        """Change the deck, the size of a hand or the number of seats."""

    @_hook("building")
    def conflicts(self, rules: Ruleset) -> Mapping[str, str]:
        """The names of rules that this one makes no sense with, each with the reason."""
        return {}

    @_hook("building")
    def applies_to(self, card: Card) -> bool:
        """Which cards the card hooks are called for. A rule that applies to none is left out."""
        return True

    @_hook("building", for_card=True)
    def passes_hand(self, card: Card) -> bool:
        """Card hook: whether playing it gives the rest of the hand away, so that no call is due."""
        return False

    @_hook("building", for_card=True)
    def declare_effects(self, card: Card, rules: Ruleset) -> Iterable[str]:
        """Card hook: words that tell the bots what this rule does with the card.

        It `skips` the next player, or `skips_with_two` players only. It `hurts` the next player as
        a draw card does. It `reverses` the direction, or its player `goes_again`. It `sheds` other
        cards, which `adjust_cards_left` counts. It `rotates_hands` as a 0 may (see `passes_hand`),
        or `turns_over` the deck. It is `never_last`, if nobody may go out on it.
        """
        return ()

    @_hook("building")
    def adjust_match(self, card: Card, top: Card, color: Color | None, matches: bool) -> bool:
        """Whether `card` goes on `top` while `color` is in force. `matches` is the answer so far.

        It is asked once for each case, so it can't depend on the game. Where that matters, allow
        the card here and refuse it in `veto_play`.
        """
        return matches

    # Offers and vetoes. They serve both `legal_actions` and `apply`.

    @_hook("offer")
    def offer_cards(self, table: Table, player: str) -> Iterable[Card]:
        """Cards that this player may play now if they hold them, whether or not it's their turn."""
        return ()

    @_hook("offer")
    def offer_actions(self, table: Table, player: str) -> Iterable[Action]:
        """Further actions for this player, in turn or out of it.

        `on_action` carries them out, except for those that the engine knows how to do: a `Play`,
        a `Draw` by the player whose turn it is (unless a question is open), a `Pass` after a draw,
        a `Deal`, a `Leave` and a `Join`.
        """
        return ()

    @_hook("offer")
    def offer_answers(self, table: Table, player: str) -> Iterable[Action]:
        """The answers to this rule's question. `on_action` carries them out.

        When time runs out, `default_action` takes a `Pass` if there is one, and otherwise the first
        answer that is no bluff. To let a card be the answer, list it in `offer_cards`.
        """
        return ()

    @_hook("veto", for_card=True)
    def veto_play(self, table: Table, player: str, card: Card) -> Veto | None:
        """Card hook: refuse a card, which then does not count as playable."""
        return None

    @_hook("veto")
    def veto_draw(self, table: Table, player: str, can_play: bool) -> Veto | None:
        """Refuse an ordinary draw. `can_play` tells whether the player has a card to play."""
        return None

    @_hook("veto")
    def veto_action(self, table: Table, action: Action) -> Veto | None:
        """Refuse any action of a round. Prefer `veto_play` or `veto_draw`, which are faster.

        It is asked only about actions that are on offer.
        """
        return None

    @_hook("veto")
    def veto_join(self, table: Table, player: str) -> str | None:
        """Why this player can't join, if they can't."""
        return None

    @_hook("veto")
    def veto_setup(self, table: Table) -> str | None:
        """Why a game can't start from this new deal or position, if it can't."""
        return None

    # Facts, which hold if any rule says so.

    @_hook("fact", for_card=True)
    def is_bluff(self, table: Table, player: str, card: Card) -> bool:
        """Card hook: whether playing it now is legal but dishonest."""
        return False

    @_hook("fact", for_card=True)
    def buries_opening(self, table: Table, card: Card) -> bool:
        """Card hook: whether it goes to the bottom of the draw pile instead of opening a round."""
        return False

    @_hook("fact")
    def keeps_drawing(self, table: Table, player: str, card: Card) -> bool:
        """Whether an ordinary draw goes on after this card."""
        return False

    @_hook("fact")
    def holds_penalty(self, table: Table, victim: str) -> bool:
        """Whether the victim gets to answer the penalty, instead of being hit at once."""
        return False

    @_hook("fact")
    def shows_hand(self, table: Table, owner: str, viewer: str | None) -> bool:
        """Whether the viewer (`None` is a spectator) may see the owner's hand."""
        return False

    @_hook("fact")
    def label_action(self, table: Table, action: Action) -> Label | None:
        """How this legal action differs from those like it, and whether it is dishonest.

        The table has only what the player knows: the hidden cards are made up.
        """
        return None

    # Modifiers. Each gets the result so far and returns its own.

    @_hook("modifier", for_card=True)
    def vary_play(self, table: Table, plays: tuple[Play, ...]) -> tuple[Play, ...]:
        """Card hook: the ways to play one card, such as one for each player that it could name."""
        return plays

    @_hook("modifier", for_card=True)
    def adjust_cards_left(self, table: Table, player: str, card: Card, count: int) -> int:
        """Card hook: how many cards playing it would leave."""
        return count

    @_hook("modifier")
    def adjust_penalty(self, table: Table, count: int) -> int:
        """The size of a penalty or a fine, when it is imposed."""
        return count

    @_hook("modifier")
    def adjust_draw(self, table: Table, player: str, count: int) -> int:
        """How many cards the player really takes, in any draw but the deal.

        It may use `table.pick`. A draw that comes to nothing by chance doesn't block the round.
        """
        return count

    @_hook("modifier")
    def adjust_hand_points(self, table: Table, player: str, points: int) -> int:
        """What the player's hand is worth."""
        return points

    @_hook("modifier")
    def adjust_scores(self, table: Table, points: Mapping[str, int]) -> Mapping[str, int]:
        """What each player adds for a won round."""
        return points

    @_hook("modifier")
    def adjust_winners(self, table: Table, winners: tuple[str, ...]) -> Iterable[str]:
        """Who wins the round that has just ended. `winners` is empty if it was blocked."""
        return winners

    @_hook("modifier")
    def adjust_dealer(self, table: Table, dealer: str) -> str:
        """Who deals the next round. The player after the dealer starts it.

        It is asked as each round ends, and before the first deal, when `table.round` is 0, unless
        `first` or `ages` was given. It may use `table.pick` and `table.emit`.
        """
        return dealer

    @_hook("modifier")
    def adjust_hand_size(self, table: Table, player: str, count: int) -> int:
        """How many cards the player is dealt, in a new round or on joining one."""
        return count

    @_hook("modifier")
    def adjust_worth(self, table: Table, action: Action, worth: float) -> float:
        """Advice for the bots: how good a legal action is for its player.

        A draw or a pass is worth 0, an ordinary play about 30, and a sure win 1000. The table has
        only what the player knows: the hidden cards are made up.
        """
        return worth

    # Policies. Each has one owner, and two owners are a conflict.

    @_hook("policy")
    def judge_drawn(self, table: Table, player: str, card: Card) -> Literal["must", "may", "keep"]:
        """Whether the card just drawn must be played, may be, or is kept and ends the turn."""
        return "keep"

    @_hook("policy")
    def form_teams(self, players: tuple[str, ...]) -> Iterable[Iterable[str]]:
        """The teams, fixed for the whole game."""
        return ()

    @_hook("policy")
    def plays_on(self, table: Table, player: str) -> bool | Literal["alone"]:
        """Whether the round goes on without this player, who has just gone out.

        With `True` their partners stop playing too. With `"alone"` the partners play on.
        """
        return False

    @_hook("policy")
    def score_round(self, table: Table) -> Mapping[str, int]:
        """What each player adds for a won round."""
        return {}

    @_hook("policy")
    def game_winners(self, table: Table) -> Iterable[str]:
        """Who has won the game, after a won round is scored. Return nobody to play on."""
        return ()

    @_hook("policy")
    def rank(self, table: Table, player: str) -> int:
        """The number by which the player is sorted in the standings. The lowest is best."""
        return 0

    # Reactions. These change the table, and the engine carries on from what they leave.

    @_hook("reaction")
    def before_opening(self, table: Table) -> None:
        """The hands are dealt. The opening card is turned up once every question is answered."""

    @_hook("reaction", for_card=True)
    def before_play(self, table: Table, play: Play) -> None:
        """Card hook: the card is about to leave the hand, and must be left there."""

    @_hook("reaction", for_card=True)
    def take_effect(self, table: Table, player: str, card: Card) -> None:
        """Card hook: the card was played, or opened the round as if the dealer had played it."""

    @_hook("reaction", for_card=True)
    def on_opening(self, table: Table, card: Card) -> None:
        """Card hook: the card opened the round, and has taken effect."""

    @_hook("reaction", for_card=True)
    def on_play(self, table: Table, play: Play) -> None:
        """Card hook: the card was played from a hand, and has taken effect."""

    @_hook("reaction", for_card=True)
    def after_play(self, table: Table, play: Play) -> None:
        """Card hook: this was the turn's last card, and every question has been answered.

        It is not called for a player who is no longer in the round: see `on_player_out`.
        """

    @_hook("reaction")
    def on_action(self, table: Table, action: Action) -> None:
        """Carry out an action or an answer that this rule offered."""

    @_hook("reaction")
    def on_answers(self, table: Table, answers: tuple[Action, ...]) -> None:
        """Everyone whom this rule asked with `ask_all` has answered, or is out of the round.

        A race's answers are in the order in which they came, and secret ones in seating order.
        """

    @_hook("reaction")
    def after_action(self, table: Table, action: Action) -> None:
        """Any action was carried out in full, and the round goes on."""

    @_hook("reaction")
    def on_turn_start(self, table: Table, player: str) -> None:
        """The player's turn begins."""

    @_hook("reaction")
    def on_turn_end(self, table: Table, player: str) -> None:
        """The player's turn is over. The opening card counts as a turn of the dealer's.

        If the turn ended because its player left the game, `player` is the one who is next.
        """

    @_hook("reaction")
    def on_skip(self, table: Table, player: str) -> None:
        """The player has just lost their turn: to a penalty, if `table.penalty` is set.

        To let them answer, `ask` them. `give_turn` gives the turn back.
        """

    @_hook("reaction")
    def on_player_out(self, table: Table, player: str) -> None:
        """The player went out, was put out or left, in the middle of a round.

        Their questions have been dropped, and a card that they played gets no `after_play`. It is
        not called for a leaver who ends the game, so a memory may then still name them.
        """

    @_hook("reaction")
    def on_take(self, table: Table, player: str, count: int, reason: str) -> None:
        """The player took cards from the draw pile, other than in a deal: `table.last_taken`.

        A `take` or a `fine` in here calls it again, so check the `reason`.
        """

    @_hook("reaction")
    def on_penalty_end(self, table: Table) -> None:
        """The pending penalty was paid or dropped."""

    @_hook("reaction")
    def on_round_end(self, table: Table) -> None:
        """The round was scored, or blocked. The game's winners are decided next."""


@frozen
class StatefulRule(Rule, Generic[M]):
    """A rule with a memory of type `M`: a frozen, hashable value kept in the game's state.

    Views hide the memory. If it is no secret, set `public`. Otherwise override `resample`, and also
    `reveal` if a player may know part of it.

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

    def show_memory(self, memory: M | None, players: tuple[str, ...]) -> Iterable[Badge]:
        """How frontends show what `reveal` gave a viewer. `players` are those in the round.

        The default is one line: the `memory` of the rule's `wording`, or else the memory's fields.
        """
        if memory is None:
            return ()
        is_record = has(type(memory))
        fields = as_fields(memory) if is_record else {"memory": as_field(memory)}
        known = [name for name, value in fields.items() if value is not None]
        listed = ", ".join(f"{name} {{{name}}}" for name in known) if is_record else "{memory}"
        plain = f"{self.name.replace('_', ' ').capitalize()}: {listed}" if known else ""
        template = self.wording.get("memory", plain)
        return [Badge(Message(template, **fields))] if template else ()


@frozen
class Option(Rule, Generic[V]):
    """A rule with one `value`: a word from `choices`, a number within `limits`, or a switch.

    Attributes:
        value: What it is set to.
        default: Its value in the classic game.
        off: The value, if any, at which it does nothing.
        title: A few words to label it with on a settings page.
        group: The heading that it goes under there, such as `Drawing`.
        meaning: What it is about, in a sentence.
        choices: The words that it can be set to, each with its meaning.
        limits: The numbers that it can be set to.
    """

    value: V

    default: ClassVar[Any] = False
    off: ClassVar[Any] = False
    title: ClassVar[str] = ""
    group: ClassVar[str] = Message("House rules")
    choices: ClassVar[Mapping[str, str]] = EMPTY
    limits: ClassVar[range | None] = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "title" not in vars(cls):
            cls.title = cls.name.replace("_", " ").capitalize()
        if type(cls.choices) is dict:  # every ruleset shares it, so nobody may change it
            cls.choices = FrozenMap(cls.choices)

    def __attrs_post_init__(self) -> None:
        value: object = self.value
        if self.choices:
            if isinstance(value, str) and value in self.choices:
                return
            fault = Message("{option} can't be {value}: use {words}.", words=AnyOf(self.choices))
        elif self.limits is not None:
            if type(value) is int and value in self.limits:
                return
            fault = Message(
                "{option} can't be {value}: use a whole number from {least} to {most}.",
                least=f"{self.limits[0]:,}",
                most=f"{self.limits[-1]:,}",
            )
        elif isinstance(value, type(self.default)):
            return
        else:
            words = AnyOf(["true", "false"] if isinstance(self.default, bool) else ["a table"])
            fault = Message("{option} can't be {value}: use {words}.", words=words)
        fault = Message(fault.template, **fault.fields, option=self.name, value=quote(value))
        raise RulesError(with_hint(fault, value, self.choices))

    def parts(self) -> Iterable[Rule]:
        """The option itself, unless it is off."""
        return () if self.value == self.off else (self,)

    def describe(self) -> str:
        """The meaning of its present value."""
        if self.choices:
            return self.choices[str(self.value)]
        if self.limits is None:
            return self.meaning
        return Message(
            "{meaning} It is set to {value}.", meaning=as_message(self.meaning), value=self.value
        )
