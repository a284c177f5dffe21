"""The Python side of Touchline."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .environments import Env, InputError, NodeError, ParallelEnv, ParallelVectorEnv, VectorEnv

__all__ = ["Env", "InputError", "NodeError", "ParallelEnv", "ParallelVectorEnv", "VectorEnv"]

if find_spec("gymnasium"):
    import_module(".registration", __name__)


def __getattr__(name: str) -> Any:
    """Environments load on first use, because every bot imports this package, and a bot needs no NumPy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".environments", __name__), name)
