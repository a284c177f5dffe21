from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete

BYTE_CHANNELS = {"red", "green", "blue", "grey"}


class Layout:
    """What the numbers in one player's observation and action mean."""

    def __init__(self, description: dict[str, Any]) -> None:
        observation, action = description["observation"], description["action"]
        self._controls = description["controls"]
        self.arena: str = description["arena"]
        self.options: dict[str, Any] = description["options"]
        self.step_seconds: float = description["stepSeconds"]
        self.observation_size: int = observation["size"]
        self.camera: dict[str, Any] | None = description.get("camera")
        self.metadata: dict[str, str] = description["metadata"]
        """What an ONNX file needs in its metadata to play in a match as it does here."""
        first = observation["fields"][0]
        self.is_image: bool = first.get("image", False) and len(observation["fields"]) == 1
        self.observation_shape = tuple(first["shape"]) if self.is_image else (self.observation_size,)
        """An image alone keeps its axes. With other fields before it, the observation is flat."""
        self._type = np.uint8 if self.is_image and BYTE_CHANNELS.issuperset(first.get("labels", [None])) else np.float32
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
        low, high = (0, 255) if self._type is np.uint8 else (-np.inf, np.inf)
        return Box(low, high, self.observation_shape, self._type)

    def shaped(self, flat: np.ndarray) -> np.ndarray:
        """One observation or many, in the shape and type of the space."""
        return flat.reshape(*flat.shape[:-1], *self.observation_shape).astype(self._type, copy=False)

    def action_space(self) -> Box | MultiDiscrete:
        low, high = (np.array([control[end] for control in self._controls], np.float32) for end in ("min", "max"))
        # Most trainers ignore a MultiDiscrete's `start`, so choices that begin elsewhere than at 0 stay a Box.
        if all(control["discrete"] for control in self._controls) and not low.any():
            return MultiDiscrete(high + 1)
        return Box(low, high)


def _span(offset: int, size: int) -> slice:
    return slice(offset, offset + size)
