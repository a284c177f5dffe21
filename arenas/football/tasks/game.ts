import type { Simulation } from '../../../core/arena.js';
import { z } from 'zod';
import { length2 } from '../../../core/math/index.js';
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

/** Over the ground. */
export function gapToBall({ play: { ball, players } }: FootballGame, player: number): number {
  const { pose } = players[player];
  return length2(ball.position.x - pose[0], ball.position.z - pose[2]);
}

export const drivenOptions = footballOptions.safeExtend({
  control: z.literal('position').default('position').describe('The drills give joint angles'),
});
