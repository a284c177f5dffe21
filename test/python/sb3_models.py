"""Trains models for a moment and exports them. Prints what each does with some observations, and an episode's end."""

import json

import numpy as np
from stable_baselines3 import PPO, SAC
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

from touchline.sb3 import VecEnv, export_model

actions = {}
box = VecEnv("hockey/score", 4, options={"seconds": 0.3}, starts={"anywhere": 1})
buttons = VecEnv("hockey/score", 4, actions=["nitro", "brake"])
box.seed(0)
observations = box.reset()
*_, dones, infos = [box.step(np.zeros((4, 5))) for _ in range(3)][-1]

for name, model in {
    "ppo": PPO("MlpPolicy", VecNormalize(VecMonitor(box)), n_steps=8, batch_size=32, learning_rate=0.01, seed=0),
    "sac": SAC("MlpPolicy", box, buffer_size=64, policy_kwargs={"net_arch": [8]}, seed=0),
    "made": PPO("MlpPolicy", make_vec_env("touchline/hockey-score-v0", 2), n_steps=16, batch_size=32, seed=0),
    "button": PPO("MlpPolicy", VecEnv("hockey/score", 4, actions=["nitro"]), n_steps=8, batch_size=32, seed=0),
    "buttons": PPO("MlpPolicy", buttons, n_steps=8, batch_size=32, seed=0),
}.items():
    model.learn(32)
    export_model(model, f"{name}.onnx")
    normaliser = model.get_vec_normalize_env()
    seen = normaliser.normalize_obs(observations) if normaliser else observations
    whole = np.zeros((4, box.layout.action_size))
    whole[:, model.env.get_attr("layout")[0].columns] = model.predict(seen, deterministic=True)[0].reshape(4, -1)
    actions[name] = whole.ravel().tolist()

ending = {"done": bool(dones[0]), **infos[0], "terminal_observation": len(infos[0]["terminal_observation"])}
print(json.dumps({"observations": observations.ravel().tolist(), "actions": actions, "ending": ending}))
