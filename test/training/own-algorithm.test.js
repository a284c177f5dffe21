// Jest cannot load a user's TypeScript, so these go through the command.
import { appendFileSync, cpSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { curveIn, HOMING, library } from './support.js';

const scratch = scratchFolder();
cpSync(fromRoot('examples/a2c.ts'), scratch.path('mine/a2c.ts'), { recursive: true });

async function train(out, stage, ...flags) {
  const file = scratch.write('mine/plan.yaml', JSON.stringify({ stages: [{ name: 'only', ...stage }] }));
  const { stdout, ...rest } = await touchline([
    'train',
    file,
    '--out',
    scratch.path(out),
    '--workers=1',
    '--json',
    ...flags,
  ]);
  return { ...rest, ...(stdout && JSON.parse(stdout)) };
}

test('the example learns until it passes a gate that it fails at first', async () => {
  const algorithm = { name: './a2c.ts', critic: [16], learningRate: 0.01, gamma: 0.9 };
  const gate = { metric: 'distance', atMost: 1 };
  const stage = { task: HOMING, policy: { hidden: [16] }, environments: 16, checkpointEvery: 5, algorithm, gate };
  expect(await train('learns', { ...stage, steps: '40k' })).toMatchObject({ status: 'finished' });
  const [first] = curveIn(scratch.path('learns')).flatMap(({ metrics }) => metrics['gate/distance'] ?? []);
  expect(first).toBeGreaterThan(gate.atMost);
});

test('with a league and a population it resumes exactly, but not once its code has changed', async () => {
  const stage = {
    task: 'hockey/score',
    options: { players: 1 },
    policy: { hidden: [4] },
    algorithm: { name: './a2c.ts', critic: [4] },
    environments: 2,
    opponents: 'league',
    league: { games: 2, rivals: 1 },
    population: { size: 2 },
    checkpointEvery: 1,
    steps: 48,
    gate: { metric: 'success', atLeast: 2, episodes: 1 },
  };
  const straight = await train('straight', stage);
  expect(await train('halves', { ...stage, steps: 16 })).toMatchObject({ status: 'gate-failed', steps: 16 });
  const resumed = await train('halves', stage);
  expect(resumed.steps).toBe(48);
  expect(readBuild(resumed.agent).hash).toBe(readBuild(straight.agent).hash);
  expect(curveIn(scratch.path('halves'))).toEqual(curveIn(scratch.path('straight')));

  appendFileSync(scratch.path('mine/a2c.ts'), '// Edited');
  expect((await train('halves', stage)).stderr).toContain('the algorithm ./a2c.ts has changed since only began');
});

const withTrainer = (members) => `{ settings, create: async ({ inherited, policy }) =>
  ({ parts: {}, weights: () => inherited, dispose() {}, ${members} }) }`;

/** In JavaScript, which Jest can load. */
function trainWith(name, exported, settings) {
  const source = `import { z } from '${fromRoot('dist/index.js')}';
    const settings = z.object({ rate: z.number().default(1) });
    export default ${exported};`;
  const algorithm = { name: scratch.write(`${name}.js`, source), ...settings };
  const stages = [{ name, task: HOMING, environments: 2, algorithm, steps: 1, reportEvery: 1 }];
  return library.train({ name, stages }, { out: scratch.path(name), workers: 1 });
}

test('it may ask for rollouts of different lengths', async () => {
  const iterate = `async iterate({ collect }) {
    const actor = policy.actor(policy.parameters, inherited, () => ({}));
    const [short, long] = [await collect({ actor, horizon: 2 }), await collect({ actor, horizon: 5 })];
    return { steps: short.rewards.length + long.rewards.length, metrics: {} };
  }`;
  expect(await trainWith('lengths', withTrainer(iterate))).toMatchObject({ steps: 14 });
});

test.each([
  ['function', '() => 1', {}, /must export an algorithm by default/],
  ['typo', withTrainer(''), { rat: 2 }, /algorithm.rat: Unknown key "rat". Did you mean "rate"/],
  ['value', withTrainer(''), { rate: 'fast' }, /algorithm.rate: .*expected number/],
  ['idle', withTrainer(''), {}, /must return a trainer; this lacks iterate/],
  [
    'endless',
    withTrainer('iterate: async () => ({ metrics: {} })'),
    {},
    /a count of steps from "iterate", not undefined/,
  ],
])('the mistake "%s" is named', (name, exported, settings, message) =>
  expect(trainWith(name, exported, settings)).rejects.toThrow(message),
);
