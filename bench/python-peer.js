import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const PYTHON = process.env.TOUCHLINE_PYTHON || 'python3';
const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));

/** PyTorch at its best: OpenBLAS left to detect the processor, and freed memory kept for reuse. */
const ENVIRONMENT = {
  ...process.env,
  PYTHONPATH: fromHere('../python'),
  OPENBLAS_CORETYPE: undefined,
  OPENBLAS_L2_SIZE: undefined,
  MALLOC_TRIM_THRESHOLD_: '1000000000',
  MALLOC_MMAP_THRESHOLD_: '1000000000',
};

/** Why a row must be skipped, if Python cannot import a module. */
export function lacking(module) {
  const found = spawnSync(PYTHON, ['-c', `import ${module}`]).status === 0;
  return found ? undefined : `${PYTHON} has no ${module} (set TOUCHLINE_PYTHON)`;
}

/** Starts a script of bench/peers/ on a job. It answers each line of input with a number, until the input ends. */
export function startPeer(script, job, threads = 1) {
  const child = spawn(PYTHON, [fromHere(`peers/${script}`), JSON.stringify(job)], {
    env: { ...ENVIRONMENT, OMP_NUM_THREADS: String(threads) },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async ask(count) {
      child.stdin.write(`${count}\n`);
      const { done, value } = await answers.next();
      if (done) throw new Error(`${script} stopped early.`);
      return Number(value);
    },
    async stop() {
      child.stdin.end();
      await exited;
    },
  };
}
