import { once } from 'node:events';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { request } from 'node:http';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { whyNoSandbox } from '../../dist/agents/sandbox/sandboxed.js';
import { WorkQueue } from '../../dist/server/service/work-queue.js';
import { fromRoot, scratchFolder, testNeeding } from '../support/cli.js';
import { eventually } from '../support/matches.js';
import { serve } from './support.js';

// Hooks run in this order, and the server must stop writing before its folder goes.
afterAll(() => server.stop());
const scratch = scratchFolder();
const data = scratch.path('data');
const sandboxTest = testNeeding('bubblewrap', !(await whyNoSandbox()));
const botSaying = (words) => `console.log('${words}'); export default () => ({ act: (seen) => seen.map(() => ({})) });`;
const tokens = {};
let server;

// An earlier release wrote this data. In it "ann" has one build.
beforeAll(async () => {
  cpSync(fromRoot('test/fixtures/server-v1'), data, { recursive: true });
  server = await serve('--data', data, '--grace', '0');
  const holders = ['ann', '=1+1', 'absent'].map((name) => ({ name }));
  const { body } = await server.call('/api/tokens', { json: { holders, replace: true } });
  for (const { name, token } of body.tokens) tokens[name] = token;
});

const as = (name, path, options) => server.call(`/api/${path}`, { token: tokens[name], ...options });
const upload = (name, file, body) =>
  as(name, `builds/hockey/${encodeURIComponent(name)}/${file}`, { method: 'PUT', body });
const put = (path, json, name) => as(name, path, { method: 'PUT', json });
const entry = async () => (await as('ann', 'entries/hockey/ann')).body;
const entered = async () => (await as('ann', 'builds')).body.builds.map(({ name, hash }) => [name, hash]);
const foldersIn = (name) => (existsSync(`${data}/${name}`) ? readdirSync(`${data}/${name}`) : []);
const refusal = (status, reason) => ({ status, body: { error: expect.stringMatching(reason) } });

/** An upload of which only the first byte is sent. */
function begin(bytes) {
  const headers = { authorization: `Bearer ${tokens.ann}`, 'content-length': bytes };
  const sending = request(`${server.url}/api/builds/hockey/ann/slow.js`, { method: 'PUT', headers });
  sending.on('error', () => {}).write(' ');
  return sending;
}

test('uploads wait for their turn in order, and a name has one at a time', async () => {
  const [queue, started, ends] = [new WorkQueue(), [], []];
  const check = (name) => () => new Promise((end) => (started.push(name), ends.push(end)));
  const names = [...'abcdef'];
  const jobs = names.map((name) => queue.run(name, 'uploading', (inTurn) => inTurn('checking', check(name))));
  await expect(queue.run('f', 'uploading', check('f'))).rejects.toMatchObject({ status: 429 });
  expect(started).toEqual([...'abcd']);
  for (const job of jobs) await (ends.shift()(), job);
  expect([started, queue.activityOf('f')]).toEqual([names, undefined]);
});

test("an entry is its owner's alone, and the class is an administrator's", async () => {
  const asked = [
    as('=1+1', 'entries/hockey/ann'),
    put('entries/hockey/ann', { version: 1 }, '=1+1'),
    as('=1+1', 'entries/hockey/ann/trials', { json: { version: 1 } }),
    as('=1+1', 'builds/hockey/ann/bot.js', { method: 'PUT', body: botSaying('') }),
    as('ann', 'class'),
    as('ann', 'class/list', { method: 'POST', body: 'eve' }),
    as('ann', 'tokens', { json: { holders: [{ name: 'eve' }] } }),
    as('ann', 'tokens/absent', { method: 'DELETE' }),
    put('class/absent', { withdrawn: true }, 'ann'),
    put('deadlines/hockey', { at: null }, 'ann'),
    as('ann', 'tournaments/fcaa7470f7ce/grades.csv'),
  ];
  expect((await Promise.all(asked)).map(({ status }) => status)).toEqual(asked.map(() => 403));
});

test('a class list leaves present tokens alone, and never gives one token two names', async () => {
  const issue = (...holders) => server.call('/api/tokens', { json: { holders } });
  expect((await issue({ name: 'ann' })).body).toMatchObject({ tokens: [], kept: ['ann'] });
  expect(await issue({ name: 'ben' }, { name: 'eve', token: tokens.ann })).toMatchObject(refusal(400, /that of "ann"/));
  expect((await server.call('/api/class')).body.members.map(({ name }) => name)).not.toContain('ben');
  await issue({ name: 'aide', token: 'a'.repeat(48) });
  expect((await server.call('/api/session', { token: 'a'.repeat(48) })).body.caller.name).toBe('aide');
  expect((await as('ann', 'session')).body.caller).toEqual({ name: 'ann', role: 'entrant' });
});

sandboxTest('a bad upload is listed with its reason, leaves no folder, and leaves the ladder its build', async () => {
  const before = await entered();
  expect(await upload('ann', 'essay.pdf', '%PDF')).toMatchObject(refusal(400, /must end in one of/));
  const large = begin(129 * 2 ** 20);
  expect((await once(large, 'response'))[0].statusCode).toBe(413);
  large.destroy();
  const crash = 'console.log("so far"); export default () => { throw new Error("one\\ntwo"); };';
  expect(await upload('ann', 'crash.js', crash)).toMatchObject(refusal(422, /one/));
  const dropped = begin(100);
  await eventually(() => foldersIn('uploads').length > 0);
  dropped.destroy();
  await eventually(async () => !(await entry()).activity);

  expect(await entry()).toMatchObject({
    entered: 1,
    versions: [{ version: 1 }],
    refused: [
      { file: 'slow.js', error: expect.stringMatching(/connection was lost/) },
      { file: 'crash.js', error: expect.stringMatching(/one\ntwo\n.*crash\.js:1/), log: 'so far\n' },
      { file: 'slow.js', error: expect.stringMatching(/larger than the limit of 128 MiB/) },
      { file: 'essay.pdf' },
    ],
  });
  expect([await entered(), foldersIn('uploads'), foldersIn('builds').length]).toEqual([before, [], 1]);
});

sandboxTest("a version is tried without entering, shows nobody else's log, and can be gone back from", async () => {
  const before = await entered();
  expect((await upload('ann', 'bot.js?enter=false', botSaying('mine'))).body.version).toBe(2);
  expect(await entered()).toEqual(before);
  await upload('=1+1', 'bot.js', botSaying('theirs'));

  const trial = (await as('ann', 'entries/hockey/ann/trials', { json: { version: 2, against: '=1+1' } })).body;
  const logsFor = async (name) => (await as(name, `results/${trial.recordingId}`)).body.teams.map(({ log }) => log);
  expect(await logsFor('ann')).toEqual(['mine\n', undefined]);
  expect(await logsFor('=1+1')).toEqual([undefined, undefined]);
  expect(await as('ann', 'entries/hockey/ann/trials', { json: { version: 2, against: 'open' } })).toMatchObject(
    refusal(400, /Unknown bot/),
  );

  expect((await put('entries/hockey/ann', { version: 2 }, 'ann')).status).toBe(200);
  expect(await entered()).toContainEqual(['ann', trial.teams[0].hash]);
  await put('entries/hockey/ann', { version: 1 }, 'ann');
  expect(await entered()).toContainEqual(before[0]);
  expect(await put('entries/hockey/ann', { version: 3 }, 'ann')).toMatchObject(refusal(404, /no version 3/));
});

sandboxTest('a deadline holds against an upload that began before it, but not against an administrator', async () => {
  const slow = begin(2);
  await eventually(() => foldersIn('uploads').length > 0);
  await put('deadlines/hockey', { at: '2020-01-01T12:00:00+02:00' });
  expect((await once(slow.end(' '), 'response'))[0].statusCode).toBe(403);
  expect(await upload('ann', 'bot.js', botSaying(''))).toMatchObject(refusal(403, /passed at 2020-01-01 10:00 UTC/));
  expect(await put('entries/hockey/ann', { version: 2 }, 'ann')).toMatchObject(refusal(403, /deadline/));
  expect((await put('entries/hockey/ann', { version: 2 })).status).toBe(200);
  await put('deadlines/hockey', { at: null });
});

sandboxTest("grades have a row for every student, and those of an earlier release's tournament too", async () => {
  const gradesOf = async (id) =>
    parse((await server.call(`/api/tournaments/${id}/grades.csv`)).body, { columns: true, bom: true });
  await put(`class/${encodeURIComponent('=1+1')}`, { withdrawn: true });
  expect(await upload('=1+1', 'bot.js', botSaying(''))).toMatchObject(refusal(403, /withdrawn/));
  expect(await gradesOf('fcaa7470f7ce')).toMatchObject([
    { name: "'=1+1", status: 'withdrawn', place: '' },
    { name: 'absent', status: 'no entry', place: '' },
    { name: 'aide', status: 'no entry', place: '' },
    { name: 'ann', status: 'ranked', place: '1', played: '2', version: '1' },
  ]);
});

sandboxTest('a server that is killed during a check leaves no folder of it', async () => {
  const before = foldersIn('builds');
  const rooms = async () => (await server.call('/api/lobby')).body.matches.length;
  // The room of an earlier trial stays for a moment after its match.
  await eventually(async () => (await rooms()) === 0);
  upload('ann', 'stall.js', 'export default () => new Promise((go) => setTimeout(go, 1e6));').catch(() => {});
  await eventually(rooms);
  await server.stop('SIGKILL');
  await eventually(() => foldersIn('uploads').length === 0);
  expect(foldersIn('builds')).toEqual(before);
});
