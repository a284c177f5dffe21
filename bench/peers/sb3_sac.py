"""Stable-Baselines3's side of bench/suites/racing.js."""

import json
import sys

import torch
from sb3_answers import answer
from stable_baselines3 import SAC
from stable_baselines3.common.vec_env import VecNormalize

from touchline.sb3 import VecEnv

job = json.loads(sys.argv[1])
algorithm = job["algorithm"]
# At its best: no checks of distributions' arguments, the fused Adam, a fixed temperature, and no logger.
torch.distributions.Distribution.set_default_validate_args(False)
env = VecEnv(job["task"], job["players"], options=job["options"], workers=job["workers"])
model = SAC(
    "MlpPolicy",
    VecNormalize(env, norm_reward=False),
    buffer_size=algorithm["memory"],
    learning_starts=0,
    batch_size=algorithm["minibatch"],
    train_freq=algorithm["horizon"],
    gradient_steps=algorithm["reuse"] * algorithm["horizon"] * job["players"] // algorithm["minibatch"],
    ent_coef=algorithm["entropy"],
    policy_kwargs={
        "net_arch": {"pi": job["policy"]["hidden"], "qf": algorithm["critic"]},
        "optimizer_kwargs": {"fused": True},
    },
    device="cpu",
    seed=job["seed"],
)

answer(model, job)
