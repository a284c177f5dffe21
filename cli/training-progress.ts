import type { SweepOptions, TrainOptions } from '../training/index.js';
import { progressBar } from './progress.js';

const BLOCKS = '▁▂▃▄▅▆▇█';
const CURVE_WIDTH = 12;
/** Reports in one character. A single one has too few episodes to mean much. */
const MIN_STRETCH = 5;

export const compact = (count: number): string =>
  count.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });

interface Point {
  readonly episodes: number;
  readonly earned: number;
}

const meanReturn = (points: readonly Point[]): number =>
  points.reduce((sum, { episodes, earned }) => sum + episodes * earned, 0) /
  points.reduce((sum, { episodes }) => sum + episodes, 0);

/** A whole stage in a few characters, each the mean of its stretch, and then the last of those means. */
function curveOf(points: readonly Point[]): string {
  const width = Math.min(CURVE_WIDTH, Math.ceil(points.length / MIN_STRETCH));
  const means = Array.from({ length: width }, (_, at) =>
    meanReturn(points.slice((at * points.length) / width, ((at + 1) * points.length) / width)),
  );
  const lowest = Math.min(...means);
  const span = Math.max(...means) - lowest || 1;
  const blocks = means.map((mean) => BLOCKS[Math.round(((mean - lowest) / span) * (BLOCKS.length - 1))]);
  return `return ${blocks.join('')} ${means.at(-1)!.toFixed(2)}`;
}

/** A line for each stage, with its steps, its speed and the curve of its episodes' returns. */
export async function showTraining(): Promise<Pick<TrainOptions, 'onStage' | 'onReport'> & { stop(): void }> {
  const bar = await progressBar('{stage}  {steps} steps  {speed}/s  {curve}  {gate}', false);
  let returns: Point[] = [];
  return {
    onStage({ name, steps, budget }) {
      bar.stop();
      returns = [];
      bar.start(budget, steps, { stage: name, steps: compact(steps), speed: '-', curve: '', gate: '' });
    },
    onReport({ stageSteps, metrics }) {
      const { 'episode/return': earned, 'run/episodes': episodes, 'run/stepsPerSecond': speed } = metrics;
      const gate = Object.keys(metrics).find((name) => name.startsWith('gate/'));
      if (earned !== undefined) returns.push({ episodes, earned });
      bar.update(Math.min(stageSteps, bar.getTotal()), {
        steps: compact(stageSteps),
        ...(speed !== undefined && { speed: compact(speed) }),
        ...(earned !== undefined && { curve: curveOf(returns) }),
        ...(gate !== undefined && { gate: `${gate.slice('gate/'.length)} ${metrics[gate].toFixed(2)}` }),
      });
    },
    stop: () => bar.stop(),
  };
}

/** One line for all the runs of a sweep. */
export async function showSweep(): Promise<Pick<SweepOptions, 'onProgress'> & { stop(): void }> {
  const bar = await progressBar('{ended}/{runs} runs  {steps} steps', true);
  return {
    onProgress({ runs, ended, steps, budget }) {
      const payload = { runs, ended, steps: compact(steps) };
      if (!bar.isActive) bar.start(budget, 0, payload);
      bar.setTotal(budget);
      bar.update(Math.min(steps, budget), payload);
    },
    stop: () => bar.stop(),
  };
}
