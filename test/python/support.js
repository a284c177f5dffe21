import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { fromRoot, testNeeding } from '../support/cli.js';
import { PYTHON } from '../support/matches.js';

const ENVIRONMENT = {
  ...process.env,
  PYTHONPATH: fromRoot('python'),
  PYTHONDONTWRITEBYTECODE: '1',
  OMP_NUM_THREADS: '1',
};

/** `test`, if Python has these modules. It only looks for them, since importing takes seconds. */
export function testWith(...modules) {
  const probe = 'import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))';
  return testNeeding(`Python with ${modules.join(', ')}`, spawnSync(PYTHON, ['-c', probe, ...modules]).status === 0);
}

/** Gives what Python printed, or rejects with its error. It has the checkout's package unless `env` says otherwise. */
export const python = (args, { env, cwd } = {}) =>
  promisify(execFile)(PYTHON, args.map(String), { cwd, env: { ...ENVIRONMENT, ...env } });
