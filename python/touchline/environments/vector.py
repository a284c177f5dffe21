from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from .arguments import Task
from .errors import InputError
from .games import RENDER_MODES, Ending, Games
from .layout import Actions
from .parallel import agent_names

MODES = (AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP)


class _Batched:
    """Many games, whose arrays and infos all begin with the same axes."""

    metadata: dict[str, Any] = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": RENDER_MODES}

    def _open(self, task: Task, arguments: Mapping[str, Any], mode: AutoresetMode | str, **size: int) -> None:
        chosen = next((one for one in MODES if mode in (one, one.value)), None)
        if chosen is None:
            raise InputError(f"autoreset_mode must be {MODES[0]} or {MODES[1]}, not {mode!r}.")
        self._restarts = chosen is AutoresetMode.SAME_STEP
        self._games = Games(task, arguments, restarts=self._restarts, **size)
        self.metadata = {**self._games.metadata, "autoreset_mode": chosen}
        self.render_mode = self._games.render_mode
        self.layout = self._games.layout
        self.single_observation_space = self.layout.observation_space()
        self.single_action_space = self.layout.action_space()
        self.single_state_space = self.layout.state_space()

    def _lay_out(self, *axes: int) -> None:
        self._axes = axes
        self.rows = self._games.rows._make(part.reshape(axes) for part in self._games.rows)
        self.observation_space, self.action_space = self.single_observation_space, self.single_action_space
        for length in reversed(axes):
            self.observation_space = batch_space(self.observation_space, length)
            self.action_space = batch_space(self.action_space, length)
        self._returns, self._lengths = np.zeros(axes), np.zeros(axes, int)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        self._games.reset(seed, options)
        self._returns[:] = self._lengths[:] = 0
        return self._shaped(self._games.observations()), {}

    def step(self, actions: Actions) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        games = self._games
        endings = games.step(self.layout.flatten(actions, self._axes, "The actions"))
        arrays = games.observations(), games.rewards.copy(), games.terminated.copy(), games.truncated.copy()
        if len(self._axes) > 1:
            arrays = tuple(map(self._shaped, arrays))
        self._returns += arrays[1]
        self._lengths += 1
        info = self._ending_info(endings) if endings else {}
        if games.has_step_info:
            info |= self._step_info()
        return (*arrays, info)

    def state(self) -> np.ndarray:
        """For each game, every player's observation of the arena end to end, the opponents' last."""
        return self._games.states()

    def _shaped(self, rows: np.ndarray) -> np.ndarray:
        return rows.reshape(*self._axes, *rows.shape[1:])

    def _objects(self, by_row: Mapping[int, Any]) -> np.ndarray:
        objects = np.full(self._games.players, None)
        for row, value in by_row.items():
            objects[row] = value
        return self._shaped(objects)

    def _step_info(self) -> dict[str, Any]:
        games, everyone = self._games, np.ones(self._axes, bool)
        terms = {name: self._shaped(games.terms[:, at].copy()) for at, name in enumerate(self.layout.reward_terms)}
        events = self._objects({row: games.events_of(row) for row in range(games.players)})
        return _masked({"events": events, "reward_terms": _masked(terms, everyone)}, everyone)

    def _ending_info(self, endings: list[Ending]) -> dict[str, Any]:
        """What Gymnasium's `_add_info` would give, a metric at a time rather than a number at a time."""
        rows = [ending.row for ending in endings]
        ended = np.zeros(self._axes, bool)
        ended.flat[rows] = True
        metrics = {name: np.zeros(self._axes) for name in endings[0].metrics}
        for name, values in metrics.items():
            values.flat[rows] = [ending.metrics.get(name, np.nan) for ending in endings]
        if not self._restarts:
            return _masked(metrics, ended)
        info = {
            "final_obs": self._objects({ending.row: ending.observation for ending in endings}),
            "final_state": self._objects({ending.row: ending.state for ending in endings}),
            "final_info": _masked(metrics, ended),
            # Gymnasium's RecordEpisodeStatistics miscounts in this mode, and stops if these keys are present.
            "episode": _masked({"r": self._returns * ended, "l": self._lengths * ended}, ended),
        }
        self._returns[ended] = self._lengths[ended] = 0
        return _masked(info, ended)


def _masked(info: dict[str, Any], mask: np.ndarray) -> dict[str, Any]:
    return info | {f"_{key}": mask.copy() for key in info}


class VectorEnv(_Batched, gymnasium.vector.VectorEnv[np.ndarray, Actions, np.ndarray]):
    """A `gymnasium.vector.VectorEnv` of `num_envs` players, in as many games as it takes to seat them.

    Teammates have neighbouring rows, and `rows.game`, `rows.team` and `rows.player` say whose each row is. By default a
    game resets in the step that ends it. Gymnasium's vector wrappers need `autoreset_mode=AutoresetMode.NEXT_STEP`.
    """

    def __init__(
        self, task: Task, num_envs: int, *, autoreset_mode: AutoresetMode | str = MODES[0], **arguments: Any
    ) -> None:
        self._open(task, arguments, autoreset_mode, num_envs=num_envs)
        self.num_envs = self._games.players
        self._lay_out(self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        begun = super().reset(seed=seed, options=options)
        gymnasium.vector.VectorEnv.reset(self, seed=None if seed is None else int(seed))
        return begun

    def render(self) -> tuple[np.ndarray, ...] | None:
        """Each row's game."""
        pictures = self._games.pictures()
        return None if pictures is None else tuple(pictures[self.rows.game])

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_games"):
            self._games.close()


class ParallelVectorEnv(_Batched):
    """`num_games` games of the agents of `ParallelEnv`. Arrays have an axis of games, and then one of agents."""

    def __init__(
        self, task: Task, num_games: int, *, autoreset_mode: AutoresetMode | str = MODES[0], **arguments: Any
    ) -> None:
        self._open(task, {"opponents": "self", **arguments}, autoreset_mode, num_games=num_games)
        if len(set(np.bincount(self._games.rows.game))) > 1:
            self.close()
            raise InputError('Every game needs the same agents, so opponents cannot mix "self" with others.')
        self.possible_agents = agent_names(self._games.rows)
        self.num_games, self.num_agents = self._games.count, len(self.possible_agents)
        self._lay_out(self.num_games, self.num_agents)

    def render(self) -> np.ndarray | None:
        return self._games.pictures()

    def close(self) -> None:
        self._games.close()
