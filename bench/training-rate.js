import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { train } from '../dist/index.js';

/** Samples a second of a stage, over `timed` of them that follow `warmUp`. Both must end on a report. */
export async function trainingRate(settings, { warmUp, timed }, workers) {
  const out = mkdtempSync(join(tmpdir(), 'touchline-bench-'));
  const stage = { ...settings, name: 'timed', steps: warmUp + timed };
  const reached = new Map();
  const onReport = ({ steps }) => reached.set(steps, performance.now());
  await train({ name: 'bench', stages: [stage] }, { out, workers, onReport }).finally(() =>
    rmSync(out, { recursive: true }),
  );
  return (1000 * timed) / (reached.get(warmUp + timed) - reached.get(warmUp));
}

/** Holds this process, its threads and its children to one core. */
export async function onOneCore(work) {
  const taskset = (...args) => execFileSync('taskset', [...args, String(process.pid)], { encoding: 'utf8' });
  const allowed = taskset('-cp').split(':').at(-1).trim();
  taskset('-acp', String(parseInt(allowed)));
  return work().finally(() => taskset('-acp', allowed));
}
