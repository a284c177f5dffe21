import errno
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import TestCase
from unittest.mock import Mock

import numpy as np
from gymnasium.error import ResetNeeded

import touchline

STILL = np.zeros(7)


def node_of(env: touchline.Env) -> int:
    return env._games._bridges[0]._process.pid


def is_running(pid: int) -> bool:
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


class Processes(TestCase):
    def with_reward(self, body: str) -> touchline.Env:
        folder = TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        module = Path(folder.name, "reward.ts")
        module.write_text(f"export default (): number => {{ {body} }};")
        env = touchline.Env("hockey", rewards={str(module): 1})
        self.addCleanup(env.close)
        env.reset()
        return env

    def test_closing_or_dropping_an_environment_ends_node(self) -> None:
        closed, dropped = touchline.Env("hockey"), touchline.Env("hockey")
        pids = [node_of(closed), node_of(dropped)]
        self.assertTrue(all(map(is_running, pids)))
        closed.close()
        del dropped
        self.assertFalse(any(map(is_running, pids)))

    def test_node_ends_when_python_is_killed(self) -> None:
        script = "from processes import *; env = touchline.Env('hockey'); print(node_of(env), flush=True); input()"
        with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as owner:
            pid = int(owner.stdout.readline())
            owner.kill()
        deadline = time.monotonic() + 30
        while is_running(pid) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertFalse(is_running(pid))

    def test_a_fork_that_closes_its_copy_leaves_the_original_alone(self) -> None:
        with touchline.Env("hockey") as env:
            if not (child := os.fork()):
                env.close()
                os._exit(0)
            os.waitpid(child, 0)
            self.assertIn(env.reset()[0], env.observation_space)

    def test_forks_play_games_of_their_own(self) -> None:
        def play(seed: int | None) -> list[float]:
            env.reset(seed=seed)
            return [env.step(STILL)[0].tolist() for _ in range(2)]

        def in_a_fork(seed: int) -> None:
            self.assertRaisesRegex(ResetNeeded, "fork", env.step, STILL)
            self.assertEqual(play(seed), expected[seed])

        def fork(target: Callable[[int], object], seeds: list[int | None]) -> list[int]:
            forks = [multiprocessing.get_context("fork").Process(target=target, args=[seed]) for seed in seeds]
            for process in forks:
                process.start()
            return [process.join() or process.exitcode for process in forks]

        with touchline.Env("hockey/score", starts={"anywhere": 1}, options={"seconds": 0.3}) as env:
            expected = [play(seed) for seed in range(2)]
            env.reset(seed=0)
            self.assertEqual(fork(in_a_fork, [0, 1]), [0, 0])
            self.assertEqual(env.step(STILL)[0].tolist(), expected[0][0])

            # The next episode, which has already begun, is also the owner's alone.
            while not any(env.step(STILL)[2:4]):
                pass
            self.assertEqual(fork(play, [None]), [0])

    def test_a_killed_node_is_an_error_and_reset_recovers(self) -> None:
        env = self.with_reward("console.log('This is no frame.'); return 2;")
        os.kill(node_of(env), signal.SIGKILL)
        self.assertRaisesRegex(touchline.NodeError, "killed by signal 9", env.step, STILL)
        env.reset()
        self.assertEqual(env.step(STILL)[1], 2)

    def test_an_error_in_a_reward_says_where(self) -> None:
        env = self.with_reward("throw new Error('No luck');")
        pid = node_of(env)
        self.assertRaisesRegex(touchline.NodeError, r"No luck\n.*reward\.ts:1", env.step, STILL)
        self.assertFalse(is_running(pid))

    def test_ctrl_c_ends_a_node_that_is_stuck(self) -> None:
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        wait_for_ever = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)"
        env = self.with_reward(f"process.kill({os.getpid()}, 'SIGINT'); {wait_for_ever}; return 0;")
        pid = node_of(env)
        self.assertRaises(KeyboardInterrupt, env.step, STILL)
        self.assertFalse(is_running(pid))

    def test_a_pipe_that_breaks_as_on_windows_is_a_node_error(self) -> None:
        with touchline.Env("hockey") as env:
            env.reset()
            env._games._bridges[0]._questions = Mock(**{"write.side_effect": OSError(errno.EINVAL, "Invalid argument")})
            with self.assertRaisesRegex(touchline.NodeError, "Node process exited"):
                env.step(STILL)
