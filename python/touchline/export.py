"""Writes a PyTorch policy as a file that Touchline plays."""

from __future__ import annotations

import copy
import io
import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

import onnx
import torch

from .environments import InputError, Layout


def _product(actions: torch.Tensor, placing: torch.Tensor, players: int) -> torch.Tensor:
    # A batch of single choices has no axis for its numbers.
    rows = actions.unsqueeze(1) if actions.dim() == 1 else actions
    if rows.shape != (expected := (int(players), int(placing.shape[0]))):
        raise InputError(f"The policy must give actions of shape {expected}, not {tuple(actions.shape)}.")
    return rows.float() @ placing


class _Player(torch.nn.Module):
    """Carries a policy's outputs to their places in a whole action, whose other numbers are 0."""

    def __init__(self, policy: torch.nn.Module, layout: Layout) -> None:
        super().__init__()
        self.policy, self.layout = policy, layout
        self.register_buffer("placing", torch.eye(layout.action_size)[layout.columns])

    def forward(self, observations: torch.Tensor, *states: torch.Tensor) -> tuple[torch.Tensor, ...]:
        outputs = self.policy(observations, *states)
        actions, *further = outputs if isinstance(outputs, tuple | list) else [outputs]
        next_states = further[len(further) - len(states) :]
        if [getattr(state, "shape", None) for state in next_states] != [state.shape for state in states]:
            raise InputError("The policy's last outputs must be its next states, in the order and shapes of `states`.")
        return self._placed(actions, len(observations)), *next_states

    def _placed(self, actions: torch.Tensor | Mapping[str, torch.Tensor], players: int) -> torch.Tensor:
        layout = self.layout
        if isinstance(actions, Mapping):
            layout.check_fields(actions, "The policy's actions")
            return sum(_product(part, self.placing[layout.action[name]], players) for name, part in actions.items())
        is_short = actions.shape[1:] == (layout.least_size,)
        return _product(actions, self.placing[: layout.least_size] if is_short else self.placing, players)


def export_policy(
    policy: torch.nn.Module, layout: Layout, path: str | PathLike[str], states: Sequence[torch.Tensor] = ()
) -> None:
    """`policy` maps a batch of observations to a batch of actions of the environment that `layout` is from.

    One that remembers is called as `policy(observations, *states)`, and returns `actions, *next_states`. `states` are
    then its zeros for a batch of one.
    """
    if any(state.any() for state in states):
        raise InputError("`states` must be zeros, which is what they start as in a match.")
    if any(parameter.dtype != torch.float32 for parameter in policy.parameters()):
        # The runtime lacks many operations in other precisions.
        policy = copy.deepcopy(policy).float()
    device = next(policy.parameters(), torch.empty(0)).device
    player = _Player(policy, layout).to(device).train(policy.training)
    example = torch.zeros(1 if states else 2, *layout.observation_shape, device=device)
    inputs = (example, *(torch.zeros(state.shape, device=device) for state in states))
    names = [f"state_{index}" for index in range(len(states))]
    exported = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but its successor needs one more package. Only shapes are read in Python.
        warnings.simplefilter("ignore", DeprecationWarning)
        warnings.filterwarnings("ignore", category=torch.jit.TracerWarning, module=__name__)
        torch.onnx.export(
            player,
            inputs,
            exported,
            input_names=["observations", *names],
            output_names=["actions", *(f"next_{name}" for name in names)],
            dynamic_axes=None if states else {"observations": {0: "players"}, "actions": {0: "players"}},
            dynamo=False,
        )
    model = onnx.load_from_string(exported.getvalue())
    onnx.helper.set_model_props(model, layout.metadata)
    Path(path).write_bytes(model.SerializeToString())
