// Root may write anywhere, so bubblewrap makes the folders that are read-only or small.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { systemFailureOf } from '../../dist/core/errors.js';
import { SqliteFile } from '../../dist/server/database.js';
import { sandboxTest } from '../sandbox/support.js';
import { COMMAND, fromRoot, scratchFolder, UNOPTIMISED } from '../support/cli.js';
import { eventually } from '../support/matches.js';

const scratch = scratchFolder();
const READ_ONLY = ['--ro-bind', scratch.path('results'), scratch.path('results')];
const SMALL = ['--size', String(8 * 2 ** 20), '--tmpfs', scratch.path('small')];
const FILL = 'cat /dev/zero >small/filler 2>/dev/null';

beforeAll(() => {
  cpSync(fromRoot('test/fixtures/results-v1'), scratch.path('results'), { recursive: true });
  mkdirSync(scratch.path('small'));
});

function shell(mounts, script) {
  const touchline = `touchline() { '${process.execPath}' ${UNOPTIMISED} '${COMMAND}' "$@"; }`;
  const args = ['--dev-bind', '/', '/', ...mounts, '--chdir', scratch.path(), 'sh', '-c', `${touchline}; ${script}`];
  return spawnSync('bwrap', args, { encoding: 'utf8' });
}

sandboxTest('read-only results are reported into another folder', () => {
  const { stderr } = shell(READ_ONLY, 'touchline report results; touchline report results --out elsewhere');
  expect(stderr).toMatch(/^touchline: Cannot write the report in results.report: read-only file system\. .*--out.*\n$/);
  expect(JSON.parse(readFileSync(scratch.path('elsewhere/results.json'))).matches).toBeGreaterThan(0);
});

sandboxTest('on a full disk, a report fails with one line and the earlier one stays whole', () => {
  const script = `cp -r results small/r; touchline report small/r >/dev/null; cp -r small/r/report before; ${FILL}
    touchline report small/r; echo $?; diff -r before small/r/report`;
  const { status, stdout, stderr } = shell(SMALL, script);
  expect([status, stdout]).toEqual([0, '2\n']);
  expect(stderr).toMatch(/^touchline: Cannot write the report in small.r.report: no space left on device\..*\n$/);
});

sandboxTest('a new bot that does not fit leaves no empty file in the way', () => {
  const { stdout, stderr } = shell(SMALL, `${FILL}; touchline agent new small/mine.js; ls small`);
  expect([stdout, stderr]).toEqual(['filler\n', expect.stringMatching(/^touchline: .*no space left on device/)]);
});

sandboxTest('the token commands say that the disk is full', () => {
  const token = (words) => `touchline token ${words} --data small/data`;
  const script = [`${token('new ann')} >/dev/null`, FILL, ...['new ben', 'revoke ann', 'list'].map(token)];
  expect(shell(SMALL, script.join('; ')).stderr).toMatch(/^(touchline: .*small.data: no space left on device\n){3}$/);
});

test('a process that is killed leaves no temporary folder', async () => {
  const script = `import('${fromRoot('dist/core/node/temporary-folder.js')}').then(({ temporaryFolder }) => {
    fs.writeFileSync(temporaryFolder('killed-', process.argv[1]).path + '/file', '');
    process.kill(process.pid, 'SIGKILL');
  })`;
  mkdirSync(scratch.path('tmp'));
  expect(spawnSync(process.execPath, ['-e', script, scratch.path('tmp')]).signal).toBe('SIGKILL');
  await eventually(() => readdirSync(scratch.path('tmp')).length === 0);
});

for (const [command, message] of [
  ['train hockey-quickstart --out results/run', /^touchline: Cannot .*results.run.*read-only file system.*\n$/],
  ['arena list >/dev/full', /^touchline: Cannot write the output: no space left on device\.\n$/],
]) {
  sandboxTest(`${command} says why it cannot write`, () => {
    const { status, stderr } = shell(READ_ONLY, `touchline ${command}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });
}

test('a transaction that fills the disk says so, and keeps what was there', () => {
  const database = new SqliteFile(scratch.path('limited.sqlite'), 1, 'CREATE TABLE IF NOT EXISTS t (v)');
  database.all('INSERT INTO t VALUES (1)');
  database.all('PRAGMA max_page_count = 4');
  expect(() => database.atomically(() => database.all('INSERT INTO t VALUES (zeroblob(1e6))'))).toThrow(/disk is full/);
  expect(database.all('SELECT v FROM t')).toEqual([{ v: 1 }]);
  database.close();
});

test("a system's error is known after it has left a thread", () => {
  const cloned = structuredClone(new Error("EACCES: permission denied, rename 'ann's, b' -> 'c'"));
  expect(systemFailureOf(cloned)).toEqual({ reason: 'permission denied', path: "ann's, b" });
  expect(systemFailureOf(new TypeError('x is not a function'))).toBeUndefined();
});
