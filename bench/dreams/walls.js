// Reads a maze's walls off its frames, and so measures any arena that shows one: the real maze, or a learned one.
import { WINDOW } from '../../dist/arenas/maze/rules/options.js';
import { DIRECTIONS, MOVES, opposite, STAY } from '../../dist/arenas/maze/rules/plan.js';
import { WALL_COLOUR } from '../../dist/arenas/maze/rules/scene.js';
import { Random } from '../../dist/index.js';

const MIDDLE = (WINDOW - 1) / 2;
const CELLS = [...Array(WINDOW * WINDOW).keys()].map((cell) => [Math.floor(cell / WINDOW), cell % WINDOW]);
const WALL = WALL_COLOUR.match(/\w\w/g).map((hex) => parseInt(hex, 16));
/** Half the way from a wall's colour to the floor's. */
const WALL_TOLERANCE = 105;
const [SHORTEST_WALK, LONGEST_WALK] = [10, 30];

/** `walls[row][column]`: whether that cell's mean colour is a wall's. */
export function wallsIn(frame) {
  const side = Math.sqrt(frame.length / 3);
  const pixels = side / WINDOW;
  const isWall = (row, column) => {
    const sums = [0, 0, 0];
    for (let y = row * pixels; y < (row + 1) * pixels; y++) {
      for (let at = 3 * (y * side + column * pixels), end = at + 3 * pixels; at < end; at++) sums[at % 3] += frame[at];
    }
    return Math.hypot(...sums.map((sum, colour) => sum / pixels ** 2 - WALL[colour])) < WALL_TOLERANCE;
  };
  return Array.from({ length: WINDOW }, (_, row) => Array.from({ length: WINDOW }, (_, column) => isWall(row, column)));
}

const isFree = (walls, move) => !walls[MIDDLE + MOVES[move][0]][MIDDLE + MOVES[move][1]];

/** A game that is played by hand, and goes on even when it is called over. */
export function handHeld(arena, options, seed) {
  const game = arena.create({ options, seed });
  const [height, width, colours] = arena.rules(options).observation[0].shape;
  const look = () => {
    const frame = new Float32Array(height * width * colours);
    game.observe(0, frame, 0);
    return frame;
  };
  return { game, look, move: async (move) => (await game.step(Float32Array.of(move)), wallsIn(look())) };
}

/**
 * Walks out along open cells, turning back only at a dead end, and then retraces its steps. The error is GameGAN's: the
 * cells in which the first and last frames' walls differ, over one more than the first frame's walls.
 */
export async function comeBackHome(arena, options, seed) {
  const { look, move } = handHeld(arena, options, seed);
  const random = new Random(seed);
  const home = wallsIn(look());
  const path = [];
  let walls = home;
  for (let left = SHORTEST_WALK + random.below(LONGEST_WALK - SHORTEST_WALK + 1); left > 0; left--) {
    const open = DIRECTIONS.filter((way) => isFree(walls, way));
    const onward = open.filter((way) => path.length === 0 || way !== opposite(path.at(-1)));
    const ways = [onward, open, DIRECTIONS].find(({ length }) => length > 0);
    path.push(ways[random.below(ways.length)]);
    walls = await move(path.at(-1));
  }
  for (const way of path.toReversed()) walls = await move(opposite(way));
  const differing = CELLS.filter(([row, column]) => walls[row][column] !== home[row][column]);
  return differing.length / (home.flat().filter(Boolean).length + 1);
}

/** The share of the overlap that differs, supposing that the view made this move. */
function misfit(before, after, move) {
  const pairs = CELLS.map(([row, column]) => [
    after[row][column],
    before[row + MOVES[move][0]]?.[column + MOVES[move][1]],
  ]);
  const overlap = pairs.filter(([, old]) => old !== undefined);
  return overlap.filter(([now, old]) => now !== old).length / overlap.length;
}

/**
 * Plays random actions. For each, says whether it called for a move, and whether the walls fit what it called for better
 * than they fit any of the other four. A tie is a failure, so a frozen or blank picture cannot pass.
 */
export async function obedience(arena, options, seed, steps) {
  const { game, look, move } = handHeld(arena, options, seed);
  const random = new Random(seed);
  const verdicts = [];
  for (let before = wallsIn(look()); verdicts.length < steps && !game.finished;) {
    const action = random.below(MOVES.length);
    const due = isFree(before, action) ? action : STAY;
    const after = await move(action);
    const misfits = MOVES.map((_, other) => misfit(before, after, other));
    verdicts.push({
      isMove: due !== STAY,
      obeyed: misfits.every((share, other) => other === due || share > misfits[due]),
    });
    before = after;
  }
  return verdicts;
}
