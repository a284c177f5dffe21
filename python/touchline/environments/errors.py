class InputError(ValueError):
    """A `ValueError` for a bad argument, scenario, seed, state or action, or an opponent that forfeits."""


class NodeError(RuntimeError):
    """A `RuntimeError` for when Node or Touchline cannot be found, a task's code throws, or Node dies."""
