import type { HockeySimulation } from '../rules/simulation.js';
import { defineTask } from '../../../training/tasks/task.js';
import { hasGoal, isDecided, resultMetrics } from '../../../training/tasks/whole-match.js';
import { bearings } from './features.js';
import { overview } from './overview.js';
import * as rewards from './rewards.js';
import * as starts from './starts.js';

const common = { arena: 'hockey-v1', rewards, starts, features: { bearings, overview } };

/** A kart that explores `rescue` never moves, and `fire` does nothing. */
const actions = ['acceleration', 'steer', 'brake', 'nitro', 'drift'];

const SHAPED = { goal: 1, puckAdvance: 0.01, approach: 0.002 };

/** An episode ends at the first touch. `success` is 1 if it was the team's. */
export const touch = defineTask<HockeySimulation>({
  ...common,
  about: 'Be first to the puck',
  defaults: { options: { seconds: 15 }, starts: { anywhere: 1 }, rewards: { touch: 1, approach: 0.01 }, actions },
  terminated: ({ events }) => events.some(({ type }) => type === 'touch'),
  metrics: ({ events }, team) => ({
    success: Number(events.some((event) => event.type === 'touch' && event.team === team)),
  }),
});

/** An episode ends at the first goal. `success` is 1 if it was the team's. */
export const score = defineTask<HockeySimulation>({
  ...common,
  about: 'Score the next goal',
  defaults: { options: { seconds: 40, goals: 1 }, starts: { faceOff: 1 }, rewards: SHAPED, actions },
  terminated: hasGoal,
  metrics: (game, team) => ({ success: game.score[team], ...resultMetrics(game, team) }),
});

export const match = defineTask<HockeySimulation>({
  ...common,
  about: 'Win a whole match',
  defaults: { starts: { faceOff: 1 }, rewards: SHAPED, actions },
  terminated: isDecided,
  metrics: resultMetrics,
});
