"""Python's side of the environment rows of bench/suites/python.js. Each line of input asks for a number of steps."""

import json
import sys

import numpy as np

import touchline

job = json.loads(sys.argv[1])
env = touchline.VectorEnv(job["task"], job["players"], workers=job["workers"])
env.reset(seed=0)
actions = np.zeros(env.action_space.shape, np.float32)
actions[:, 0], actions[:, 1] = 1, np.sin(np.arange(env.num_envs))

for line in sys.stdin:
    for _ in range(int(line)):
        env.step(actions)
    print(int(line) * env.num_envs, flush=True)
