from unittest import TestCase

import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics
from numpy.testing import assert_allclose, assert_array_equal, assert_equal

import touchline

# The first kart pushes a puck that is already sliding into the goal.
TAP_IN = {
    "game": "hockey",
    "seconds": 3,
    "players": [{"x": 0, "z": 50, "speed": 15}, {"x": 10, "z": 0}],
    "opponents": [{"x": -10, "z": 0}, {"x": -10, "z": 10}],
    "puck": {"x": 0, "z": 55},
    "success": "goal",
}
FORWARDS = np.array([1, 0, 0, 0, 0, 0, 0], np.float32)


class Agents(TestCase):
    def opened(self, env):
        self.addCleanup(env.close)
        return env

    def test_each_agent_has_its_own_info_and_all_share_a_state(self) -> None:
        rewards = {"success": 2, "touch": 1, "approach": 0}
        env = self.opened(touchline.ParallelEnv(TAP_IN, rewards=rewards, step_info=True))
        env.reset(seed=0)
        events, approached = [], 0
        while env.agents:
            seen, paid, *_, infos = env.step(dict.fromkeys(env.agents, FORWARDS))
            assert_array_equal(env.state(), np.concatenate(list(seen.values())))
            for agent, info in infos.items():
                self.assertEqual(paid[agent], sum(rewards[name] * x for name, x in info["reward_terms"].items()))
            events += infos["team1_1"]["events"]
            approached += infos["team0_0"]["reward_terms"]["approach"]
        self.assertGreater(approached, 1)
        self.assertEqual(events[-1], {"type": "goal", "team": 0, "player": 0})
        self.assertEqual([(info["scored"], info["success"]) for info in infos.values()], [(1, 1)] * 2 + [(0, 0)] * 2)
        self.assertEqual([info["reward/touch"] > 0 for info in infos.values()], [True, False, False, False])

    def test_your_side_comes_first_whichever_is_drawn(self) -> None:
        env = self.opened(touchline.ParallelVectorEnv("hockey/touch", 8, opponents="idle", workers=2, step_info=True))
        assert_equal(tuple(env.rows), ([[game] * 2 for game in range(8)], [[0, 0]] * 8, [[0, 1]] * 8))
        seen, _ = env.reset(seed=0)
        puck, touches = env.layout.observation["puck"], 0
        while touches < 8:
            assert_array_equal(env.state().reshape(8, 4, -1)[:, :2], seen)
            actions = np.tile(FORWARDS, (8, 2, 1))
            actions[..., 1] = 3 * np.arctan2(*np.moveaxis(seen[..., puck], -1, 0))
            seen, _, terminated, _, info = env.step(actions)
            for game in np.flatnonzero(terminated[:, 0]):
                ours = [one["player"] for one in info["events"][game, 0] if (one["type"], one["team"]) == ("touch", 0)]
                touches += len(ours)
                self.assertEqual(ours, np.flatnonzero(info["reward_terms"]["touch"][game] > 0).tolist())
                assert_array_equal(info["final_state"][game, 0].reshape(4, -1)[1], info["final_obs"][game, 1])

    def test_a_drill_is_a_choice_and_its_target_is_on_the_pitch(self) -> None:
        env = self.opened(touchline.ParallelVectorEnv("football/academy/two-against-one", 1, level="drill"))
        self.assertEqual(env.possible_agents, ["team0_0", "team0_1", "team1_0"])
        space = env.single_action_space
        self.assertEqual(space["drill"], Discrete(len(env.layout.choices["drill"])))
        self.assertEqual(space["target"], Box(-np.float32([9, 12]), np.float32([9, 12])))
        orders = env.action_space.sample()
        flat = np.concatenate([orders[name].reshape(1, 3, -1) for name in env.layout.action], axis=-1)
        by_field, as_array = ((env.reset(seed=0), env.step(given)) for given in (orders, flat))
        assert_equal(by_field, as_array)

    def test_an_order_may_end_after_its_target(self) -> None:
        env = self.opened(touchline.Env("football/team", options={"players": 1}))
        whole = np.zeros(env.action_space.shape)
        whole[:3] = 1, -2, 3
        first, *others = (
            (env.reset(seed=0), env.step(order)) for order in (whole, [1, -2, 3], {"drill": 1, "target": [-2, 3]})
        )
        assert_equal(others, [first] * 2)
        self.assertRaisesRegex(touchline.InputError, "must have the fields", env.step, {"drill": 1})

    def test_a_task_keeps_its_rewards_at_another_level(self) -> None:
        env = self.opened(touchline.Env("humanoid/get-up", level="latent", step_info=True))
        self.assertEqual(list(env.layout.action), ["latent"])
        env.reset(seed=0)
        self.assertGreater(env.step(np.zeros(16))[-1]["reward_terms"]["height"], 0)

    def test_resetting_in_the_next_step_plays_the_same_episodes(self) -> None:
        arguments = {"options": {"seconds": 0.2}, "starts": {"anywhere": 1}, "opponents": "chaser"}
        same = self.opened(touchline.VectorEnv("hockey/score", 2, **arguments))
        later = self.opened(touchline.VectorEnv("hockey/score", 2, autoreset_mode=AutoresetMode.NEXT_STEP, **arguments))
        actions = np.tile(FORWARDS, (2, 1))
        same.reset(seed=0), later.reset(seed=0)
        for _ in range(2):
            (start, *_, info), (last, *_, truncated, metrics) = (
                [env.step(actions), env.step(actions)][1] for env in (same, later)
            )
            assert_equal((last, truncated, metrics), (np.stack(info["final_obs"]), [True] * 2, info["final_info"]))
            assert_equal(later.step(actions), (start, [0, 0], [False] * 2, [False] * 2, {}))

        wrapped = NormalizeObservation(RecordEpisodeStatistics(later))
        wrapped.reset(seed=0)
        info = [wrapped.step(actions) for _ in range(5)][-1][-1]
        assert_allclose(info["episode"]["r"], info["return"], rtol=1e-5)
