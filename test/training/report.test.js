import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { summaryOfRuns } from '../../dist/training/reports/report.js';
import { RunLog } from '../../dist/training/reports/run-log.js';
import { scratchFolder, touchline } from '../support/cli.js';
import { storedRun } from './stored-run.js';

const scratch = scratchFolder();
const chartOf = ({ charts }, name) => charts.find(({ metric }) => metric === name);
const flat = (value) => () => ({ 'episode/return': value, 'run/episodes': 100 });

test('runs that differ only in their seed make one line, with a band and a spread', () => {
  const runs = [
    ...[1, 2, 6].map((value, seed) => storedRun(scratch.path(`all/low/seed-${seed}`), { seed, metrics: flat(value) })),
    storedRun(scratch.path('all/high'), { gamma: 0.9, metrics: flat(10) }),
    storedRun(scratch.path('all/zero-again'), { metrics: flat(1) }),
  ];
  const summary = summaryOfRuns([...runs, runs[0]]);
  expect(summary.groups.map(({ label, settings, final }) => [label, settings, final['episode/return']])).toEqual([
    ['high', ['algorithm.gamma=0.9'], { mean: 10, runs: 1 }],
    ['low', ['algorithm.gamma=0.5'], { mean: 3, deviation: expect.closeTo(Math.sqrt(7), 4), runs: 3 }],
    ['zero-again', ['algorithm.gamma=0.5'], { mean: 1, runs: 1 }],
  ]);
  const { mean, band } = chartOf(summary, 'episode/return').lines[1];
  expect([mean, band.low, band.high, band.runs].map((values) => [...new Set(values)])).toEqual([[3], [1], [6], [3]]);
});

test('a point is the mean of whole rounds of episodes, each counting once, and of one stage alone', () => {
  // In each round of four reports, the first has one short episode and the rest have thirteen long ones each.
  const metrics = (stage, at) => ({
    'episode/return': stage * 100 + (at % 4 ? 10 : -30),
    'run/episodes': at % 4 ? 130 : 10,
  });
  const summary = summaryOfRuns([storedRun(scratch.path('rounds'), { lengths: [40, 40], metrics })]);
  const { steps, lines } = chartOf(summary, 'episode/return');
  const between = (from, to) => [...new Set(lines[0].mean.filter((_, at) => steps[at] >= from && steps[at] <= to))];
  expect([between(0, 100), between(400, 4000), between(4400, 8000)]).toEqual([[], [9], [109]]);
  expect(summary.stages).toEqual([
    { name: 'stage0', earliest: 0, latest: 0 },
    { name: 'stage1', earliest: 4000, latest: 4000 },
  ]);
});

test('rare episodes are pooled by the hundred, a long run is thinned, and a stage without a metric is a gap', () => {
  const metrics = (stage, at) => ({
    'episode/success': at % 2,
    'run/episodes': 1,
    ...(stage !== 1 && { 'learning/loss': 1 }),
  });
  const other = storedRun(scratch.path('long/b'), {
    seed: 1,
    lengths: [1000, 1000, 1000],
    metrics: () => ({ 'learning/loss': 3 }),
  });
  const summary = summaryOfRuns([storedRun(scratch.path('long/a'), { lengths: [1000, 1000, 1000], metrics }), other]);
  const success = chartOf(summary, 'episode/success');
  expect(new Set(success.lines[0].mean)).toEqual(new Set([0.5]));
  expect(success.steps.length).toBeLessThan(220);
  const { steps, lines } = chartOf(summary, 'learning/loss');
  expect([5e4, 15e4, 25e4].map((at) => lines[0].mean[steps.findIndex((each) => each >= at)])).toEqual([2, 3, 2]);
});

test("a run that is a stage behind is left out of its setting's final result", () => {
  const runs = [[8, 8], [8]].map((lengths, seed) =>
    storedRun(scratch.path(`behind/${seed}`), { seed, stages: 2, lengths, metrics: (stage) => flat(stage + 1)() }),
  );
  const [{ stage, final, runs: each }] = summaryOfRuns(runs).groups;
  expect([stage, final, each.map(({ state }) => state)]).toEqual([
    'stage1',
    { 'episode/return': { mean: 2, runs: 1 } },
    ['finished', 'stopped'],
  ]);
});

test('a log follows a run that is cut off in a line, rewound, and then grows past where it was', () => {
  const folder = storedRun(scratch.path('live'), { lengths: [3], metrics: flat(1) });
  const [log, file] = [new RunLog(folder), `${folder}/metrics.jsonl`];
  const returns = () => log.read().reports.map(({ metrics }) => metrics['episode/return']);
  const [first] = readFileSync(file, 'utf8').split(/(?<=\n)/);
  appendFileSync(file, '{"format":1,"st');
  expect(returns()).toEqual([1, 1, 1]);
  writeFileSync(file, first + first.replace('return":1', 'return":22.5').repeat(3));
  expect(returns()).toEqual([1, 22.5, 22.5, 22.5]);
});

test('the command takes runs or their folder, keeps text as text, and says when there are no metrics yet', async () => {
  const runs = ['=one', 'two'].map((name, at) =>
    storedRun(scratch.path(`both/${name}`), { gamma: at, metrics: flat(at) }),
  );
  const whole = await touchline(['report', scratch.path('both'), '--json']);
  const listed = await touchline(['report', ...runs, whole.json.out, '--json'], { cwd: scratch.path() });
  expect([whole.json.groups.length, listed.json.groups]).toEqual([2, whole.json.groups]);
  expect(readFileSync(`${whole.json.out}/results.csv`, 'utf8').split('\n')[1]).toBe(
    "'=one,'=one,0,finished,stage0,800,0",
  );
  const early = await touchline(['report', storedRun(scratch.path('early'), { lengths: [], stages: 1 })]);
  expect([early.code, early.stderr]).toEqual([2, expect.stringContaining('early has no metrics yet')]);
});
