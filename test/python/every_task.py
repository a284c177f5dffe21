"""every_task.py CLIPS [TASK...] runs both checkers on each task, and restores a game. CLIPS is for `humanoid/track`.

With no TASK it takes every shipped arena, task and scenario. With --thorough last, it also renders each and plays it in
every kind of environment.
"""

import sys
import warnings

import gymnasium
from gymnasium.utils.env_checker import check_env
from numpy.testing import assert_equal
from stable_baselines3.common.env_checker import check_env as check_for_sb3

import touchline
from touchline.tasks import TASKS

THOROUGH = sys.argv[-1] == "--thorough" and sys.argv.pop()
# The checkers advise bounds on observations, actions within ±1, and images that suit their default CNN.
ADVICE = "infinity|symmetric and normalized|minimal resolution"


def check(task: str) -> None:
    arguments = {"options": {"clips": sys.argv[1]}} if task == "humanoid/track" else {}
    with gymnasium.make(f"touchline/{task.replace('/', '-')}-v0", **arguments) as made:
        env = made.unwrapped
        check_env(env, skip_render_check=not THOROUGH, skip_close_check=not THOROUGH)
        check_for_sb3(env)
        env.reset(seed=1)
        first, *rest = (env.action_space.sample() for _ in range(3))
        env.step(first)
        state = env.save_state()
        expected = [env.step(action) for action in rest]
        env.reset()
        env.restore_state(state)
        assert_equal([env.step(action) for action in rest], expected)
    if not THOROUGH:
        return
    for many in (touchline.VectorEnv(task, 3, **arguments), touchline.ParallelVectorEnv(task, 2, **arguments)):
        many.reset()
        assert many.step(many.action_space.sample())[0] in many.observation_space
        many.close()
    parallel = touchline.ParallelEnv(task, **arguments)
    parallel.reset()
    parallel.step({agent: parallel.action_space(agent).sample() for agent in parallel.agents})
    assert parallel.state() in parallel.state_space
    parallel.close()


warnings.simplefilter("error", UserWarning)
warnings.filterwarnings("ignore", f"(?s).*({ADVICE})")
for task in sys.argv[2:] or TASKS:
    check(task)
    print(task, flush=True)
