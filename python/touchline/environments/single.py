from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle

from .arguments import Task
from .games import RENDER_MODES, Ending, Games
from .layout import Actions


class OneGame(EzPickle):
    """A game that waits for `reset` when it ends, as Gymnasium and PettingZoo both expect."""

    def __init__(self, task: Task, arguments: Mapping[str, Any], **size: int) -> None:
        EzPickle.__init__(self, task, **arguments)
        self._games = Games(task, arguments, restarts=False, **size)
        self._has_ended = False
        self.layout = self._games.layout
        self.state_space = self.layout.state_space()
        self.render_mode = self._games.render_mode
        self.metadata = {**self.metadata, **self._games.metadata}

    def state(self) -> np.ndarray:
        """Every player's observation of the arena end to end, the opponents' last."""
        return self._games.states()[0]

    def render(self) -> np.ndarray | None:
        pictures = self._games.pictures()
        return None if pictures is None else pictures[0]

    def save_state(self) -> bytes:
        """The episode as it stands, for `restore_state` of any environment with the same arguments."""
        self._check_not_ended("save_state")
        return self._games.save()

    def restore_state(self, state: bytes) -> tuple[Any, dict[str, Any]]:
        """Returns what `reset` does. What follows repeats exactly."""
        self._games.restore(state)
        return self._begun()

    def close(self) -> None:
        self._has_ended = False
        self._games.close()

    def _begun(self) -> tuple[Any, dict[str, Any]]:
        raise NotImplementedError

    def _step(self, actions: np.ndarray) -> list[Ending]:
        self._check_not_ended("step")
        endings = self._games.step(actions)
        self._has_ended = bool(endings)
        return endings

    def _check_not_ended(self, method: str) -> None:
        if self._has_ended:
            raise ResetNeeded(f"The episode has ended. Call reset() before {method}().")


class Env(OneGame, gymnasium.Env[np.ndarray, Actions]):
    """A `gymnasium.Env` for one player of one game. The bot `teammate` plays the rest of its side."""

    metadata = {"render_modes": RENDER_MODES}

    def __init__(self, task: Task, **arguments: Any) -> None:
        super().__init__(task, arguments, num_envs=1)
        self.observation_space = self.layout.observation_space()
        self.action_space = self.layout.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        self._games.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return self._begun()

    def step(self, action: Actions) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        games, layout = self._games, self.layout
        endings = self._step(layout.flatten(action, (), "The action"))
        observation, reward, info = layout.shaped(games.flat_observations[0]), games.rewards.item(), games.step_info(0)
        if not endings:
            return observation, reward, False, False, info
        return observation, reward, games.terminated.item(), games.truncated.item(), endings[0].metrics | info

    def _begun(self) -> tuple[np.ndarray, dict[str, Any]]:
        self._has_ended = False
        return self._games.observations()[0], {}
