from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete


class Layout:
    """What the numbers in one player's observation and action mean."""

    def __init__(self, description: dict[str, Any]) -> None:
        observation, action = description["observation"], description["action"]
        self._controls = description["controls"]
        self.arena: str = description["arena"]
        self.options: dict[str, Any] = description["options"]
        self.step_seconds: float = description["stepSeconds"]
        self.observation_size: int = observation["size"]
        self.action_size: int = action["size"]
        self.columns: list[int] = [control["column"] for control in self._controls]
        """Where each number of the environment's action lies in the arena's whole action."""
        self.observation = {field["name"]: _span(field["offset"], field["size"]) for field in observation["fields"]}
        self.action = {
            field["name"]: _span(self.columns.index(field["offset"]), field["size"])
            for field in action["fields"]
            if field["offset"] in self.columns
        }

    def observation_space(self) -> Box:
        return Box(-np.inf, np.inf, (self.observation_size,), np.float32)

    def action_space(self) -> Box | MultiDiscrete:
        low, high = (np.array([control[end] for control in self._controls], np.float32) for end in ("min", "max"))
        # Most trainers ignore a MultiDiscrete's `start`, so choices that begin elsewhere than at 0 stay a Box.
        if all(control["discrete"] for control in self._controls) and not low.any():
            return MultiDiscrete(high + 1)
        return Box(low, high)


def _span(offset: int, size: int) -> slice:
    return slice(offset, offset + size)
