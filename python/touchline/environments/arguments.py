"""Turns what the caller gives into plain data. Node checks what it means."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from .errors import InputError

Task = str | os.PathLike[str] | Mapping[str, Any]
"""A name, a path, or the content of a scenario's file."""


def as_json(arguments: Mapping[str, Any]) -> dict[str, Any]:
    plain = {}
    for name, value in arguments.items():
        try:
            plain[name] = json.loads(json.dumps(value, allow_nan=False, default=_plain))
        except (TypeError, ValueError):
            raise InputError(f"Bad {name}: {value!r} is not made of finite numbers, text, lists and dicts.") from None
    return plain


def scenario_in(options: Mapping[str, Any] | None) -> Any:
    """The one option of `reset`."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise InputError(f"The options of reset() are a dict, not {options!r}.")
    if unknown := [name for name in options if name != "scenario"]:
        raise InputError(f'reset() takes the option "scenario", not {unknown}. The arena\'s go to the constructor.')
    scenario = as_json(options).get("scenario")
    if not isinstance(scenario, str | dict | None):
        raise InputError(f"A scenario is a name, a path or a dict, not {scenario!r}.")
    return scenario


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else os.fspath(value)
