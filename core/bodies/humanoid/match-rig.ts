import { simdRapier } from '../../physics/rapier-simd.js';
import { SKELETON, SOLVER, type Rig } from './rig.js';

/** The body as football's latest version simulates it. */
export const MATCH_RIG: Rig = {
  ...SKELETON,
  rapier: simdRapier,
  // A slower ball moves under half its radius in a step, so it cannot pass through anything.
  solver: { ...SOLVER, sweepFrom: 3 },
  stopsOnDemand: true,
};
