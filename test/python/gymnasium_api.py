import pickle
import warnings
from pathlib import Path
from unittest import TestCase

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from numpy.testing import assert_array_equal, assert_equal

import touchline

ID = "touchline.environments:Touchline-v0"
THREE_STEPS = {"seconds": 0.3}
FORWARDS = np.array([1, 0, 0, 0, 0, 0, 0], np.float32)


class Single(TestCase):
    def test_passes_the_checker(self) -> None:
        with gymnasium.make(ID, task="hockey/score", opponents="random") as env:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                check_env(env.unwrapped)
        self.assertEqual([str(one.message) for one in caught if "infinity" not in str(one.message)], [])

    def test_an_ending_shows_its_own_last_observation_and_waits_for_reset(self) -> None:
        with touchline.Env("hockey/score", options=THREE_STEPS, starts={"anywhere": 1}) as env:
            first, _ = env.reset(seed=1)
            steps = [env.step(FORWARDS) for _ in range(3)]
            self.assertEqual([step[2:4] for step in steps], [(False, False), (False, False), (False, True)])
            last, *_, info = steps[-1]
            clock = env.layout.observation["secondsLeft"]
            self.assertAlmostEqual(last[clock].item(), 0)
            self.assertAlmostEqual(info["seconds"], 0.3)
            self.assertRaises(gymnasium.error.ResetNeeded, env.step, FORWARDS)
            second, _ = env.reset()
            self.assertEqual(second[clock], first[clock])
            self.assertFalse(np.array_equal(second, first))

    def test_a_teammate_plays_and_its_touch_terminates(self) -> None:
        with touchline.Env("hockey/touch", teammate="chaser", starts={"faceOff": 1}) as env:
            env.reset(seed=0)
            terminated = truncated = False
            while not (terminated or truncated):
                _, _, terminated, truncated, info = env.step(0 * FORWARDS)
        self.assertEqual((terminated, truncated, info["success"]), (True, False, 1))

    def test_a_pickled_copy_repeats_only_with_a_seed(self) -> None:
        arena = Path(__file__).parents[2] / "examples/coin-chase.js"
        with touchline.Env(arena) as env, pickle.loads(pickle.dumps(env)) as copy:
            self.assertFalse(np.array_equal(env.reset()[0], copy.reset()[0]))
            assert_array_equal(env.reset(seed=2**40)[0], copy.reset(seed=2**40)[0])

    def test_buttons_alone_are_discrete(self) -> None:
        with touchline.Env("hockey", actions=["nitro", "brake"]) as env:
            self.assertEqual(env.action_space, MultiDiscrete([2, 2]))
            self.assertEqual(env.layout.action, {"brake": slice(1, 2), "nitro": slice(0, 1)})

    def test_a_single_choice_is_discrete(self) -> None:
        with gymnasium.make("touchline/maze-v0") as env:
            self.assertEqual(env.action_space, Discrete(5))
            as_number, as_array = ((env.reset(seed=0), env.step(move)) for move in (2, [2]))
            assert_equal(as_number, as_array)
        parallel = touchline.ParallelEnv("maze")
        self.addCleanup(parallel.close)
        assert_equal(parallel.reset(seed=0)[0]["team0_0"], as_number[0][0])

    def test_renders_the_play_up_to_its_last_step(self) -> None:
        arguments = {"options": THREE_STEPS, "render_mode": "rgb_array_list", "render_camera": {"width": 96}}
        with gymnasium.make("touchline/hockey-score-v0", starts={"shot": 1}, **arguments) as env:
            env.reset(seed=0)
            for _ in range(3):
                env.step(FORWARDS[:5])
            frames = np.array(env.render())
            self.assertEqual((frames.shape, frames.dtype, env.metadata["render_fps"]), ((4, 320, 96, 3), np.uint8, 10))
        changes = (frames[1:] != frames[:-1]).mean(axis=(1, 2, 3))
        self.assertTrue(0 < changes[-1] < 0.1, changes)


class Vector(TestCase):
    def test_games_over_two_workers_restart_in_the_same_step(self) -> None:
        env = gymnasium.make_vec(ID, 5, task="hockey/score", options=THREE_STEPS, starts={"anywhere": 1}, workers=2)
        self.addCleanup(env.close)
        self.assertIs(env.metadata["autoreset_mode"], AutoresetMode.SAME_STEP)
        first, _ = env.reset(seed=3)
        kept = first.copy()
        self.assertIn(first, env.observation_space)
        self.assertEqual(len(np.unique(first, axis=0)), 5)

        actions = np.tile(FORWARDS, (5, 1))
        self.assertEqual([env.step(actions)[-1] for _ in range(2)], [{}, {}])
        listing = DictInfoToList(env)
        observations, _, terminated, truncated, infos = listing.step(actions)
        self.assertEqual((terminated.tolist(), truncated.tolist()), ([False] * 5, [True] * 5))
        clock = env.layout.observation["secondsLeft"]
        assert_array_equal(observations[:, clock], first[:, clock])
        for info in infos:
            self.assertAlmostEqual(info["final_obs"][clock].item(), 0)
            self.assertAlmostEqual(info["final_info"]["seconds"], 0.3)
        assert_array_equal(first, kept)
        assert_array_equal(env.reset(seed=3)[0], first)

    def test_every_episode_is_counted_whole(self) -> None:
        env = touchline.VectorEnv("hockey/touch", 2, options={"seconds": 0.3})
        self.addCleanup(env.close)
        env.reset(seed=0)
        actions = np.zeros(env.action_space.shape)
        actions[:, 0] = 1
        for _ in range(2):
            steps = [env.step(actions) for _ in range(3)]
            episode = steps[-1][-1]["episode"]
            self.assertEqual(episode["l"].tolist(), [3, 3])
            self.assertTrue(episode["r"].all())
            assert_array_equal(episode["r"], sum(step[1].astype(float) for step in steps))
        miscounting = RecordEpisodeStatistics(env)
        miscounting.reset()
        with self.assertRaisesRegex(ValueError, "already exists"):
            for _ in range(3):
                miscounting.step(actions)

    def test_each_row_reaches_its_own_player_through_full_pipes(self) -> None:
        env = touchline.VectorEnv("hockey", 700, workers=2)
        self.addCleanup(env.close)
        env.reset(seed=0)
        actions = np.zeros(env.action_space.shape)
        actions[:, 1] = np.random.default_rng(0).choice([-1, 1], 700)
        observations, *_ = env.step(actions)
        assert_array_equal(np.sign(observations[:, env.layout.observation["wheel"]]).ravel(), actions[:, 1])
