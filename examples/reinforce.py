"""A hockey bot that learns to score by REINFORCE (Williams, 1992): play, then make each move likelier in proportion to
how much better than expected things went after it. reinforce.ts is the same bot in TypeScript.

    pip install './node_modules/touchline/python[torch]'
    python reinforce.py [UPDATES] [SEED]
    touchline tournament hockey reinforce-py.onnx idle random
"""

import sys
from itertools import count
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.distributions import Categorical

import touchline
from touchline.export import export_policy

UPDATES = int(sys.argv[1]) if len(sys.argv) > 1 else 400
SEED = int(sys.argv[2]) if len(sys.argv) > 2 else 0
FILE = Path("reinforce-py.onnx")
HORIZON = 100  # Steps of play for each update.
DISCOUNT = 0.97
LEARNING_RATE = 0.005
ENTROPY_WEIGHT = 0.01
INPUTS = 12  # Three features for each of four vectors.

# The policy picks one of six moves: forwards or backwards, and steering either way or not at all.
FIELDS = ["acceleration", "steer", "brake"]
MOVES = torch.tensor([[ahead, steer, 1.0 - ahead] for ahead in (1, 0) for steer in (-1, 0, 1)])

# Goals alone are too rare to learn from. So most episodes start near one, and moving the puck up the rink pays too.
karts = touchline.VectorEnv(
    "hockey/score",
    num_envs=32,  # Each kart that learns is a row of every array.
    actions=FIELDS,
    options={"seconds": 20},
    starts={"shot": 2, "anywhere": 1, "faceOff": 1},
    rewards={"goal": 5, "puckAdvance": 0.1, "approach": 0.02},
)


def features(observations: Tensor) -> Tensor:
    """The direction and length of a few vectors, as the kart sees them, are easier to learn from than coordinates."""
    names = ("goal", "puck", "velocity", "puckVelocity")
    goal, puck, velocity, puck_velocity = (observations[:, karts.layout.observation[name]] for name in names)
    vectors = torch.stack([goal - puck, puck, velocity, puck_velocity], dim=1)
    lengths = (vectors.square().sum(dim=2, keepdim=True) + 1).sqrt()
    return torch.cat([2 * vectors / lengths, lengths.log() - 2], dim=2).flatten(1)  # Each is about -2 to 2.


class Bot(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        hidden = [nn.Linear(INPUTS, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU()]
        self.policy = nn.Sequential(*hidden, nn.Linear(64, len(MOVES)))
        self.baseline = nn.Sequential(nn.Linear(INPUTS, 64), nn.ReLU(), nn.Linear(64, 1))  # The return to expect.

    def forward(self, observations: Tensor) -> Tensor:
        """In a match, it always plays its likeliest move."""
        return MOVES[self.policy(features(observations)).argmax(dim=1)]


@torch.no_grad()
def save_and_measure(bot: Bot, update: int) -> None:
    """Tries the bot in ten whole matches that it has never seen."""
    export_policy(bot, karts.layout, FILE)
    matches = touchline.VectorEnv("hockey", num_envs=20, actions=FIELDS, opponents="idle")
    observations, _ = matches.reset(seed=SEED + 1)
    goals = np.full(matches.num_envs, np.nan)
    while np.isnan(goals).any():
        observations, *_, info = matches.step(bot(torch.from_numpy(observations)))
        if info:
            goals = np.where(np.isnan(goals) & info["_final_info"], info["final_info"]["scored"], goals)
    matches.close()
    print(f"After {update} updates: {goals.mean():.2f} goals a game against idle")


torch.set_num_threads(1)
torch.manual_seed(SEED)
bot = Bot()
optimiser = torch.optim.Adam(bot.parameters(), LEARNING_RATE)
schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, UPDATES)
observations, _ = karts.reset(seed=SEED)

if FILE.exists():
    names = (Path(f"reinforce-py-{number}.onnx") for number in count(1))
    kept = FILE.rename(next(name for name in names if not name.exists()))
    print(f"The policy of the last run is kept as {kept}", file=sys.stderr)

save_and_measure(bot, 0)
for update in range(1, UPDATES + 1):
    steps = []
    with torch.no_grad():
        for _ in range(HORIZON):
            seen = features(torch.from_numpy(observations))
            move = bot.policy(seen).softmax(dim=1).multinomial(1).squeeze(1)
            observations, *outcome, _ = karts.step(MOVES[move])
            steps.append((seen, move, *map(torch.from_numpy, outcome)))
    inputs, moves, rewards, terminated, truncated = map(torch.stack, zip(*steps, strict=True))

    # A return is the discounted sum of the rewards that followed. Where play was cut short, the baseline stands in.
    values = bot.baseline(inputs).squeeze(2)
    returns = values.detach().clone()
    for step in reversed(range(HORIZON - 1)):
        earned = rewards[step] + DISCOUNT * returns[step + 1] * ~terminated[step]
        returns[step] = torch.where(truncated[step], returns[step], earned)

    chances = Categorical(logits=bot.policy(inputs))
    gain = (chances.log_prob(moves) * (returns - values.detach())).mean()  # Its gradient is the policy gradient.
    entropy = chances.entropy().mean()  # It keeps the bot exploring.
    baseline_error = (values - returns).square().mean()
    optimiser.zero_grad()
    (baseline_error - gain - ENTROPY_WEIGHT * entropy).backward()
    optimiser.step()
    schedule.step()
    if update % 100 == 0 or update == UPDATES:
        save_and_measure(bot, update)
karts.close()
