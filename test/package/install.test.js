import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import semver from 'semver';
import { nativePackage } from '../../dist/agents/onnx/native-package.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const PREINSTALL = 'scripts/skip-cuda-download.js';
const [OWN, SHARED] = ['touchline-onnxruntime-node', 'onnxruntime-node'];
const LIBRARIES = 'bin/napi-v6/linux/x64';
const whereItDownloads = process.platform === 'linux' && process.arch === 'x64' ? test : test.skip;

/** A user's project as npm has unpacked it, before any script has run. */
function unpack(name, copies) {
  const modules = scratch.path(`${name}/node_modules`);
  const copy = (from, to) => cpSync(fromRoot(from), join(modules, to), { recursive: true });
  for (const file of ['package.json', PREINSTALL]) copy(file, `touchline/${file}`);
  for (const folder of copies) {
    mkdirSync(join(modules, folder, LIBRARIES), { recursive: true });
    for (const part of ['package.json', 'script']) copy(`node_modules/${nativePackage()}/${part}`, `${folder}/${part}`);
  }

  const env = { NODE_PATH: realpathSync(fromRoot('node_modules')) };
  const preload = ['--import', fromRoot('test/support/forbid-downloads.js')];
  const run = (script) => spawnSync(process.execPath, [...preload, script], { cwd: modules, env, encoding: 'utf8' });
  return {
    modules,
    librariesOf: (folder) => readdirSync(join(modules, folder, LIBRARIES)),
    preinstall: () => run(`touchline/${PREINSTALL}`),
    install: (folder) => run(`${folder}/script/install.js`),
  };
}

whereItDownloads("Touchline's copy of ONNX Runtime downloads nothing, and another package's is untouched", () => {
  const { preinstall, install, librariesOf } = unpack('both', [OWN, SHARED]);
  expect(preinstall()).toMatchObject({ status: 0, stderr: '' });
  expect(install(OWN)).toMatchObject({ status: 0, stderr: '' });
  expect(librariesOf(SHARED)).toEqual([]);
  expect(install(SHARED)).toMatchObject({ status: 1, stderr: expect.stringContaining('Refused to download') });
});

test('a shared copy is untouched where ours is only a link to it', () => {
  const { modules, preinstall, librariesOf } = unpack('linked', [SHARED]);
  symlinkSync(SHARED, join(modules, OWN));
  expect([preinstall().status, librariesOf(SHARED)]).toEqual([0, []]);
});

// npm 10 ignores allowScripts, and runs a checkout's preinstall last. It goes by this mark, which an upgrade puts back.
test("the lock file does not mark ONNX Runtime's install script, so a checkout never runs it", () => {
  const { packages } = JSON.parse(readFileSync(fromRoot('package-lock.json'), 'utf8'));
  expect(packages[`node_modules/${OWN}`]).not.toHaveProperty('hasInstallScript');
});

// Colyseus declares Node 22, but all of these tests run it on 20. So the lock file leaves out its range, which an upgrade puts back.
test('npm warns of no package in a checkout, on the oldest Node that Touchline supports', () => {
  const { packages } = JSON.parse(readFileSync(fromRoot('package-lock.json'), 'utf8'));
  const oldest = semver.minVersion(packages[''].engines.node);
  const warns = ([, { engines, deprecated }]) => deprecated || !semver.satisfies(oldest, engines?.node ?? '*');
  expect(Object.entries(packages).filter(warns)).toEqual([]);
});

test.each([
  ['1.31.1', SHARED],
  ['1.100.0', SHARED],
  ['1.9.0', OWN],
])("where the project's ONNX Runtime is %s, Touchline loads %s", (version, expected) => {
  scratch.write(`${version}/node_modules/${SHARED}/package.json`, JSON.stringify({ version }));
  expect(nativePackage(scratch.path(`${version}/main.js`))).toBe(expected);
});
