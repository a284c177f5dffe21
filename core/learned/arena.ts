// A game that a network has learned. It runs no network itself: whoever loads one hands its inference in.
import { z } from 'zod';
import type { Arena } from '../arena.js';
import { frameField } from '../camera/fields.js';
import { LearnedGame } from './simulation.js';
import type { Dream } from './dream.js';

export type LearnedOptions = { readonly seconds: number; readonly real: boolean };

export function learnedArena(dream: Dream): Arena<LearnedOptions, LearnedGame> {
  const { camera, stepSeconds, original } = dream;
  const stepsIn = ({ seconds }: LearnedOptions): number => Math.round(seconds / stepSeconds);
  return {
    id: dream.id,
    imitates: dream.arena,
    seenWith: camera,
    about: `A network's imitation of ${dream.arena}, learned from recordings`,
    options: z.object({
      seconds: z
        .number()
        .min(stepSeconds)
        .max(3600)
        .default(dream.maxSteps * stepSeconds)
        .describe('Length of the game'),
      real: z
        .boolean()
        .refine((real) => !real || original, `Touchline does not ship ${dream.arena}`)
        .default(original !== undefined)
        .describe('Show the real game beside it, from the same first frame and on the same actions'),
    }),
    rules: (options) => ({
      teams: [1],
      stepSeconds,
      maxSteps: stepsIn(options),
      observation: [frameField(camera.width, camera.height)],
      action: dream.action,
    }),
    scene: () => ({
      sky: '#090e18',
      fixtures: [],
      bodies: [{ name: 'screen', shapes: [] }],
      teamColours: ['#3ee6a8'],
      camera: { area: [1, 1], focus: 0, distance: 1 },
      controls: dream.controls,
    }),
    create: ({ options, seed }) => new LearnedGame(dream, seed, stepsIn(options), options.real),
  };
}
