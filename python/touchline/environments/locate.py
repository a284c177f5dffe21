"""Finds Node, and the Touchline that it should run."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from .errors import NodeError

SCRIPT = "dist/training/bridge/main.js"


def bridge_command() -> list[str]:
    node = shutil.which("node")
    if node is None:
        raise NodeError("Touchline's games run in Node, and there is no `node` on the PATH. Install Node 20 or later.")
    return [node, str(_home() / SCRIPT)]


def _home() -> Path:
    chosen = os.environ.get("TOUCHLINE_HOME")
    folders = [Path(chosen).resolve()] if chosen else list(_usual_folders())
    for folder in folders:
        if (folder / SCRIPT).is_file():
            return folder
    for folder in folders:
        if (folder / "training/bridge").is_dir():
            raise NodeError(f"The Touchline checkout at {folder} is not built. Run `npm install` there.")
    if chosen:
        raise NodeError(
            f"TOUCHLINE_HOME is {chosen}, which has no {SCRIPT}. Name a checkout or node_modules/touchline."
        )
    raise NodeError(
        "Cannot find Touchline's Node package. Install it with npm in this folder or one above it, "
        "or set TOUCHLINE_HOME to a checkout or to node_modules/touchline."
    )


def _usual_folders() -> Iterator[Path]:
    """The Touchline that this package came from is first, since that one is sure to be of the same version."""
    yield Path(__file__).resolve().parents[3]
    for installed in metadata.distributions(name="touchline"):
        # pip records the folder that it installed from (PEP 610).
        origin = urlparse(json.loads(installed.read_text("direct_url.json") or "{}").get("url", ""))
        if origin.scheme == "file":
            yield Path(url2pathname(origin.path)).parent
    for folder in (Path.cwd(), *Path.cwd().parents):
        yield folder / "node_modules/touchline"
    if command := shutil.which("touchline"):
        yield Path(command).resolve().parent.parent
