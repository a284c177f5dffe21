import { expect } from '@jest/globals';
import { VectorEnvironment } from '../../dist/index.js';
import { shippedTasks } from '../../dist/training/tasks/open-task.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { clipFile, posed } from '../motor/support.js';
import { play } from '../support/matches.js';
import { python, testWith } from './support.js';

const scratch = scratchFolder();
const test = testWith('gymnasium');

for (const name of ['gymnasium_api', 'parallel_api', 'multi_agent', 'starts', 'bad_input', 'processes']) {
  test(`${name}.py passes`, async () => {
    const { stderr } = await python(['-m', 'unittest', name], { cwd: fromRoot('test/python') });
    expect(stderr).toMatch(/Ran [1-9]\d* tests[^]*OK/);
  });
}

testWith('stable_baselines3')(
  "every task passes Gymnasium's and Stable-Baselines3's checkers, and restores",
  async () => {
    const clips = clipFile(scratch.path('still.tlclips'), [posed('still', 2, () => {})]);
    const { stdout } = await python([fromRoot('test/python/every_task.py'), clips, ...shippedTasks()]);
    expect(stdout.trim().split('\n')).toEqual(shippedTasks());
  },
);

const TRAJECTORY = `
import json, sys, numpy, touchline
env = touchline.VectorEnv(num_envs=6, actions=["steer", "acceleration"], **json.loads(sys.argv[1]))
env.reset(seed=7)
for _ in range(12):
    *arrays, info = env.step(numpy.tile([-0.5, 1], (6, 1)))
    final = numpy.stack(info["final_obs"]) if info else numpy.empty(0)
    print(json.dumps([array.astype(float).ravel().tolist() for array in (*arrays, final)]))
`;

test("Python sees the TypeScript environment's numbers, to the bit", async () => {
  const request = {
    task: 'hockey/score',
    options: { seconds: 0.5 },
    starts: { anywhere: 1 },
    opponents: ['chaser', 'self'],
  };
  const environment = await VectorEnvironment.open({ ...request, environments: 2, seed: 7 });
  const { observations, rewards, terminated, truncated, finalObservations, seat } = environment;
  const actions = new Float32Array(6 * seat.action.size).map((_, at) => [1, -0.5][at % seat.action.size] ?? 0);
  const expected = [];
  while (expected.length < 12) {
    await environment.step(actions);
    const final = environment.finished.length > 0 ? finalObservations : [];
    expected.push([observations, rewards, terminated, truncated, final].map((array) => [...array]));
  }
  await environment.close();

  const { stdout } = await python(['-c', TRAJECTORY, JSON.stringify(request)]);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(expected);
});

const BOT = `
import sys
assert "numpy" not in sys.modules
import gymnasium

def create_agent(seat):
    return lambda observations: [{} for _ in observations]
`;

test("a bot's host loads no NumPy, and leaves it Gymnasium to import", async () => {
  const bot = scratch.write('bot.py', BOT);
  expect((await play([bot, 'idle'])).result.teams[0].status).toBe('ok');
});
