"""What every kind of environment shares: checked arguments, and Node processes stepped as one."""

from __future__ import annotations

import json
import math
import os
import secrets
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from numpy.typing import ArrayLike

from .bridge import RESET, SEED, STEP, Bridge, Ending
from .errors import InputError
from .layout import Layout
from .locate import bridge_command

SEED_BITS = 32
MAX_WORKERS = 256

Name = str | os.PathLike[str]


class Games:
    """A row of every array for each player that the caller controls. A game that ends starts again in the same step.

    Whatever goes wrong in an exchange, Ctrl-C included, stops the processes, and the next `reset` starts new ones.
    A fork leaves the processes to their owner, and likewise starts its own.
    """

    def __init__(
        self,
        task: Name,
        num_envs: int | None,
        *,
        options: Mapping[str, Any] | None = None,
        rewards: Mapping[str, float] | None = None,
        starts: Mapping[str, float] | None = None,
        loadout: str | None = None,
        camera: Mapping[str, Any] | None = None,
        opponents: Name | Sequence[Name] = "idle",
        teammate: Name | None = None,
        actions: str | Sequence[str] = "all",
        workers: int = 1,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise InputError("Environments do not render. Pass `camera` for images, or watch with `touchline match`.")
        if not isinstance(workers, Integral) or not 1 <= workers <= MAX_WORKERS:
            raise InputError(f"workers must be a whole number from 1 to {MAX_WORKERS}, not {workers!r}.")
        self._request = _as_json(
            task=task,
            num_envs=num_envs,
            options=options,
            rewards=rewards,
            starts=starts,
            loadout=loadout,
            camera=camera,
            opponents=[opponents] if isinstance(opponents, str | os.PathLike) else opponents,
            teammate=teammate,
            actions=actions,
            workers=workers,
        )
        self._command, self._folder = bridge_command(), os.getcwd()
        self._bridges: list[Bridge] = []
        self._closed = self._playing = False
        self._owner = os.getpid()
        description = self._start()
        self.layout = Layout(description)
        self.teams: list[int] = description["teams"]
        self.players: int = self._bridges[-1].rows.stop
        self._shape = (self.players, len(self.layout.columns))

    @property
    def playing(self) -> bool:
        """Whether this process has games in progress."""
        return self._playing and self._owner == os.getpid()

    def reset(self, seed: int | None) -> np.ndarray:
        """Without a seed, the first reset draws one, and later ones go on to new episodes."""
        self._check_open()
        if self._owner != os.getpid():
            self._stop()
            self._owner = os.getpid()
        if seed is None and not self._playing:
            seed = secrets.randbits(SEED_BITS)
        if not (seed is None or (isinstance(seed, Integral) and seed >= 0)):
            raise InputError(f"The seed must be one whole number, 0 or more, not {seed!r}.")
        if not self._bridges:
            self._start()
        payload = b"" if seed is None else SEED.pack(int(seed) % 2**SEED_BITS)
        self._exchange(RESET, [payload] * len(self._bridges))
        self._playing = True
        return self._arrays()[0]

    def step(self, actions: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, list[Ending]]:
        """New arrays of observations, rewards, terminations and truncations, and the episodes that ended."""
        if not self.playing:
            self._check_open()
            cause = " A forked process does not inherit a game in progress." if self._playing else ""
            raise ResetNeeded(f"Call reset() before step().{cause}")
        numbers = as_actions(actions, self._shape)
        endings = self._exchange(STEP, [numbers[bridge.rows].tobytes() for bridge in self._bridges])
        if self.layout.is_image:
            endings = [ending._replace(observation=self.layout.shaped(ending.observation)) for ending in endings]
        return (*self._arrays(), endings)

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _start(self) -> dict[str, Any]:
        try:
            for worker in range(self._request["workers"]):
                self._bridges.append(Bridge(self._command, self._folder, {**self._request, "worker": worker}))
            rows = 0
            for bridge in self._bridges:
                description = bridge.receive_description(rows)
                rows = bridge.rows.stop
            return description
        except BaseException:
            self._stop()
            raise

    def _exchange(self, kind: int, payloads: list[bytes]) -> list[Ending]:
        try:
            for index, bridge in enumerate(self._bridges):
                bridge.ask(kind, payloads[index])
            endings = []
            for bridge in self._bridges:
                endings += bridge.receive_state()
            return endings
        except BaseException:
            self._stop()
            raise

    def _arrays(self) -> list[np.ndarray]:
        if len(self._bridges) == 1:
            arrays = [array.copy() for array in self._bridges[0].arrays]
        else:
            arrays = [np.concatenate(parts) for parts in zip(*(bridge.arrays for bridge in self._bridges), strict=True)]
        if self.layout.is_image:
            arrays[0] = self.layout.shaped(arrays[0])
        return arrays

    def _stop(self) -> None:
        self._playing = False
        while self._bridges:
            self._bridges.pop().stop()

    def _check_open(self) -> None:
        if self._closed:
            raise ClosedEnvironmentError("This environment is closed.")


def as_actions(actions: ArrayLike, shape: tuple[int, ...], subject: str = "The actions") -> np.ndarray:
    try:
        numbers = np.asarray(actions, np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"{subject} must be numbers in an array of shape {shape}: {error}") from None
    if numbers.shape != shape:
        raise InputError(f"{subject} must have the shape {shape}, not {numbers.shape}.")
    # argmax finds the first NaN, if there is one, several times faster than isnan and any.
    largest = numbers.argmax()
    if math.isnan(numbers.item(largest)):
        raise InputError(f"{subject} must not hold NaN, as at {[int(at) for at in np.unravel_index(largest, shape)]}.")
    return numbers


def refuse_reset_options(options: Mapping[str, Any] | None) -> None:
    if options:
        raise InputError(f"reset() takes no options, not {list(options)}. The arena's go to the constructor.")


def _as_json(**arguments: Any) -> dict[str, Any]:
    """A copy of those that were given, as plain data."""
    plain = {}
    for name, value in arguments.items():
        try:
            if value is not None:
                plain[name] = json.loads(json.dumps(value, allow_nan=False, default=_plain))
        except (TypeError, ValueError):
            raise InputError(f"Bad {name}: {value!r} is not made of finite numbers, text, lists and dicts.") from None
    return plain


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else os.fspath(value)
