// A cell is a metre wide. Every shape still tells at three pixels to a cell.
import type { Setup } from '../../../core/arena.js';
import { STICK } from '../../../core/controls.js';
import type { Control, Scene, SceneBody, Shape } from '../../../core/scene.js';
import { square } from '../../../core/scenery.js';
import { WINDOW, type MazeOptions } from './options.js';
import { DOWN, LEFT, planOf, RIGHT, SIDE, UP, type MazePlan } from './plan.js';

export const WALL_COLOUR = '#2f5fe0';
const [FLOOR_COLOUR, PLAYER_COLOUR] = ['#0b1220', '#ffc933'];
const WALL_HEIGHT = 0.5;
/** The wall around the maze is as thick as a player can see into it. */
const BORDER = (WINDOW - 1) / 2;

export const GHOSTS = { classic: 3, random: 0 };

/** From above, +z is up and +x is to the left. So this is both the x of a column and the z of a row. */
export const metresOf = (index: number): number => (SIDE - 1) / 2 - index;

const PLAYER: SceneBody = {
  name: 'player',
  player: 0,
  shapes: [{ type: 'cylinder', radius: 0.45, length: 0.4, position: [0, 0.2, 0], colour: PLAYER_COLOUR }],
};

/** Its eye is on the side that it will move to next. */
const GHOST: SceneBody = {
  name: 'ghost',
  shapes: [
    { type: 'box', size: [0.86, 0.6, 0.86], position: [0, 0.3, 0], colour: '#e5383b' },
    { type: 'box', size: [0.4, 0.2, 0.3], position: [0, 0.6, 0.3], colour: '#ffffff', finish: 'glow' },
  ],
};

const FOOD: SceneBody = {
  name: 'food',
  shapes: [{ type: 'floor', outline: square(0.15), position: [0, 0.1, 0], colour: '#9cf5c8', finish: 'glow' }],
};

const control = (label: string, value: number, keys: readonly string[], button: number): Control => ({
  label,
  field: 'move',
  value,
  isChoice: true,
  keys,
  gamepad: { button },
});

const CONTROLS = [
  control('Up', UP, STICK.up.keys, 12),
  control('Down', DOWN, STICK.down.keys, 13),
  control('Left', LEFT, STICK.left.keys, 14),
  control('Right', RIGHT, STICK.right.keys, 15),
];

/** One block for each run of walls along a row. */
function wallsOf(plan: MazePlan): Shape[] {
  const blocks: Shape[] = [];
  for (let row = -BORDER; row < SIDE + BORDER; row++) {
    for (let first = -BORDER, end = first; end <= SIDE + BORDER; end++) {
      if (end < SIDE + BORDER && !plan.isOpen(row, end)) continue;
      const position = [metresOf((first + end - 1) / 2), WALL_HEIGHT / 2, metresOf(row)] as const;
      if (end > first) blocks.push({ type: 'box', size: [end - first, WALL_HEIGHT, 1], position, colour: WALL_COLOUR });
      first = end + 1;
    }
  }
  return blocks;
}

/** The bodies are the player, the ghosts, and then the food of each corridor. */
export function mazeScene(setup: Setup<MazeOptions>): Scene {
  const plan = planOf(setup);
  return {
    sky: FLOOR_COLOUR,
    fixtures: [{ type: 'floor', outline: square(SIDE / 2), colour: FLOOR_COLOUR }, ...wallsOf(plan)],
    bodies: [PLAYER, ...Array<SceneBody>(GHOSTS[setup.options.variant]).fill(GHOST), ...plan.corridors.map(() => FOOD)],
    teamColours: [PLAYER_COLOUR],
    camera: { area: [SIDE, SIDE], focus: 0, distance: WINDOW, isBoard: true },
    controls: CONTROLS,
  };
}
