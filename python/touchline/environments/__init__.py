"""Gymnasium and PettingZoo environments. Every game runs in Node, and these are its clients."""

import gymnasium

from .errors import InputError, NodeError
from .layout import Layout
from .parallel import ParallelEnv
from .single import Env
from .vector import VectorEnv

__all__ = ["Env", "InputError", "Layout", "NodeError", "ParallelEnv", "VectorEnv"]

gymnasium.register("Touchline-v0", entry_point=f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv")
