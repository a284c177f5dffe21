"""Gymnasium's ids: `touchline/hockey-score-v0` for the task `hockey/score`, and one that takes any `task`."""

import gymnasium

from .tasks import TASKS

ENTRY_POINTS = {"entry_point": "touchline.environments:Env", "vector_entry_point": "touchline.environments:VectorEnv"}

gymnasium.register("Touchline-v0", **ENTRY_POINTS)
for task in TASKS:
    # A trainer that knows only the id explores every field, so it gets those that are worth learning.
    arguments = {"task": task, "actions": "task"}
    gymnasium.register(f"touchline/{task.replace('/', '-')}-v0", kwargs=arguments, **ENTRY_POINTS)
