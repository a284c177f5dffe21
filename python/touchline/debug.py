"""What a bot draws and logs as it plays. It mirrors agents/debug.ts."""

from __future__ import annotations

from itertools import islice
from typing import Any

# Each is one past its limit, so that whoever checks the marks can tell that there were too many.
MARKS, PLACES, NUMBERS, TEXT = 101, 65, 4, 501


def _place(place: Any) -> list[float] | None:
    """None for what is no place. The match reports that in the bot's log, and plays on."""
    try:
        return [float(number) for number in islice(place, NUMBERS)]
    except (TypeError, ValueError):
        return None


class Debug:
    """A bot's `seat.debug`. A style is `colour`, and the `player` in whose frame the places are."""

    def __init__(self) -> None:
        self._marks: list[dict[str, Any]] = []

    def line(self, start: Any, end: Any, **style: Any) -> None:
        self.path([start, end], **style)

    def path(self, places: Any, **style: Any) -> None:
        self._add(line=[_place(place) for place in islice(places, PLACES)], **style)

    def point(self, at: Any, **style: Any) -> None:
        self._add(point=_place(at), **style)

    def label(self, at: Any, text: Any, **style: Any) -> None:
        self._add(label=str(text)[:TEXT], at=_place(at), **style)

    def log(self, *values: Any) -> None:
        self._add(log=" ".join(map(str, values))[:TEXT])

    def take(self) -> dict[str, Any]:
        """For the host: what the marks since the last call add to an answer."""
        if not self._marks:
            return {}
        marks, self._marks = self._marks, []
        return {"debug": marks}

    def _add(self, **mark: Any) -> None:
        if len(self._marks) < MARKS:
            self._marks.append({key: value for key, value in mark.items() if value is not None})
