import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { loadModel } from '../../dist/agents/onnx/model.js';
import { evaluate, loadArena, loadTask, Random, VectorEnvironment } from '../../dist/index.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const task = 'hockey/keeper';
const BUILD = fromRoot('builds/hockey/pixel-keeper');
const savedBy = async (agent) => (await evaluate({ task, agent, episodes: 100 })).metrics.success;

test('every shot goes in when the keeper is out of the way', async () => {
  const [keeper, hockey] = [await loadTask(task), await loadArena('hockey')];
  const options = hockey.options.parse(keeper.defaults.options);
  for (let seed = 0; seed < 300; seed++) {
    const [game, team] = [hockey.create({ options, seed }), seed % 2];
    keeper.starts.incoming(game, new Random(seed), team);
    game.karts[team].place(40, 0, 0);
    while (!keeper.terminated(game, false)) game.step(new Float32Array(14));
    expect([game.score[1 - team], keeper.metrics(game, team).success]).toEqual([1, 0]);
    game.dispose();
  }
});

test.each([
  [[0, 0, 0], 0.3],
  [[0.3, 0, 0], 0.4],
  [[1, 0, 0], 0.4],
  [[1, 0.2, 0], 0.4],
  [[0, 0, 1], 0.4],
])('holding throttle, steer and brake at %j saves under %d', async (held, limit) => {
  const games = await VectorEnvironment.open({ task, loadout: 'light' });
  const saves = [];
  while (saves.length < 150) {
    await games.step(Float32Array.of(...held, 0, 0, 0, 0));
    saves.push(...games.finished.map(({ metrics }) => metrics.success));
  }
  await games.close();
  expect(saves.filter(Boolean).length / saves.length).toBeLessThan(limit);
});

test('pixel-keeper takes nothing but an image and its own state, and saves most shots', async () => {
  const { camera, models } = readBuild(BUILD);
  const { inputs } = await loadModel(models.policy);
  expect(camera).toMatchObject({ channels: ['grey'], keep: [] });
  expect(inputs.map(({ name }) => name)).toEqual(['observations', 'state']);
  expect(inputs[0].shape[1]).toBe(camera.width * camera.height);
  expect(await savedBy('pixel-keeper')).toBeGreaterThan(0.8);
});

test('with its camera turned to the sky, it does no better than a constant action', async () => {
  cpSync(BUILD, scratch.path('blind'), { recursive: true });
  const manifest = JSON.parse(readFileSync(scratch.path('blind/agent.json'), 'utf8'));
  manifest.camera.pitch = -80;
  writeFileSync(scratch.path('blind/agent.json'), JSON.stringify(manifest));
  expect(await savedBy(scratch.path('blind'))).toBeLessThan(0.4);
});
