"""A room's bots. They think in a job that touches nothing of the room, so it can run anywhere."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import partial

from attrs import evolve, field, frozen

from uno_engine.bots import Bot, HeuristicBot, RandomBot, SearchBot, next_action
from uno_engine.bots._saving import bot_from_dict, bot_to_dict, copy_of
from uno_engine.core import Ruleset
from uno_engine.engine._play import legal_actions
from uno_engine.engine._state import State
from uno_engine.model._actions import Action
from uno_engine.model._errors import SetupError, UnoError, quote
from uno_engine.model._frozen_map import EMPTY, FrozenMap
from uno_engine.model._message import AnyOf, Message
from uno_engine.storage._converter import converter
from uno_engine.storage._json_text import parse_json, writing

Levels = Mapping[str, Callable[[int], Bot]]

LEVELS: Levels = FrozenMap(
    {"easy": RandomBot, "medium": HeuristicBot, "hard": partial(SearchBot, playouts=200)}
)
"""The built-in levels. Each makes a bot from a seed."""


@frozen
class Plan:
    """What the bots have decided. The job from `Room.bot_job` gives one, and `tick` takes it.

    Attributes:
        action: Their move, or `None` if they leave the next one to a person.
    """

    action: Action | None
    _version: int = field(repr=False)
    _levels: Mapping[str, str] = field(repr=False)
    _bots: Mapping[str, Bot] = field(repr=False)


@frozen
class Bots:
    makers: Levels
    levels: Mapping[str, str] = EMPTY  # by player
    playing: Mapping[str, Bot] = EMPTY  # by player

    @classmethod
    def of(cls, own: Levels) -> Bots:
        if not isinstance(own, Mapping) or not all(map(callable, own.values())):
            raise SetupError(
                f"levels maps each name to a bot's class, or to a function from a seed to a bot, "
                f"and can't be {quote(own)}."
            )
        return cls(FrozenMap({**LEVELS, **own}))

    def check_level(self, level: object) -> str:
        if not isinstance(level, str) or level not in self.makers:
            raise SetupError(
                Message(
                    "There is no level {level}: use {words}.",
                    level=quote(level),
                    words=AnyOf(self.makers),
                )
            )
        return level

    def seated(self, levels: Mapping[str, str], state: State, version: int) -> Bots:
        """Bots for these players. One that keeps its seat and its level keeps its memory."""
        playing = {}
        for place, (player, level) in enumerate(levels.items()):
            if self.levels.get(player) == level:
                playing[player] = self.playing[player]
            else:  # The version is in the seed, or each loading would repeat the same choices.
                playing[player] = self.makers[level](_seed(state, version, place))
        return evolve(self, levels=FrozenMap(levels), playing=FrozenMap(playing))

    def job(self, state: State, last: str | None, version: int) -> Callable[[], Plan]:
        return partial(_think, state, last, version, self.levels, self.playing)

    def after(self, plan: Plan, version: int) -> Bots | None:
        """The bots as the plan leaves them, or `None` if it was made for another moment."""
        if not isinstance(plan, Plan):
            raise UnoError(f"plan is what the job from bot_job gives, not {quote(plan)}.")
        is_fresh = (plan._version, plan._levels) == (version, self.levels)
        return evolve(self, playing=plan._bots) if is_fresh else None

    def memories(self) -> dict[str, str]:
        """Each bot as JSON: one of the library's, or what a user's own has asked to keep."""
        memories = {
            player: {"own": converter().unstructure(bot.save_memory())}
            if hasattr(bot, "save_memory")
            else {"built_in": bot_to_dict(bot)}
            for player, bot in self.playing.items()
        }
        with writing():
            return {player: json.dumps(each, allow_nan=False) for player, each in memories.items()}

    def recalling(self, memories: Mapping[str, str], rules: Ruleset) -> Bots:
        """These bots, which must be new ones, with what they knew when they were saved."""
        playing = dict(self.playing)
        for player, bot in self.playing.items():
            memory = parse_json(memories.get(player, "{}"))
            if memory.get("built_in") is not None:
                playing[player] = bot_from_dict(memory["built_in"], rules)
            elif memory.get("own") is not None and hasattr(bot, "load_memory"):
                bot.load_memory(memory["own"])
        return evolve(self, playing=FrozenMap(playing))


def _seed(state: State, version: int, place: int) -> int:
    return (state.seed + (version << 8) + place) % 2**64


def _think(
    state: State, last: str | None, version: int, levels: Mapping[str, str], bots: Mapping[str, Bot]
) -> Plan:
    # A plan may come too late, and the bots must not then remember a move that they never made.
    copies = {p: copy_of(bot, _seed(state, version, n)) for n, (p, bot) in enumerate(bots.items())}
    action = next_action(state, copies, last)
    if action is not None or state.current_player in bots:
        player = action.player if isinstance(action, Action) else None
        if player not in bots or action not in legal_actions(state, player):
            raise UnoError(f"A bot chose {quote(action)}, which is not one of its legal actions.")
    return Plan(action, version, levels, FrozenMap(copies))
