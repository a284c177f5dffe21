from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.error import ResetNeeded

from .arguments import Task
from .errors import InputError
from .games import RENDER_MODES, Rows
from .layout import Actions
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


Infos = dict[str, dict[str, Any]]


def agent_names(rows: Rows) -> list[str]:
    """Those of the first game's rows."""
    teams = rows.team[rows.game == 0].tolist()
    return [f"team{team}_{row - teams.index(team)}" for row, team in enumerate(teams)]


class ParallelEnv(OneGame, Base):
    """A `pettingzoo.ParallelEnv` for every player of one game, or of one side if `opponents` names a bot.

    The agents are `team0_0`, `team0_1` and so on, and all of them finish together. It works without PettingZoo too.
    """

    metadata = {"render_modes": RENDER_MODES, "is_parallelizable": True}

    def __init__(self, task: Task, **arguments: Any) -> None:
        super().__init__(task, {"opponents": "self", **arguments})
        self.metadata["name"] = self.layout.arena
        self.possible_agents = agent_names(self._games.rows)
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
        # PettingZoo's API test insists that this made-up option is taken.
        self._games.reset(seed, None if options == {"options": 1} else options)
        return self._begun()

    def step(
        self, actions: Mapping[str, Actions]
    ) -> tuple[dict[str, np.ndarray], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        agents, games = self.agents, self._games
        if not agents:
            raise ResetNeeded("No agent is playing. Call reset() before step().")
        if not isinstance(actions, Mapping) or actions.keys() != set(agents):
            given = list(actions) if isinstance(actions, Mapping) else type(actions).__name__
            raise InputError(f"step() takes a dict with an action for each of {agents}, not {given}.")
        endings = self._step(np.array([self.layout.flatten(actions[one], (), f"{one}'s action") for one in agents]))
        infos = [games.step_info(row) for row in range(len(agents))]
        for ending in endings:
            infos[ending.row] = ending.metrics | infos[ending.row]
            self.agents = []
        parts = games.observations(), games.rewards.tolist(), games.terminated.tolist(), games.truncated.tolist(), infos
        return tuple(dict(zip(agents, part, strict=True)) for part in parts)

    def _begun(self) -> tuple[dict[str, np.ndarray], Infos]:
        self._has_ended = False
        self.agents = list(self.possible_agents)
        return dict(zip(self.agents, self._games.observations(), strict=True)), {agent: {} for agent in self.agents}
