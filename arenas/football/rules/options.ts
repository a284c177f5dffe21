import { z } from 'zod';

export const footballOptions = z.object({
  players: z.int().min(1).max(3).default(2).describe('Players on each side'),
  seconds: z.number().min(0.1).max(3600).default(90).describe('Length of the match'),
  length: z.number().min(12).max(120).default(24).describe('Metres from goal to goal'),
  width: z.number().min(8).max(90).default(18).describe('Metres from touchline to touchline'),
  control: z.enum(['position', 'torque']).default('position').describe('Whether actions are joint angles or torques'),
  standUpAfter: z
    .number()
    .min(0)
    .default(8)
    .describe('Seconds on the ground after which the referee stands a player up; 0 for never'),
});

export type FootballOptions = z.output<typeof footballOptions>;
