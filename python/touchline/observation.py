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


def numbers_in(payload: bytes, as_array: bool) -> Any:
    """A list, or else a NumPy array, since an image as a list would cost more than drawing it."""
    if not as_array:
        return memoryview(payload).cast("f").tolist()
    import numpy  # A bot with no camera needs nothing installed.

    return numpy.frombuffer(payload, numpy.float32).copy()


def observation_type(layout: dict[str, Any]) -> type[Observation]:
    """A class whose properties slice a field only when it is asked for."""
    readers = {field["name"]: _field_reader(field) for field in layout["fields"]}
    properties = {name: property(lambda self, read=read: read(self.vector)) for name, read in readers.items()}
    return type("Observation", (Observation,), {"__slots__": (), "_readers": readers, **properties})


def _field_reader(field: dict[str, Any]) -> Reader:
    offset, size, shape = field["offset"], field["size"], field.get("shape", [])
    if field.get("image"):
        return lambda vector: vector[offset : offset + size].reshape(shape)
    return _reader(offset, size, shape)


def _reader(offset: int, size: int, shape: list[int]) -> Reader:
    if len(shape) < 2:
        return itemgetter(slice(offset, offset + size) if shape else offset)
    stride = size // max(shape[0], 1)
    rows = [_reader(offset + row * stride, stride, shape[1:]) for row in range(shape[0])]
    return lambda vector: [read(vector) for read in rows]
