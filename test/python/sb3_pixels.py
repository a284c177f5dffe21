"""Trains a CNN on images for a moment and exports it. Prints what it does with some images."""

import json

from stable_baselines3 import PPO

from touchline.sb3 import VecEnv, export_model

env = VecEnv("hockey/score", 2, camera={"width": 40, "height": 36}, options={"seconds": 0.3}, starts={"anywhere": 1})
model = PPO("CnnPolicy", env, n_steps=4, batch_size=8, n_epochs=2, learning_rate=0.001, seed=0).learn(8)
export_model(model, "cnn.onnx")
images = env.reset()
actions = model.predict(images, deterministic=True)[0]
print(json.dumps({"space": str(env.observation_space), "images": images.ravel().tolist(), "actions": actions.tolist()}))
