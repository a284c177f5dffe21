import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@jest/globals';
import { globSync } from 'tinyglobby';
import { readBuild, writeBuild } from '../../dist/agents/onnx/build.js';
import { shippedCurricula } from '../../dist/training/curriculum/source.js';
import { fromRoot, scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const builds = globSync('builds/*/*/agent.json', { cwd: fromRoot('.') }).map(dirname);

test.each(builds)('%s has a model card that describes this very build', (build) => {
  const card = readFileSync(fromRoot(`${build}/README.md`), 'utf8');
  const { training } = JSON.parse(readFileSync(fromRoot(`${build}/agent.json`)));
  for (const part of ['Training', 'Results', 'Weaknesses']) expect(card).toContain(`**${part}.**`);
  expect(card).toMatch(new RegExp(`(\`|train )(${shippedCurricula().join('|')})[\` ]`));
  expect(card).toContain(`${(training.steps / 1e6).toFixed(1)} million steps`);
  expect(card).toMatch(/`touchline (eval|tournament|compare) /);
});

test('a card is no part of its build, and outlasts a new build in its folder', () => {
  cpSync(fromRoot('builds/hockey/reinforce'), scratch.path('carded'), { recursive: true });
  const build = readBuild(scratch.path('carded'));

  expect(writeBuild(scratch.path('copy'), build).hash).toBe(build.hash);
  expect(readdirSync(scratch.path('copy'))).not.toContain('README.md');

  writeBuild(scratch.path('carded'), build);
  expect(readdirSync(scratch.path('carded'))).toContain('README.md');
  rmSync(scratch.path('carded/README.md'));
  expect(readBuild(scratch.path('carded')).hash).toBe(build.hash);
});
