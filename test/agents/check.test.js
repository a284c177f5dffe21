import { expect, test } from '@jest/globals';
import { checkAgent } from '../../dist/server/match/check-agent.js';
import { openVenue } from '../../dist/server/match/spec.js';
import { BATCH, exportOnnx, tf } from '../../dist/training/engine/index.js';
import { scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const [{ observation, action }] = (await openVenue({ arena: 'hockey' })).seats;
const check = (agent) => checkAgent({ arena: 'hockey', options: { seconds: 0.6 }, agent });

/** Its first action is `bias` plus a little of what it sees, and the others are 0. */
function network(bias, { inputs = observation.size, outputs = action.size } = {}) {
  const first = Array.from({ length: outputs }, (_, index) => Number(index === 0));
  const bytes = exportOnnx({ seen: [BATCH, inputs] }, ({ seen }) => ({
    actions: tf.mul(tf.add(tf.mul(tf.tanh(tf.mul(tf.mean(seen, 1, true), 0.1)), 0.4), bias), first),
  }));
  return scratch.write(`${bias}-${inputs}-${outputs}.onnx`, bytes);
}

test('a network whose outputs move only beyond their bounds never changes its action', async () => {
  expect((await check(network(0.5))).warnings).toEqual([]);
  expect((await check(network(5))).warnings).toEqual([
    expect.stringMatching(/never changed/),
    expect.stringMatching(/clamped/),
  ]);
});

test('so does a bot whose orders stay the same, however its joints move', async () => {
  const code =
    "export const level = 'drill'; export default () => ({ act: (seen) => seen.map(() => ({ drill: 'shoot' })) });";
  const request = {
    arena: 'football',
    options: { seconds: 8.5, players: [1, 0] },
    agent: scratch.write('shooter.js', code),
  };
  expect((await checkAgent(request)).warnings).toEqual([expect.stringMatching(/never changed/)]);
});

test.each([{ inputs: 9 }, { outputs: 2 }])('a network with %j is pointed to export_policy', (width) =>
  expect(check(network(0, width))).rejects.toThrow(/numbers\. .*export_policy\(policy, env\.layout, path\)/),
);
