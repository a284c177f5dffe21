"""Imports a user's bot from a file or a folder."""

from __future__ import annotations

import importlib.util
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from .supertuxkart import OWN_FIELDS, TeamAdapter
from .supertuxkart_camera import CAMERA


class InvalidBot(Exception):
    """The code ran, but does not keep to the contract."""


Prepared = tuple[Callable[[Any], Any], dict[str, Any]]


def load_bot(path: Path) -> Callable[[Any], Prepared]:
    """Imports a bot. The result takes a seat, and gives the bot's `create_agent` and its choice of level and camera."""
    for module in _candidates(path):
        if hasattr(module, "create_agent"):
            return partial(_prepare_module, module)
        if hasattr(module, "Team"):
            return partial(_prepare_team, module.Team)
    raise InvalidBot(f"{path} must define create_agent(seat), or a SuperTuxKart class Team.")


def _prepare_module(module: ModuleType, _seat: Any) -> Prepared:
    return module.create_agent, {**_level_choice(module), **_camera_choice(module)}


def _level_choice(module: ModuleType) -> dict[str, Any]:
    """Only text counts, since a bot may well have a number called `level`, or a network of a layer's name."""
    level = getattr(module, "level", None)
    if not isinstance(level, str):
        return {}
    texts = {name: value for name, value in vars(module).items() if isinstance(value, (str, Path))}
    return {"level": level, "paths": {name: str(Path(module.__file__).parent / path) for name, path in texts.items()}}


def _camera_choice(module: ModuleType) -> dict[str, Any]:
    """Likewise, only a dict counts."""
    camera = getattr(module, "camera", None)
    return {"camera": camera} if isinstance(camera, dict) else {}


def _prepare_team(team_class: type, seat: Any) -> Prepared:
    """The team is made before its camera is chosen, since it may set its `agent_type` in `__init__`."""
    if not seat.arena.startswith("hockey-"):
        raise InvalidBot(f"A SuperTuxKart Team plays hockey, not {seat.arena}.")
    # The course's teams were written when `torch.load` took whole models by default. Their code is already running.
    if "TORCH_FORCE_WEIGHTS_ONLY_LOAD" not in os.environ:
        os.environ.setdefault("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", "1")
    team = team_class()
    kind = getattr(team, "agent_type", "state")
    if kind not in ("state", "image"):
        raise InvalidBot(f"Team.agent_type is {kind!r}, not 'state' or 'image'.")
    keep = [field.name for field in seat.observation.fields if field.name in OWN_FIELDS]
    return partial(TeamAdapter, team), {"camera": {**CAMERA, "keep": keep}} if kind == "image" else {}


def _candidates(path: Path) -> Iterator[ModuleType]:
    folder = path if path.is_dir() else path.parent
    sys.path.insert(0, str(folder))
    if path.is_dir() or (folder / "__init__.py").exists():
        sys.path.append(str(folder.parent))
    package = _import_package(folder, run_init=path.is_dir())
    if path.is_dir():
        yield package
    for file in [folder / "player.py", folder / "agent.py"] if path.is_dir() else [path]:
        if file.exists():
            name = f"{package.__name__}.{file.stem.replace('.', '_')}"
            yield sys.modules.get(name) or _import(name, file)


def _import_package(folder: Path, run_init: bool) -> ModuleType:
    """Makes the bot's folder a package, so that its relative imports work, under its own name if that is free."""
    name = folder.name
    if not (name.isidentifier() and name not in sys.modules and (folder / "__init__.py").exists()):
        name = "touchline_bot"
    if run_init and (folder / "__init__.py").exists():
        return _import(name, folder / "__init__.py")
    package = sys.modules[name] = ModuleType(name)
    package.__path__ = [str(folder)]
    return package


def _import(name: str, file: Path) -> ModuleType:
    # Without a loader, an extension in capitals is not taken for Python.
    spec = importlib.util.spec_from_file_location(name, file, loader=SourceFileLoader(name, str(file)))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
