import type { Simulation } from '../../../core/arena.js';
import { z } from 'zod';
import { footballOptions } from '../rules/options.js';
import type { Footballer } from '../rules/field.js';
import type { FootballSimulation } from '../rules/simulation.js';

/** The game of any football task: a drill, a scrimmage or a team's match, in any physics. */
export interface FootballGame extends Simulation {
  /** The match itself, with its scorer and referee. */
  readonly play: FootballSimulation<Footballer>;
  /** How long one of the task's steps lasts. */
  readonly stepSeconds: number;
}

export const drivenOptions = footballOptions.safeExtend({
  control: z.literal('position').default('position').describe('The drills give joint angles'),
});
