"""Scenarios in `reset`, and saved games."""

from unittest import TestCase

import numpy as np
from multi_agent import FORWARDS, TAP_IN
from numpy.testing import assert_allclose, assert_equal

import touchline
from touchline import InputError

HEAD_ON = {
    "players": [{"x": 0, "z": -3, "speed": 9}],
    "opponents": [{"x": 0.3, "z": 3, "heading": 180, "speed": 9}],
    "puck": {"x": 9, "z": 0},
}
CLASH = {
    "players": [{"x": 0, "z": -0.7, "speed": 3}],
    "opponents": [{"x": 0.1, "z": 0.7, "heading": 180, "speed": 3}],
    "ball": {"x": 0, "z": 0},
}


def play(env: touchline.Env, actions: list) -> list[tuple]:
    steps = []
    while len(steps) < len(actions) and not (steps and any(steps[-1][2:4])):
        steps.append(env.step(actions[len(steps)]))
    return steps


class Scenarios(TestCase):
    def test_one_holds_until_the_next_reset(self) -> None:
        with touchline.Env("hockey/match") as env:
            clock, puck = (env.layout.observation[name] for name in ("secondsLeft", "puck"))
            usual, _ = env.reset(seed=0)
            self.assertEqual(env.reset(options={"scenario": TAP_IN})[0][clock], 3)
            *_, terminated, _, info = play(env, [FORWARDS] * 30)[-1]
            self.assertEqual((terminated, info["success"]), (True, 1))

            places = {name: TAP_IN[name] for name in ("players", "opponents", "puck")}
            seen, _ = env.reset(options={"scenario": places})
            assert_allclose((*seen[puck], *seen[clock]), (0, 5, *usual[clock]), atol=1e-4)
            assert_equal(env.reset(seed=0)[0], usual)

    def test_a_vector_keeps_one_for_its_later_episodes(self) -> None:
        env = touchline.VectorEnv("hockey/match", 4, workers=2)
        self.addCleanup(env.close)
        first, _ = env.reset(options={"scenario": TAP_IN | {"seconds": 0.1}})
        self.assertRaisesRegex(InputError, "Unknown scenario", env.reset, options={"scenario": "hockey/none"})
        seen, _, terminated, *_ = env.step(np.tile(FORWARDS, (4, 1)))
        assert_equal((seen, terminated), (first, [True] * 4))


class SavedGames(TestCase):
    def assert_repeats(self, task: str, scenario: dict, action, reach: float, **arguments) -> None:
        """Saves at each step of a collision, and restores each in another process."""
        with touchline.Env(task, **arguments) as env, touchline.Env(task, **arguments) as other:
            env.reset(seed=0, options={"scenario": scenario})
            states, steps = zip(*((env.save_state(), env.step(action)) for _ in range(10)), strict=True)
            opponent = env.layout.observation["opponents"].start
            # In football, a height comes between x and z.
            gaps = [np.hypot(step[0][opponent], step[0][opponent + 1 + ("ball" in scenario)]) for step in steps]
            self.assertLess(min(gaps[:-2]), reach)
            for at in reversed(range(1, 10, 2)):
                assert_equal(other.restore_state(states[at])[0], steps[at - 1][0])
                assert_equal(play(other, [action] * (10 - at)), steps[at:])
            self.assertEqual(other.save_state(), env.save_state())

    def test_karts_repeat_against_a_bot_that_remembers(self) -> None:
        self.assert_repeats("hockey/match", HEAD_ON, FORWARDS, 2.5, options={"players": 1}, opponents="random")

    def test_bodies_repeat_from_a_snapshot(self) -> None:
        self.assert_repeats("football", CLASH, np.zeros(56), 0.5, options={"players": 1}, step_info=True)

    def test_bodies_repeat_under_their_controllers(self) -> None:
        arguments = {"options": {"players": 1}, "level": "drill", "actions": ["drill"], "opponents": "playbook"}
        self.assert_repeats("football", CLASH, 3, 0.7, **arguments)

    def test_a_refused_state_or_scenario_leaves_the_game(self) -> None:
        with touchline.Env("hockey") as env, touchline.Env("hockey", options={"seconds": 9}) as other:
            other.reset()
            env.reset()
            own = env.save_state()
            expected = env.step(FORWARDS)
            env.restore_state(own)
            for state, message in [
                (other.save_state(), "another game. It has the option seconds 9, and this one has 120"),
                (own[:-1], "damaged"),
                (b"", "damaged"),
                ("text", "not a str"),
            ]:
                self.assertRaisesRegex(InputError, message, env.restore_state, state)
            for scenario, message in [
                (HEAD_ON, "places 1 v 1, but .* 2 v 2"),
                (TAP_IN | {"puck": {"x": 900, "z": 0}}, "^scenario: puck: It can start off the rink"),
                (TAP_IN | {"sucess": "goal"}, 'Did you mean "success"'),
                (TAP_IN | {"game": "mine.js"}, "is for .*mine.js"),
                ("football/academy/corner", "It is for football"),
                (3, "a name, a path or a dict"),
            ]:
                self.assertRaisesRegex(InputError, message, env.reset, options={"scenario": scenario})
            assert_equal(env.step(FORWARDS), expected)
