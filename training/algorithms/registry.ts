import { InputError } from '../../core/errors.js';
import { named } from '../tasks/open-task.js';
import type { Task } from '../tasks/task.js';
import { defaultExport, isModule } from '../tasks/user-export.js';
import { learnGame } from '../world-model/learn-game.js';
import type { AnyAlgorithm } from './algorithm.js';
import { distil } from './distil.js';
import { clone, cloneReplays, dagger } from './imitation.js';
import { offPolicyReinforce } from './off-policy-reinforce.js';
import { ppo } from './ppo.js';
import { priors } from './priors.js';
import { qrSac } from './qr-sac.js';
import { reinforce } from './reinforce.js';

export const ALGORITHMS = {
  ppo,
  reinforce,
  'off-policy-reinforce': offPolicyReinforce,
  'qr-sac': qrSac,
  clone,
  dagger,
  'clone-replays': cloneReplays,
  distil,
  priors,
  'learn-game': learnGame,
};

/** A shipped algorithm, one that the task brings, or the one that a module exports. */
export async function loadAlgorithm(name: string, task?: Task): Promise<AnyAlgorithm> {
  const known = { ...task?.algorithms, ...ALGORITHMS };
  if (name === '') throw new InputError(`Name an algorithm: ${Object.keys(known).join(', ')}.`);
  const found = isModule(name) ? await defaultExport('algorithm', name) : named<object>('algorithm', known, name);
  const algorithm = typeof found === 'function' && !isModule(name) ? await found() : found;
  if (algorithm.settings?.shape && typeof algorithm.create === 'function') return algorithm;
  throw new InputError(`${name} must export an algorithm by default, with "settings", a z.object, and "create".`);
}
