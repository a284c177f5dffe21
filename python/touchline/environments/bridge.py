"""One Node process, and the frames that pass to and from it. The other end is training/bridge/."""

from __future__ import annotations

import json
import math
import os
import struct
import subprocess
import weakref
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

import numpy as np

from .errors import InputError, NodeError

PROTOCOL = 3
HEADER = struct.Struct("<II")
SEED = struct.Struct("<I")
RESET, STEP, CLOSE = range(1, 4)
DESCRIPTION, STATE, ENDINGS, FINAL_OBSERVATIONS, REFUSAL, FAILURE = range(1, 7)
# How long Node may take to dismiss its bots and leave, before it is killed.
GRACE_SECONDS = 2


class Ending(NamedTuple):
    """The end of one player's episode."""

    row: int
    observation: np.ndarray
    metrics: dict[str, float]


class Bridge:
    """Asking and receiving are separate calls, so that several processes can work at once."""

    def __init__(self, command: list[str], folder: str, request: dict[str, Any]) -> None:
        # In a session of its own, Node is spared a Ctrl-C that is meant for Python.
        self._process = subprocess.Popen(
            [*command, json.dumps({**request, "protocol": PROTOCOL})],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._questions, self._answers = self._process.stdin, self._process.stdout
        self.stop = weakref.finalize(self, _stop, self._process, os.getpid())

    def receive_description(self, first_row: int) -> dict[str, Any]:
        """The first answer. `first_row` is where this process's players come among the caller's."""
        kind, length = self._read_header()
        if kind != DESCRIPTION:
            self._raise(kind, length)
        description = json.loads(self._answers.read(length))
        players, size = description["players"], description["observation"]["size"]
        self.rows = slice(first_row, first_row + players)
        fields = [("observations", "<f4", (players, size)), ("rewards", "<f4", (players,))]
        fields += [("terminated", "?", (players,)), ("truncated", "?", (players,))]
        self._state = bytearray(np.dtype(fields).itemsize)
        record = np.frombuffer(self._state, fields)
        self.arrays = tuple(record[name][0] for name, *_ in fields)
        """Views of the latest state."""
        self._final_observations = np.empty((players, size), "<f4")
        return description

    def ask(self, kind: int, payload: bytes) -> None:
        try:
            self._questions.write(HEADER.pack(kind, len(payload)) + payload)
            self._questions.flush()
        except BrokenPipeError:
            self._raise_stopped()

    def receive_state(self) -> list[Ending]:
        """Overwrites `arrays`."""
        kind, length = self._read_header()
        endings = []
        if kind == ENDINGS:
            endings = self._read_endings(length)
            kind, length = self._read_header()
        if kind != STATE or self._answers.readinto(self._state) != length:
            self._raise(kind, length)
        return endings

    def _read_endings(self, length: int) -> list[Ending]:
        text = self._answers.read(length)
        self._read_header()
        self._answers.readinto(self._final_observations)
        endings = []
        for game in json.loads(text):
            # JSON has null for NaN.
            metrics = {name: math.nan if value is None else float(value) for name, value in game["metrics"].items()}
            for row in range(game["first"], game["end"]):
                endings.append(Ending(self.rows.start + row, self._final_observations[row].copy(), metrics))
        return endings

    def _read_header(self) -> tuple[int, int]:
        header = self._answers.read(HEADER.size)
        if len(header) < HEADER.size:
            self._raise_stopped()
        return HEADER.unpack(header)

    def _raise(self, kind: int, length: int) -> NoReturn:
        if kind not in (REFUSAL, FAILURE):
            self._raise_stopped()
        raise (InputError if kind == REFUSAL else NodeError)(json.loads(self._answers.read(length)))

    def _raise_stopped(self) -> NoReturn:
        self.stop()
        code = self._process.returncode
        how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
        raise NodeError(f"Touchline's Node process {how}. Anything that it printed is on stderr.") from None


def _stop(process: subprocess.Popen[bytes], owner: int) -> None:
    if os.getpid() != owner:
        return
    process.stdout.close()
    # Closing the pipe is not enough: a fork of this process may hold it open.
    with suppress(BrokenPipeError), process.stdin as questions:
        questions.write(HEADER.pack(CLOSE, 0))
    try:
        process.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
