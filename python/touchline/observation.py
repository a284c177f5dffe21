"""Named access to the flat numbers that a player observes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from operator import itemgetter
from typing import Any

Reader = Callable[[list[float]], Any]


class Observation(Mapping):
    """One player's fields, as `seen.puck` or `seen["puck"]`, and all their numbers in `seen.vector`."""

    __slots__ = ("vector",)
    _readers: dict[str, Reader]

    def __init__(self, vector: list[float]) -> None:
        self.vector = vector

    def __getitem__(self, name: str) -> Any:
        return self.vector if name == "vector" else self._readers[name](self.vector)

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return len(self._readers)

    def __repr__(self) -> str:
        return repr(dict(self))


def observation_type(layout: dict[str, Any]) -> type[Observation]:
    """A class whose properties slice a field only when it is asked for."""
    readers = {
        field["name"]: _reader(field["offset"], field["size"], field.get("shape", [])) for field in layout["fields"]
    }
    properties = {name: property(lambda self, read=read: read(self.vector)) for name, read in readers.items()}
    return type("Observation", (Observation,), {"__slots__": (), "_readers": readers, **properties})


def _reader(offset: int, size: int, shape: list[int]) -> Reader:
    if len(shape) < 2:
        return itemgetter(slice(offset, offset + size) if shape else offset)
    stride = size // max(shape[0], 1)
    rows = [_reader(offset + row * stride, stride, shape[1:]) for row in range(shape[0])]
    return lambda vector: [read(vector) for read in rows]
