"""The process that a Python bot runs in. It mirrors agents/hosts/javascript-host.ts."""

from __future__ import annotations

import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import CoroutineType
from typing import Any, NoReturn

from .channel import Channel
from .debug import Debug
from .loading import InvalidBot, Prepared, load_bot
from .observation import numbers_in, observation_type

MAX_FRAMES = 4
# The exit code of a match that ended in order. It is not 0, which a bot that gives up might use itself.
MATCH_OVER = 113


class Fields(dict):
    """A JSON object that reads as `seat["team"]` or `seat.team`, and `seat.step_seconds` for `stepSeconds`."""

    def __getattr__(self, name: str) -> Any:
        first, *rest = name.split("_")
        try:
            return self[first + "".join(word.title() for word in rest)]
        except KeyError:
            raise AttributeError(name) from None


def _plain(value: Any) -> Any:
    """NumPy and PyTorch values as numbers or lists. Anything else goes as text, for the server to name."""
    if not hasattr(value, "tolist"):
        return repr(value)
    return value.item() if all(length == 1 for length in getattr(value, "shape", [0])) else value.tolist()


_encode = json.JSONEncoder(default=_plain, separators=(",", ":"), check_circular=False).encode


def _read_seat(channel: Channel) -> Fields:
    return json.loads(channel.receive()[1], object_hook=Fields)


def _seed_libraries(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(seed)


def _play(channel: Channel, prepare: Callable[[Any], Prepared], debug: Debug) -> None:
    seat = _read_seat(channel)
    _seed_libraries(seat.seed)
    create_agent, choice = prepare(seat)
    camera = choice.get("camera")
    if camera is not None:
        channel.send(_encode({"seatWith": camera}))
        seat = _read_seat(channel)
    seat["action"] = seat.levels.get(choice.get("level"), seat.action)
    observation = observation_type(seat.observation)
    size = seat.observation.size
    starts = range(0, seat.players * size, size)

    # As an attribute, so that the seat is still plain data to `json.dumps`.
    seat.debug = debug
    bot = create_agent(seat)
    act = getattr(bot, "act", bot)
    if not callable(act):
        raise InvalidBot('create_agent must return an object with a method "act", or a function.')
    layers = {name: choice.get("paths", {}).get(name) for level in seat.levels.values() for name in level.layers}
    level = choice.get("level") if seat.levels else None
    channel.send(_encode({**layers, "loadout": getattr(bot, "loadout", None), "camera": camera, "level": level}))

    while (question := channel.receive())[0]:
        numbers = numbers_in(question[1], as_array=camera is not None)
        actions = act([observation(numbers[start : start + size]) for start in starts])
        if isinstance(actions, CoroutineType):
            import asyncio  # Slow to import, and seldom needed.

            actions = asyncio.run(actions)
        channel.send(_encode({"actions": actions, **debug.take()}), is_reply=True)


def _describe(error: BaseException) -> str:
    """The error, with the frames of its traceback that are the user's own."""
    ours = (str(Path(__file__).parent), "<frozen")
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
    own = [frame for frame in frames if "site-packages" not in frame.filename] or frames
    places = [f"    at {frame.name} ({frame.filename}:{frame.lineno})" for frame in reversed(own[-MAX_FRAMES:])]
    # Python prints a syntax error's place above its cause. The cause goes first, since only that line is always shown.
    lines = sorted(traceback.format_exception_only(type(error), error), key=lambda line: line.startswith(" "))
    return "\n".join(["".join(lines).strip(), *places])


def _not_copied_by_a_fork() -> object:
    """Forks lack our threads, and share our open files, shared memory and child processes. None, if we cannot tell."""
    if not os.path.isdir("/proc/self/task"):
        return None
    children = [file.read_text() for file in Path("/proc/self/task").glob("*/children")]
    shared_memory = Path("/proc/self/maps").read_bytes().count(b" rw-s ")
    return os.listdir("/proc/self/task"), os.listdir("/proc/self/fd"), shared_memory, children


def _fork_for_each_match() -> None:
    """Returns only in children, each of which finds the bot as it was just after its import."""
    while child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if code < 0:
            os.kill(os.getpid(), -code)
        if code != MATCH_OVER:
            os._exit(code)


def main(path: str, matches: str = "many") -> NoReturn:
    channel, debug = Channel(), Debug()
    try:
        before = _not_copied_by_a_fork()
        prepare = load_bot(Path(path))
        reusable = matches == "many" and before is not None and _not_copied_by_a_fork() == before
        if reusable:
            _fork_for_each_match()
        _play(channel, prepare, debug)
    except InvalidBot as error:
        channel.send(_encode({"error": str(error), "status": "invalid"}))
    except BaseException as error:
        channel.send(_encode({"error": _describe(error), **debug.take()}))
    else:
        channel.send(_encode({"reusable": reusable}))
        os._exit(MATCH_OVER)
    os._exit(1)
