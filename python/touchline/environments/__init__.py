"""Gymnasium and PettingZoo environments. Every game runs in Node, and these are its clients."""

from importlib import import_module

from .errors import InputError, NodeError
from .layout import Layout
from .parallel import ParallelEnv
from .single import Env
from .vector import ParallelVectorEnv, VectorEnv

__all__ = ["Env", "InputError", "Layout", "NodeError", "ParallelEnv", "ParallelVectorEnv", "VectorEnv"]

# A bot's process starts without the ids.
import_module("..registration", __name__)
