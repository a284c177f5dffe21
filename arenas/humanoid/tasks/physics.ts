import { z } from 'zod';
import { MATCH_RIG } from '../../../core/bodies/humanoid/match-rig.js';
import type { Rig } from '../../../core/bodies/humanoid/rig.js';
import { WELDED_RIG } from '../rules/welded-rig.js';

export const physics = z
  .enum(['rapier', 'stand-in'])
  .default('rapier')
  .describe("Football's physics, or the same with idle joints welded, which trains faster");

export const rigFor = (options: { physics: z.output<typeof physics> }): Rig =>
  options.physics === 'rapier' ? MATCH_RIG : WELDED_RIG;
