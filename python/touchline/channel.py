"""A host's end of its pipe and its mailbox. It mirrors agents/hosts/host-channel.ts and mailbox.ts."""

from __future__ import annotations

import os
import struct

from .poller import Poller

PIPE, MAILBOX = 3, 6
# A frame starts with its kind and its payload's length. In the mailbox it is followed by its own length and its turn.
HEADER = TRAILER = struct.Struct("<II")
SLOT_BYTES = 4096
MAX_POSTED_BYTES = SLOT_BYTES - TRAILER.size
OBSERVATIONS, FIRST_TURN = 2, 4
JSON = 1
POLL_SECONDS = 100e-6


class Channel:
    def __init__(self) -> None:
        self._questions = os.fdopen(PIPE, "rb", closefd=False)
        # That of the latest question, if it was posted.
        self._turn: int | None = None
        self._unread_copy = self._posted_length = 0
        self._poller = Poller(self._has_come, POLL_SECONDS)

    def receive(self) -> tuple[bool, bytes]:
        """Whether the next question is observations, and its payload."""
        if self._unread_copy:
            self._questions.read(self._unread_copy)
        payload = self._read_posted() if self._turn is not None and self._poller.poll() else None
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

    def _has_come(self) -> bool:
        self._posted_length, turn = TRAILER.unpack(os.pread(MAILBOX, TRAILER.size, MAX_POSTED_BYTES))
        return turn == self._turn + 1

    def _read_posted(self) -> bytes | None:
        frame = os.pread(MAILBOX, self._posted_length, MAX_POSTED_BYTES - self._posted_length)
        payload = frame[HEADER.size :]
        return payload if frame.startswith(HEADER.pack(self._turn + 1, len(payload))) else None
