import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { train } from '../dist/index.js';

/** Trains one stage, and gives its reports, each with the time `at` which it came. */
export async function reportsOf(stage, options) {
  const out = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
  const reports = [];
  const onReport = (report) => reports.push({ ...report, at: performance.now() });
  await train({ name: 'bench', stages: [{ ...stage, name: 'timed' }] }, { ...options, out, onReport }).finally(() =>
    rmSync(out, { recursive: true }),
  );
  return reports;
}

/** Samples a second of a stage, over `timed` of them that follow `warmUp`. Both must end on a report. */
export async function trainingRate(settings, { warmUp, timed }, workers) {
  const reports = await reportsOf({ ...settings, steps: warmUp + timed }, { workers });
  const [start, end] = [warmUp, warmUp + timed].map((count) => reports.findLast(({ steps }) => steps === count).at);
  return (1000 * timed) / (end - start);
}

/** Holds this process, its threads and its children to one core. */
export async function onOneCore(work) {
  const taskset = (...args) => execFileSync('taskset', [...args, String(process.pid)], { encoding: 'utf8' });
  const allowed = taskset('-cp').split(':').at(-1).trim();
  taskset('-acp', String(parseInt(allowed)));
  return work().finally(() => taskset('-acp', allowed));
}
