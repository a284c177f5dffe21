import { cpSync, mkdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { expect } from '@jest/globals';
import { COMMAND, fromRoot, scratchFolder } from '../support/cli.js';
import { python, testWith } from './support.js';

const scratch = scratchFolder();
const test = testWith('gymnasium', 'pip');

const FIND = `
import importlib.metadata, touchline.environments.locate as locate
print(importlib.metadata.version("touchline"), *locate.bridge_command())
`;

function link(target, name) {
  mkdirSync(scratch.path(`${name}/..`), { recursive: true });
  symlinkSync(target, scratch.path(name));
}

test('once installed offline, the package finds Node and Touchline, or says what to do', async () => {
  cpSync(fromRoot('python'), scratch.path('checkout/python'), { recursive: true });
  const offline = ['--no-deps', '--no-build-isolation', '--no-index'];
  await python(['-m', 'pip', 'install', ...offline, '--target', 'site', './checkout/python'], { cwd: scratch.path() });
  link(process.execPath, 'bin/node');
  const find = ({ cwd = scratch.path(), ...env } = {}) => {
    const bare = { PYTHONPATH: scratch.path('site'), PATH: scratch.path('bin'), TOUCHLINE_HOME: '' };
    return python(['-c', FIND], { cwd, env: { ...bare, ...env } }).then(
      ({ stdout }) => stdout,
      ({ stderr }) => stderr,
    );
  };
  const { version } = JSON.parse(readFileSync(fromRoot('package.json')));

  scratch.write('checkout/training/bridge/main.ts', '');
  expect(await find()).toMatch(/checkout is not built. Run `npm install` there/);
  link(fromRoot('dist'), 'checkout/dist');
  expect(await find()).toMatch(new RegExp(`^${version} .*/checkout/dist/training/bridge/main.js`));
  expect(await find({ PATH: '' })).toMatch(/no `node` on the PATH/);

  renameSync(scratch.path('checkout'), scratch.path('moved'));
  expect(await find()).toMatch(/Install it with npm.* or set TOUCHLINE_HOME/);
  expect(await find({ TOUCHLINE_HOME: 'moved' })).toMatch('/moved/dist/');
  expect(await find({ TOUCHLINE_HOME: 'site' })).toMatch('TOUCHLINE_HOME is site, which has no');

  link(fromRoot(''), 'project/node_modules/touchline');
  mkdirSync(scratch.path('project/deeper'));
  expect(await find({ cwd: scratch.path('project/deeper') })).toMatch('/project/node_modules/touchline/dist/');
  link(COMMAND, 'bin/touchline');
  expect(await find()).toMatch(fromRoot('dist/'));
});
