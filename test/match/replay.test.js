import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decodeReplay, readReplay, verifyReplay } from '../../dist/index.js';
import { encodeReplay } from '../../dist/server/match/replay.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { play } from '../support/matches.js';

const scratch = scratchFolder();
const GOLDEN = fromRoot('test/fixtures/hockey-v1.replay');

test('the golden replay verifies, to the same hash on every machine', async () => {
  const { code, json } = await touchline(['replay', 'verify', GOLDEN, '--json']);
  expect([code, json]).toEqual([0, { ok: true, hash: '16b5662901ce04ba' }]);
});

test.each([
  [1, 3],
  [2, 2],
])('one match in format %d has %d shots, and verifies by that count alone', async (version, shots) => {
  const replay = await readReplay(fromRoot(`test/fixtures/shots-v${version}.replay`));
  expect([replay.version, replay.result.teams[1].stats.shots]).toEqual([version, shots]);
  expect(await verifyReplay(replay)).toEqual({ ok: true, hash: 'c0629f701cb5740d' });
  expect((await verifyReplay({ ...replay, version: 3 - version })).problem).toMatch(/stats/);
});

test('two minutes of noise verify, and take under 200 KB', async () => {
  const noise =
    'export default () => ({ act: (seen) => seen.map(() => ({ acceleration: Math.random(), steer: 2 * Math.random() - 1 })) });';
  const bot = scratch.write('noise.js', noise);
  const { result, replay } = await play([bot, bot], { seconds: 120 });
  expect(result.seconds).toBe(120);
  expect(replay.length).toBeLessThan(200_000);
  expect(await verifyReplay(decodeReplay(replay))).toEqual({ ok: true, hash: result.hash });
});

test('a forfeit has a replay too', async () => {
  const { result, replay } = await play(['cmd:false', 'idle']);
  expect(await verifyReplay(decodeReplay(replay))).toEqual({ ok: true, hash: result.hash });
});

test('any changed or missing byte is refused', () => {
  const bytes = readFileSync(GOLDEN);
  fc.assert(
    fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
      expect(() => decodeReplay(bytes.with(at, bytes[at] ^ flip))).toThrow(/replay/);
      expect(() => decodeReplay(bytes.subarray(0, at))).toThrow(/replay/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ['actions', (replay) => replay.actions.fill(0, 0, 500), /parts from the replay by 10.0 s/],
  ['score', (replay) => replay.result.score[0]++, /score/],
])('a replay with other %s and a good checksum fails to verify', async (name, forge, problem) => {
  const replay = await readReplay(GOLDEN);
  forge(replay);
  const file = scratch.write(`${name}.replay`, encodeReplay(replay));
  const { code, json } = await touchline(['replay', 'verify', file, '--json']);
  expect([code, json.ok]).toEqual([1, false]);
  expect(json.problem).toMatch(problem);

  for (const args of [
    ['view', file, '--port', 0],
    ['export', file, scratch.path('forged.csv')],
  ]) {
    const { code, stdout, stderr } = await touchline(['replay', ...args]);
    const lastLine = stderr.trim().split('\n').at(-1);
    expect([code, stdout, lastLine]).toEqual([2, '', `touchline: ${file} does not verify: ${json.problem}.`]);
  }
  expect(readdirSync(scratch.path()).filter((entry) => entry.startsWith('forged'))).toEqual([]);
});

test('a replay never names code to run', async () => {
  const replay = await readReplay(GOLDEN);
  replay.result.arena = scratch.write('trap.js', 'throw new Error("ran");');
  await expect(verifyReplay(replay)).rejects.toThrow(/Name its module with --arena/);
});

test('export writes each step with what was seen and done, and names stay text', async () => {
  const replay = decodeReplay((await play(['chaser', 'idle'], { seconds: 1 })).replay);
  replay.result.teams[0].agent = '=1+1';
  const file = scratch.write('short.replay', encodeReplay(replay));
  const exported = async (name) => {
    expect((await touchline(['replay', 'export', file, scratch.path(name)])).code).toBe(0);
    return readFileSync(scratch.path(name), 'utf8').trim().split('\n');
  };

  const [header, ...steps] = (await exported('out.jsonl')).map((line) => JSON.parse(line));
  expect(header).toMatchObject({ arena: 'hockey-v1', hash: replay.result.hash });
  expect(steps.map(({ step }) => step)).toEqual([...Array(11).keys()]);
  expect(steps[0].actions.map(({ acceleration }) => acceleration)).toEqual([1, 1, 0, 0]);

  const [columns, first, ...rest] = (await exported('out.csv')).map((line) => line.split(','));
  const row = Object.fromEntries(columns.map((name, index) => [name, first[index]]));
  expect(row).toMatchObject({
    agent: "'=1+1",
    'action.acceleration': '1',
    'position.z': String(steps[0].observations[0].position[1]),
  });
  expect(rest).toHaveLength(11 * 4 - 1);
});
