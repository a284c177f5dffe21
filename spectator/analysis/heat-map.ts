import type { GroundPoint } from '../../core/scene.js';
import { svg } from '../dom.js';
import type { GroundPlan } from './ground-plan.js';

/** In the plan's units: the standard deviation with which each place is spread, and how far that is followed. */
const SPREAD = 2.4;
const REACH = Math.ceil(3 * SPREAD);

/** A kernel density estimate, with one cell for each of the plan's units. */
function densityOf(plan: GroundPlan, places: readonly GroundPoint[], rows: number): Float32Array {
  const visits = new Float32Array(plan.width * rows);
  const isInside = (x: number, y: number): boolean => x >= 0 && x < plan.width && y >= 0 && y < rows;
  for (const place of places) {
    const { x, y } = plan.spotOf(place).floor();
    if (isInside(x, y)) visits[y * plan.width + x]++;
  }
  const blurred = (cells: Float32Array, right: number, down: number): Float32Array =>
    cells.map((_, cell) => {
      let sum = 0;
      for (let gap = -REACH; gap <= REACH; gap++) {
        const [x, y] = [(cell % plan.width) + gap * right, Math.floor(cell / plan.width) + gap * down];
        if (isInside(x, y)) sum += cells[y * plan.width + x] * Math.exp(-((gap / SPREAD) ** 2) / 2);
      }
      return sum;
    });
  return blurred(blurred(visits, 1, 0), 0, 1);
}

/** From clear through red to yellow, by the square root of the time spent, so that one long wait hides nothing. */
export function heatMap(plan: GroundPlan, places: readonly GroundPoint[]): Element {
  const [width, height] = [plan.width, Math.ceil(plan.height)];
  const density = densityOf(plan, places, height);
  const most = density.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  const image = new ImageData(width, height);
  density.forEach((value, cell) => {
    const heat = Math.sqrt(value / most);
    image.data.set([120 + 200 * heat, 20 + 215 * heat ** 2, 130 - 70 * heat, 400 * heat], 4 * cell);
  });
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return svg('image', { href: canvas.toDataURL(), width, height });
}
