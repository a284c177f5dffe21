import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { fromRoot, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const PREINSTALL = 'scripts/skip-cuda-download.js';
const LIBRARIES = 'node_modules/onnxruntime-node/bin/napi-v6/linux/x64';
const whereItDownloads = process.platform === 'linux' && process.arch === 'x64' ? test : test.skip;

/** A user's project as npm has unpacked it, before any script has run. */
function unpack(name, manifest = {}) {
  const root = scratch.path(name);
  scratch.write(`${name}/package.json`, JSON.stringify(manifest));
  mkdirSync(join(root, LIBRARIES), { recursive: true });
  const copy = (from, to) => cpSync(fromRoot(from), join(root, to), { recursive: true });
  for (const file of ['package.json', PREINSTALL]) copy(file, `node_modules/touchline/${file}`);
  for (const file of ['package.json', 'script'].map((part) => `node_modules/onnxruntime-node/${part}`))
    copy(file, file);

  const env = { npm_config_local_prefix: root, NODE_PATH: realpathSync(fromRoot('node_modules')) };
  const preload = ['--import', fromRoot('test/support/forbid-downloads.js')];
  const run = (script) => spawnSync(process.execPath, [...preload, script], { cwd: root, env, encoding: 'utf8' });
  return {
    libraries: join(root, LIBRARIES),
    ours: () => run(`node_modules/touchline/${PREINSTALL}`),
    theirs: () => run('node_modules/onnxruntime-node/script/install.js'),
  };
}

whereItDownloads("ONNX Runtime's installer downloads nothing once ours has run", () => {
  const { ours, theirs } = unpack('plain');
  expect(theirs()).toMatchObject({ status: 1, stderr: expect.stringContaining('Refused to download') });
  expect(ours()).toMatchObject({ status: 0, stderr: '' });
  expect(theirs()).toMatchObject({ status: 0, stderr: '' });
});

whereItDownloads('a library that is already there is kept', () => {
  const { libraries, ours } = unpack('kept');
  const library = join(libraries, 'libonnxruntime_providers_cuda.so');
  writeFileSync(library, 'real');
  ours();
  expect(readFileSync(library, 'utf8')).toBe('real');
});

test('a project that depends on ONNX Runtime itself gets it untouched', () => {
  const { libraries, ours } = unpack('own', { dependencies: { 'onnxruntime-node': '*' } });
  expect([ours().status, readdirSync(libraries)]).toEqual([0, []]);
});
