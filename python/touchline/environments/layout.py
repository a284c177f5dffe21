from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, MultiDiscrete, Space
from numpy.typing import ArrayLike

from .errors import InputError

BYTE_CHANNELS = {"red", "green", "blue", "grey"}

Actions = ArrayLike | Mapping[str, ArrayLike]


class Layout:
    """An environment's `layout`: what the numbers in one player's observation and action mean."""

    def __init__(self, description: dict[str, Any], flat: bool) -> None:
        observation, action = description["observation"], description["action"]
        self._controls = description["controls"]
        self.arena: str = description["arena"]
        self.options: dict[str, Any] = description["options"]
        self.step_seconds: float = description["stepSeconds"]
        self.observation_size: int = observation["size"]
        self.state_size: int = description["stateSize"]
        self.reward_terms: list[str] = description["terms"]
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
        """The slice of each field of an observation, by name."""
        by_offset = {field["offset"]: field for field in action["fields"]}
        given = {at: by_offset[column] for at, column in enumerate(self.columns) if column in by_offset}
        self.action = {field["name"]: _span(at, field["size"]) for at, field in given.items()}
        """The slice of each field of an action, by name."""
        self.choices = {field["name"]: field["choices"] for field in given.values() if "choices" in field}
        """The name of each number of a field that is a choice, such as a drill."""
        self.optional = [field["name"] for field in given.values() if field.get("formerly") == "absent"]
        """Fields that may be left out of an action, and are then 0."""
        self.least_size = max((at.stop for name, at in self.action.items() if name not in self.optional), default=0)
        """An action as an array may end after so many numbers, since only those fields follow."""
        self._is_dict = not flat and bool(self.choices) and len(given) > 1

    def observation_space(self) -> Box:
        low, high = (0, 255) if self._type is np.uint8 else (-np.inf, np.inf)
        return Box(low, high, self.observation_shape, self._type)

    def state_space(self) -> Box:
        return Box(-np.inf, np.inf, (self.state_size,), np.float32)

    def action_space(self) -> Space:
        if self._is_dict:
            return Dict([(name, _space_of(self._controls[span])) for name, span in self.action.items()])
        return _space_of(self._controls)

    def shaped(self, flat: np.ndarray) -> np.ndarray:
        """A copy of one observation or many, in the shape and type of the space."""
        if not self.is_image:
            return flat.copy()
        return flat.reshape(*flat.shape[:-1], *self.observation_shape).astype(self._type)

    def flatten(self, actions: Actions, batch: tuple[int, ...], subject: str) -> np.ndarray:
        """Checks a batch of actions, as an array or by field, and gives its numbers."""
        if type(actions) is np.ndarray or not isinstance(actions, Mapping):
            return _numbers(actions, batch, len(self.columns), subject, self.least_size)
        self.check_fields(actions, subject)
        numbers = np.zeros((*batch, len(self.columns)), np.float32)
        for name, given in actions.items():
            at = self.action[name]
            numbers[..., at] = _numbers(given, batch, at.stop - at.start, f'{subject}, in "{name}",')
        return numbers

    def check_fields(self, actions: Mapping[str, Any], subject: str) -> None:
        if {*actions, *self.optional} != self.action.keys():
            raise InputError(f"{subject} must have the fields {list(self.action)}, not {list(actions)}.")


def _numbers(given: ArrayLike, batch: tuple[int, ...], size: int, subject: str, least_size: int = 0) -> np.ndarray:
    """A lone number needs no axis of its own."""
    shape = (*batch, size)
    try:
        numbers = np.asarray(given, np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"{subject} must be numbers in an array of shape {shape}: {error}") from None
    if numbers.shape != shape:
        if size == 1 and numbers.shape == batch:
            numbers = numbers.reshape(shape)
        elif least_size and numbers.shape == (*batch, least_size):
            numbers = np.concatenate([numbers, np.zeros((*batch, size - least_size), np.float32)], axis=-1)
        else:
            raise InputError(f"{subject} must have the shape {shape}, not {numbers.shape}.")
    # argmax finds the first NaN, if there is one, several times faster than isnan and any.
    largest = numbers.argmax()
    if math.isnan(numbers.item(largest)):
        raise InputError(f"{subject} must not hold NaN, as at {[int(at) for at in np.unravel_index(largest, shape)]}.")
    return numbers


def _space_of(controls: list[dict[str, Any]]) -> Space:
    low, high = (np.array([control[end] for control in controls], np.float32) for end in ("min", "max"))
    # Most trainers ignore a space's `start`, so choices that begin elsewhere than at 0 stay a Box.
    if low.any() or not all(control["discrete"] for control in controls):
        return Box(low, high)
    return MultiDiscrete(high + 1) if len(controls) > 1 else Discrete(int(high[0]) + 1)


def _span(offset: int, size: int) -> slice:
    return slice(offset, offset + size)
