import type { LearnedGame } from '../../core/learned/simulation.js';
import { loadLearned } from '../../server/match/load-learned.js';
import { defineTask, type Task } from './task.js';

/** Play inside a learned game, for the reward that it has learned to give. No real game runs. */
export const learnedTask = async (source: string): Promise<Task> =>
  defineTask<LearnedGame>({
    about: 'Earn what the learned game pays',
    arena: await loadLearned(source, { batched: true }),
    rewards: { learned: { changeIn: ({ earned }) => earned } },
    defaults: { rewards: { learned: 1 }, options: { real: false } },
    terminated: ({ hasEnded }) => hasEnded,
    metrics: ({ earned, hasEnded }) => ({ score: earned, ended: Number(hasEnded) }),
  });
