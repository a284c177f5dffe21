from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike

from .games import Games, Name, as_actions, refuse_reset_options


class OneGame:
    """A game that waits for `reset` when it ends, as Gymnasium and PettingZoo both expect."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._next_start: np.ndarray | None = None

    def reset(self, seed: int | None) -> np.ndarray:
        # Node has already begun the next episode, which spares making a second one.
        start, self._next_start = self._next_start, None
        return start if start is not None and seed is None and self._games.playing else self._games.reset(seed)

    def step(self, actions: np.ndarray) -> tuple[np.ndarray, np.ndarray, bool, bool, dict[str, float]]:
        if self._next_start is not None:
            raise gymnasium.error.ResetNeeded("The episode has ended. Call reset() before step().")
        observations, rewards, terminated, truncated, endings = self._games.step(actions)
        if not endings:
            return observations, rewards, False, False, {}
        self._next_start = observations
        last = np.stack([ending.observation for ending in endings])
        return last, rewards, bool(terminated[0]), bool(truncated[0]), endings[0].metrics

    def close(self) -> None:
        self._next_start = None
        self._games.close()


class Env(gymnasium.Env[np.ndarray, np.ndarray], EzPickle):
    """One player of one game. The AGENT `teammate` plays the rest of its side; without one, they stand still."""

    def __init__(self, task: Name, **settings: Any) -> None:
        EzPickle.__init__(self, task, **settings)
        games = Games(task, 1, **settings)
        self._game = OneGame(games)
        self.layout = games.layout
        self.observation_space = self.layout.observation_space()
        self.action_space = self.layout.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        refuse_reset_options(options)
        [observation] = self._game.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return observation, {}

    def step(self, action: ArrayLike) -> tuple[np.ndarray, float, bool, bool, dict[str, float]]:
        actions = as_actions(action, self.action_space.shape, "The action")[np.newaxis]
        observations, rewards, terminated, truncated, metrics = self._game.step(actions)
        return observations[0], rewards.item(), terminated, truncated, metrics

    def close(self) -> None:
        self._game.close()
