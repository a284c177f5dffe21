from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike

from .errors import InputError
from .games import Games, Name, as_actions
from .single import OneGame

try:
    from pettingzoo import ParallelEnv as Base
except ModuleNotFoundError:

    class Base:
        """Stands in for PettingZoo's class, so that the environment is the same without that package."""

        @property
        def unwrapped(self) -> Base:
            return self

        @property
        def num_agents(self) -> int:
            return len(self.agents)

        @property
        def max_num_agents(self) -> int:
            return len(self.possible_agents)


Infos = dict[str, dict[str, float]]


class ParallelEnv(Base, EzPickle):
    """Every player of one game, or of one side if `opponents` names an AGENT. All of them finish together."""

    render_mode = None

    def __init__(self, task: Name, **settings: Any) -> None:
        EzPickle.__init__(self, task, **settings)
        games = Games(task, None, **{"opponents": "self", **settings})
        self._game = OneGame(games)
        self.layout = games.layout
        self.metadata = {"name": self.layout.arena, "render_modes": [], "is_parallelizable": True}
        self.possible_agents = [
            f"team{team}_{player}" for team, players in enumerate(games.teams) for player in range(players)
        ]
        self.agents: list[str] = []
        self.observation_spaces = {agent: self.layout.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self.layout.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, np.ndarray], Infos]:
        if options:
            # PettingZoo's API test passes a made-up option, so this cannot be an error.
            warnings.warn("reset() ignores options. The arena's go to the constructor.", stacklevel=2)
        observations = self._game.reset(seed)
        self.agents = list(self.possible_agents)
        return dict(zip(self.agents, observations, strict=True)), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, np.ndarray], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        agents = self.agents
        if not agents:
            raise ResetNeeded("No agent is playing. Call reset() before step().")
        if not isinstance(actions, Mapping) or actions.keys() != set(agents):
            given = list(actions) if isinstance(actions, Mapping) else type(actions).__name__
            raise InputError(f"step() takes a dict with an action for each of {agents}, not {given}.")
        rows = [as_actions(actions[agent], self.action_spaces[agent].shape, f"{agent}'s action") for agent in agents]
        observations, rewards, terminated, truncated, metrics = self._game.step(np.array(rows))
        if terminated or truncated:
            self.agents = []
        return (
            dict(zip(agents, observations, strict=True)),
            dict(zip(agents, rewards.tolist(), strict=True)),
            dict.fromkeys(agents, terminated),
            dict.fromkeys(agents, truncated),
            {agent: dict(metrics) for agent in agents},
        )

    def close(self) -> None:
        self._game.close()
