"""Waking a process takes longer than a step of hockey. This mirrors core/node/poller.ts."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter

# The most waits for which to stop polling when that fails.
LONGEST_REST = 256


class Poller:
    """Stays awake for a message that comes soon. Where its sender is slow or has no core, that fails and grows rare."""

    def __init__(self, has_come: Callable[[], object], seconds: float) -> None:
        self._has_come, self._seconds = has_come, seconds
        self._next_rest = self._rest_left = 0

    def poll(self) -> bool:
        """Whether it came in time."""
        self._rest_left -= 1
        if self._rest_left >= 0:
            return False
        has_come, deadline, is_late = self._has_come, perf_counter() + self._seconds, False
        while not has_come():
            if is_late:
                self._rest_left, self._next_rest = self._next_rest, min(2 * self._next_rest + 1, LONGEST_REST)
                return False
            is_late = perf_counter() > deadline
        self._next_rest = 0
        return True
