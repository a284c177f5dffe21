class InputError(ValueError):
    """A mistake in an argument, or in a task or bot that one names."""


class NodeError(RuntimeError):
    """The Node side cannot be found, or has stopped."""
