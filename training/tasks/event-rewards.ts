import type { Simulation } from '../../core/arena.js';
import type { StepReward } from './task.js';

/** 1 for a goal by the player's team, and -1 for one against it. */
export const goal: StepReward<Simulation> = ({ events }, _, team) => {
  for (const event of events) if (event.type === 'goal') return event.team === team ? 1 : -1;
  return 0;
};

/** 1 in each step with an event of this type that is the player's own. */
export const oneFor =
  (type: string): StepReward<Simulation> =>
  ({ events }, player) => {
    for (const event of events) if (event.type === type && event.player === player) return 1;
    return 0;
  };
