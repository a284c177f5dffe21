import { length2 } from '../../../../core/math/index.js';
import type { CentreLine } from './centre-line.js';

/** In metres. Stretches that are further apart do not get in each other's way. */
const REACH = 40;
/** Two nodes are on different stretches when the way round is this many times the way across, and `REACH` more. */
const DETOUR = 1.5;

/** Calls `visit` once for each pair of nodes that are near each other on the ground, but not along the lap. */
export function eachNeighbour(
  { x, z, length }: CentreLine,
  visit: (earlier: number, later: number, distance: number) => void,
): void {
  const cells = new Map<number, number[]>();
  const cellOf = (node: number, east = 0, south = 0): number =>
    (Math.floor(x[node] / REACH) + east) * x.length + Math.floor(z[node] / REACH) + south;

  for (let later = 0; later < x.length; later++) {
    for (let around = 0; around < 9; around++) {
      for (const earlier of cells.get(cellOf(later, (around % 3) - 1, Math.floor(around / 3) - 1)) ?? []) {
        const along = ((later - earlier) * length) / x.length;
        const distance = length2(x[later] - x[earlier], z[later] - z[earlier]);
        if (distance < REACH && Math.min(along, length - along) > DETOUR * distance + REACH) {
          visit(earlier, later, distance);
        }
      }
    }
    const cell = cellOf(later);
    if (!cells.get(cell)?.push(later)) cells.set(cell, [later]);
  }
}
