"""A host's end of its pipe and its mailbox. It mirrors agents/hosts/host-channel.ts and mailbox.ts."""

from __future__ import annotations

import os
import struct
from time import perf_counter

PIPE, MAILBOX = 3, 6
# A frame starts with its kind and its payload's length. In the mailbox it is followed by its own length and its turn.
HEADER = TRAILER = struct.Struct("<II")
SLOT_BYTES = 4096
MAX_POSTED_BYTES = SLOT_BYTES - TRAILER.size
OBSERVATIONS, FIRST_TURN = 2, 4
JSON = 1
# How long to poll for a question before sleeping, and the most questions for which to stop polling when that fails.
POLL_SECONDS, LONGEST_REST = 100e-6, 256


class Channel:
    def __init__(self) -> None:
        self._questions = os.fdopen(PIPE, "rb", closefd=False)
        # That of the latest question, if it was posted.
        self._turn: int | None = None
        self._unread_copy = self._rest = self._rest_left = 0

    def receive(self) -> tuple[bool, bytes]:
        """Whether the next question is observations, and its payload."""
        if self._unread_copy:
            self._questions.read(self._unread_copy)
        payload = None if self._turn is None else self._poll(self._turn + 1)
        if payload is not None:
            self._turn += 1
            self._unread_copy = HEADER.size + len(payload)
            return True, payload
        header = self._questions.read(HEADER.size)
        if not header:
            os._exit(1)
        kind, length = HEADER.unpack(header)
        self._turn, self._unread_copy = kind if kind >= FIRST_TURN else None, 0
        return kind == OBSERVATIONS or kind >= FIRST_TURN, self._questions.read(length)

    def send(self, json: str, is_reply: bool = False) -> None:
        """A reply to observations goes wherever the match is looking."""
        payload = json.encode()
        frame = HEADER.pack(JSON, len(payload)) + payload
        if is_reply and self._turn is not None and len(frame) <= MAX_POSTED_BYTES:
            os.pwrite(MAILBOX, frame + TRAILER.pack(len(frame), self._turn), SLOT_BYTES + MAX_POSTED_BYTES - len(frame))
        while frame:
            frame = frame[os.write(PIPE, frame) :]

    def _poll(self, turn: int) -> bytes | None:
        self._rest_left -= 1
        if self._rest_left >= 0:
            return None
        deadline = perf_counter() + POLL_SECONDS
        while True:
            is_late = perf_counter() > deadline
            length, posted = TRAILER.unpack(os.pread(MAILBOX, TRAILER.size, MAX_POSTED_BYTES))
            if posted == turn:
                self._rest_left = self._rest = 0
                frame = os.pread(MAILBOX, length, MAX_POSTED_BYTES - length)
                payload = frame[HEADER.size :]
                return payload if frame.startswith(HEADER.pack(turn, len(payload))) else None
            if is_late:
                self._rest_left = self._rest = min(2 * self._rest + 1, LONGEST_REST)
                return None
