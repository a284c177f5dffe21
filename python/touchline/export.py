"""Writes a PyTorch policy as a file that Touchline plays."""

from __future__ import annotations

import json
import warnings
from os import PathLike, fspath

import onnx
import torch

from .environments import InputError, Layout


class _Player(torch.nn.Module):
    """Carries a policy's outputs to their places in a whole action, whose other numbers are 0."""

    def __init__(self, policy: torch.nn.Module, layout: Layout) -> None:
        super().__init__()
        self.policy = policy
        self.register_buffer("placing", torch.eye(layout.action_size)[layout.columns])

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        actions = self.policy(observations)
        expected = (len(observations), len(self.placing))
        if actions.shape != expected:
            raise InputError(f"The policy must give actions of shape {expected}, not {tuple(actions.shape)}.")
        return actions.float() @ self.placing


def export_policy(policy: torch.nn.Module, layout: Layout, path: str | PathLike[str]) -> None:
    """`policy` maps a batch of observations to a batch of actions of the environment that `layout` is from."""
    device = next(policy.parameters(), torch.empty(0)).device
    player = _Player(policy, layout).to(device).train(policy.training)
    example = torch.zeros(2, *layout.observation_shape, device=device)
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but its successor needs one more package. Only shapes are read in Python.
        warnings.simplefilter("ignore", DeprecationWarning)
        warnings.filterwarnings("ignore", category=torch.jit.TracerWarning, module=__name__)
        names = {"input_names": ["observations"], "output_names": ["actions"]}
        axes = {"observations": {0: "players"}, "actions": {0: "players"}}
        torch.onnx.export(player, (example,), fspath(path), dynamic_axes=axes, dynamo=False, **names)
    if layout.camera:
        model = onnx.load(fspath(path))
        model.metadata_props.add(key="touchline.camera", value=json.dumps(layout.camera))
        onnx.save(model, fspath(path))
