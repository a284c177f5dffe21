"""What every kind of environment shares: Node processes stepped as one."""

from __future__ import annotations

import json
import math
import os
import secrets
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from gymnasium.error import ClosedEnvironmentError, ResetNeeded

from .arguments import Task, as_json, scenario_in
from .bridge import RENDER, RESET, RESTORE, SAVE, STATE, STEP, Bridge, Declined
from .errors import InputError
from .layout import Layout
from .locate import bridge_command

SEED_BITS = 32
MAX_WORKERS = 256
RENDER_MODES = ["rgb_array"]


class Rows(NamedTuple):
    """Whose each row is. The caller's side is team 0, and players are numbered across a game as in its events."""

    game: np.ndarray
    team: np.ndarray
    player: np.ndarray


class Ending(NamedTuple):
    """The end of one player's episode. Its observation and state are here only if the game has started again."""

    row: int
    metrics: dict[str, float]
    observation: np.ndarray | None = None
    state: np.ndarray | None = None


class Games:
    """A row of every array for each player that the caller controls. Each step overwrites the arrays.

    Whatever goes wrong in an exchange, Ctrl-C included, stops the processes, and the next `reset` starts new ones.
    A fork leaves the processes to their owner, and likewise starts its own.
    """

    def __init__(self, task: Task, arguments: Mapping[str, Any], *, restarts: bool, **size: int) -> None:
        """With `restarts` a game that ends starts again in that step, and otherwise in place of the next."""
        self._workers = arguments.get("workers", 1)
        if not isinstance(self._workers, Integral) or not 1 <= self._workers <= MAX_WORKERS:
            raise InputError(f"workers must be a whole number from 1 to {MAX_WORKERS}, not {self._workers!r}.")
        self._request = {**as_json({"task": task, **size}), "arguments": as_json(arguments), "restarts": restarts}
        self.render_mode: str | None = arguments.get("render_mode")
        self.has_step_info = bool(arguments.get("step_info"))
        self._command, self._folder = bridge_command(), os.getcwd()
        self._bridges: list[Bridge] = []
        self._closed = self._playing = False
        self._owner = os.getpid()
        description, self.rows = self._start()
        flat = arguments.get("flat")
        self.layout = Layout(description, flat=arguments.get("level") is None if flat is None else flat)
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": round(1 / self.layout.step_seconds, 3)}
        self._picture_shape = description.get("picture")
        self.players, self.count = self._bridges[-1].rows.stop, self._bridges[-1].games.stop
        self.events: dict[int, list[dict[str, Any]]] = {}
        """Those of the last step, by game."""

    @property
    def playing(self) -> bool:
        """Whether this process has games in progress."""
        return self._playing and self._owner == os.getpid()

    def reset(self, seed: int | None, options: Mapping[str, Any] | None = None) -> None:
        """Without a seed, the first reset draws one, and later ones go on to new episodes."""
        scenario = scenario_in(options)
        if not (seed is None or (isinstance(seed, Integral) and seed >= 0)):
            raise InputError(f"The seed must be one whole number, 0 or more, not {seed!r}.")
        self._ensure_started()
        if seed is None and not self._playing:
            seed = secrets.randbits(SEED_BITS)
        question = {"seed": None if seed is None else int(seed) % 2**SEED_BITS, "scenario": scenario}
        self._exchange(RESET, json.dumps(question).encode(), Bridge.receive_arrays)
        self._take_arrays()
        self._playing = True

    def step(self, actions: np.ndarray) -> list[Ending]:
        """`actions` are as `Layout.flatten` gives them. Returns the episodes that ended."""
        self._check_playing("step")
        bridges, endings = self._bridges, []
        if self.events:
            self.events = {}
        try:
            if len(bridges) == 1:
                bridges[0].ask(STEP, actions.tobytes())
            else:
                for bridge in bridges:
                    bridge.ask(STEP, actions.reshape(self.players, -1)[bridge.rows].tobytes())
            for bridge in bridges:
                if extras := bridge.receive_arrays():
                    endings += self._read_news(bridge, *extras)
        except BaseException:
            self._stop()
            raise
        if len(bridges) > 1:
            self._take_arrays()
        return endings

    def observations(self) -> np.ndarray:
        return self.layout.shaped(self.flat_observations)

    def step_info(self, row: int) -> dict[str, Any]:
        if not self.has_step_info:
            return {}
        terms = dict(zip(self.layout.reward_terms, self.terms[row].tolist(), strict=True))
        return {"events": self.events_of(row), "reward_terms": terms}

    def events_of(self, row: int) -> list[dict[str, Any]]:
        return [dict(event) for event in self.events.get(self.rows.game[row], ())]

    def states(self) -> np.ndarray:
        return self._ask_each_game(STATE, "state", np.float32).reshape(self.count, -1)

    def pictures(self) -> np.ndarray | None:
        if self.render_mode is None:
            return None
        return self._ask_each_game(RENDER, "render", np.uint8).reshape(self.count, *self._picture_shape)

    def save(self) -> bytes:
        return self._ask_each_game(SAVE, "save_state", np.uint8).tobytes()

    def restore(self, state: bytes) -> None:
        if not isinstance(state, bytes | bytearray):
            raise InputError(f"A state is the bytes that save_state() gave, not a {type(state).__name__}.")
        self._ensure_started()
        if not self._playing:
            # This draws the seed of the episodes that follow.
            self.reset(None)
            self._playing = False
        self._exchange(RESTORE, state, Bridge.receive_arrays)
        self._playing = True

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _start(self) -> tuple[dict[str, Any], Rows]:
        try:
            for worker in range(self._workers):
                self._bridges.append(Bridge(self._command, self._folder, {**self._request, "worker": worker}))
            rows, games = [], 0
            for bridge in self._bridges:
                description = bridge.receive_description(len(rows), games, self.has_step_info)
                rows += [(games + game, team, player) for game, team, player in description["rows"]]
                games = bridge.games.stop
            return description, Rows(*np.array(rows).T)
        except BaseException:
            self._stop()
            raise

    def _ensure_started(self) -> None:
        self._check_open()
        if self._owner != os.getpid():
            self._stop()
            self._owner = os.getpid()
        if not self._bridges:
            self._start()

    def _exchange(self, kind: int, payload: bytes, receive: Callable[[Bridge], Any]) -> list[Any]:
        answers, refusals = [], []
        try:
            for bridge in self._bridges:
                bridge.ask(kind, payload)
            for bridge in self._bridges:
                try:
                    answers.append(receive(bridge))
                except Declined as error:
                    refusals.append(str(error))
        except BaseException:
            self._stop()
            raise
        if refusals:
            raise InputError(refusals[0])
        return answers

    def _ask_each_game(self, kind: int, method: str, dtype: type) -> np.ndarray:
        self._check_playing(method)
        return np.frombuffer(bytearray().join(self._exchange(kind, b"", Bridge.receive_bytes)), dtype)

    def _take_arrays(self) -> None:
        """Those of one process are views, which stay up to date."""
        parts = zip(*(bridge.arrays for bridge in self._bridges), strict=True)
        arrays = [np.concatenate(part) if len(part) > 1 else part[0] for part in parts]
        self.flat_observations, self.rewards, self.terms, self.terminated, self.truncated = arrays

    def _read_news(self, bridge: Bridge, news: dict[str, Any], *finals: bytes) -> list[Ending]:
        self.events.update(enumerate(news.get("events", ()), bridge.games.start))
        endings = [
            # JSON has null for NaN.
            Ending(bridge.rows.start + row, {name: math.nan if x is None else float(x) for name, x in metrics.items()})
            for row, metrics in news["endings"]
        ]
        if not finals:
            return endings
        observations, states = (np.frombuffer(part, np.float32) for part in finals)
        observations = self.layout.shaped(observations.reshape(len(endings), -1))
        _, places = np.unique(self.rows.game[[ending.row for ending in endings]], return_inverse=True)
        states = states.reshape(-1, self.layout.state_size)[places]
        return [Ending(*ending[:2], *last) for ending, *last in zip(endings, observations, states, strict=True)]

    def _stop(self) -> None:
        self._playing = False
        while self._bridges:
            self._bridges.pop().stop()

    def _check_playing(self, method: str) -> None:
        if not self.playing:
            self._check_open()
            cause = " A forked process does not inherit a game in progress." if self._playing else ""
            raise ResetNeeded(f"Call reset() before {method}().{cause}")

    def _check_open(self) -> None:
        if self._closed:
            raise ClosedEnvironmentError("This environment is closed.")
