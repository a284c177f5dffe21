// Turns the reports of runs into curves that can be read: averaged, thinned, and on common steps.
import type { Chart, ChartLine } from '../../server/wire.js';
import type { Report } from '../runs/folder.js';
import type { RunHistory } from './run-log.js';

const MAX_POINTS = 200;
/** A point of a metric of episodes averages at least so many. */
const MIN_EPISODES = 100;
/** No average reaches back over more than this share of its stage, or it would hide what was learned. */
const MAX_SHARE = 0.25;
const SIGNIFICANT_DIGITS = 6;

export interface CurvePoint {
  readonly steps: number;
  readonly value: number;
  /** The place of its stage in the run. */
  readonly stage: number;
}

export type Curves = Map<string, CurvePoint[]>;

const isOfEpisodes = (metric: string): boolean => /^(episode|against)\//.test(metric);
/** These are measured once a round, and each measurement stands by itself. */
const isOfRounds = (metric: string): boolean => /^(gate|league|population)\//.test(metric);

export const rounded = (value: number): number => Number(value.toPrecision(SIGNIFICANT_DIGITS));
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The reports of each stage, in order. */
export function byStage(reports: readonly Report[]): Report[][] {
  const stages: Report[][] = [];
  for (const report of reports) {
    if (stages.at(-1)?.[0].stage !== report.stage) stages.push([]);
    stages.at(-1)!.push(report);
  }
  return stages;
}

export function curvesOf({ reports, checkpoint }: RunHistory): Curves {
  const curves: Curves = new Map();
  const spacing = (reports.at(-1)?.steps ?? 0) / MAX_POINTS;
  byStage(reports).forEach((own, stage) => {
    const record = checkpoint?.records[stage];
    const round = record?.iterations
      ? (checkpoint!.stages[stage].checkpointEvery * record.steps) / record.iterations
      : 0;
    const reach = MAX_SHARE * own.at(-1)!.stageSteps;
    for (const metric of new Set(own.flatMap(({ metrics }) => Object.keys(metrics)))) {
      const samples = own.flatMap(({ steps, metrics }) => {
        const weight = isOfEpisodes(metric) ? metrics['run/episodes'] || 1 : 1;
        return Number.isFinite(metrics[metric]) ? { steps, value: metrics[metric], weight } : [];
      });
      // A round starts new episodes, and its shortest end first. Only the mean over a whole round is free of that.
      const span = Math.min(reach, Math.max(spacing, isOfEpisodes(metric) && round <= reach ? round : 0));
      const episodes = Math.min(MIN_EPISODES, MAX_SHARE * sum(samples.map(({ weight }) => weight)));
      const means = isOfRounds(metric) ? samples : movingMeans(samples, span, isOfEpisodes(metric) ? episodes : 1);
      const points = means.map(({ steps, value }) => ({ steps, value, stage }));
      if (points.length > 0) curves.set(metric, (curves.get(metric) ?? []).concat(points));
    }
  });
  return curves;
}

interface Sample {
  readonly steps: number;
  readonly value: number;
  readonly weight: number;
}

/** Each is the weighted mean of the fewest latest samples that cover `span` steps and weigh `least`. */
function movingMeans(samples: readonly Sample[], span: number, least: number): Sample[] {
  let [first, weight] = [0, 0];
  return samples.flatMap(({ steps }, last) => {
    weight += samples[last].weight;
    while (first < last && samples[first].steps <= steps - span && weight - samples[first].weight >= least)
      weight -= samples[first++].weight;
    if (weight < least) return [];
    // A running total would lose small values after one huge loss.
    let total = 0;
    for (let at = first; at <= last; at++) total += samples[at].weight * samples[at].value;
    return { steps, value: total / weight, weight };
  });
}

/** A chart for each metric, with a line for each group of runs. */
export function chartsOf(groups: readonly (readonly Curves[])[]): Chart[] {
  const runs = groups.flat();
  return [...new Set(runs.flatMap((curves) => [...curves.keys()]))].map((metric) => {
    const all = runs.map((curves) => curves.get(metric) ?? []);
    const steps = commonSteps(all);
    const lines = groups.map((group) => lineOf(group.map((curves) => valuesAt(curves.get(metric) ?? [], steps))));
    return { metric, steps, lines };
  });
}

/** About evenly spaced, and with the ends of each run's every stage. */
function commonSteps(curves: readonly (readonly CurvePoint[])[]): number[] {
  const points = curves.flatMap((curve) =>
    curve.map(({ steps, stage }, at) => ({
      steps,
      isEnd: curve[at - 1]?.stage !== stage || curve[at + 1]?.stage !== stage,
    })),
  );
  points.sort((a, b) => a.steps - b.steps);
  const spacing = (points.at(-1)!.steps - points[0].steps) / MAX_POINTS;
  const kept: number[] = [];
  for (const { steps, isEnd } of points) {
    const gap = steps - (kept.at(-1) ?? -Infinity);
    if (gap > 0 && (isEnd || gap >= spacing)) kept.push(steps);
  }
  return kept;
}

/** A curve has no value beyond its ends, nor in a stage that lacks its metric. */
function valuesAt(curve: readonly CurvePoint[], allSteps: readonly number[]): (number | null)[] {
  let next = 0;
  return allSteps.map((steps) => {
    while (next < curve.length && curve[next].steps <= steps) next++;
    const [before, after] = [curve[next - 1], curve[next]];
    if (before?.steps === steps) return before.value;
    if (!before || !after || after.stage > before.stage + 1) return null;
    return before.value + ((after.value - before.value) * (steps - before.steps)) / (after.steps - before.steps);
  });
}

function lineOf(runs: readonly (readonly (number | null)[])[]): ChartLine {
  const columns = runs[0].map((_, at) => runs.flatMap((values) => values[at] ?? []));
  const each = (measure: (values: number[]) => number): (number | null)[] =>
    columns.map((values) => (values.length > 0 ? rounded(measure(values)) : null));
  const mean = each((values) => sum(values) / values.length);
  if (runs.length === 1) return { mean };
  const [low, high] = [each((values) => Math.min(...values)), each((values) => Math.max(...values))];
  return { mean, band: { low, high, runs: columns.map(({ length }) => length) } };
}
