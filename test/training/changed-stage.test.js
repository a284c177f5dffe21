import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { RunLog } from '../../dist/training/reports/run-log.js';
import { readCheckpoint } from '../../dist/training/runs/checkpoint.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { curveIn, homing, library } from './support.js';

const scratch = scratchFolder();
const run = (name, curriculum, options) =>
  library.train(curriculum, { out: scratch.path(name), workers: 1, ...options });
const outcomeOf = (name) => ({
  curve: curveIn(scratch.path(name)),
  agent: readBuild(scratch.path(`${name}/agent`)).hash,
  league: readCheckpoint(scratch.path(`${name}/checkpoint`)).league,
  files: ['stages', 'league']
    .map((folder) => scratch.path(`${name}/${folder}`))
    .filter(existsSync)
    .map((folder) => readdirSync(folder)),
});

test('a changed later stage trains again as in a new run, league and all, and the old run stays whole', async () => {
  const defaults = {
    task: 'hockey/score',
    options: { seconds: 1 },
    policy: { hidden: [4] },
    opponents: 'league',
    league: { size: 2, rivals: 1, games: 2 },
    environments: 2,
    algorithm: { name: 'ppo', horizon: 4, minibatch: 8, critic: [4] },
    checkpointEvery: 1,
    steps: 32,
  };
  const before = { name: 'two', defaults, stages: [{ name: 'first' }, { name: 'second', steps: 48 }] };
  const after = { ...before, stages: [{ name: 'first' }, { name: 'other', algorithm: { gamma: 0.5 }, steps: 16 }] };
  await run('changed', before);
  const old = outcomeOf('changed');

  const [notices, trained] = [[], []];
  await run('changed', after, { onNotice: (text) => notices.push(text), onStage: ({ name }) => trained.push(name) });
  await run('fresh', after);
  expect(trained).toEqual(['other']);
  expect(notices.join()).toMatch(/up to first.* 32 steps[^]*gamma was 0.99, and is now 0.5[^]*superseded.1/);
  expect(outcomeOf('changed')).toEqual(outcomeOf('fresh'));
  expect(outcomeOf('changed/superseded/1')).toEqual(old);
  expect(await run('changed/superseded/1', before)).toMatchObject({ status: 'finished', steps: 80 });
});

test("without its last stage, a run's build is that of the stage before", async () => {
  await run('shorter', homing({}, {}));
  const last = readBuild(scratch.path('shorter/agent'));
  const named = homing({}, { from: scratch.path('shorter/agent') });
  await expect(run('shorter', named)).rejects.toThrow('which this run would replace');
  expect(await run('shorter', homing({}))).toMatchObject({ status: 'finished', steps: 1024 });
  expect(readBuild(scratch.path('shorter/agent'))).toEqual(readBuild(scratch.path('shorter/stages/stage0')));
  expect(new RunLog(scratch.path('shorter')).read().state).toBe('finished');
  expect(readBuild(scratch.path('shorter/superseded/1/agent'))).toEqual(last);
});

test('an edited reward of a later stage counts as a change to it, each time', async () => {
  const curriculum = homing({ steps: 256 }, { steps: 256, rewards: { [scratch.path('east.mjs')]: 1 } });
  for (const edit of [1, 2, 3]) {
    scratch.write('east.mjs', `export default ({ x }) => x; // ${edit}`);
    await run('edited', curriculum);
  }
  expect(readdirSync(scratch.path('edited/superseded'))).toEqual(['1', '2']);
});

test('a stored run, stopped in its second stage, keeps its first', async () => {
  const fixture = (name) => fromRoot(`test/fixtures/run-v1/${name}`);
  cpSync(fixture('run'), scratch.path('stored'), { recursive: true });
  const trained = [];
  const set = { 'second.algorithm.gamma': 0.5 };
  const result = await run('stored', fixture('curriculum.yaml'), { set, onStage: (stage) => trained.push(stage) });
  expect([result.status, trained]).toEqual(['finished', [{ name: 'second', steps: 0, budget: 128 }]]);
  const steps = curveIn(scratch.path('stored')).map((report) => report.steps);
  expect(steps).toEqual(steps.toSorted((a, b) => a - b));
  for (const file of ['checkpoint', 'metrics.jsonl', 'agent/agent.json'])
    expect(readFileSync(scratch.path(`stored/superseded/1/${file}`))).toEqual(readFileSync(fixture(`run/${file}`)));
});
