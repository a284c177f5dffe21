"""Stable-Baselines3's own kind of vector environment, and a way from its models to a match."""

from __future__ import annotations

import warnings
from os import PathLike
from typing import Any

import numpy as np
import torch
from gymnasium.spaces import Box
from stable_baselines3.common import vec_env
from stable_baselines3.common.base_class import BaseAlgorithm

from .environments import InputError
from .environments.arguments import Task
from .environments.games import Games
from .export import export_policy


class VecEnv(vec_env.VecEnv):
    """`VectorEnv` for Stable-Baselines3. By default its action has only the fields that the task marks."""

    def __init__(self, task: Task, num_envs: int, **arguments: Any) -> None:
        # Stable-Baselines3 has no policy for a Dict of actions.
        self._games = Games(task, {"actions": "task", "flat": True, **arguments}, restarts=True, num_envs=num_envs)
        self.layout, self.rows, self.render_mode = self._games.layout, self._games.rows, self._games.render_mode
        super().__init__(num_envs, self.layout.observation_space(), self.layout.action_space())
        self.metadata |= self._games.metadata

    def reset(self) -> np.ndarray:
        self._games.reset(self._seeds[0], self._options[0])
        self._reset_seeds()
        self._reset_options()
        return self._games.observations()

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        games = self._games
        endings = games.step(self.layout.flatten(self._actions, (self.num_envs,), "The actions"))
        infos = [games.step_info(row) for row in range(self.num_envs)]
        for row, metrics, last, _ in endings:
            infos[row] |= {**metrics, "terminal_observation": last, "TimeLimit.truncated": bool(games.truncated[row])}
            if "success" in metrics:
                infos[row]["is_success"] = metrics["success"] > 0
        return games.observations(), games.rewards.copy(), games.terminated | games.truncated, infos

    def get_images(self) -> list[np.ndarray | None]:
        pictures = self._games.pictures()
        return [None if pictures is None else pictures[game] for game in self.rows.game]

    def close(self) -> None:
        self._games.close()

    def get_attr(self, attr_name: str, indices: vec_env.base_vec_env.VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: vec_env.base_vec_env.VecEnvIndices = None) -> None:
        raise NotImplementedError("The games run in Node, and have no attributes to set.")

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> list[Any]:
        raise NotImplementedError("The games run in Node, and have no methods to call.")

    def env_is_wrapped(self, wrapper_class: type, indices: vec_env.base_vec_env.VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


class _Deterministic(torch.nn.Module):
    """What `predict(..., deterministic=True)` gives for a raw observation. A match clamps the actions itself."""

    def __init__(self, model: BaseAlgorithm) -> None:
        super().__init__()
        self.policy = model.policy
        self.normaliser = model.get_vec_normalize_env()
        self.transposes = vec_env.is_vecenv_wrapped(model.env, vec_env.VecTransposeImage)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        policy, normaliser, constant = self.policy, self.normaliser, observations.new_tensor
        if normaliser is not None and normaliser.norm_obs:
            deviation = np.sqrt(normaliser.obs_rms.var + normaliser.epsilon)
            scores = (observations - constant(normaliser.obs_rms.mean)) / constant(deviation)
            observations = scores.clamp(-normaliser.clip_obs, normaliser.clip_obs)
        if self.transposes:
            observations = observations.permute(0, 3, 1, 2)
        actions = policy._predict(observations, deterministic=True)
        space = policy.action_space
        if isinstance(space, Box) and policy.squash_output:
            return constant(space.low) + (actions + 1) * constant((space.high - space.low) / 2)
        return actions


def export_model(model: BaseAlgorithm, path: str | PathLike[str]) -> None:
    """Writes a model's policy as ONNX, with the statistics of any `VecNormalize` baked in."""
    if model.env is None:
        raise InputError("The model has no environment to take its layout from. Load it with env=...")
    [layout] = model.env.get_attr("layout", 0)
    with warnings.catch_warnings():
        # The normaliser's statistics are meant to be constants.
        warnings.simplefilter("ignore", torch.jit.TracerWarning)
        export_policy(_Deterministic(model).eval(), layout, path)
