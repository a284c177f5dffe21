import { describe, expect, test } from '@jest/globals';
import { AdaptiveRate } from '../../dist/training/algorithms/adaptive-rate.js';
import { Rollouts } from '../../dist/training/rollouts/rollouts.js';
import { scratchFolder } from '../support/cli.js';
import { HOMING, homing, library, openTask, Policy, policySettings } from './support.js';

const { initialWeights } = await import('../../dist/training/engine/index.js');
const { evaluate, planMatch, playMatch, train } = library;
const scratch = scratchFolder();

test("threads share one rollout, in which `next` at an episode's end is its last observation", async () => {
  const request = { task: HOMING, options: { steps: 3 } };
  const policy = new Policy(await openTask(request), policySettings.parse({}));
  const actor = policy.actor(policy.parameters, initialWeights(policy.parameters, 1), () => ({}));
  const rollouts = new Rollouts(2);
  await rollouts.begin([{ seed: 0, ...request, opponents: ['idle', 'idle', 'idle'] }]);
  const rollout = await rollouts
    .collect({ actor, horizon: 4, next: ['features'] }, false)
    .finally(() => rollouts.close());
  const stepsIn = ({ features }) => [...features].filter((_, at) => at % 2 === 1);
  const forAll = (values) => values.flatMap((value) => [value, value, value]);
  expect(stepsIn(rollout.columns)).toEqual(forAll([0, 1, 2, 0]));
  expect(stepsIn(rollout.next)).toEqual(forAll([1, 2, 3, 1]));
  expect([...rollout.truncated]).toEqual(forAll([0, 0, 1, 0]));
  expect(new Set(rollout.columns.features.slice(0, 6)).size).toBe(4);
});

describe('from rewards, with one continuous and one discrete action', () => {
  const common = { horizon: 24, minibatch: 64, critic: [16], learningRate: 0.01 };
  test.each([
    { name: 'ppo' },
    { name: 'ppo', valueBands: 4 },
    { name: 'reinforce', gamma: 0.9, ...common },
    { name: 'off-policy-reinforce', lookAhead: 4, memory: 1000, ...common, learningRate: 0.003 },
  ])('%j gets a point home from 4 to 8 m away', async (algorithm) => {
    const { agent } = await train(homing({ algorithm, steps: 12_000 }), {
      out: scratch.path(Object.values(algorithm).join('-')),
      workers: 1,
    });
    expect((await evaluate({ task: HOMING, agent, episodes: 20 })).metrics.distance).toBeLessThan(1);
  });
});

describe('from a teacher', () => {
  const common = { learningRate: 0.01, minibatch: 64 };

  test.each(['clone', 'dagger'])('%s learns to get home as a bot does', async (name) => {
    const act = 'act: ([{ x }]) => [{ push: -x / 2, gear: 2 }]';
    const teacher = scratch.write('teacher.js', `export default () => ({ ${act} });`);
    const stage = { algorithm: { name, teacher, horizon: 64, reuse: 20, ...common }, environments: 1, steps: 512 };
    const { agent } = await train(homing(stage), { out: scratch.path(name), workers: 1 });
    expect((await evaluate({ task: HOMING, agent, episodes: 20 })).metrics.distance).toBeLessThan(1);
  });

  test("clone-replays learns to score from chaser's side of its replays", async () => {
    for (const seed of [1, 2, 3]) {
      const { replay } = await playMatch(await planMatch({ arena: 'hockey', agents: ['idle', 'chaser'], seed }));
      scratch.write(`replays/deep/${seed}.replay`, replay);
    }
    const algorithm = { name: 'clone-replays', ...common, replays: scratch.path('replays'), of: 'chaser' };
    const policy = { features: 'bearings', hidden: [32], levels: { acceleration: 2, steer: 9 } };
    const stages = [{ name: 'copy', task: 'hockey/touch', policy, algorithm, steps: 64_000 }];
    const { agent } = await train({ name: 'student', stages }, { out: scratch.path('student'), workers: 1 });
    expect((await evaluate({ task: 'hockey/match', agent, episodes: 3 })).metrics.scored).toBeGreaterThanOrEqual(1);
  });
});

test.each([0.001, 0.05])('an adaptive rate settles where the KL divergence is %d', (target) => {
  const rate = new AdaptiveRate();
  const divergence = () => 0.1 * rate.state ** 2;
  for (let iteration = 0; iteration < 40; iteration++) rate.follow(divergence(), target);
  expect(divergence() / target).toBeCloseTo(1, 3);
});
