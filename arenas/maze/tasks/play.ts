import type { Maze } from '../rules/simulation.js';
import { defineTask } from '../../../training/tasks/task.js';

/** `score` is the pieces of food that were eaten, and `eaten` is their share of all the food. */
export const play = defineTask<Maze>({
  about: 'Eat as much as can be before a ghost or the clock ends the game',
  arena: 'maze-v1',
  rewards: {
    /** 1 for each piece of food. */
    food: { changeIn: ({ score }) => score[0] },
    /** 1 when a ghost catches the player. */
    caught: ({ isCaught }) => Number(isCaught),
  },
  defaults: { rewards: { food: 1 } },
  terminated: ({ isCaught, shareEaten }) => isCaught || shareEaten === 1,
  metrics: ({ score, shareEaten, isCaught }) => ({ score: score[0], eaten: shareEaten, caught: Number(isCaught) }),
});
