// Where the walls are. A cell is a number, counted row by row from the top left.
import type { Setup } from '../../../core/arena.js';
import { deriveSeed, Random } from '../../../core/math/index.js';
import type { MazeOptions } from './options.js';

export const SIDE = 14;
export const CELLS = SIDE * SIDE;

/** By the action's value. Each is rows down and columns to the right. */
// prettier-ignore
export const MOVES = [[0, 0], [-1, 0], [0, 1], [1, 0], [0, -1]] as const;
export const [STAY, UP, RIGHT, DOWN, LEFT] = MOVES.keys();
export const DIRECTIONS = [UP, RIGHT, DOWN, LEFT];
export const opposite = (direction: number): number => ((direction + 1) % DIRECTIONS.length) + 1;

const CLASSIC = [
  '......##......',
  '.##.#....#.##.',
  '.#..#.##.#..#.',
  '...##.##.##...',
  '#.#........#.#',
  '....#.##.#....',
  '.##.#....#.##.',
  '.##.######.##.',
  '..............',
  '.#.##.##.##.#.',
  '.#..#....#..#.',
  '.##.#.##.#.##.',
  '.##...##...##.',
  '....#....#....',
];

/** Of the walls that a perfect maze would leave between two rooms, the share that are opened to make loops. */
const LOOPS = 0.15;
const LAYOUT_STREAM = 1;

export class MazePlan {
  /** The cells that are not walls. */
  readonly corridors: readonly number[];

  constructor(private readonly open: readonly boolean[]) {
    this.corridors = [...open.keys()].filter((cell) => open[cell]);
  }

  /** All around the maze is wall. */
  isOpen(row: number, column: number): boolean {
    return isInside(row, column) && this.open[row * SIDE + column];
  }

  /** Where a move leads. Into a wall, it leads nowhere else. */
  after(cell: number, move: number): number {
    const row = rowOf(cell) + MOVES[move][0];
    const column = columnOf(cell) + MOVES[move][1];
    return this.isOpen(row, column) ? row * SIDE + column : cell;
  }
}

export const rowOf = (cell: number): number => Math.floor(cell / SIDE);
export const columnOf = (cell: number): number => cell % SIDE;
const isInside = (row: number, column: number): boolean => row >= 0 && row < SIDE && column >= 0 && column < SIDE;

const CLASSIC_PLAN = new MazePlan([...CLASSIC.join('')].map((mark) => mark === '.'));

/** Only a random maze reads the seed, which lets cameras prepare the classic one once. */
export const planOf = (setup: Setup<MazeOptions>): MazePlan =>
  setup.options.variant === 'classic' ? CLASSIC_PLAN : dig(new Random(deriveSeed(setup.seed, LAYOUT_STREAM)));

/** Rooms are the cells of even row and column. A depth-first search joins them all. */
function dig(random: Random): MazePlan {
  const open = Array<boolean>(CELLS).fill(false);
  const visit = (row: number, column: number): void => {
    open[row * SIDE + column] = true;
    for (const untried = [...DIRECTIONS]; untried.length > 0;) {
      const [down, right] = MOVES[untried.splice(random.below(untried.length), 1)[0]];
      const [nextRow, nextColumn] = [row + 2 * down, column + 2 * right];
      if (!isInside(nextRow, nextColumn)) continue;
      const isNew = !open[nextRow * SIDE + nextColumn];
      // Each wall is met from both sides.
      if (isNew || random.next() < LOOPS / 2) open[(row + down) * SIDE + column + right] = true;
      if (isNew) visit(nextRow, nextColumn);
    }
  };
  visit(2 * random.below(SIDE / 2), 2 * random.below(SIDE / 2));
  return new MazePlan(open);
}
