import { expect } from '@jest/globals';
import { VectorEnvironment } from '../../dist/index.js';
import { fromRoot } from '../support/cli.js';
import { python, testWith } from './support.js';

const test = testWith('gymnasium');

for (const name of ['gymnasium_api', 'parallel_api', 'bad_input', 'processes']) {
  test(`${name}.py passes`, async () => {
    const { stderr } = await python(['-m', 'unittest', name], { cwd: fromRoot('test/python') });
    expect(stderr).toMatch(/Ran [1-9]\d* tests[^]*OK/);
  });
}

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

test('importing the package, as every bot does, loads no NumPy', async () => {
  const { stdout } = await python(['-c', 'import sys, touchline.host; print("numpy" in sys.modules)']);
  expect(stdout.trim()).toBe('False');
});
