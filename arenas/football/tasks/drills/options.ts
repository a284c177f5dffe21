import { z } from 'zod';
import type { Arena } from '../../../../core/arena.js';
import type { Drill } from './drill.js';
import { physics } from '../../../humanoid/tasks/physics.js';

type Options = { seconds: number; physics: z.output<typeof physics>; giveUp?: boolean };

export const drillOptions = (seconds: number): Arena<Options>['options'] =>
  z.object({
    seconds: z.number().min(0.1).max(60).default(seconds).describe('How long an episode lasts at most'),
    physics,
    giveUp: z.boolean().optional().describe('Whether a fall ends the episode, which saves steps'),
  });

export type Drilling = Drill<Options>;
