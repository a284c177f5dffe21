// The versions before football-v3. Stored replays and results need them to the bit.
import { z } from 'zod';
import { SKELETON, SOLVER, type Rig } from '../../../core/bodies/humanoid/rig.js';
import { deterministicRapier } from '../../../core/physics/rapier-deterministic.js';
import { football } from './arena.js';
import { FORMATIONS, type Formations } from './formations.js';
import { footballOptions, SMALLEST } from './options.js';
import { FootballSimulation } from './simulation.js';

const rig: Rig = { ...SKELETON, rapier: deterministicRapier, solver: SOLVER, stopsOnDemand: false };

// prettier-ignore
const formations: Formations = [...FORMATIONS.slice(0, 3), [[0.3, 0.3], [-0.3, 0.3], [0, 0.7]]];

const { seconds, length, width, control, standUpAfter } = footballOptions.shape;
const options = z.object({
  players: z.int().min(1).max(3).default(2).describe('Players on each side'),
  seconds,
  length: length.unwrap().default(SMALLEST.length).describe('Metres from goal to goal'),
  width: width.unwrap().default(SMALLEST.width).describe('Metres from touchline to touchline'),
  control,
  standUpAfter,
});

export const footballV2: typeof football = {
  ...football,
  id: 'football-v2',
  // They lack only the goal's sizes, which `pitchOf` fills in.
  options: options as unknown as typeof football.options,
  staging: undefined,
  create: (setup) => new FootballSimulation(setup, { rig, formations }),
};

/** Its kick-off stands fallen players up, so the more goals there are, the fewer get-ups. */
export const footballV1: typeof football = {
  ...footballV2,
  id: 'football-v1',
  create: (setup) => new FootballSimulation(setup, { rig, formations, kickOffHelpsUp: true }),
};
