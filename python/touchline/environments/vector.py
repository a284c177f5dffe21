from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from .bridge import Ending
from .games import Games, Name, refuse_reset_options


class VectorEnv(gymnasium.vector.VectorEnv[np.ndarray, np.ndarray, np.ndarray]):
    """`num_envs` players, in as many games as it takes to seat them. Teammates have neighbouring rows."""

    def __init__(self, task: Name, num_envs: int, **settings: Any) -> None:
        self._games = Games(task, num_envs, **settings)
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}
        self.layout = self._games.layout
        self.num_envs = self._games.players
        self.single_observation_space = self.layout.observation_space()
        self.single_action_space = self.layout.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._returns = np.zeros(self.num_envs)
        self._lengths = np.zeros(self.num_envs, int)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        refuse_reset_options(options)
        observations = self._games.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        self._returns[:] = self._lengths[:] = 0
        return observations, {}

    def step(self, actions: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        observations, rewards, terminated, truncated, endings = self._games.step(actions)
        self._returns += rewards
        self._lengths += 1
        return observations, rewards, terminated, truncated, self._infos(endings) if endings else {}

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_games"):
            self._games.close()

    def _infos(self, endings: list[Ending]) -> dict[str, Any]:
        """What `_add_info` would give, a metric at a time rather than a number at a time."""
        rows = [ending.row for ending in endings]
        ended = np.zeros(self.num_envs, bool)
        ended[rows] = True
        observations = np.full(self.num_envs, None)
        for row, observation, _ in endings:
            observations[row] = observation
        metrics = {}
        for name in endings[0].metrics:
            metrics[name], metrics[f"_{name}"] = np.zeros(self.num_envs), ended.copy()
            metrics[name][rows] = [ending.metrics.get(name, np.nan) for ending in endings]
        # Gymnasium's RecordEpisodeStatistics miscounts in this autoreset mode, and stops if these keys are present.
        episode = {"r": self._returns * ended, "l": self._lengths * ended, "_r": ended.copy(), "_l": ended.copy()}
        self._returns[ended] = self._lengths[ended] = 0
        infos = {"final_obs": observations, "final_info": metrics, "episode": episode}
        return infos | {f"_{key}": ended.copy() for key in infos}
