// Football as a team's policy plays it: each step is one round of orders.
import { z } from 'zod';
import type { Arena } from '../../../../core/arena.js';
import { withScenarios } from '../../../../core/scenario/scenario.js';
import { football } from '../../rules/arena.js';
import { LearnedMatch } from '../../dynamics/learned-match.js';
import { atLevel } from '../../../../training/tasks/at-level.js';
import { rigFor } from '../../../humanoid/tasks/physics.js';
import { drivenOptions, type FootballGame } from '../game.js';
import { OrderedMatch } from './ordered-match.js';

export const teamOptions = drivenOptions.extend({
  physics: z
    .enum(['rapier', 'stand-in', 'sketch'])
    .default('rapier')
    .describe("Football's physics, the same with idle joints welded, or a fast sketch of its players"),
  drills: z
    .string()
    .min(1)
    .optional()
    .describe("The build that carries out the orders. By default, a team's own, or else the shipped one."),
  sketch: z.string().min(1).optional().describe('The build that holds the sketch. By default, the shipped champion.'),
});

type TeamOptions = z.output<typeof teamOptions>;

export type TeamGame = FootballGame & Partial<Pick<OrderedMatch, 'divergences' | 'trajectory'>>;

const arena: Arena<TeamOptions, TeamGame> = {
  ...atLevel(football, 'drill'),
  options: teamOptions,
  create(setup) {
    const { physics } = setup.options;
    return physics === 'sketch' ? new LearnedMatch(setup) : new OrderedMatch(setup, rigFor({ physics }));
  },
};

export const teamArena = withScenarios(arena, arena.staging!);
