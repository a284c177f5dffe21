// What the live page and the static report both show, of one run or of many.
import { basename } from 'node:path';
import type { FinalResult, RunSummary, StageMark, TrainingSummary } from '../../server/wire.js';
import { byStage, chartsOf, curvesOf, rounded, sum, type Curves } from './curves.js';
import { commonFolder, groupsOf, nameWithin } from './groups.js';
import type { RunHistory } from './run-log.js';

/** The metrics that say how good a build is, in the order of a table's columns. */
const RESULTS = [/^episode\/return$/, /^gate\//, /^episode\/success$/, /^league\/rating$/, /^episode\/[^/]+$/];

const rankOf = (metric: string): number => RESULTS.findIndex((kind) => kind.test(metric));

/** The runs' folders are absolute. `root` is the folder that they are named from. */
export function summarise(
  histories: readonly RunHistory[],
  root = commonFolder(histories.map(({ folder }) => folder)),
): TrainingSummary {
  const groups = groupsOf(histories, root);
  const curves = groups.map(({ runs }) => runs.map(curvesOf));
  const summarised = groups.map(({ label, settings, runs: members }, group) => {
    const runs = members.map((run, at) => summaryOf(run, curves[group][at], root));
    // The results of different stages do not compare, so only the runs that came furthest count.
    const reached = members.map(({ reports }) => byStage(reports).length);
    const furthest = runs.filter((_, at) => reached[at] === Math.max(...reached));
    return { label, settings, runs, stage: furthest[0].stage, final: pooled(furthest) };
  });
  const results = new Set(summarised.flatMap(({ runs }) => runs.flatMap(({ final }) => Object.keys(final))));
  return {
    name: basename(root),
    steps: Math.max(0, ...histories.map(({ reports }) => reports.at(-1)?.steps ?? 0)),
    stages: marksOf(groups.flatMap(({ runs }) => runs)),
    results: [...results].sort((a, b) => rankOf(a) - rankOf(b)),
    groups: summarised,
    charts: chartsOf(curves),
  };
}

function summaryOf(
  { folder, state, message, reports, checkpoint }: RunHistory,
  curves: Curves,
  root: string,
): RunSummary {
  const { stage, steps = 0, seconds = 0 } = reports.at(-1) ?? {};
  const last = byStage(reports).length - 1;
  const ends = [...curves].map(([metric, points]) => ({ metric, ...points.at(-1)! }));
  const results = ends.filter((end) => rankOf(end.metric) >= 0 && end.stage === last);
  const final = Object.fromEntries(results.map(({ metric, value }) => [metric, rounded(value)]));
  return { name: nameWithin(root, folder), seed: checkpoint?.seed, state, message, stage, steps, seconds, final };
}

function pooled(runs: readonly RunSummary[]): Record<string, FinalResult> {
  const metrics = [...new Set(runs.flatMap(({ final }) => Object.keys(final)))];
  return Object.fromEntries(
    metrics.map((metric) => [metric, spreadOf(runs.flatMap(({ final }) => final[metric] ?? []))]),
  );
}

function spreadOf(values: readonly number[]): FinalResult {
  const mean = sum(values) / values.length;
  const variance = sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1);
  return {
    mean: rounded(mean),
    runs: values.length,
    ...(values.length > 1 && { deviation: rounded(Math.sqrt(variance)) }),
  };
}

/** Gates end a stage sooner in some runs than in others. */
function marksOf(histories: readonly RunHistory[]): StageMark[] {
  const marks = new Map<string, StageMark>();
  for (const [{ stage: name, steps, stageSteps }] of histories.flatMap(({ reports }) => byStage(reports))) {
    const start = steps - stageSteps;
    const { earliest = start, latest = start } = marks.get(name) ?? {};
    marks.set(name, { name, earliest: Math.min(earliest, start), latest: Math.max(latest, start) });
  }
  return [...marks.values()].sort((a, b) => a.earliest - b.earliest);
}
