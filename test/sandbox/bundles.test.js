import { chmodSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { Header } from 'tar';
import { extract } from '../../dist/agents/bundles/extract.js';
import { bundledAgent, pack } from '../../dist/agents/bundles/pack.js';
import { unpack } from '../../dist/agents/bundles/unpack.js';
import { resolveAgent } from '../../dist/agents/resolve.js';
import { playMatch } from '../../dist/index.js';
import { planTournament } from '../../dist/server/tournament/plan.js';
import { scratchFolder } from '../support/cli.js';
import { pythonTest } from '../support/matches.js';
import { against, botThat, refusal, sandboxTest, SEAT, SHELL_BOT } from './support.js';

const scratch = scratchFolder();
const BOT = botThat('');
const MEBIBYTE = 2 ** 20;
let folders = 0;

function newFolder() {
  const parent = scratch.path(`unpacked-${folders++}`);
  mkdirSync(parent);
  return { parent, folder: `${parent}/bot` };
}

/** Each entry is text, or fields of its header. No archiver would write some of these. */
function tarOf(entries) {
  const blocks = Object.entries(entries).flatMap(([path, entry]) => {
    const content = Buffer.from(typeof entry === 'string' ? entry : '');
    const header = new Header({ path, type: 'File', size: content.length, ...(typeof entry === 'object' && entry) });
    header.encode();
    return [header.block, content, Buffer.alloc(-content.length & 511)];
  });
  return { name: 'bot.tar.gz', bytes: gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)])) };
}

const littleEndian = (...fields) =>
  Buffer.concat(fields.map(([bytes, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, bytes)));

/** Each entry is text, or `content` with a `mode` or a false `size`. */
function zipOf(entries) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [path, entry] of Object.entries(entries)) {
    const { content = entry, mode = 0o100644, size = Buffer.byteLength(content) } = entry;
    const [name, data] = [Buffer.from(path), deflateRawSync(content)];
    const sizes = littleEndian([4, crc32(content)], [4, data.length], [4, size], [2, name.length], [2, 0]);
    const common = [littleEndian([2, 20], [2, 0], [2, 8], [4, 0]), sizes];
    const place = littleEndian([2, 0], [4, 0], [4, mode << 16], [4, offset]);
    directory.push(littleEndian([4, 0x02014b50], [2, 0x0314]), ...common, place, name);
    bodies.push(Buffer.concat([littleEndian([4, 0x04034b50]), ...common, name, data]));
    offset += bodies.at(-1).length;
  }
  const [listing, count] = [Buffer.concat(directory), [2, bodies.length]];
  const end = littleEndian([4, 0x06054b50], [4, 0], count, count, [4, listing.length], [4, offset], [2, 0]);
  return { name: 'bot.zip', bytes: Buffer.concat([...bodies, listing, end]) };
}

async function hashOfMatch(agent) {
  const spec = await against('idle');
  const { result } = await playMatch({ ...spec, agents: [agent, spec.agents[1]] });
  expect(result.teams[0].status).toBe('ok');
  return result.hash;
}

describe('pack', () => {
  const packed = async (label) => pack(await resolveAgent(label, SEAT));

  test('takes a bot of many files', async () => {
    const names = Array.from({ length: 12 }, (_, index) => `part-${index}.json`);
    for (const name of ['agent.mjs', ...names]) scratch.write(`many/${name}`, BOT);
    const { folder } = newFolder();
    await extract({ name: 'bundle.tar', bytes: (await packed(scratch.path('many'))).bytes }, folder);
    expect(readdirSync(`${folder}/bot`).sort()).toEqual(['agent.mjs', ...names].sort());
  });

  test('names a bundle by the content of its files alone', async () => {
    for (const copy of ['one', 'two']) {
      scratch.write(`${copy}/agent.mjs`, BOT);
      scratch.write(`${copy}/${'long/'.repeat(60)}notes.txt`, 'notes');
    }
    scratch.write('two/.git/config', 'token');
    symlinkSync(scratch.write('secret.txt', 'secret'), scratch.path('two/long/out.txt'));
    utimesSync(scratch.path('two/agent.mjs'), 0, 0);
    chmodSync(scratch.path('two/agent.mjs'), 0o664);
    const { hash } = await packed(scratch.path('one'));
    expect((await packed(scratch.path('two'))).hash).toBe(hash);
    scratch.write('two/more.txt', '');
    expect((await packed(scratch.path('two'))).hash).not.toBe(hash);
  });

  sandboxTest('carries a program, and none of its neighbours, to another folder', async () => {
    chmodSync(scratch.write('programs/mine', `#!/bin/sh\n${SHELL_BOT}`), 0o755);
    scratch.write('programs/theirs', '');
    const spec = await resolveAgent(`cmd:${scratch.path('programs/mine')} --fast`, SEAT);
    const { bytes, launch } = await pack(spec);
    const { folder } = newFolder();
    await extract({ name: 'bundle.tar', bytes }, folder);
    expect([launch.command, readdirSync(`${folder}/bot`)]).toEqual([['./mine', '--fast'], ['mine']]);
    expect(await hashOfMatch(await bundledAgent(folder, launch, spec))).toBe(await hashOfMatch(spec));
  });
});

describe('a bot may be named', () => {
  const hashOfNamed = async (name, content) => hashOfMatch(await resolveAgent(scratch.write(name, content), SEAT));
  const PLAIN = '() => ({ act: (seen) => seen.map(() => ({ acceleration: 1 })) })';

  test.each([
    ['mine.JS', `export default ${PLAIN}`],
    ['common.JS', `module.exports = ${PLAIN}`],
    ['mine.MJS', `export default ${PLAIN}`],
    ['mine.TS', `export default ${PLAIN} as unknown`],
    ['mine.zip', zipOf({ 'work/Agent.JS': `export default ${PLAIN}`, 'work/other.js': '' }).bytes],
    ['mine.tgz', tarOf({ 'mine.js': `export default ${PLAIN}` }).bytes],
  ])('as %s', async (name, content) => {
    expect(await hashOfNamed(`named/${name}`, content)).toBe(
      await hashOfNamed('named/plain.js', `export default ${PLAIN}`),
    );
  });

  pythonTest('as mine.PY', async () => {
    const source = 'def create_agent(seat):\n  return lambda seen: [{"acceleration": 1} for _ in seen]';
    expect(await hashOfNamed('named/mine.PY', source)).toBe(
      await hashOfNamed('named/plain.js', `export default ${PLAIN}`),
    );
  });

  test('by a glob of archives, where a broken one holds nobody up', async () => {
    const zips = { ann: zipOf({ 'agent.js': BOT }).bytes, bob: zipOf({ 'notes.txt': '' }).bytes, cat: 'no zip' };
    for (const [name, bytes] of Object.entries(zips)) scratch.write(`hand-ins/${name}.zip`, bytes);
    const { entrants, notEntered } = await planTournament({
      arena: 'hockey',
      agents: [scratch.path('hand-ins/*.zip'), 'idle'],
    });
    expect(entrants.map(({ label }) => label)).toEqual([scratch.path('hand-ins/ann.zip'), 'idle']);
    expect(notEntered).toMatchObject([
      { reason: expect.stringMatching(/^bob\.zip holds no bot/) },
      { reason: expect.stringMatching(/^Cannot unpack cat\.zip/) },
    ]);
  });
});

describe('unpack', () => {
  const finder = { 'Homework 5/': '', '__MACOSX/Homework 5/._agent.mjs': 'junk', 'Homework 5/.DS_Store': 'junk' };
  const uploads = {
    'a zip from a Mac': zipOf({ ...finder, 'Homework 5/agent.mjs': BOT }),
    'a zip from Windows, beside a report': zipOf({ 'work\\mine\\agent.mjs': BOT, 'work\\report.pdf': '' }),
    'a tar of "."': tarOf({ './': { type: 'Directory' }, './agent.mjs': BOT, './._agent.mjs': 'junk' }),
    'a tar of one file': tarOf({ 'work/mine.mjs': BOT }),
    'a file in capitals': { name: 'mine.JS', bytes: Buffer.from(BOT) },
    'a zip in capitals': { ...zipOf({ 'MINE.JS': BOT }), name: 'BOT.ZIP' },
    'a bare file': { name: '../mine.mjs', bytes: Buffer.from(BOT) },
  };
  for (const [kind, upload] of Object.entries(uploads)) {
    sandboxTest(`finds the same bot in ${kind}`, async () => {
      const plain = await resolveAgent(scratch.write('plain.mjs', BOT), SEAT);
      const agent = await unpack(upload, newFolder().folder, SEAT, 'alice');
      expect(agent).toMatchObject({ label: 'alice', hash: plain.hash, sandbox: expect.anything() });
      expect(await hashOfMatch(agent)).toBe(await hashOfMatch(plain));
    });
  }

  for (const form of ['NFC', 'NFD']) {
    sandboxTest(`reads a Mac's accented names, in ${form}`, async () => {
      const upload = zipOf({
        'agent.js': "export { default } from './réseau.js';",
        ['réseau.js'.normalize(form)]: BOT,
      });
      await hashOfMatch(await unpack(upload, newFolder().folder, SEAT));
    });
  }

  test('copies a link that stays inside', async () => {
    const { folder } = newFolder();
    await extract(
      tarOf({ 'a/net.pt': 'weights', 'b/net.pt': { type: 'SymbolicLink', linkpath: '../a/net.pt' } }),
      folder,
    );
    expect(readFileSync(`${folder}/b/net.pt`, 'utf8')).toBe('weights');
  });

  const many = (count, entryOf) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, entryOf()]));
  const zeros = () => Buffer.concat(Array(200).fill(gzipSync(Buffer.alloc(MEBIBYTE))));
  const hostile = {
    'a path that climbs': [() => tarOf({ 'a/../../x.js': BOT }), /points outside its folder/],
    'an absolute path': [() => tarOf({ [scratch.path('x.js')]: BOT }), /points outside its folder/],
    'a zip path that climbs': [() => zipOf({ '..\\x.js': BOT }), /invalid relative path/],
    'a link out': [
      () => tarOf({ a: { type: 'SymbolicLink', linkpath: '..' }, 'a/x.js': BOT }),
      /link a points outside/,
    ],
    'a hard link out': [
      () => tarOf({ a: { type: 'Link', linkpath: scratch.path('secret.txt') } }),
      /link a points outside/,
    ],
    'a zip link out': [() => zipOf({ a: { content: scratch.path(), mode: 0o120777 } }), /link a points outside/],
    'a tar that inflates': [() => ({ name: 'bot.tgz', bytes: zeros() }), /limit of 128 MiB/],
    'a tar compressed twice': [() => ({ name: 'bot.tgz', bytes: gzipSync(zeros()) }), /compressed once too often/],
    'a zip that inflates': [() => zipOf({ a: { content: 'x', size: 200 * MEBIBYTE } }), /limit of 128 MiB/],
    'a zip that lies about its size': [() => zipOf({ a: { content: 'x'.repeat(1e5), size: 9 } }), /too many bytes/],
    'links that multiply a file': [
      () => tarOf({ big: 'x'.repeat(MEBIBYTE), ...many(200, () => ({ type: 'Link', linkpath: 'big' })) }),
      /limit of 128 MiB/,
    ],
    'too many entries': [() => tarOf(many(5001, () => '')), /limit of 5000 entries/],
    'a file that is also a folder': [() => tarOf({ a: 'x', 'a/agent.js': BOT }), /EEXIST/],
    'a cut-off archive': [
      () => ({ name: 'bot.zip', bytes: zipOf({ a: BOT }).bytes.subarray(0, 99) }),
      /Cannot unpack bot.zip/,
    ],
    'text named as a tar': [() => ({ name: 'bot.tgz', bytes: gzipSync(BOT.repeat(9)) }), /Cannot unpack bot.tgz/],
    'an unknown kind': [() => ({ name: 'bot.rar', bytes: Buffer.alloc(9) }), /must end in one of .zip/],
    'no bot': [() => zipOf({ 'notes.txt': '' }), /^bot.zip holds no bot/],
    'two bots': [() => zipOf({ 'a/agent.js': BOT, 'b/agent.js': BOT }), /Either bot.zip\/a or bot.zip\/b/],
    'a main that leads out': [
      () => zipOf({ 'package.json': '{"main": "../../plain.mjs"}' }),
      /leads out of its folder/,
    ],
  };
  for (const [kind, [upload, message]] of Object.entries(hostile)) {
    sandboxTest(`refuses ${kind}, and leaves nothing`, async () => {
      scratch.write('plain.mjs', BOT);
      const { parent, folder } = newFolder();
      await expect(unpack(upload(), folder, SEAT)).rejects.toMatchObject(refusal(message));
      expect(readdirSync(parent)).toEqual([]);
    });
  }
});
