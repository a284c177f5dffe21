import { learnGame } from '../world-model/learn-game.js';
import { survey } from '../../arenas/football/sketch/survey.js';
import { distil } from './distil.js';
import { clone, cloneReplays, dagger } from './imitation.js';
import { offPolicyReinforce } from './off-policy-reinforce.js';
import { ppo } from './ppo.js';
import { priors } from './priors.js';
import { qrSac } from './qr-sac.js';
import { reinforce } from './reinforce.js';

export const ALGORITHMS = [
  ppo,
  reinforce,
  offPolicyReinforce,
  qrSac,
  clone,
  dagger,
  cloneReplays,
  distil,
  priors,
  learnGame,
  survey,
] as const;
