// Football as a team's policy plays it: each step is one round of orders.
import { z } from 'zod';
import type { Arena, Simulation } from '../../../../core/arena.js';
import { withScenarios } from '../../../../core/scenario/scenario.js';
import { football } from '../../rules/arena.js';
import type { Play } from '../../rules/observation.js';
import { footballOptions } from '../../rules/options.js';
import type { StagedPlay } from '../../rules/staging.js';
import { Sketch } from '../../sketch/sketch.js';
import { atLevel } from '../../../../training/tasks/at-level.js';
import { OrderedMatch } from './ordered-match.js';

export const drivenOptions = footballOptions.safeExtend({
  control: z.literal('position').default('position').describe('The drills give joint angles'),
});

export const teamOptions = drivenOptions.extend({
  physics: z
    .enum(['rapier', 'sketch'])
    .default('rapier')
    .describe("Football's physics, or a fast sketch of its players"),
  drills: z
    .string()
    .min(1)
    .optional()
    .describe("The build that carries out the orders. By default, a team's own, or else the shipped one."),
  sketch: z.string().min(1).optional().describe('The build that holds the sketch. By default, the shipped champion.'),
});

export type TeamOptions = z.output<typeof teamOptions>;

export interface TeamGame extends Simulation {
  readonly play: Play & StagedPlay;
  /** Those played so far. */
  readonly seconds: number;
  /** For each player, in nats: how far the latent that its last order led to lay from that drill's prior. */
  readonly divergences: Float32Array;
  /** Of a real match: a frame for each step so far, to fit a sketch to. */
  readonly footage?: readonly Float32Array[];
}

const arena: Arena<TeamOptions, TeamGame> = {
  ...atLevel(football, 'drill'),
  options: teamOptions,
  create: (setup) => (setup.options.physics === 'sketch' ? new Sketch(setup) : new OrderedMatch(setup)),
};

export const teamArena = withScenarios(arena, arena.staging!);
