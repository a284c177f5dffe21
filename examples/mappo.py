"""Footballers that learn an academy scenario by MAPPO (Yu et al., 2022). They share one policy, which sees what its own
player does. The critic, which only training needs, sees the whole game.

    pip install './node_modules/touchline/python[torch]'
    python mappo.py [MINUTES] [SEED]
    touchline tournament football mappo.onnx playbook idle --scenario football/academy/two-against-one

For a scenario and a reward of your own, import `train`.
"""

import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.distributions import Categorical, Normal

import touchline
from touchline.environments import Layout
from touchline.export import export_policy

GAMES, HORIZON = 12, 24  # Each update learns from so many steps of so many games.
EPOCHS, MINIBATCHES = 6, 3
DISCOUNT, GAE_LAMBDA = 0.97, 0.85
LEARNING_RATE, CLIP, ENTROPY_WEIGHT = 0.001, 0.2, 0.003
TARGET_METRES = 5  # What a decision of 1 moves a target by, from the ball.
FIELDS = ["position", "heading", "ball", "ballVelocity", "ballPosition", "ballDrift", "goal", "teammates", "opponents"]
TERMS = {"success": 1, "ballAdvance": 0, "reach": 0}  # A term of weight 0 is only measured.


def shaped_reward(info: dict[str, Any]) -> np.ndarray:
    """Goals are too rare to learn from alone, so metres towards one pay too. Each array is (games, agents)."""
    terms = info["reward_terms"]
    return terms["success"] + 0.03 * terms["ballAdvance"] + 0.05 * terms["reach"]


def features(observations: Tensor, layout: Layout) -> Tensor:
    """The play without the body, with near things seen finely and far things coarsely."""
    field = {name: observations[..., span] for name, span in layout.observation.items()}
    play = torch.cat([field[name] for name in FIELDS], dim=-1)
    gap = field["ball"].norm(dim=-1, keepdim=True)
    mates_gap = (field["teammates"][..., :3] - field["ball"]).norm(dim=-1, keepdim=True)
    extras = [(gap + 0.1).log(), (mates_gap - gap).tanh(), field["fallen"], field["secondsLeft"].clamp(max=12) / 6 - 1]
    return torch.cat([(play / 4).tanh(), *extras], dim=-1)


def network(inputs: int, outputs: int) -> nn.Sequential:
    layers = nn.Sequential(nn.Linear(inputs, 64), nn.Tanh(), nn.Linear(64, 64), nn.Tanh(), nn.Linear(64, outputs))
    nn.init.normal_(layers[-1].weight, std=0.01)
    nn.init.zeros_(layers[-1].bias)
    return layers


class Team(nn.Module):
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.layout, self.drills = layout, len(layout.choices["drill"])
        size = features(torch.zeros(layout.observation_size), layout).numel()
        self.actor = network(size, self.drills + 2)
        self.log_std = nn.Parameter(torch.full((2,), -0.7))
        self.critic = network(size * (1 + layout.state_size // layout.observation_size), 1)

    def decide(self, seen: Tensor) -> tuple[Categorical, Normal]:
        logits, aim = self.actor(seen).split([self.drills, 2], dim=-1)
        return Categorical(logits=logits), Normal(aim, self.log_std.exp())

    def orders(self, observations: Tensor, drill: Tensor, aim: Tensor) -> dict[str, Tensor]:
        ball = observations[..., self.layout.observation["ballPosition"]]
        return {"drill": drill, "target": ball + TARGET_METRES * aim}

    def critic_inputs(self, seen: Tensor, states: np.ndarray) -> Tensor:
        """An agent's own view, and then every player's."""
        everyone = torch.from_numpy(states).unflatten(-1, (-1, self.layout.observation_size))
        shared = features(everyone, self.layout).flatten(1)
        return torch.cat([seen, shared[:, None].expand(-1, seen.shape[1], -1)], dim=-1)

    def forward(self, observations: Tensor) -> dict[str, Tensor]:
        """In a match, it always gives its likeliest order."""
        logits, aim = self.actor(features(observations, self.layout)).split([self.drills, 2], dim=-1)
        return self.orders(observations, logits.argmax(dim=-1), aim)


def update(team: Team, optimiser: torch.optim.Optimizer, rollout: list[tuple[Tensor, ...]], last: Tensor) -> None:
    """PPO's clipped objective, with generalised advantage estimates. `last` is the critic's input after the rollout."""
    seen, critic_inputs, drills, aims, old_log_chances, rewards, ended = map(torch.stack, zip(*rollout, strict=True))
    with torch.no_grad():
        values = team.critic(torch.cat([critic_inputs, last[None]])).squeeze(-1)
    advantages = torch.zeros_like(values)
    for step in reversed(range(len(rollout))):
        # A scenario's clock is one of its endings, so nothing is earned after any of them.
        onward = ~ended[step] * DISCOUNT * (values[step + 1] + GAE_LAMBDA * advantages[step + 1])
        advantages[step] = rewards[step] + onward - values[step]
    returns, advantages = (advantages + values)[:-1], advantages[:-1]
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)

    samples = [part.flatten(0, 2) for part in (seen, critic_inputs, drills, aims, old_log_chances, advantages, returns)]
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(samples[0])).chunk(MINIBATCHES):
            seen, critic_inputs, drills, aims, old_log_chances, advantages, returns = (part[batch] for part in samples)
            choice, aim = team.decide(seen)
            ratio = (choice.log_prob(drills) + aim.log_prob(aims).sum(-1) - old_log_chances).exp()
            gain = torch.min(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages).mean()
            critic_error = (team.critic(critic_inputs).squeeze(-1) - returns).square().mean()
            optimiser.zero_grad()
            (critic_error - gain - ENTROPY_WEIGHT * choice.entropy().mean()).backward()
            nn.utils.clip_grad_norm_(team.parameters(), 1)
            optimiser.step()


def train(
    scenario: str | dict[str, Any] = "football/academy/two-against-one",
    reward: Callable[[dict[str, Any]], np.ndarray] = shaped_reward,
    minutes: float = 10,
    seed: int = 0,
    file: Path = Path("mappo.onnx"),
) -> None:
    """Trains two players or more from random weights, against `playbook`. With 0 minutes, it writes those weights."""
    if file.exists():
        names = (file.with_stem(f"{file.stem}-{number}") for number in count(1))
        kept = file.rename(next(name for name in names if not name.exists()))
        print(f"The policy of the last run is kept as {kept}", file=sys.stderr)
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    env = touchline.ParallelVectorEnv(
        scenario, GAMES, level="drill", actions=["drill", "target"], opponents="playbook", rewards=TERMS, step_info=True
    )
    team = Team(env.layout)
    optimiser = torch.optim.Adam(team.parameters(), LEARNING_RATE)
    observations = torch.from_numpy(env.reset(seed=seed)[0])
    successes, updates, spent, start = [], 0, 0.0, time.monotonic()

    while spent < minutes:
        rollout = []
        with torch.no_grad():
            for _ in range(HORIZON):
                seen = features(observations, env.layout)
                critic_inputs = team.critic_inputs(seen, env.state())
                choice, aim = team.decide(seen)
                drills, aims = choice.sample(), aim.sample()
                log_chances = choice.log_prob(drills) + aim.log_prob(aims).sum(-1)
                observations, _, ended, _, info = env.step(team.orders(observations, drills, aims))
                observations, rewards = torch.from_numpy(observations), torch.tensor(reward(info), dtype=torch.float32)
                rollout.append((seen, critic_inputs, drills, aims, log_chances, rewards, torch.from_numpy(ended)))
                if ended.any():
                    successes += info["final_info"]["success"][ended[:, 0], 0].tolist()
            last = team.critic_inputs(features(observations, env.layout), env.state())
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - spent / minutes)
        update(team, optimiser, rollout, last)
        updates, spent = updates + 1, (time.monotonic() - start) / 60
        if updates % 10 == 0 and successes:
            recent = successes[-100:]
            print(f"{spent:.1f} minutes, {len(successes)} episodes: {np.mean(recent):.0%} success", flush=True)
            export_policy(team, env.layout, file)
    export_policy(team, env.layout, file)
    print(f"Wrote {file} after {updates} updates of {GAMES * HORIZON} steps")
    env.close()


if __name__ == "__main__":
    train(minutes=float(sys.argv[1]) if len(sys.argv) > 1 else 10, seed=int(sys.argv[2]) if len(sys.argv) > 2 else 0)
