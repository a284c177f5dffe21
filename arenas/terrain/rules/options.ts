import { z } from 'zod';
import { CONTROL_SECONDS } from './spider/anatomy.js';

export const MAX_SPIDERS = 512;

export const terrainOptions = z
  .object({
    teams: z.int().min(1).max(4).default(2).describe('Sides; a match has one for each bot that it is given'),
    players: z.int().min(1).max(MAX_SPIDERS).default(1).describe('Spiders on each side'),
    seconds: z.number().min(CONTROL_SECONDS).max(3600).default(30).describe('Length of the match'),
    hills: z.number().min(0).max(2).default(0.8).describe('Metres that a hill may be high'),
    boulders: z.number().min(0).max(0.25).default(0.15).describe('Metres that a boulder may stand out of the ground'),
    stairs: z.boolean().default(false).describe('A flight of ten steps, in place of hills and boulders'),
    balls: z.number().min(0).max(60).default(0).describe('Balls thrown at each spider in a minute'),
    wind: z.number().min(0).max(60).default(0).describe('The force of the strongest gust, in N; a spider weighs 86'),
  })
  .refine(({ teams, players }) => teams * players <= MAX_SPIDERS, {
    path: ['players'],
    error: `There are at most ${MAX_SPIDERS} spiders, over all teams`,
  });

export type TerrainOptions = z.output<typeof terrainOptions>;

export const maxSteps = ({ seconds }: TerrainOptions): number => Math.round(seconds / CONTROL_SECONDS);
