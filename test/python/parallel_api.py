"""PettingZoo's contract for a parallel environment, tested with or without that package."""

from unittest import TestCase

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.testing import assert_equal

import touchline

EVERYONE = ["team0_0", "team0_1", "team1_0", "team1_1"]


class Contract(TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.env = touchline.ParallelEnv("hockey/score", options={"seconds": 1})
        cls.addClassCleanup(cls.env.close)

    def episode(self, seed: int) -> list[tuple]:
        env = self.env
        steps = [env.reset(seed=seed)]
        for index, agent in enumerate(env.agents):
            env.action_space(agent).seed(index)
        while env.agents:
            self.assertEqual(env.agents, EVERYONE)
            steps.append(env.step({agent: env.action_space(agent).sample() for agent in env.agents}))
        return steps

    def test_every_live_agent_is_in_every_answer_until_all_finish(self) -> None:
        steps = self.episode(0)
        self.assertEqual(len(steps), 11)
        for step in steps:
            self.assertEqual([list(part) for part in step], [EVERYONE] * len(step))
            for agent, observation in step[0].items():
                self.assertIn(observation, self.env.observation_space(agent))
        _, rewards, terminated, truncated, infos = steps[-1]
        self.assertIsInstance(rewards["team1_0"], float)
        self.assertEqual((set(terminated.values()), set(truncated.values())), ({False}, {True}))
        self.assertEqual(infos["team1_1"]["seconds"], 1)
        self.assertEqual((self.env.num_agents, self.env.max_num_agents), (0, 4))
        self.assertRaises(ResetNeeded, self.env.step, {})

    def test_each_agent_keeps_spaces_of_its_own(self) -> None:
        self.assertIs(self.env.unwrapped, self.env)
        for space_of in (self.env.observation_space, self.env.action_space):
            self.assertIs(space_of("team0_0"), space_of("team0_0"))
            self.assertIsNot(space_of("team0_0"), space_of("team0_1"))

    def test_a_seed_repeats(self) -> None:
        assert_equal(self.episode(5), self.episode(5))
        self.assertRaises(AssertionError, assert_equal, self.episode(5), self.episode(6))

    def test_reset_takes_the_option_that_pettingzoo_makes_up(self) -> None:
        observations, _ = self.env.reset(seed=0, options={"options": 1})
        self.assertEqual(list(observations), EVERYONE)
        self.assertRaisesRegex(touchline.InputError, "scenaro", self.env.reset, options={"scenaro": 1})

    def test_actions_go_by_name_and_none_may_be_missing(self) -> None:
        self.env.reset(seed=0)
        actions = {agent: np.zeros(7) for agent in reversed(EVERYONE)}
        actions["team1_0"][1] = 1
        observations, *_ = self.env.step(actions)
        wheel = self.env.layout.observation["wheel"]
        self.assertEqual([agent for agent, seen in observations.items() if seen[wheel] > 0], ["team1_0"])
        del actions["team0_1"]
        self.assertRaisesRegex(touchline.InputError, "an action for each of", self.env.step, actions)

    def test_an_opponent_leaves_one_side(self) -> None:
        env = touchline.ParallelEnv("hockey", opponents="chaser", options={"players": 3})
        self.addCleanup(env.close)
        self.assertEqual(list(env.reset()[0]), ["team0_0", "team0_1", "team0_2"])
