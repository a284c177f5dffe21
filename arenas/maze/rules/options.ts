import { z } from 'zod';

/** The cells that a player sees each way. It stands in the middle one. */
export const WINDOW = 7;

export const mazeOptions = z.object({
  variant: z
    .enum(['classic', 'random'])
    .default('classic')
    .describe('classic is one maze with three ghosts; random is a new maze for each seed, with none'),
  seconds: z.number().min(0.2).max(3600).default(60).describe('Length of the game'),
  pixels: z
    .int()
    .min(3 * WINDOW)
    .max(12 * WINDOW)
    .multipleOf(WINDOW)
    .default(12 * WINDOW)
    .describe('The side of a frame, a multiple of 7'),
});

export type MazeOptions = z.output<typeof mazeOptions>;

export const STEP_SECONDS = 0.2;
export const maxSteps = ({ seconds }: MazeOptions): number => Math.round(seconds / STEP_SECONDS);
