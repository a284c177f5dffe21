// What leaves this machine, or reaches another person's bot, holds none of its paths or secrets.
import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { stringify } from 'csv-stringify/sync';
import { hidePaths, shortenPaths } from '../../dist/core/node/host-paths.js';
import { unpack } from '../../dist/core/message-pack.js';
import { InputError, MatchServer, readReplay } from '../../dist/index.js';
import { CSV_OPTIONS } from '../../dist/server/csv.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { exhibit } from '../../dist/server/rooms/exhibit.js';
import { Respondent } from '../../dist/server/rooms/respondent.js';
import { Tournament } from '../../dist/server/tournament/tournament.js';
import { playSandboxed, sandboxTest, SEAT } from '../sandbox/support.js';
import { scratchFolder, touchline } from '../support/cli.js';
import { freePort } from '../support/redis.js';

const scratch = scratchFolder();
const PRIVATE = basename(scratch.path());
const SECRETS = { TOUCHLINE_TOKEN: 'open-sesame', TOUCHLINE_REDIS_PASSWORD: 'swordfish', API_KEY: 'hunter2' };
const THROWER = `export default () => {
  console.log(new Error('trace').stack, process.env.TOUCHLINE_TOKEN, process.env.TOUCHLINE_REDIS_PASSWORD);
  throw new Error('oops');
};`;
const thrower = scratch.write('a class/students/ann/agent.js', THROWER);
const out = scratch.path('a class/out');
let table, server, client;

beforeAll(async () => {
  scratch.write('a class/students/ben.js', 'export const nothing = 0;');
  scratch.write('a class/students/notes.txt', '');
  const flags = ['--against', 'cmd:false $API_KEY', '--games', 2, '--workers', 1, '--out', 'out', '--report', '--json'];
  const options = { cwd: scratch.path('a class'), env: { ...process.env, ...SECRETS } };
  table = (await touchline(['tournament', 'hockey', 'students/*', ...flags], options)).json;
  const port = await freePort();
  server = await MatchServer.start({ port, publicUrl: `http://127.0.0.1:${port}`, isPublic: true, workers: 1 });
  client = new ServerClient(server.url, server.watchToken);
});
afterAll(() => server.close());

test("a tournament's folder and report name files from the working folder, and hold no secret", async () => {
  const { fault } = table.standings.find(({ agent }) => agent === 'students/ann');
  expect(fault).toMatch(/oops\n.* \(students\/ann\/agent\.js:3/);
  expect(table.notEntered[0].reason).toMatch(/^students\/notes\.txt is not/);
  const files = readdirSync(out, { recursive: true }).filter((name) => name.includes('.'));
  const contents = files.map(async (name) =>
    name.endsWith('.replay') ? JSON.stringify(await readReplay(join(out, name))) : readFileSync(join(out, name)),
  );
  const all = (await Promise.all(contents)).join();
  expect(all.includes('Error: trace')).toBe(true);
  expect([PRIVATE, ...Object.values(SECRETS)].filter((text) => all.includes(text))).toEqual([]);
});

test("the lobby shows only a fault's first line", async () => {
  const tournament = Tournament.open(out);
  exhibit(server, tournament);
  const { standings } = (await client.lobby()).tournament;
  tournament.close();
  expect(standings.find(({ agent }) => agent === 'students/ann').fault).toBe('crashed: students/ann: Error: oops');
});

test.each([Error, InputError])("an %p tells a client nothing of the server's folders", async (Kind) => {
  const load = () => Promise.reject(new Kind(`Cannot open '${scratch.path('lost.replay')}'`));
  const id = server.recordings.add({ title: 'lost', load });
  await expect(client.call(`recordings/${id}`)).rejects.toThrow("Cannot open 'lost.replay'");
});

test("a remote bot's stack stays on its own machine", async () => {
  const respondent = new Respondent(thrower);
  expect(unpack(await respondent.answer({ turn: 0, seat: SEAT })).error).toBe('Error: oops');
  await respondent.close();
  expect(respondent.details).toMatch(/\(agent\.js:3/);
});

sandboxTest("a sandboxed bot's stack starts from its own folder", async () => {
  const { message, log } = await playSandboxed(dirname(thrower));
  expect([message, log]).toEqual([expect.stringMatching(/\(agent\.js:3/), expect.not.stringContaining(PRIVATE)]);
});

test('only whole folders at the start of a path are shortened', () => {
  const untouched = 'http://host/srv/bots/a /srv/bots2/a /x/srv/bots/a 1/2';
  expect(shortenPaths(untouched, '/srv/bots', '/')).toBe(untouched);
  expect(shortenPaths(`(file:///srv/my%20bots/a.js:1) ${homedir()}/b`, '/srv/my bots')).toBe('(a.js:1) ~/b');
  expect(hidePaths('see http://host/a/b and /srv/data/c.')).toBe('see http://host/a/b and c.');
});

test('no text starts a formula in CSV, in a header or after a semicolon either', () => {
  const rows = [{ '=a': 'x;=1+1', b: '＝1', c: -1, d: 'a-b' }];
  expect(stringify(rows, { ...CSV_OPTIONS, header: true })).toBe("'=a,b,c,d\nx;'=1+1,'＝1,-1,a-b\n");
});
