"""The game as a sequence of agents' steps."""

from __future__ import annotations

import operator
import random
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

import uno_engine as uno
from uno_engine import Action, Card, IllegalActionError, Ruleset, SetupError, UnoError, View
from uno_engine.adapters._actions import action_list
from uno_engine.adapters._observations import Observer
from uno_engine.adapters._vocabulary import Vocabulary
from uno_engine.bots import next_action


class _Volunteer:
    """A bot that takes every chance, so that `next_action` tells whose chance comes next."""

    view: View

    def choose(self, view: View) -> Action:
        self.view = view
        return Action(view.player or "")

    interject = choose


class UnoEnv(AECEnv):  # type: ignore[misc]
    """A PettingZoo AEC environment in which an episode is one game. Get one from `env`.

    Attributes:
        faces: The deck's different faces, in the order in which observations count them.
        layout: Where each named part lies in the `observation` array.
    """

    metadata = {"name": "uno_v1", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self, rules: Ruleset, players: int, max_steps: int | None, render_mode: str | None
    ) -> None:
        super().__init__()
        if not isinstance(rules, Ruleset):
            raise uno.RulesError("rules must be a Ruleset: make one with build_rules.")
        if players not in range(rules.min_players, rules.max_players + 1):
            raise SetupError(f"players must be from {rules.min_players} to {rules.max_players}.")
        if max_steps is not None and not (isinstance(max_steps, int) and max_steps > 0):
            raise SetupError("max_steps must be a whole number above 0, or None.")
        if render_mode not in (None, "ansi"):
            raise SetupError('render_mode must be "ansi" or None.')
        self.render_mode = render_mode
        self.possible_agents = agents = [f"player_{seat}" for seat in range(int(players))]
        self._rules = rules
        self._max_steps = max_steps
        self._seeds = random.Random()
        self.reset()

        words = Vocabulary(rules, agents)
        self._observer = observer = Observer(words, two_sided=bool(self._view.backs))
        self._actions = {agent: action_list(words, agent) for agent in agents}
        self._indices = {a: i for listed in self._actions.values() for i, a in enumerate(listed)}
        self.faces: tuple[Card, ...] = words.faces
        self.layout: Mapping[str, slice] = dict(observer.layout)
        size = len(self._actions[agents[0]])
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(size) for agent in agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(observer.low, observer.high),
                action_mask=spaces.Box(0, 1, (size,), np.int8),
            )
            for agent in agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """The `observation` array and the `action_mask`. It is alike for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """A `Discrete` space of the indices that `decode` reads. It is alike for every agent."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal as `new_game` does with this seed, which also fixes later unseeded resets."""
        if isinstance(seed, np.integer):
            seed = int(seed)
        dealt = self._seeds.getrandbits(128) if seed is None else seed
        self._state = uno.new_game(self.possible_agents, rules=self._rules, seed=dealt)
        if seed is not None:
            self._seeds.seed(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._steps = 0
        self._ended = False
        self._last: str | None = None
        self._declined: set[str] = set()
        self._select()

    def step(self, action: SupportsIndex | None) -> None:
        """Take the selected agent's action, which is `None` once the episode has ended.

        Raises:
            IllegalActionError: If the action is masked out. Nothing changes.
        """
        agent = self.agent_selection
        if self._ended:
            if not self.agents or action is not None:
                raise UnoError("The episode has ended: step each agent with None, and then reset.")
            self._was_dead_step(None)
            return
        move = self.decode(agent, action)
        if move is not None:
            self._apply(move)
        elif agent == self._state.current_player:
            raise IllegalActionError("Only an out-of-turn chance can be let go.", "not_allowed")
        else:
            self._declined.add(agent)
        self._steps += 1
        self._select()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The agent's view as arrays. Only the selected agent has anything in its mask."""
        view = self.view(agent)
        mask = np.zeros(len(self._actions[agent]), np.int8)
        if agent == self.agent_selection and not self._ended:
            mask[[self.encode(action) for action in view.legal_actions]] = 1
            mask[0] = agent != view.current_player
        return {"observation": self._observer.observe(view, agent), "action_mask": mask}

    def view(self, agent: str) -> View:
        """The view behind the agent's observation, which lets a bot take its seat."""
        return self._view if agent == self._view.player else uno.view(self._state, agent)

    def encode(self, action: Action | None) -> int:
        """The index of an action for its own player. `None` lets an out-of-turn chance go."""
        if action not in self._indices:
            rules = " or ".join(rule.name for rule in self._rules.custom)
            hint = f" If {rules} offers it, list its class in the rule's `actions`." * bool(rules)
            raise uno.RulesError(f"{action!r} can't be encoded.{hint}")
        return self._indices[action]

    def decode(self, agent: str, index: SupportsIndex | None) -> Action | None:
        """The action that an index stands for when this agent takes it."""
        if agent not in self._actions:
            raise UnoError(f"{agent!r} is not an agent.")
        actions = self._actions[agent]
        try:
            position = -1 if index is None else operator.index(index)
        except TypeError:
            position = -1
        if not 0 <= position < len(actions):
            message = f"An action is a whole number from 0 to {len(actions) - 1}."
            raise IllegalActionError(message, "not_an_action")
        return actions[position]

    def render(self) -> str | None:
        """With `render_mode="ansi"`, the table as a spectator sees it."""
        if self.render_mode is None:
            return None
        view = uno.view(self._state)
        lines = [f"{view.top.label}, colour {view.color}: {view.phase} for {view.current_player}"]
        lines += [f"{p}: {n} cards, {view.scores[p]} points" for p, n in view.hand_sizes.items()]
        return "\n".join(lines)

    def close(self) -> None:
        """Do nothing, as the environment holds no resources."""

    def _apply(self, action: Action) -> None:
        self._state = uno.apply(self._state, action)
        self._last = action.player
        self._declined.clear()

    def _select(self) -> None:
        while self._state.phase is uno.Phase.ROUND_OVER:
            self._apply(uno.Deal(self._state.current_player))
        if self._state.is_over or self._steps == self._max_steps:
            self._end()
            return
        volunteer = _Volunteer()
        waiting = {agent: volunteer for agent in self.agents if agent not in self._declined}
        next_action(self._state, waiting, self._last)
        self._view = volunteer.view
        self.agent_selection: str = volunteer.view.player or ""

    def _end(self) -> None:
        winners, self._ended = self._state.winners, True
        losers = len(self.agents) - len(winners)
        for agent in self.agents:
            (self.terminations if self._state.is_over else self.truncations)[agent] = True
            if winners and losers:
                self.rewards[agent] = 1 / len(winners) if agent in winners else -1 / losers
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]
        self._view = uno.view(self._state, self.agent_selection)
