import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { maze } from '../../dist/arenas/maze/rules/arena.js';
import { pack, unpack } from '../../dist/core/message-pack.js';
import { deriveSeed, Random } from '../../dist/index.js';
import { readEpisode, skimEpisode } from '../../dist/training/world-model/recording/episode-file.js';
import { episodesIn, EpisodeDataset } from '../../dist/training/world-model/recording/dataset.js';
import { record } from '../../dist/training/world-model/recording/record.js';
import { scratchFolder, touchline } from '../support/cli.js';

const scratch = scratchFolder();
const CAMERA = { view: 'above', width: 21, height: 21 };
const MAZE = { task: 'maze/play', agent: 'random', camera: CAMERA, episodes: 1, options: { seconds: 4, pixels: 21 } };
const FRAME = 21 * 21 * 3;
let file;

async function recorded(name, request) {
  await record({ ...MAZE, ...request, out: scratch.path(name) });
  return scratch.path(name);
}

const datasetOf = (folders, steps = 10) => new EpisodeDataset(folders, skimEpisode(file), 1, steps);

beforeAll(
  async () => ([file] = episodesIn(await recorded('maze', { options: { ...MAZE.options, variant: 'random' } }))),
);

test('an episode holds the frames and the rewards that its actions lead to', () => {
  const { frames, actions, rewards, terminated } = readEpisode(file);
  const game = maze.create({
    options: maze.options.parse({ variant: 'random', pixels: 21 }),
    seed: deriveSeed(0, 0, 0),
  });
  const [seen, earned] = [new Float32Array(frames.length), []];
  game.observe(0, seen, 0);
  actions.forEach((action, step) => {
    const [before] = game.score;
    game.step(Float32Array.of(action));
    game.observe(0, seen, (step + 1) * FRAME);
    earned.push(game.score[0] - before);
  });
  expect([earned.length, earned.includes(1), terminated]).toEqual([20, true, false]);
  expect([...rewards]).toEqual(earned);
  expect(Buffer.from(seen).equals(frames)).toBe(true);
});

test('a sequence may run past the end of its episode, and says where that was', () => {
  const episode = { ...readEpisode(file), terminated: true };
  const [frames, actions, rewards, ends, played] = [11 * FRAME, 10, 10, 10, 10].map((size) =>
    new Float32Array(size).fill(7),
  );
  datasetOf([scratch.path('maze')]).fill({ frames, actions, rewards, ends, played }, 0, episode, false, {
    below: () => 17,
  });
  expect([played.join(''), ends.join('')]).toEqual(['1110000000', '0010000000']);
  expect(actions.subarray(0, 3)).toEqual(episode.actions.subarray(17));
  expect(Buffer.from(frames.subarray(0, 4 * FRAME)).equals(episode.frames.subarray(17 * FRAME))).toBe(true);
});

test.each([
  ['size', { camera: { ...CAMERA, width: 42, height: 42 } }, /size.000000.episode has frames of 42 x 42, not 21 x 21/],
  ['arena', { task: 'battle', options: { seconds: 2 } }, /is of battle-v1, not maze-v1/],
  ['view', { camera: { ...CAMERA, view: 'overhead' } }, /a camera whose view is overhead, not above/],
])('recordings of another %s are refused, with the cause', async (name, request, message) => {
  const other = await recorded(name, request);
  expect(() => datasetOf([scratch.path('maze'), other])).toThrow(message);
});

test('a folder that is missing or empty, and an episode that is short or damaged, are refused', () => {
  const stored = unpack(readFileSync(file));
  const holding = (name, bytes) => (scratch.write(`${name}/0.episode`, bytes), [scratch.path(name)]);
  mkdirSync(scratch.path('empty'));
  expect(() => datasetOf([scratch.path('none')])).toThrow(/There is no recording at/);
  expect(() => datasetOf([scratch.path('empty')])).toThrow(/has no .episode files/);
  expect(() => datasetOf([scratch.path('maze')], 21)).toThrow(/has 20 steps, and a sequence needs 21/);
  expect(() => datasetOf(holding('cut', readFileSync(file).subarray(0, 300)))).toThrow(/Cannot read the episode/);
  expect(() => datasetOf(holding('new', pack({ ...stored, format: 2 })))).toThrow(/reads format 1/);
  const garbled = datasetOf(holding('garbled', pack({ ...stored, frames: stored.frames.subarray(0, 50) })));
  expect(() => garbled.draw(new Random(0))).toThrow(/Cannot read the episode/);
});

test('frames are read from the disk when they are drawn', async () => {
  const folder = await recorded('replaced', { seed: 5 });
  const dataset = datasetOf([folder]);
  copyFileSync(file, episodesIn(folder)[0]);
  expect(dataset.draw(new Random(0)).actions).toEqual(readEpisode(file).actions);
});

test.each([
  [{ camera: { channels: ['depth'] } }, /holds colour alone/],
  [{ options: { seconds: 1 } }, /lasts 5 steps at most, and needs 18/],
  [{ camera: { width: 512, height: 512 }, options: { seconds: 3600 } }, /would pass 256 MiB/],
])('%j cannot be recorded', (request, message) => expect(recorded('never', request)).rejects.toThrow(message));

test('the command records, and never over a recording', async () => {
  const args = ['record', 'hockey', 'chaser', '--out', scratch.path('rink'), '--episodes', 2, '--set', 'seconds=2'];
  const { json } = await touchline([...args, '--camera', 'view=overhead', '--camera', 'width=16', '--json']);
  const episodes = episodesIn(scratch.path('rink')).map(readEpisode);
  expect(episodes).toMatchObject(Array(2).fill({ arena: 'hockey-v1', camera: { view: 'overhead', width: 16 } }));
  expect(json.steps).toBe(episodes[0].rewards.length + episodes[1].rewards.length);
  expect(await touchline(args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('already holds a recording'),
  });
});
