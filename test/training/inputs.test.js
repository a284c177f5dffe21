// The files that a curriculum names: where they are found, and what becomes of a run when they change.
import { appendFileSync, cpSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { readTrainable } from '../../dist/training/runs/trainable.js';
import { walk } from '../mocap/support/walker.js';
import { writeAcclaim } from '../mocap/support/writers.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { library } from './support.js';

const scratch = scratchFolder();
const ppo = { name: 'ppo', horizon: 4, minibatch: 4, critic: [4] };
const tiny = { name: 'only', policy: { hidden: [4] }, algorithm: ppo, environments: 2, steps: 4 };
const BOT = 'export default () => ({ act: (players) => players.map(() => ({})) });';
const LAPS = readdirSync(fromRoot('curricula/laps')).map((name) => fromRoot(`curricula/laps/${name}`));
const { asf, amc } = writeAcclaim(walk({ fps: 120, seconds: 1 }));
const circle = (radius) =>
  Array.from({ length: 60 }, (_, at) => (at * Math.PI) / 30)
    .map((angle) => `${radius * Math.cos(angle)},${radius * Math.sin(angle)},6,6`)
    .join('\n');
const copy = (from, to) => cpSync(from, scratch.path(to), { recursive: true });

describe('a run is not resumed with a change to', () => {
  scratch.write('sub/rival.js', BOT);
  scratch.write('sub/tutor.js', BOT);
  scratch.write('sub/takes/07.asf', asf);
  scratch.write('sub/takes/07_01.amc', amc);
  scratch.write('sub/ring.csv', circle(100));
  copy(LAPS[0], 'sub/laps/0.replay');
  copy(fromRoot('test/fixtures/run-v1/run/stages/first'), 'sub/build');
  const track = { task: 'humanoid/track', options: { clips: './takes', physics: 'stand-in' }, starts: 'clip' };
  const edit = (name, text) => () => appendFileSync(scratch.path(`sub/${name}`), text);
  const dagger = { name: 'dagger', teacher: './tutor.js', horizon: 4, minibatch: 4, memory: 8 };
  const clone = { name: 'clone-replays', replays: './laps', minibatch: 4, memory: 8 };

  test.each([
    ['./rival.js', { task: 'hockey/score', opponents: './rival.js' }, edit('rival.js', '// Edited')],
    ['./tutor.js', { task: 'hockey/score', algorithm: dagger }, edit('tutor.js', '// Edited')],
    ['"clips"', track, () => scratch.write('sub/takes/07_02.amc', amc)],
    ['"clips"', track, edit('takes/07.asf', '# Edited')],
    [
      '"track"',
      { task: 'racing/time-trial', options: { track: 'ring.csv' } },
      () => scratch.write('sub/ring.csv', circle(120)),
    ],
    ['"replays"', { task: 'racing/time-trial', algorithm: clone }, () => copy(LAPS[1], 'sub/laps/0.replay')],
    [
      'starts from',
      { task: 'hockey/score', from: './build', policy: undefined },
      () => copy(fromRoot('test/fixtures/run-v1/run/agent'), 'sub/build'),
    ],
  ])('%s (%#)', async (named, stage, change) => {
    const file = scratch.write('sub/plan.yaml', JSON.stringify({ stages: [{ ...tiny, ...stage }] }));
    const options = { out: scratch.path(`runs/${readdirSync(scratch.path('runs')).length}`), workers: 1 };
    await library.train(file, options);
    expect((await library.train(file, options)).status).toBe('finished');
    change();
    await expect(library.train(file, options)).rejects.toThrow(new RegExp(`${named}.* has changed since only began`));
  });
  scratch.write('runs/.keep', '');
});

test('a run stops when an opponent is edited, keeps no round of the two, and goes on once that is undone', async () => {
  const rival = scratch.write('live/rival.js', BOT);
  const stages = [{ ...tiny, task: 'hockey/score', opponents: rival, steps: 48, checkpointEvery: 1 }];
  const run = (onReport) =>
    library.train({ name: 'live', stages }, { out: scratch.path('live/run'), workers: 1, onReport });
  await expect(run(({ steps }) => steps === 32 && appendFileSync(rival, '// Edited'))).rejects.toThrow(
    /rival.js has changed since only began/,
  );
  scratch.write('live/rival.js', BOT);
  const steps = [];
  await run((report) => steps.push(report.steps));
  expect(steps).toEqual([32, 48]);
});

test("a student with no loadout trains in the arena's first, as its build plays, and not in its teacher's", async () => {
  const algorithm = { name: 'dagger', teacher: 'tactician', horizon: 8, minibatch: 8, memory: 32 };
  const weightsWith = async (loadout) => {
    const stages = [{ ...tiny, task: 'hockey/score', algorithm, loadout }];
    const { agent } = await library.train({ name: 'own', stages }, { out: scratch.path(`${loadout}`), workers: 1 });
    return readTrainable(agent);
  };
  const [first, ...others] = (await library.loadArena('hockey')).loadouts;
  const unnamed = await weightsWith(undefined);
  expect(unnamed).toEqual(await weightsWith(first));
  expect(unnamed).not.toEqual(await weightsWith(others[0]));
});

test('a path in --set is found from the working folder', async () => {
  const args = ['train', 'football-scrimmage', '--set', 'duel.encoders=runs/drills/agent'];
  const { stderr } = await touchline(args, { cwd: scratch.path() });
  expect(stderr).toContain('--set duel.encoders: Cannot read the build');
  expect(stderr).toContain(`${realpathSync(scratch.path())}/runs/drills/agent`);
});

describe('an included curriculum', () => {
  // Every stage is checked in turn, so this one is reached only if those before it are sound.
  const last = { name: 'last', task: 'nowhere', algorithm: 'ppo', steps: 1 };
  const check = (entry, set) =>
    library.train(scratch.write('own/plan.yaml', JSON.stringify({ stages: [entry, last] })), {
      out: scratch.path('never'),
      set,
    });
  const SOUND = 'Unknown task "nowhere"';

  test('finds its own files, and those of its "set" beside the file that has it', async () => {
    await expect(check({ include: 'racing-clone' })).rejects.toThrow(SOUND);
    const set = { 'copy.algorithm.replays': './laps' };
    await expect(check({ include: 'racing-clone', set })).rejects.toThrow(`no replay at ${scratch.path('own/laps')}`);
  });

  test('gives an option to those of its stages that have it', async () => {
    const set = { drills: fromRoot('builds/drill/drills'), environments: 96 };
    await expect(check({ include: 'football-scrimmage', set })).rejects.toThrow(SOUND);
    await expect(check({ include: 'hockey-quickstart', set: { drils: 1 } })).rejects.toThrow('"drils"');
  });
});

test('a report passes over blank lines in the metrics, and names one that is damaged', async () => {
  const lines = readFileSync(fromRoot('test/fixtures/run-v1/run/metrics.jsonl'), 'utf8');
  const reportOf = (text) => {
    scratch.write('spaced/metrics.jsonl', text);
    return touchline(['report', scratch.path('spaced'), '--out', scratch.path('site'), '--json']);
  };
  const clean = await reportOf(lines);
  expect(await reportOf(`\n${lines.replaceAll('\n', '\r\n \n')}`)).toEqual({ ...clean, code: 0 });
  expect(await reportOf(`{"form\n${lines}`)).toMatchObject({ code: 2, stderr: expect.stringContaining('not JSON') });
});
