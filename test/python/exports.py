"""Exports an untrained policy from each environment in its argument. Prints what each sees and does in two steps."""

import json
import sys

import torch

from touchline.environments import Env, Layout
from touchline.export import export_policy


class Policy(torch.nn.Module):
    """It remembers, and gives a value besides."""

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.core = torch.nn.LSTM(layout.observation_size, 4, num_layers=2)
        self.head = torch.nn.Linear(4, len(layout.columns))
        torch.nn.init.constant_(self.head.bias, 0.3)  # A kart then drives.

    def forward(self, observations: torch.Tensor, h: torch.Tensor, c: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features, (h, c) = self.core(observations.flatten(1)[None] / 100, (h, c))
        return self.head(features[0]), features.sum(-1), h, c


torch.manual_seed(0)
played = {}
for name, settings in json.loads(sys.argv[1]).items():
    with Env(**settings) as env:
        policy, states = Policy(env.layout).double(), [torch.zeros(2, 1, 4).double()] * 2
        export_policy(policy, env.layout, f"{name}.onnx", states)
        observation, played[name] = env.reset(seed=0)[0], []
        for _ in range(2):
            assert observation in env.observation_space
            actions, _, *states = policy(torch.tensor(observation).double()[None], *states)
            played[name].append({"seen": observation.ravel().tolist(), "done": actions[0].tolist()})
            observation = env.step(actions[0].detach())[0]
print(json.dumps(played))
