import { z } from 'zod';
import type { Setup } from '../../../core/arena.js';
import { assetOf } from '../../../core/asset.js';
import { deriveSeed, MAX_SEED } from '../../../core/math/index.js';
import { RANDOM_CIRCUITS, type Track } from './circuit/catalogue.js';
import { planSchema } from './circuit/plan.js';
import { SHIPPED } from './circuit/shipped.js';
import { SCENERY_NAMES } from './scenery.js';

export const STEP_SECONDS = 0.1;
const MAX_CARS = 8;
const SECONDS_FOR_A_LAP = 600;

const names = [...(Object.keys(SHIPPED) as (keyof typeof SHIPPED)[]), 'random' as const];
const TRACKS = `${names.join(', ')}, the number of a generated circuit, or a CSV file`;

export const racingOptions = z
  .object({
    track: z
      .union([z.enum(names), z.int().min(0).max(MAX_SEED), assetOf(planSchema)], `Expected ${TRACKS}`)
      .default('harbour')
      .describe(`The circuit: ${TRACKS}`),
    scenery: z.enum(SCENERY_NAMES).optional().describe('How the surroundings look; by default parkland'),
    teams: z.int().min(1).max(MAX_CARS).default(2).describe('Sides; a match has one for each bot that it is given'),
    players: z.int().min(1).max(MAX_CARS).default(2).describe('Cars on each side'),
    laps: z.int().min(1).max(100).default(3).describe('Length of the race'),
    seconds: z
      .number()
      .min(STEP_SECONDS)
      .max(36_000)
      .optional()
      .describe(`The race is stopped after this long; by default ${SECONDS_FOR_A_LAP} for each lap`),
  })
  .refine(({ teams, players }) => teams * players <= MAX_CARS, {
    path: ['players'],
    error: `A race has at most ${MAX_CARS} cars, over all its teams`,
  });

export type RacingOptions = z.output<typeof racingOptions>;

export const maxSteps = ({ laps, seconds = laps * SECONDS_FOR_A_LAP }: RacingOptions): number =>
  Math.round(seconds / STEP_SECONDS);

export const trackOf = ({ options: { track }, seed }: Setup<RacingOptions>): Track =>
  track === 'random' ? deriveSeed(seed) % RANDOM_CIRCUITS : track;
