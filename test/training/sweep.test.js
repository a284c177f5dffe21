import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { afterAll, describe, expect, test } from '@jest/globals';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { addSweptValues } from '../../dist/cli/flags.js';
import { JobQuota } from '../../dist/server/queue/protocol.js';
import { summaryOfRuns } from '../../dist/training/reports/report.js';
import { runsIn } from '../../dist/training/reports/run-log.js';
import { settingsIn } from '../../dist/training/sweeps/grid.js';
import { applyChanges } from '../../dist/training/sweeps/run-files.js';
import { fromRoot, scratchFolder, signalledAt, testNeeding, touchline, UNOPTIMISED } from '../support/cli.js';
import { hasRedis, startRedis, startWorker } from '../support/redis.js';
import { curveIn, HOMING, homing, library } from './support.js';

const { hasSandbox } = await import('../sandbox/support.js');
const running = [];
afterAll(() => Promise.all(running.map((each) => each.stop())));
const scratch = scratchFolder();
const queueTest = testNeeding('redis-server and bubblewrap', hasRedis && hasSandbox);
const LONG_MS = 600_000;

let farm;
/** The worker has a secret in its environment, which no job may see. */
const redisUrl = () =>
  (farm ??= (async () => {
    mkdirSync(scratch.path('redis'));
    const redis = await startRedis(scratch.path('redis'));
    running.push(redis);
    running.push(await startWorker(redis.url, { WORKERS_SECRET: 'yes' }, [UNOPTIMISED]));
    return redis.url;
  })());

/** What a report's page shows, less what depends on the clock. */
function reportIn(folder) {
  const script = readFileSync(`${folder}/report/parts/index.js`, 'utf8');
  const summary = new Function('deliver', `return ${script}`)((_, data) => data);
  for (const { runs } of summary.groups) for (const run of runs) delete run.seconds;
  const charts = summary.charts.filter(({ metric }) => metric !== 'run/stepsPerSecond');
  return { ...summary, charts, csv: readFileSync(`${folder}/report/results.csv`, 'utf8') };
}

queueTest(
  'three seeds by two settings, killed once, give one report, the same through Redis as on threads',
  async () => {
    cpSync(HOMING, scratch.path('project/homing.js'));
    symlinkSync(fromRoot('node_modules'), scratch.path('project/node_modules'));
    const { defaults, stages } = homing({}, { rewards: { './east.ts': 1 } });
    const plan = {
      defaults: { ...defaults, task: './homing.js', steps: 512, checkpointEvery: 1, reportEvery: 1 },
      stages,
    };
    scratch.write('project/plan.yaml', JSON.stringify(plan));
    scratch.write(
      'project/east.ts',
      "import { GAIN } from './gain';\nexport default ({ x }: { x: number }) => GAIN * x;",
    );
    scratch.write('project/gain.ts', 'export const GAIN = 0.01;');
    const cwd = scratch.path('project');

    async function killedOnce(out, ...flags) {
      const args = ['train', 'plan.yaml', '--seeds', '3', '--sweep', 'algorithm.gamma=0.5,0.9', '--out', out, ...flags];
      const secondRun = `${cwd}/${out}/algorithm.gamma=0.9/seed-0/metrics.jsonl`;
      expect(await signalledAt(secondRun, 1, 'SIGKILL', args, { cwd })).toEqual([null, 'SIGKILL']);
      const { code, json, stderr } = await touchline([...args, '--json'], { cwd });
      expect([code, json?.status, stderr]).toEqual([
        0,
        'finished',
        expect.stringContaining('Resuming after 1024 steps'),
      ]);
      return reportIn(`${cwd}/${out}`);
    }
    const here = await killedOnce('threads/gamma', '--workers', '1');
    const there = await killedOnce('redis/gamma', '--redis', await redisUrl());
    expect(there).toEqual(here);

    expect(here.groups.map(({ label, runs }) => [label, runs.map(({ seed, state }) => `${seed} ${state}`)])).toEqual(
      ['0.5', '0.9'].map((gamma) => [`algorithm.gamma=${gamma}`, ['0 finished', '1 finished', '2 finished']]),
    );
    const hashes = runsIn(`${cwd}/redis`).map((run) => readBuild(`${run}/agent`).hash);
    expect(new Set(hashes).size).toBe(6);
    expect(runsIn(`${cwd}/threads`).map((run) => readBuild(`${run}/agent`).hash)).toEqual(hashes);
  },
  LONG_MS,
);

queueTest(
  "a run goes through workers round by round, with its league and its bots, and sees nothing of the worker's",
  async () => {
    const secret = Buffer.from(scratch.write('of-the-worker.txt', 'private')).toString('hex');
    const reward = scratch.write(
      'confined/probe.mjs',
      `import { existsSync } from 'node:fs';
      const sees = process.env.WORKERS_SECRET || (process.env.HOME === '/tmp' && existsSync(Buffer.from('${secret}', 'hex')));
      export default () => (sees ? NaN : 0);`,
    );
    const rival = scratch.write(
      'rival/agent.js',
      'export default () => ({ act: (all) => all.map(() => ({ acceleration: 1 })) });',
    );
    const stage = {
      ...{ name: 'only', task: 'hockey/score', options: { seconds: 1 }, rewards: { puckAdvance: 1, [reward]: 1 } },
      ...{ opponents: ['league', rival], league: { rivals: 1, games: 2 }, policy: { hidden: [4] }, environments: 2 },
      ...{ algorithm: { name: 'ppo', horizon: 4, minibatch: 8, critic: [4] }, checkpointEvery: 1, steps: 32 },
    };
    const curriculum = { name: 'rounds', stages: [stage] };
    const [steps, notices] = [new Set(), []];
    const listeners = { onProgress: (progress) => steps.add(progress.steps), onNotice: (text) => notices.push(text) };
    await library.sweep(curriculum, {
      out: scratch.path('rounds'),
      redis: await redisUrl(),
      jobSeconds: 0,
      ...listeners,
    });
    expect([[...steps], notices]).toEqual([[0, 16, 32], []]);

    const { agent } = await library.train(curriculum, { out: scratch.path('whole'), workers: 1 });
    expect(curveIn(scratch.path('rounds/seed-0'))).toEqual(curveIn(scratch.path('whole')));
    expect(readdirSync(scratch.path('rounds/seed-0/agent'))).toEqual(readdirSync(agent));
  },
  LONG_MS,
);

test('a run that fails stops no other, and the report says how each ended', async () => {
  const out = scratch.path('mixed');
  const sweep = { 'algorithm.learningRate': [0.01, 1e30], 'gate.atMost': [-1, 99] };
  const curriculum = homing({ gate: { metric: 'distance', episodes: 2 }, steps: 512 });
  const { status, groups } = await library.sweep(curriculum, { out, sweep, workers: 1 });
  expect([status, groups.map(({ runs }) => runs[0].state)]).toEqual([
    'failed',
    ['gate-failed', 'finished', 'diverged', 'diverged'],
  ]);
  expect(summaryOfRuns(runsIn(out)).groups).toEqual(groups);
  await expect(library.train(homing({}), { out })).rejects.toThrow('holds a sweep');
  await expect(library.sweep(homing({}), { out: runsIn(out)[0] })).rejects.toThrow('holds a single run');
});

describe('bad input', () => {
  test('a wrong value in the last setting is refused before any run has a folder', async () => {
    const out = scratch.path('never');
    await expect(library.sweep(homing({}), { out, sweep: { 'algorithm.gamma': [0.5, 7] } })).rejects.toThrow(
      'algorithm.gamma',
    );
    expect(existsSync(out)).toBe(false);
  });

  test.each([
    [{ seeds: 501, sweep: { a: [1, 2] } }, 'at most 1000 runs'],
    [{ sweep: { a: [1, 1] } }, 'there twice'],
    [{ sweep: { a: [] } }, 'list of values'],
    [{ sweep: { a: [1] }, set: { a: 2 } }, 'both --set and --sweep'],
    [{ sweep: { seed: [1, 2] } }, '--seeds'],
    [{ seeds: 0 }, 'whole number'],
  ])('%j', (grid, message) => expect(() => settingsIn(grid)).toThrow(message));

  test('values are read as --set reads them, and lists go in brackets', () => {
    expect(addSweptValues(' k = 1e-3, true ,relu,[64, 32],[8]', { k: [0] })).toEqual({
      k: [0, 0.001, true, 'relu', [64, 32], [8]],
    });
    for (const text of ['k', 'k=', 'k=1,,2', 'k=[1,2', 'k=[a,b]'])
      expect(() => addSweptValues(text)).toThrow('Write it as');
  });

  test("any value gets a folder of its own, within the sweep's", () => {
    const values = ['../../up', '.._.._up', 'a/b', 'a?b', 'x'.repeat(300), 'x'.repeat(301), [64, 64]];
    const folders = settingsIn({ sweep: { k: values } }).map(({ runs }) => runs[0].folder);
    expect(new Set(folders).size).toBe(values.length);
    for (const folder of folders) expect(folder).toMatch(/^k=[\w.-]{1,140}\/seed-0$/);
  });

  test.each(['../outside', 'stages/../../outside', 'lock', 'superseded/1/checkpoint'])(
    'a worker cannot send back %s',
    (file) => {
      const folder = scratch.path('guarded/run');
      expect(() => applyChanges(folder, { checkpoint: Buffer.of(), [file]: Buffer.of() }, [])).toThrow(
        'no file of a run',
      );
      expect(existsSync(scratch.path('guarded'))).toBe(false);
    },
  );

  test('a job past its limit is refused', () => {
    expect(() => new JobQuota().add('clips.tlclips', 2 ** 29)).toThrow(/400 MiB.*clips.tlclips/);
  });
});
