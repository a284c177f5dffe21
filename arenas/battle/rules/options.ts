import { z } from 'zod';

export const FULL_HEALTH = 100;
export const MAX_AMMUNITION = 30;
/** A kart has this many in play at most. */
export const BALLS = ['bowling', 'bowling', 'bowling'] as const;

const pickups = z.int().min(0).max(16).default(3);

export const battleOptions = z.object({
  teams: z.int().min(1).max(2).default(2).describe('Sides; one alone can only gather'),
  players: z.int().min(1).max(4).default(1).describe('Karts on each side'),
  seconds: z.number().min(0.1).max(3600).default(60).describe('Length of the match'),
  damage: z.number().min(0).max(FULL_HEALTH).default(34).describe('Health that a hit takes, of 100'),
  drain: z.number().min(0).max(FULL_HEALTH).default(0).describe('Health that every kart loses each second'),
  ammunition: z.int().min(0).max(MAX_AMMUNITION).default(5).describe('Bowling balls that a kart starts each life with'),
  kits: pickups.describe('Health kits in the yard'),
  boxes: pickups.describe('Gift boxes in the yard, which hold bowling balls'),
});

export type BattleOptions = z.output<typeof battleOptions>;

export const STEP_SECONDS = 0.1;
export const maxSteps = ({ seconds }: BattleOptions): number => Math.round(seconds / STEP_SECONDS);
