// SuperTuxKart's ice rink. Team 0 starts at -z and attacks +z.
import type { Block, Walls } from '../../../core/physics/planar-world.js';
import type { GroundPoint } from '../../../core/scene.js';

export const RINK = { halfWidth: 45, halfLength: 64.5, cornerCut: 18, goalHalfWidth: 10.45, goalDepth: 6 };
export const PUCK = { radius: 1.265, height: 0.74, mass: 20, friction: 0.5, restitution: 0.6, slowing: 1 };
/** A puck pinched between a kart and the boards could otherwise leave at any speed. */
export const PUCK_TOP_SPEED = 50;
export const NITRO_CAN = { x: 31.71, z: 0.19 };
// prettier-ignore
export const GIFT_BOXES: readonly GroundPoint[] = [[-0.36, -23.67], [-0.36, 23.33], [-33.29, 0.19]];

/** SuperTuxKart's first two places at each end, and two more in the same pattern. */
// prettier-ignore
export const STARTS: readonly (readonly GroundPoint[])[] = [
  [[-0.01, -53.06], [-6.74, -56.04], [6.74, -56.04], [0, -59.44]],
  [[-0.05, 52.18], [-6.54, 55.07], [6.54, 55.07], [0, 58.56]],
];

/** Halfway between the teams' starts, which are not quite symmetric. Dropping the puck here favours neither. */
export const FACE_OFF_Z = -0.44;

/** The direction along z in which a team attacks. */
export const attackSign = (team: number): number => (team === 0 ? 1 : -1);

const { halfWidth, halfLength, cornerCut, goalHalfWidth, goalDepth } = RINK;

/** The boards on the +x side, from one goalpost to the other. */
export const BOARDS: readonly GroundPoint[] = [
  [goalHalfWidth, -halfLength],
  [halfWidth - cornerCut, -halfLength],
  [halfWidth, cornerCut - halfLength],
  [halfWidth, halfLength - cornerCut],
  [halfWidth - cornerCut, halfLength],
  [goalHalfWidth, halfLength],
];

/** Far thicker than anything travels in a step. */
const THICKNESS = 12;
const SIGNS = [-1, 1];

function cornerBlocks(sideX: number, sideZ: number): Block[] {
  const behindCut = (THICKNESS / 2) * Math.SQRT1_2 - cornerCut / 2;
  return [
    {
      x: sideX * (halfWidth + behindCut),
      z: sideZ * (halfLength + behindCut),
      heading: (sideX * sideZ * Math.PI) / 4,
      width: cornerCut * Math.SQRT2 + THICKNESS,
      length: THICKNESS,
    },
    {
      x: (sideX * (goalHalfWidth + halfWidth)) / 2,
      z: sideZ * (halfLength + THICKNESS / 2),
      heading: 0,
      width: halfWidth - goalHalfWidth,
      length: THICKNESS,
    },
  ];
}

const BLOCKS = SIGNS.flatMap((side) => [
  { x: side * (halfWidth + THICKNESS / 2), z: 0, heading: 0, width: THICKNESS, length: 2 * halfLength },
  { x: 0, z: side * (halfLength + goalDepth + THICKNESS / 2), heading: 0, width: halfWidth, length: THICKNESS },
  ...SIGNS.flatMap((end) => cornerBlocks(side, end)),
]);

/** How far a point is inside the boards, as if the goals were boarded up too. */
export function distanceToBoards(x: number, z: number): number {
  const toSide = halfWidth - Math.abs(x);
  const toEnd = halfLength - Math.abs(z);
  return Math.min(toSide, toEnd, (toSide + toEnd - cornerCut) * Math.SQRT1_2);
}

export const WALLS: Walls = { blocks: BLOCKS, clearance: distanceToBoards, friction: 0.2, restitution: 1 };
