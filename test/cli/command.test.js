import { expect, test } from '@jest/globals';
import { describeMatch } from '../../dist/cli/describe-results.js';
import { scratchFolder, touchline } from '../support/cli.js';

const scratch = scratchFolder();
const run = (line) => touchline(line.split(' '), { cwd: scratch.path() });

test.each([
  ['match hokey idle idle', /Did you mean "hockey"/],
  ['match hockey chasr idle', /Did you mean "chaser"/],
  ['match hockey idle idle --set secnds=1', /Did you mean "seconds"/],
  ['match hockey idle idle --set players=9', /players=9/],
  ['match hockey idle idle --sed 1', /Did you mean/],
  ['match hockey idle idle --seed 1.5', /whole number/],
  ['match hockey idle', /takes 2 bots/],
  ['match hockey idle ./missing.js', /no bot at/],
  ['match hockey idle cmd:no-such-program', /"no-such-program".*not found/],
  ['tournament hockey idle chaser --games 3', /must be even/],
  ['replay verify missing.replay', /no replay at/],
  ['connect http://127.0.0.1:0 idle', /--against/],
])('%s exits 2, and says why', async (line, message) => {
  const { code, stdout, stderr } = await run(line);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
});

test('--json gives one document, whatever a bot prints', async () => {
  scratch.write('loud.js', 'export default () => ({ act: (seen) => (console.log("noise"), seen.map(() => ({}))) });');
  const { json } = await run('match hockey loud.js idle --json --set seconds=1 --set puck=0,1 --replay kept/a.replay');
  expect(json).toMatchObject({
    score: [0, 0],
    seconds: 1,
    teams: [{ agent: 'loud.js', status: 'ok' }, { agent: 'idle' }],
  });
  expect((await run('replay verify kept/a.replay --json')).json).toEqual({ ok: true, hash: json.hash });
});

test('agent new writes a bot that passes agent check and scores, and never overwrites one', async () => {
  expect((await run('agent new mine')).code).toBe(0);
  expect((await run('agent check hockey mine --set seconds=10 --json')).json).toMatchObject({ ok: true, warnings: [] });
  expect((await run('match hockey mine idle --json')).json.winner).toBe(0);
  expect(await run('agent new mine --language js')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/already has a bot/),
  });
});

test('agent check exits 1 for a fault on either side, and warns of what is merely odd', async () => {
  scratch.write(
    'away.js',
    'export default ({ team }) => ({ act: (seen) => seen.map(() => ({ steer: team ? NaN : 0 })) });',
  );
  const failed = await run('agent check hockey away.js --set seconds=1');
  expect([failed.code, failed.stdout]).toEqual([1, expect.stringMatching(/invalid: .*"steer" is NaN/)]);

  scratch.write(
    'odd.js',
    'export default () => ({ act: (seen) => seen.map(() => ({ acceleration: 2, steer: performance.now() % 1 })) });',
  );
  const { json } = await run('agent check hockey odd.js --set seconds=1 --json');
  expect(json.warnings).toEqual([expect.stringMatching(/clamped: acceleration/), expect.stringMatching(/two ways/)]);
});

test('arenas and bots can be listed and described', async () => {
  expect((await run('arena list')).stdout).toMatch(/hockey-v1/);
  expect((await run('agent list hockey')).stdout).toMatch(/tactician/);
  const { json } = await run('arena describe hockey --set players=3 --json');
  expect(json.teams).toEqual([3, 3]);
  expect(json.observation.fields.at(-1)).toMatchObject({ name: 'opponents', shape: [3, 6] });
});

test("a match's table has the stats of every side", () => {
  const teams = [{ saves: 2 }, { shots: 3 }].map((stats, team) => ({ agent: `bot${team}`, status: 'ok', stats }));
  expect(describeMatch({ score: [0, 0], winner: null, teams })).toMatch(/saves +shots\nbot0 .* 2 +0\nbot1 .* 0 +3\n/);
});
