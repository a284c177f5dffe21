import { expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { policyAgents } from '../../dist/agents/onnx/load-policy.js';
import { Rollouts } from '../../dist/training/rollouts/rollouts.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { library, openTask, Policy, policySettings } from './support.js';

const { constants, initialWeights, loadEngine } = await import('../../dist/training/engine/index.js');
const { demonstrationsIn } = await import('../../dist/training/algorithms/demonstrations.js');
const { normalised } = await import('../../dist/training/policy/normaliser.js');
const { evaluate, parseCamera, planMatch, playMatch, train } = library;
const scratch = scratchFolder();

const SIGNAL = fromRoot('test/fixtures/training/signal.js');
const PPO = { name: 'ppo', horizon: 16, minibatch: 64, critic: [8], learningRate: 0.01, entropy: 0.01 };
const camera = { width: 6, height: 4, channels: ['grey'] };
const convolutions = [{ filters: 4, size: 2, stride: 2 }];
const recurrent = { size: 8, unroll: 4 };

function trainOn(name, ...stages) {
  const defaults = { task: SIGNAL, algorithm: PPO, environments: 16, steps: 4096 };
  const named = stages.map((stage, index) => ({ name: `stage${index}`, ...stage }));
  return train({ name, defaults, stages: named }, { out: scratch.path(name), workers: 1 });
}

const successOf = async ({ agent }) => (await evaluate({ task: SIGNAL, agent, episodes: 60 })).metrics.success;

test('a policy with no memory can only guess where the lamp was', async () => {
  expect(await successOf(await trainOn('plain', { policy: { hidden: [8] } }))).toBeLessThan(0.7);
});

test.each([
  ['frames', { frames: 3 }],
  ['recurrent', { recurrent }],
  ['convolved-frames', { frames: 3, convolutions }],
  ['seeing-recurrent', { camera: { ...camera, keep: ['step'] }, frames: 2, convolutions, recurrent }],
])('the %s policy learns where the lamp was', async (name, policy) => {
  expect(await successOf(await trainOn(name, { policy: { hidden: [8], ...policy } }))).toBe(1);
});

test('a recurrent student with a camera copies a teacher without one, through a memory that wraps round', async () => {
  const teacher = scratch.path('frames/agent');
  const algorithm = { name: 'dagger', teacher, horizon: 16, minibatch: 64, learningRate: 0.01, memory: 500 };
  const run = await trainOn('student', { algorithm, policy: { hidden: [8], camera, convolutions, recurrent } });
  expect(await successOf(run)).toBe(1);
  expect(readBuild(run.agent).camera).toEqual(parseCamera(camera));
});

test('a seated build keeps a state for each player', async () => {
  const folder = scratch.path('recurrent/agent');
  const [seat] = (await openTask({ task: SIGNAL })).seats;
  const agent = (await policyAgents(folder, readBuild(folder).hash))({ ...seat, players: 3 });
  await agent.start();
  const sides = new Float32Array(3);
  await agent.act(Float32Array.of(1, 0, -1, 0, 1, 0), sides);
  for (const step of [1, 2]) await agent.act(Float32Array.of(0, step, 0, step, 0, step), sides);
  expect([...sides]).toEqual([1, 0, 1]);
});

test('unrolling a rollout repeats what the actor computed, across the ends of episodes and of rollouts', async () => {
  const request = { task: SIGNAL, options: { steps: 5 } };
  const policy = new Policy(await openTask(request), policySettings.parse({ frames: 2, recurrent }));
  const weights = initialWeights(policy.parameters, 1);
  const actor = policy.actor(policy.parameters, weights, ({ inputs }) => ({ inputs }));
  const rollouts = new Rollouts(1);
  await rollouts.begin([{ seed: 0, ...request, opponents: ['idle'] }]);
  await rollouts.collect({ actor, horizon: 8, next: ['features'] }, false);
  const { columns, next } = await rollouts
    .collect({ actor, horizon: 8, next: ['features'] }, false)
    .finally(() => rollouts.close());
  const stepsIn = ({ features }) => [...features].filter((_, at) => at % 2 === 1).join('');
  expect(stepsIn(columns)).toBe('2334000112233400');
  expect(stepsIn(next)).toBe('3445011223344501');

  const program = await (
    await loadEngine()
  ).compile({ features: [8, 4], memory: [8, 9] }, ({ features, memory }) => {
    const seen = normalised(features, policy.normaliser.statistics);
    return { inputs: policy.trunk.apply(constants(policy.parameters, weights), seen, memory, 4).inputs };
  });
  const { inputs } = await program.run(columns);
  expect([...inputs]).toEqual([...columns.inputs].map((value) => expect.closeTo(value, 5)));
});

test('a replay gives the same images and actions a step at a time as all at once, and trains stacked frames', async () => {
  const spec = await planMatch({ arena: 'hockey', agents: ['chaser', 'idle'], options: { seconds: 3 } });
  const replays = scratch.write('chaser.replay', (await playMatch(spec)).replay);
  const [seat] = (await openTask({ task: 'hockey' })).seats;
  const watch = async (stepwise) => {
    const all = { firsts: 0, observations: [], expertActions: [] };
    for await (const part of demonstrationsIn([replays], { seat, camera: parseCamera(camera), stepwise })) {
      all.firsts += part.isFirst;
      for (const name of ['observations', 'expertActions']) all[name].push(...part[name]);
    }
    return all;
  };
  const whole = await watch(false);
  expect([whole.firsts, whole.observations.length, whole.expertActions[0]]).toEqual([1, 30 * 4 * 24, 1]);
  expect(await watch(true)).toEqual(whole);
  const algorithm = { name: 'clone-replays', replays, minibatch: 16 };
  const stage = { task: 'hockey/touch', algorithm, steps: 512, policy: { camera, frames: 2, convolutions } };
  expect((await trainOn('clone', stage)).status).toBe('finished');
});

test.each([
  [[{ policy: { camera: { width: 600 } } }], /policy\.camera\.width.*at most 512 pixels/],
  [[{ policy: { camera } }, { policy: { camera: { ...camera, width: 8 } } }], /It differs from that of stage0/],
  [[{ policy: { camera, convolutions: [{ filters: 1, size: 7 }] } }], /size of 7, but only 6 x 4/],
  [[{ policy: { recurrent: { unroll: 5 } } }], /multiples of the policy's "unroll"/],
  [[{ policy: { recurrent }, algorithm: 'off-policy-reinforce' }], /cannot train a recurrent policy/],
  [[{ policy: { convolutions, squash: true }, algorithm: 'qr-sac' }], /cannot train a convolutional policy/],
  [[{ policy: { camera: {} }, algorithm: { name: 'dagger', teacher: 'idle' } }], /would pass 1 GiB. Lower "memory"/],
  [[{ task: 'hockey/touch', policy: { camera, features: 'bearings' } }], /either "features" or a "camera"/],
])('the stages %j are refused', async (stages, message) => {
  await expect(trainOn('refused', ...stages)).rejects.toThrow(message);
});
