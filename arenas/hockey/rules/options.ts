import { z } from 'zod';
import { distanceToBoards, PUCK } from './rink.js';

export const MOST_PLAYERS = 4;

export const hockeyOptions = z.object({
  players: z.int().min(1).max(MOST_PLAYERS).default(2).describe('Karts on each side'),
  seconds: z.number().min(0.1).max(3600).default(120).describe('Length of the match'),
  goals: z.int().min(0).default(3).describe('The match ends early when the scores sum to this; 0 for never'),
  puck: z
    .tuple([z.number(), z.number()])
    .refine(([x, z]) => distanceToBoards(x, z) >= PUCK.radius, 'The puck must lie inside the rink')
    .optional()
    .describe('x,z of the puck at each face-off; by default within 1 m of the centre, by the seed'),
  items: z.boolean().optional().describe('Gift boxes, and weapons on fire; off by default'),
});

export type HockeyOptions = z.output<typeof hockeyOptions>;

export const STEP_SECONDS = 0.1;
export const maxSteps = ({ seconds }: HockeyOptions): number => Math.round(seconds / STEP_SECONDS);
