"""Python's side of the environment rows of bench/suites/python.js. Each line of input asks for a number of steps."""

import json
import sys

import numpy as np

import touchline

job = json.loads(sys.argv[1])
if job["isLone"]:
    env = touchline.Env(job["task"])
else:
    env = touchline.VectorEnv(job["task"], job["players"], workers=job["workers"])
env.reset(seed=0)
actions = np.array(job["actions"], np.float32)[: np.prod(env.action_space.shape)].reshape(env.action_space.shape)


def step_lone(steps: int) -> None:
    for _ in range(steps):
        _, _, terminated, truncated, _ = env.step(actions)
        if terminated or truncated:
            env.reset()


def step_vector(steps: int) -> None:
    for _ in range(steps):
        env.step(actions)


for line in sys.stdin:
    (step_lone if job["isLone"] else step_vector)(int(line))
    print(int(line) * job["players"], flush=True)
