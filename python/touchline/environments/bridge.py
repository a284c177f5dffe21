"""One Node process, and the frames that pass to and from it. The other end is training/bridge/."""

from __future__ import annotations

import errno
import json
import mmap
import os
import select
import struct
import subprocess
import weakref
from contextlib import suppress
from functools import partial
from tempfile import TemporaryFile
from typing import Any, NoReturn

import numpy as np

from ..poller import Poller
from .errors import InputError, NodeError

PROTOCOL = 4
HEADER = struct.Struct("<II")
RESET, STEP, CLOSE, STATE, RENDER, SAVE, RESTORE = range(1, 8)
DESCRIPTION, ARRAYS, NEWS, BYTES, REFUSAL, FAILURE, DECLINED = range(1, 8)
# How long Node may take to dismiss its bots and leave, before it is killed.
GRACE_SECONDS = 2
POLL_SECONDS = 150e-6
CAN_POLL = hasattr(select, "poll")
# On Windows, a write to a pipe whose reader has gone fails with EINVAL.
BROKEN_PIPE = (errno.EPIPE, errno.EINVAL)


class Declined(InputError):
    """Node found the mistake before anything changed, so its games go on."""


class Bridge:
    """Asking and receiving are separate calls, so that several processes can work at once."""

    def __init__(self, command: list[str], folder: str, request: dict[str, Any]) -> None:
        with TemporaryFile() as counter:
            counter.truncate(1)
            self._counter = mmap.mmap(counter.fileno(), 1)
            shared = [counter.fileno()] if CAN_POLL else []
            # In a session of its own, or on Windows a group, Node is spared a Ctrl-C that is meant for Python.
            self._process = subprocess.Popen(
                [*command, json.dumps({**request, "protocol": PROTOCOL, "counter": next(iter(shared), None)})],
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=shared,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        self._questions, self._answers = self._process.stdin, self._process.stdout
        self._asked = 0
        if CAN_POLL:
            pipe = select.poll()
            pipe.register(self._answers, select.POLLIN)
            self._poller = Poller(partial(pipe.poll, 0), POLL_SECONDS)
        self.stop = weakref.finalize(self, _stop, self._process, os.getpid())

    def receive_description(self, first_row: int, first_game: int, has_terms: bool) -> dict[str, Any]:
        """The first answer. The firsts are where this process's players and games come among the caller's."""
        description = json.loads(self.receive_bytes(DESCRIPTION))
        players, size = len(description["rows"]), description["observation"]["size"]
        self.rows = slice(first_row, first_row + players)
        self.games = slice(first_game, first_game + description["rows"][-1][0] + 1)
        fields = [("observations", "<f4", (players, size)), ("rewards", "<f4", (players,))]
        fields += [("terms", "<f4", (players, len(description["terms"]) * has_terms))]
        fields += [("terminated", "?", (players,)), ("truncated", "?", (players,))]
        self._arrays = bytearray(np.dtype(fields).itemsize)
        record = np.frombuffer(self._arrays, fields)
        self.arrays = tuple(record[name][0] for name, *_ in fields)
        """Views of the latest answer."""
        return description

    def ask(self, kind: int, payload: bytes) -> None:
        try:
            self._questions.write(HEADER.pack(kind, len(payload)) + payload)
            self._questions.flush()
        except OSError as error:
            if error.errno not in BROKEN_PIPE:
                raise
            self._raise_stopped()
        # Node polls this, as it cannot poll the pipe.
        self._counter[0] = self._asked = (self._asked + 1) % 256

    def receive_arrays(self) -> list[Any] | None:
        """Overwrites `arrays`. Gives any news that came before them, and then the bytes that go with it."""
        if CAN_POLL:
            self._poller.poll()
        kind, length = self._read_header()
        extras = None
        if kind == NEWS:
            extras = [json.loads(self._answers.read(length))]
            while (header := self._read_header())[0] == BYTES:
                extras.append(self._answers.read(header[1]))
            kind, length = header
        if kind != ARRAYS or self._answers.readinto(self._arrays) != length:
            self._raise(kind, length)
        return extras

    def receive_bytes(self, expected: int = BYTES) -> bytes:
        kind, length = self._read_header()
        if kind != expected or len(payload := self._answers.read(length)) != length:
            self._raise(kind, length)
        return payload

    def _read_header(self) -> tuple[int, int]:
        header = self._answers.read(HEADER.size)
        if len(header) < HEADER.size:
            self._raise_stopped()
        return HEADER.unpack(header)

    def _raise(self, kind: int, length: int) -> NoReturn:
        error = {REFUSAL: InputError, FAILURE: NodeError, DECLINED: Declined}.get(kind)
        if error is None:
            self._raise_stopped()
        raise error(json.loads(self._answers.read(length)))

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
    with suppress(OSError), process.stdin as questions:
        questions.write(HEADER.pack(CLOSE, 0))
    try:
        process.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
