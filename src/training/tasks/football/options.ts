import { z } from 'zod';
import type { Drill } from '../../../arenas/drills/drill.js';
import { physics } from '../humanoid/physics.js';

export const drillOptions = (seconds: number) =>
  z.object({
    seconds: z.number().min(0.1).max(60).default(seconds).describe('How long an episode lasts at most'),
    physics,
  });

export type Drilling = Drill<z.output<ReturnType<typeof drillOptions>>>;
