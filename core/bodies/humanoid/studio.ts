import { humanoidBodies } from './appearance.js';
import type { GroundPoint, Scene, SceneBody, Shape } from '../../scene.js';
import { square } from '../../scenery.js';

const KIT = { shirt: '#2f6fdf', shorts: '#f2f2f2', socks: '#2f6fdf', boots: '#1c1c1c', skin: '#d9a67c' };
const GHOST = { colour: '#f5d547', finish: 'glass' } as const;
const CAMERA_DISTANCE = 5;
/** In radians. From nearly in front, a figure at the humanoid's side is seen beside it, and both strides show. */
const OFF_FRONT = -0.5;
const MAX_GRID_LINES = 100;
/** In metres from the middle. */
const GHOST_REACH = 50;

/** The body and its ghost. */
export function practiceScene(): Scene {
  const ghost = humanoidBodies('reference', KIT).map(({ name, shapes }) => ({
    name,
    shapes: shapes.map((shape) => ({ ...shape, ...GHOST })),
  }));
  return studioScene(ghost, GHOST_REACH);
}

/** A humanoid and some other bodies, on a floor that reaches so many metres each way. `facing` is the humanoid's at first. */
export function studioScene(others: readonly SceneBody[], reach: number, facing = 0): Scene {
  const bodies = [...humanoidBodies('body', KIT, 0), ...others];
  const camera = {
    area: [2 * reach, 2 * reach],
    focus: 0,
    distance: CAMERA_DISTANCE,
    bearing: facing + OFF_FRONT,
  } as const;
  return { sky: '#9cc7ee', fixtures: floor(reach), bodies, teamColours: [], camera };
}

/** A square floor, ruled in metres so that a sliding foot shows. */
function floor(reach: number): Shape[] {
  const spacing = Math.ceil((2 * reach) / MAX_GRID_LINES);
  const line = (...path: GroundPoint[]): Shape => ({ type: 'marking', path, width: 0.02, colour: '#8b93a3' });
  const grid = Array.from({ length: Math.floor((2 * reach) / spacing) + 1 }, (_, index) => index * spacing - reach);
  return [
    { type: 'floor', outline: square(reach), colour: '#4b5363' },
    ...grid.flatMap((at) => [line([at, -reach], [at, reach]), line([-reach, at], [reach, at])]),
  ];
}
