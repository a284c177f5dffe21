import { length2 } from '../../../../core/math/index.js';
import { distanceBetween, type CircuitPlan } from './plan.js';

/** About how far apart a circuit's nodes are, in metres. */
const NODE_SPACING = 2;
/** The spline is measured in pieces of about this many metres. */
const FINE_SPACING = 1;

/** Evenly spaced nodes, in the arena's frame: centred on the origin, with north as -z and the lowest node at y = 0. */
export type CentreLine = Record<'x' | 'y' | 'z' | 'left' | 'right', Float64Array> & { readonly length: number };

export function centreLineOf(plan: CircuitPlan): CentreLine {
  const fine = splineThrough(plan);
  const gaps = fine.map((point, at) => {
    const next = fine[(at + 1) % fine.length];
    return length2(next[0] - point[0], next[1] - point[1]);
  });
  const length = gaps.reduce((sum, gap) => sum + gap);
  const count = Math.round(length / NODE_SPACING);
  const [x, north, right, left, y] = plan[0].map(() => new Float64Array(count));
  const columns = [x, north, right, left, y];
  for (let node = 0, at = 0, passed = 0; node < count; node++) {
    const station = (node * length) / count;
    while (passed + gaps[at] <= station) passed += gaps[at++];
    const [from, to] = [fine[at], fine[(at + 1) % fine.length]];
    const share = (station - passed) / gaps[at];
    for (let column = 0; column < columns.length; column++) {
      columns[column][node] = from[column] + share * (to[column] - from[column]);
    }
  }
  const [middleX, middleNorth] = [x, north].map((values) => (Math.min(...values) + Math.max(...values)) / 2);
  const lowest = Math.min(...y);
  return {
    x: x.map((value) => value - middleX),
    y: y.map((value) => value - lowest),
    z: north.map((value) => middleNorth - value),
    left,
    right,
    length,
  };
}

/** Points along a closed Catmull-Rom spline. Widths go straight from one waypoint to the next, so as to stay above 0. */
function splineThrough(plan: CircuitPlan): number[][] {
  return plan.flatMap((from, index) => {
    const [before, to, after] = [-1, 1, 2].map((step) => plan.at((index + step) % plan.length)!);
    const [arriving, chord, leaving] = [
      distanceBetween(before, from),
      distanceBetween(from, to),
      distanceBetween(to, after),
    ];
    const curved = (column: number, t: number): number => {
      const rise = to[column] - from[column];
      const start = ((to[column] - before[column]) * chord) / (arriving + chord);
      const end = ((after[column] - from[column]) * chord) / (chord + leaving);
      return from[column] + t * (start + t * (3 * rise - 2 * start - end + t * (start + end - 2 * rise)));
    };
    const straight = (column: number, t: number): number => from[column] + t * (to[column] - from[column]);
    const pieces = Math.ceil(chord / FINE_SPACING);
    return Array.from({ length: pieces }, (_, piece) => {
      const t = piece / pieces;
      return [curved(0, t), curved(1, t), straight(2, t), straight(3, t), curved(4, t)];
    });
  });
}
