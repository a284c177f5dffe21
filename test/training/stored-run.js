import { mkdirSync, writeFileSync } from 'node:fs';
import { writeCheckpoint } from '../../dist/training/runs/checkpoint.js';

/**
 * Writes the folder of a run without training. `lengths` has the number of reports in each finished stage, at 100 steps
 * a report and four reports a round. `metrics` is given the stage and the report, by their places.
 */
export function storedRun(folder, { seed = 0, gamma = 0.5, lengths = [8], stages = lengths.length, metrics }) {
  const records = lengths.map((length, at) => ({
    name: `stage${at}`,
    steps: 100 * length,
    iterations: length,
    finished: true,
  }));
  let steps = 0;
  const lines = records.flatMap(({ name, iterations }, stage) =>
    Array.from({ length: iterations }, (_, at) => {
      const report = { stage: name, steps: (steps += 100), stageSteps: 100 * (at + 1), seconds: steps / 100 };
      return `${JSON.stringify({ format: 1, ...report, metrics: metrics(stage, at) })}\n`;
    }),
  );
  const planned = Array.from({ length: stages }, (_, at) => ({
    name: `stage${at}`,
    algorithm: { gamma },
    checkpointEvery: 4,
  }));
  mkdirSync(folder, { recursive: true });
  writeCheckpoint(`${folder}/checkpoint`, { seed, stages: planned, records, league: [], seconds: 0, metricsBytes: 0 });
  if (lines.length > 0) writeFileSync(`${folder}/metrics.jsonl`, lines.join(''));
  return folder;
}
