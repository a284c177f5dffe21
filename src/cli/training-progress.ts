import type { TrainOptions } from '../training/index.js';
import { progressBar } from './progress.js';

const BLOCKS = '▁▂▃▄▅▆▇█';
const CURVE_WIDTH = 20;

export const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format;

/** The whole of a series in a few characters, each the mean of its stretch. */
function curveOf(values: readonly number[]): string {
  const width = Math.min(CURVE_WIDTH, values.length);
  const means = Array.from({ length: width }, (_, at) => {
    const stretch = values.slice((at * values.length) / width, ((at + 1) * values.length) / width);
    return stretch.reduce((sum, value) => sum + value) / stretch.length;
  });
  const lowest = Math.min(...means);
  const span = Math.max(...means) - lowest || 1;
  return means.map((mean) => BLOCKS[Math.round(((mean - lowest) / span) * (BLOCKS.length - 1))]).join('');
}

/** A line for each stage, with its steps, its speed and the curve of its episodes' returns. */
export async function showTraining(): Promise<Pick<TrainOptions, 'onStage' | 'onReport'> & { stop(): void }> {
  const bar = await progressBar('{stage} {percentage}%  {steps} steps  {speed}/s  {curve}  {gate}', false);
  let returns: number[] = [];
  return {
    onStage({ name, steps, budget }) {
      bar.stop();
      returns = [];
      bar.start(budget, steps, { stage: name, steps: compact(steps), speed: '-', curve: '', gate: '' });
    },
    onReport({ stageSteps, metrics }) {
      const { 'episode/return': earned, 'run/stepsPerSecond': speed } = metrics;
      const gate = Object.keys(metrics).find((name) => name.startsWith('gate/'));
      if (earned !== undefined) returns.push(earned);
      bar.update(Math.min(stageSteps, bar.getTotal()), {
        steps: compact(stageSteps),
        ...(speed !== undefined && { speed: compact(speed) }),
        ...(earned !== undefined && { curve: `return ${curveOf(returns)} ${earned.toFixed(2)}` }),
        ...(gate !== undefined && { gate: `${gate.slice('gate/'.length)} ${metrics[gate].toFixed(2)}` }),
      });
    },
    stop: () => bar.stop(),
  };
}
