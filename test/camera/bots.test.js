import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { seatsFor } from '../../dist/agents/seats.js';
import { writeBuild } from '../../dist/agents/onnx/build.js';
import { fitOf } from '../../dist/agents/onnx/fit.js';
import { withMetadata } from '../../dist/agents/onnx/format.js';
import { loadArena, MatchServer, parseCamera, planMatch, playMatch, VectorEnvironment } from '../../dist/index.js';
import { BATCH, exportOnnx, tf } from '../../dist/training/engine/index.js';
import { testWith } from '../python/support.js';
import { combine } from '../../dist/server/tournament/file.js';
import { scratchFolder, touchline } from '../support/cli.js';
import { play } from '../support/matches.js';

const scratch = scratchFolder();
const CAMERA = { width: 8, height: 4, channels: ['grey'], view: 'chase', light: 1 };
const hockey = await loadArena('hockey');
const [seat] = seatsFor(hockey, hockey.options.parse({}), 0);
const resultOf = async (agent) => (await play([agent, 'chaser'])).result;

// Every bot here drives on, and steers by the third pixel of the second row. Dividing by 256 is exact.
const javascriptBot = (name, camera) =>
  scratch.write(
    `${name}.js`,
    `export const camera = ${JSON.stringify(camera)};
    export default ({ observation }) => ({
      act: (seen) => seen.map(({ image }) => ({ acceleration: 1, steer: image[observation.fields.at(-1).shape[1] + 2] / 256 })),
    });`,
  );

function network(shape) {
  const picks = Array.from({ length: 32 }, (_, pixel) => [0, pixel === 10 ? 1 / 256 : 0, 0, 0, 0, 0, 0]);
  return exportOnnx({ image: [BATCH, ...shape] }, ({ image }) => ({
    actions: tf.add(tf.matMul(tf.reshape(image, [-1, 32]), picks), [1, 0, 0, 0, 0, 0, 0]),
  }));
}

function build(name) {
  const description = { name, ...fitOf(seat, parseCamera(CAMERA)), training: { steps: 0 } };
  writeBuild(scratch.path(name), { ...description, models: { policy: network([32]) } });
  return scratch.path(name);
}

const onnxFile = (name, shape) =>
  scratch.write(`${name}.onnx`, withMetadata(network(shape), { 'touchline.camera': JSON.stringify(CAMERA) }));

const expected = await resultOf(javascriptBot('seeing', CAMERA));

test('a module, a program, a build and a bare network see the same images', async () => {
  const program = scratch.write(
    'program.cjs',
    `require('readline').createInterface(process.stdin).on('line', (line) => {
      const actions = JSON.parse(line).observations?.map(({ image }) => ({ acceleration: 1, steer: image[10] / 256 }));
      console.log('@touchline', JSON.stringify(actions ? { actions } : { camera: ${JSON.stringify(CAMERA)} }));
    });`,
  );
  expect(expected.teams[0].status).toBe('ok');
  for (const agent of [`cmd:${process.execPath} ${program}`, build('seeing'), onnxFile('seeing', [4, 8, 1])]) {
    expect((await resultOf(agent)).hash).toBe(expected.hash);
  }
  expect((await resultOf(javascriptBot('other', { ...CAMERA, pitch: 40 }))).hash).not.toBe(expected.hash);
});

test('so does a bot in a room', async () => {
  const server = await MatchServer.start({ port: 0, workers: 1 });
  const flags = ['--arena', 'hockey', '--against', 'chaser', '--seed', 0, '--set', 'seconds=2', '--json'];
  const { json } = await touchline(['connect', server.url, scratch.path('seeing.js'), ...flags]);
  await server.close();
  expect(json.hash).toBe(expected.hash);
});

const numpyTest = testWith('numpy');
const pythonBot = (name, camera) =>
  scratch.write(
    `${name}.py`,
    `camera = ${JSON.stringify(camera)}
def create_agent(seat):
  return lambda players: [{"acceleration": 1, "steer": seen.image[1, 2, 0] / 256} for seen in players]`,
  );

numpyTest('so does a Python bot, also behind other fields, and its bad camera forfeits', async () => {
  expect((await resultOf(pythonBot('seeing', { ...CAMERA, keep: ['puck'] }))).hash).toBe(expected.hash);
  const [team] = (await resultOf(pythonBot('large', { width: 4000 }))).teams;
  expect(team).toMatchObject({ status: 'invalid', message: expect.stringMatching(/at most 512 pixels/) });
});

numpyTest(
  'a SuperTuxKart team that becomes an image agent in __init__ gets pictures, and the longer bank',
  async () => {
    const team = scratch.write(
      'late_image_agent.py',
      `import time
class Team:
  def __init__(self): self.agent_type = 'image'
  def new_match(self, team, num_players): return ['tux']
  def act(self, player_state, player_image):
    print(player_image[0].shape)
    time.sleep(0.05)`,
    );
    const { timeControl: course } = combine({ preset: 'course', agents: ['idle'] });
    const request = { arena: 'hockey', agents: [team, 'idle'], options: { seconds: 0.1, items: true } };
    const { result } = await playMatch(await planMatch({ ...request, timeControl: { ...course, bank: 0 } }));
    expect(result.teams[0]).toMatchObject({ status: 'ok', log: '(300, 400, 3)\n' });
  },
);

numpyTest("a SuperTuxKart image agent's matrices say where in its frames the puck is", async () => {
  const team = scratch.write(
    'image_agent.py',
    `import json, numpy as np
class Team:
  agent_type = 'image'
  def new_match(self, team, num_players): return ['tux'] * num_players
  def act(self, player_state, player_image):
    camera, frame = player_state[0]['camera'], player_image[0]
    x, y, _, w = np.array(camera['projection']).T @ np.array(camera['view']).T @ [self.puck[0], 0.6, self.puck[1], 1]
    pixel = frame[int(150 * (1 - y / w)), int(200 * (1 + x / w))]
    print(json.dumps([frame.shape, str(frame.dtype), bool(x > 0), bool(pixel.max() < 40)]))
    return [{'steer': 1, 'acceleration': 1}, {}]
  puck = (5, -46)`,
  );
  const options = { seconds: 0.8, puck: [5, -46] };
  const { result } = await playMatch(await planMatch({ arena: 'hockey', agents: [team, 'idle'], options }));
  const steps = result.teams[0].log.trim().split('\n').map(JSON.parse);
  expect(steps[0]).toEqual([[300, 400, 3], 'uint8', true, true]);
  expect(steps.map((step) => step[3])).toEqual(Array(8).fill(true));
});

test.each([
  [{ width: 513 }, /at most 512 pixels/],
  [{ keep: ['puk'] }, /Did you mean "puck"/],
])('a bot with the camera %j forfeits', async (camera, message) => {
  const [team] = (await resultOf(javascriptBot(Object.keys(camera)[0], camera))).teams;
  expect(team).toMatchObject({ status: 'invalid', message: expect.stringMatching(message) });
});

test('a policy for another size of image is refused', async () => {
  await expect(resultOf(onnxFile('turned', [8, 4, 1]))).rejects.toThrow(/8, 4, 1\], and its camera gives \[4, 8, 1\]/);
  const manifest = join(build('resized'), 'agent.json');
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('"width": 8', '"width": 16'));
  await expect(resultOf(scratch.path('resized'))).rejects.toThrow(/another layout.*and the camera/);
});

test("an environment's camera keeps the chosen fields, and leaves its opponents their own", async () => {
  const request = { task: 'hockey/score', opponents: ['champion', scratch.path('seeing')], environments: 2 };
  const camera = { width: 2, height: 1, channels: ['ids'], pitch: 60, keep: ['puck', 'position.z'] };
  const [plain, seeing] = [await VectorEnvironment.open(request), await VectorEnvironment.open({ ...request, camera })];
  for (const games of [plain, seeing]) await games.step(new Float32Array(4 * 7).fill(0.4));
  const field = (name) =>
    plain.seat.observation.fields.find((one) => one.name === name).offset + 3 * seat.observation.size;
  const kept = [field('position') + 1, field('puck'), field('puck') + 1].map((at) => plain.observations[at]);
  expect([...seeing.observations.subarray(3 * 5)]).toEqual([...kept, 1, 1]);
  await Promise.all([plain.close(), seeing.close()]);
});

test('images past the limits of a side or of an environment are refused', async () => {
  const large = { width: 512, height: 512, channels: ['colour', 'depth', 'ids'] };
  const open = (request) => VectorEnvironment.open({ task: 'hockey', camera: large, ...request });
  await expect(open({ options: { players: 4 } })).rejects.toThrow(/One side may observe 4194304 numbers/);
  await expect(open({ environments: 64 })).rejects.toThrow(/would pass 256 MiB/);
});
