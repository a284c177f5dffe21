import math
from unittest import TestCase

import numpy as np
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from numpy.testing import assert_equal

import touchline
from touchline import InputError

ARGUMENTS = [
    ({"task": "hocky"}, 'Did you mean "hockey"'),
    ({"options": {"secnds": 3}}, 'Did you mean "seconds"'),
    ({"options": {"seconds": math.nan}}, "Bad options: .* finite numbers"),
    ({"rewards": {"lead": "1"}}, "Bad rewards.lead: .*expected number"),
    ({"actions": ["stear"]}, 'Did you mean "steer"'),
    ({"num_envs": 0}, "Bad num_envs"),
    ({"num_envs": 10**9}, r"at most 8192 \(4096 games\)"),
    ({"workers": 0}, "workers must be"),
    ({"workers": 2}, "number of games, which is 1"),
    ({"render_mode": "human"}, "the only mode is"),
    ({"oponents": "idle"}, 'Unknown argument "oponents". Did you mean "opponents"'),
    ({"level": "drill"}, 'Unknown level of hockey-v1 "drill"'),
    ({"autoreset_mode": "Disabled"}, "autoreset_mode must be"),
]


class BadInput(TestCase):
    def test_arguments(self) -> None:
        for arguments, message in ARGUMENTS:
            with self.subTest(arguments), self.assertRaisesRegex(InputError, message):
                touchline.VectorEnv(**{"task": "hockey", "num_envs": 2, **arguments})

    def test_a_refused_call_changes_nothing(self) -> None:
        env = touchline.VectorEnv("hockey", np.int64(2), options={"puck": np.array([1.0, 2.0])})
        good = np.full((2, 7), np.inf)
        self.assertRaises(ResetNeeded, env.step, good)
        env.reset(seed=0)
        expected = env.step(good)

        env.reset(seed=0)
        with_nan = good.copy()
        with_nan[1, 3] = math.nan
        for actions, message in [
            (with_nan, r"NaN, as at \[1, 3\]"),
            (good.T, r"shape \(2, 7\), not \(7, 2\)"),
            ([{"steer": 1}] * 2, "must be numbers"),
        ]:
            self.assertRaisesRegex(InputError, message, env.step, actions)
        for seed in (-1, 0.5, [1, 2]):
            self.assertRaisesRegex(InputError, "one whole number", env.reset, seed=seed)
        self.assertRaisesRegex(InputError, "reset_mask", env.reset, options={"reset_mask": np.ones(2, bool)})
        assert_equal(env.step(good), expected)

        env.close()
        self.assertRaises(ClosedEnvironmentError, env.step, good)
        self.assertRaises(ClosedEnvironmentError, env.reset)
