import type { Walls } from '../../../core/physics/planar-world.js';

/** From the middle of the square yard to each wall. */
export const HALF_SIDE = 20;
/** Far thicker than a kart travels in a step. */
const THICKNESS = 8;
const [MIDDLE, LENGTH] = [HALF_SIDE + THICKNESS / 2, 2 * (HALF_SIDE + THICKNESS)];

export const WALLS: Walls = {
  blocks: [-MIDDLE, MIDDLE].flatMap((at) => [
    { x: at, z: 0, heading: 0, width: THICKNESS, length: LENGTH },
    { x: 0, z: at, heading: 0, width: LENGTH, length: THICKNESS },
  ]),
  clearance: (x, z) => HALF_SIDE - Math.max(Math.abs(x), Math.abs(z)),
  friction: 0.2,
  restitution: 1,
};
