"""Stable-Baselines3's side of bench/suites/python.js."""

import json
import sys

import torch
from sb3_answers import answer
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

from touchline.sb3 import VecEnv

job = json.loads(sys.argv[1])
policy, algorithm = job["policy"], job["algorithm"]
# At its best: no checks of distributions' arguments, the fused Adam, and neither a monitor nor a logger.
torch.distributions.Distribution.set_default_validate_args(False)
env = VecEnv(job["task"], job["players"], actions=policy["actions"], workers=job["workers"])
model = PPO(
    "MlpPolicy",
    VecNormalize(env, norm_reward=False),
    n_steps=algorithm["horizon"],
    batch_size=algorithm["minibatch"],
    n_epochs=algorithm["epochs"],
    policy_kwargs={
        "net_arch": {"pi": policy["hidden"], "vf": algorithm["critic"]},
        "activation_fn": torch.nn.Tanh,
        "log_std_init": float(torch.tensor(policy["deviation"]).log()),
        "optimizer_kwargs": {"fused": True},
    },
    device="cpu",
    seed=job["seed"],
)

answer(model, job)
