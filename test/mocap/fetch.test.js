import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import { afterAll, beforeEach, expect, test } from '@jest/globals';
import { train } from '../../dist/index.js';
import { fetchFiles, fingerprint, readClipList } from '../../dist/mocap/fetch.js';
import { fromRoot, scratchFolder, touchline } from '../support/cli.js';
import { walk } from './support/walker.js';
import { writeAcclaim } from './support/writers.js';

const CONTENTS = { '07.asf': 'a bone\n'.repeat(300), '07_01.amc': 'a frame\n'.repeat(900) };
const FILES = Object.entries(CONTENTS).map(([name, text]) => ({ name, ...fingerprint(Buffer.from(text)) }));
const folder = scratchFolder();

let requests;
let serve;

function serveRange(text, request, response) {
  const from = Number(/bytes=(\d+)-/.exec(request.headers.range)?.[1] ?? 0);
  response.writeHead(from >= text.length ? 416 : from > 0 ? 206 : 200).end(text.slice(from));
}

const server = createServer((request, response) => {
  requests.push([request.url, request.headers.range]);
  serve(CONTENTS[request.url.replace('/subjects/07/', '')], request, response);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const url = `http://127.0.0.1:${server.address().port}/subjects`;

beforeEach(() => {
  [requests, serve] = [[], serveRange];
});
afterAll(() => server.close().closeAllConnections());

const fetchInto = (name) => fetchFiles(FILES, url, folder.path(name));
const contentsOf = (name) =>
  Object.fromEntries(
    readdirSync(folder.path(name)).map((file) => [file, readFileSync(folder.path(`${name}/${file}`), 'utf8')]),
  );

test('the command fails if a listed file is missing, and asks only for that the next time', async () => {
  const list = folder.write('list.json', JSON.stringify({ version: 1, files: FILES }));
  const run = () => touchline(['mocap', 'fetch', '--url', url, '--list', list, '--out', folder.path('cli'), '--json']);
  serve = (text, request, response) =>
    request.url.endsWith('asf') ? response.writeHead(404).end() : response.end(text);
  const first = await run();
  expect(first).toMatchObject({ code: 1, json: { ok: false, downloaded: ['07_01.amc'] } });
  expect(first.stderr).toMatch('07.asf answered 404');

  [requests, serve] = [[], serveRange];
  expect(await run()).toMatchObject({ code: 0, json: { ok: true, downloaded: ['07.asf'], kept: ['07_01.amc'] } });
  expect(requests).toEqual([['/subjects/07/07.asf', undefined]]);
  expect(contentsOf('cli')).toEqual(CONTENTS);
});

test.each([
  [1, 0],
  [5, 1],
])('with %i wrong checksums in 20 the command exits %i, and the rest can be trained on', async (wrong, code) => {
  const { asf, amc } = writeAcclaim(walk({ fps: 120, seconds: 1 }));
  const names = ['07.asf', ...Array.from({ length: 19 }, (_, at) => `07_${at}.amc`)];
  const textOf = (name) => (name.endsWith('asf') ? asf : amc);
  const files = names.map((name, at) => ({
    name,
    ...fingerprint(Buffer.from(at < 20 - wrong ? textOf(name) : amc + 1)),
  }));
  const [list, out] = [folder.write('list.json', JSON.stringify({ version: 1, files })), folder.path(`wrong${wrong}`)];
  serve = (_, request, response) => response.end(textOf(request.url));
  const fetched = await touchline(['mocap', 'fetch', '--url', url, '--list', list, '--out', out]);
  expect(fetched).toMatchObject({ code, stderr: expect.stringMatching(/07_18.amc does not have the listed checksum/) });
  expect(readdirSync(out)).toHaveLength(20 - wrong);
  if (code !== 0) return;
  const stage = { name: 'track', task: 'humanoid/track', options: { clips: out, physics: 'stand-in' }, starts: 'clip' };
  const algorithm = { name: 'ppo', horizon: 4, minibatch: 4 };
  const stages = [{ ...stage, algorithm, environments: 1, steps: 4 }];
  const { status, notes } = await train({ stages }, { out: folder.path('run'), workers: 1 });
  expect([status, notes]).toEqual(['finished', [expect.stringMatching(/and 17 more: .* 120 a second is assumed/)]]);
});

test('a download that breaks off carries on from where it stopped', async () => {
  serve = (text, request, response) => {
    if (request.headers.range) return serveRange(text, request, response);
    response.writeHead(200, { 'content-length': text.length }).write(text.slice(0, 1000));
    const part = folder.path(`broken/${basename(request.url)}.part`);
    const watch = setInterval(() => statSync(part).size > 0 && response.destroy(), 10);
    response.on('close', () => clearInterval(watch));
  };
  await fetchInto('broken');
  expect(requests.map(([, range]) => range)).toEqual([undefined, 'bytes=1000-', undefined, 'bytes=1000-']);
  expect(contentsOf('broken')).toEqual(CONTENTS);
});

test.each(
  [
    ['whole', CONTENTS['07.asf'], serveRange],
    ['wrong', 'something else', serveRange],
    ['unranged', 'a bone\n', (text, _, response) => response.end(text)],
  ].map(([name, part, handler]) => ({ name, part, handler })),
)('a $name part ends as the right file', async ({ name, part, handler }) => {
  folder.write(`${name}/07.asf.part`, part);
  serve = handler;
  expect((await fetchInto(name)).failed).toEqual([]);
  expect(contentsOf(name)).toEqual(CONTENTS);
});

test('other line endings verify, and other content does not', async () => {
  serve = (text, request, response) =>
    response.end(
      request.url.endsWith('asf') ? text.replaceAll('\n', '\r\n') : text.replace('frame', 'flame').repeat(50),
    );
  const { leftOut } = await fetchInto('altered');
  expect(leftOut).toEqual([{ file: '07_01.amc', message: expect.stringMatching('does not have the listed checksum') }]);
  expect(Object.keys(contentsOf('altered'))).toEqual(['07.asf']);
});

test("a user's changed copy is reported and left alone", async () => {
  folder.write('edited/07.asf', 'my own');
  expect((await fetchInto('edited')).failed[0].message).toMatch('the copy here differs');
  expect(contentsOf('edited')['07.asf']).toBe('my own');
});

test('a server that answers nothing ends the run at the first file', async () => {
  serve = (_, request) => request.socket.destroy();
  expect((await fetchInto('down')).failed).toEqual([
    { file: '07.asf', message: expect.stringMatching('cannot reach') },
  ]);
  expect(contentsOf('down')).toEqual({});
});

test('the shipped list has a skeleton for every clip, and a list cannot name a path', () => {
  const names = readClipList(fromRoot('curricula/cmu-clips.json')).map(({ name }) => name);
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name) => !names.includes(`${name.split(/[._]/)[0]}.asf`))).toEqual([]);
  const list = folder.write('bad.json', JSON.stringify({ version: 1, files: [{ ...FILES[0], name: '../07.asf' }] }));
  expect(() => readClipList(list)).toThrow('expected a name such as 16.asf');
});
