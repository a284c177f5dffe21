// The versions before football-v3. Stored replays and results need them to the bit.
import { SKELETON, SOLVER, type Rig } from '../../../core/bodies/humanoid/rig.js';
import { deterministicRapier } from '../../../core/physics/rapier-deterministic.js';
import { football } from './arena.js';
import { FootballSimulation } from './simulation.js';

const rig: Rig = { ...SKELETON, rapier: deterministicRapier, solver: SOLVER, stopsOnDemand: false };

export const footballV2: typeof football = {
  ...football,
  id: 'football-v2',
  about: 'Football for up to three a side, in slower physics',
  create: (setup) => new FootballSimulation(setup, { rig }),
};

/** Its kick-off stands fallen players up, so the more goals there are, the fewer get-ups. */
export const footballV1: typeof football = {
  ...footballV2,
  id: 'football-v1',
  about: 'As football-v2, but a kick-off stands fallen players up',
  create: (setup) => new FootballSimulation(setup, { rig, kickOffHelpsUp: true }),
};
