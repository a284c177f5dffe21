"""PyTorch's side of bench/suites/engine.js. Each line of input asks for a number of steps, and gets their loss."""

import json
import sys
from itertools import pairwise

import torch

job = json.loads(sys.argv[1])
sizes, batch = job["sizes"], job["batch"]
torch.set_num_threads(1)

layers = [part for pair in pairwise(sizes) for part in (torch.nn.Linear(*pair), torch.nn.Tanh())]
network = torch.nn.Sequential(*layers[:-1])
parameters = list(network.parameters())
# The fused Adam is PyTorch's fastest on a CPU.
optimiser = torch.optim.Adam(parameters, lr=job["learningRate"], fused=True)
inputs, targets = torch.rand(batch, sizes[0]) * 2 - 1, torch.rand(batch, sizes[-1]) * 2 - 1

for line in sys.stdin:
    for _ in range(int(line)):
        optimiser.zero_grad()
        loss = torch.nn.functional.mse_loss(network(inputs), targets)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, job["maxGradientNorm"])
        optimiser.step()
    print(loss.item(), flush=True)
