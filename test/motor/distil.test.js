import { beforeAll, expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { loadModel } from '../../dist/agents/onnx/model.js';
import { JOINTS } from '../../dist/core/bodies/humanoid/skeleton.js';
import { PROPRIOCEPTION_SIZE } from '../../dist/arenas/humanoid/rules/layout.js';
import { shuffle } from '../../dist/mocap/repertoire/shuffle.js';
import { VectorEnvironment } from '../../dist/training/environment/vector-environment.js';
import { FOLLOWING } from '../../dist/arenas/humanoid/tasks/joints.js';
import { scratchFolder } from '../support/cli.js';
import { curveIn, library } from '../training/support.js';
import { AT, AT_EASE, clipFile, episodeOf, onStairs } from './support.js';

const folder = scratchFolder();
const clips = clipFile(folder.path('own.tlclips'), [shuffle({ left: 0, ahead: 0.3, turn: 0 }, 2), onStairs]);
const request = { task: 'humanoid/track', options: { clips } };
const defaults = { ...request, starts: 'excerpt', environments: 4, reportEvery: 1 };
const track = {
  name: 'track',
  policy: { features: 'corrections', hidden: [8] },
  algorithm: { name: 'ppo', horizon: 16, minibatch: 64, critic: [8], learningRate: 0 },
  steps: 64,
};
const distil = {
  name: 'distil',
  from: 'scratch',
  policy: { features: 'motion', hidden: [48], latent: { encoder: [32], prior: [8] } },
  algorithm: {
    name: 'distil',
    teacher: 'stage:track',
    horizon: 32,
    minibatch: 64,
    reuse: 30,
    learningRate: 0.003,
    memory: 2000,
  },
  steps: 768,
};
const tune = {
  name: 'tune',
  options: { clips, physics: 'stand-in' },
  algorithm: { name: 'ppo', explore: 'latent', targetKl: 0.02, horizon: 16, minibatch: 32, critic: [8] },
  steps: 128,
};
const out = folder.path('run');
let result;

beforeAll(async () => {
  result = await library.train({ name: 'own', defaults, stages: [track, distil, tune] }, { out, workers: 1 });
});

async function run(bytes, inputs) {
  const model = await loadModel(bytes);
  return model.run(inputs).finally(model.dispose);
}

/** With one foot in the air, and then the other. */
async function observations() {
  const { game, observe, end } = await episodeOf(request);
  const seen = [5, 18].map((steps) => Object.assign(game, { steps }) && observe());
  await end();
  return seen;
}

test("a run on a user's clips names those that it left out", () => {
  expect(result).toMatchObject({ status: 'finished', notes: [expect.stringMatching(/stairs\.bvh cannot be tracked/)] });
});

test('an untrained expert aims at the reference pose, mirrored or not', async () => {
  for (const observation of await observations()) {
    const { actions } = await run(readBuild(`${out}/stages/track`).models.policy, { observations: observation });
    const wanted = JOINTS.map(({ index }) =>
      FOLLOWING.includes(index) ? observation[AT.referenceAngles + index] : AT_EASE[index],
    );
    expect([...actions]).toEqual(wanted.map((angle) => expect.closeTo(angle, 1.4)));
  }
});

test("the student's error falls", () => {
  const errors = curveIn(out).flatMap(({ metrics }) => metrics['learning/error'] ?? []);
  expect(errors.at(-1)).toBeLessThan(errors[0] / 2);
});

test('encoder, prior and decoder in turn do what the policy does', async () => {
  const { policy, encoder, prior, decoder } = readBuild(result.agent).models;
  const [observation] = await observations();
  const proprioception = observation.slice(0, PROPRIOCEPTION_SIZE);
  const { latent } = await run(encoder, { observations: observation });
  const { code } = await run(prior, { proprioception, latent });
  const { actions } = await run(decoder, { proprioception, code });
  const whole = await run(policy, { observations: observation });
  expect([...actions]).toEqual([...whole.actions].map((angle) => expect.closeTo(angle, 4)));
});

test('exploring the latent changes the encoder, and neither the prior nor the decoder', () => {
  const [before, after] = ['distil', 'tune'].map((stage) => readBuild(`${out}/stages/${stage}`).models);
  const isKept = (role) => before[role].equals(after[role]);
  expect(['encoder', 'prior', 'decoder'].map(isKept)).toEqual([false, true, true]);
});

test('a specialist advises in its situation, and the teacher in any other', async () => {
  const adviceFrom = async (start, teachers) => {
    const games = await VectorEnvironment.open({ ...request, starts: { [start]: 1 }, ...teachers });
    return games.advise().finally(() => games.close());
  };
  const teacher = `${out}/stages/track`;
  const panel = { teacher, specialists: { rising: 'idle' } };
  expect(await adviceFrom('clip', panel)).toEqual(await adviceFrom('clip', { teacher }));
  expect(await adviceFrom('fall', panel)).toEqual(new Float32Array(JOINTS.length));
  await expect(adviceFrom('clip', { teacher, specialists: { risen: 'idle' } })).rejects.toThrow(/situation.*rising/s);
});

test.each([
  [{ features: 'motion' }, /distil needs a policy with a "latent"/],
  [{ features: 'corrections', latent: {} }, /A latent needs features that tell the body from the rest/],
])('the policy %j is refused', async (policy, message) => {
  const curriculum = { name: 'bad', defaults, stages: [track, { ...distil, policy }] };
  await expect(library.train(curriculum, { out: folder.path('bad') })).rejects.toThrow(message);
});
