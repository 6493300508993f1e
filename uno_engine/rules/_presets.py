"""The presets, and the typed way to build a ruleset on one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypedDict, Unpack

from uno_engine.engine._option import Option
from uno_engine.engine._rule import Rule
from uno_engine.engine._ruleset import Ruleset, make_ruleset
from uno_engine.model._errors import RulesError, did_you_mean, either, quote
from uno_engine.model._frozen_map import FrozenMap
from uno_engine.rules._cards import Cards
from uno_engine.rules._decks import Decks
from uno_engine.rules._deflect import Deflect
from uno_engine.rules._draw_until_playable import DrawUntilPlayable
from uno_engine.rules._drawn_card import DrawnCard
from uno_engine.rules._false_catch_penalty import FalseCatchPenalty
from uno_engine.rules._finish import Finish
from uno_engine.rules._hand_size import HandSize
from uno_engine.rules._jump_in import JumpIn
from uno_engine.rules._mercy import Mercy
from uno_engine.rules._multi_play import MultiPlay
from uno_engine.rules._must_play import MustPlay
from uno_engine.rules._opening import Opening
from uno_engine.rules._scoring import Scoring
from uno_engine.rules._seven_zero import SevenZero
from uno_engine.rules._stacking import Stacking
from uno_engine.rules._target_score import TargetScore
from uno_engine.rules._teams import Teams
from uno_engine.rules._two_player_reverse import TwoPlayerReverse
from uno_engine.rules._uno_call import UnoCall
from uno_engine.rules._uno_penalty import UnoPenalty
from uno_engine.rules._wild_draw4 import WildDraw4
from uno_engine.rules._wild_on_wild import WildOnWild
from uno_engine.rules.cards._blank import Blank
from uno_engine.rules.cards._discard_all import DiscardAll
from uno_engine.rules.cards._draw import DrawCards, DrawColor
from uno_engine.rules.cards._flip import Flip
from uno_engine.rules.cards._reverse import Reverse
from uno_engine.rules.cards._roulette import Roulette
from uno_engine.rules.cards._shuffle_hands import ShuffleHands
from uno_engine.rules.cards._skip import Skip, SkipEveryone
from uno_engine.rules.cards._swap_hands import SwapHands
from uno_engine.rules.editions._classic import ClassicDeck
from uno_engine.rules.editions._flip import FlipDeck
from uno_engine.rules.editions._modern import ModernDeck
from uno_engine.rules.editions._no_mercy import NoMercyDeck

_OPTIONS: tuple[type[Option[Any]], ...] = (
    *(HandSize, TargetScore, Decks, Opening, TwoPlayerReverse, DrawnCard, DrawUntilPlayable),
    *(MustPlay, WildDraw4, Stacking, Deflect, JumpIn, SevenZero, MultiPlay, Finish, WildOnWild),
    *(UnoCall, UnoPenalty, FalseCatchPenalty, Scoring, Teams, Mercy, Cards),
)
OPTIONS = {option.name: option for option in _OPTIONS}

CARD_RULES = (
    *(Skip(), SkipEveryone(), Reverse(), DrawCards(), DrawColor(), Flip(), DiscardAll()),
    *(Roulette(), ShuffleHands(), SwapHands(), Blank()),
)


class CardChange(TypedDict, total=False):
    count: int
    points: int


class Options(TypedDict, total=False):
    """The keyword arguments of `build_rules`."""

    hand_size: int
    target_score: int
    decks: int
    opening: Literal["classic", "official", "number"]
    two_player_reverse: Literal["skip", "plain"]
    drawn_card: Literal["must_play", "may_play", "keep"]
    draw_until_playable: bool
    must_play: bool
    wild_draw4: Literal["challenge", "strict", "free"]
    stacking: Literal["off", "same", "higher", "any"]
    deflect: bool
    jump_in: bool
    seven_zero: bool
    multi_play: bool
    finish: Literal["any", "no_wild", "number"]
    wild_on_wild: bool
    uno_call: Literal["required", "automatic"]
    uno_penalty: int
    false_catch_penalty: int
    scoring: Literal["winner", "single_round", "lowest", "places", "elimination"]
    teams: bool
    mercy: int
    cards: Mapping[str, int | CardChange]


class Preset(NamedTuple):
    summary: str
    deck: Rule
    options: Options


_OFFICIAL: Options = {"opening": "official", "drawn_card": "may_play", "uno_penalty": 2}

PresetName = Literal["classic", "official", "party", "modern", "flip", "no_mercy"]

RECIPES: dict[PresetName, Preset] = {
    "classic": Preset("The 108-card game to 500 points.", ClassicDeck(), {}),
    "official": Preset("The game as Mattel printed it in 2008.", ClassicDeck(), _OFFICIAL),
    "party": Preset(
        "The official game with stacking, jump-in and seven-zero.",
        ClassicDeck(),
        {**_OFFICIAL, "stacking": "same", "jump_in": True, "seven_zero": True},
    ),
    "modern": Preset("The official game on the 112-card deck.", ModernDeck(), _OFFICIAL),
    "flip": Preset(
        "UNO Flip, with two-sided cards.", FlipDeck(), {"drawn_card": "may_play", "uno_penalty": 2}
    ),
    "no_mercy": Preset(
        "UNO Show 'Em No Mercy: 168 cards, large penalties, and out at 25.",
        NoMercyDeck(),
        {
            "opening": "number",
            "draw_until_playable": True,
            "stacking": "higher",
            "seven_zero": True,
            "wild_draw4": "free",
            "uno_penalty": 2,
            "mercy": 25,
            "target_score": 1000,
        },
    ),
}

PRESETS: Mapping[PresetName, str] = FrozenMap(
    {name: recipe.summary for name, recipe in RECIPES.items()}
)
"""The name of each preset, with a line about it."""


def build_rules(
    base: PresetName = "classic",
    *rules: Rule,
    **options: Unpack[Options],
) -> Ruleset:
    """A preset with your own rules and options on top: `build_rules("flip", jump_in=True)`.

    Raises:
        RulesError: For an unknown option or value, or rules that make no sense together.
    """
    return assemble(base, options, rules)


def assemble(base: object, options: Mapping[str, object], rules: Iterable[Rule]) -> Ruleset:
    """As `build_rules`, for values that no type checker has seen."""
    preset = next((name for name in RECIPES if name == base), None)
    if preset is None:
        hint = did_you_mean(base, RECIPES)
        raise RulesError(f"There is no preset {quote(base)}: use {either(RECIPES)}.{hint}")
    for name in options:
        if name not in OPTIONS:
            raise RulesError(f"There is no option {quote(name)}.{did_you_mean(name, OPTIONS)}")
    recipe = RECIPES[preset]
    values = {**recipe.options, **options}
    settings = [
        (Cards.read if option is Cards else option)(values.get(name, option.default))
        for name, option in OPTIONS.items()
    ]
    return make_ruleset(preset, [recipe.deck, *CARD_RULES, *settings], rules)


CLASSIC = build_rules()
"""The default rules."""
