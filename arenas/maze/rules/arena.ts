import type { Arena } from '../../../core/arena.js';
import { frameField } from '../../../core/camera/fields.js';
import { maxSteps, mazeOptions, STEP_SECONDS, type MazeOptions } from './options.js';
import { LEFT, STAY } from './plan.js';
import { mazeScene } from './scene.js';
import { Maze } from './simulation.js';

const ACTION = [
  {
    name: 'move',
    about: '0 to stay, 1 for up, 2 for right, 3 for down, 4 for left',
    min: STAY,
    max: LEFT,
    discrete: true,
  },
];

export const maze: Arena<MazeOptions, Maze> = {
  id: 'maze-v1',
  options: mazeOptions,
  rules: (options) => ({
    teams: [1],
    stepSeconds: STEP_SECONDS,
    maxSteps: maxSteps(options),
    observation: [frameField(options.pixels, options.pixels)],
    action: ACTION,
  }),
  scene: mazeScene,
  create: (setup) => new Maze(maze, setup),
};
