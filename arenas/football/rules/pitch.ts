// The pitch is centred on the origin. The first team attacks +z.
import { SCENERY } from '../../../core/bodies/humanoid/rig.js';
import { Vec3 } from '../../../core/math/index.js';
import type { Capsule } from '../../../core/physics/spatial-parts.js';
import type { SpatialWorld } from '../../../core/physics/spatial-world.js';
import { SMALLEST } from './options.js';

export interface Pitch {
  readonly halfWidth: number;
  readonly halfLength: number;
  /** The mouth, inside the posts and under the bar. */
  readonly goal: { readonly halfWidth: number; readonly height: number };
}

const POST_RADIUS = 0.05;
/** The grass beyond the lines, which ends at a fence. */
export const RUN_OFF = 3;
/** Too thick to be pushed through and too high to be thrown over. */
const FENCE = { thickness: 10, height: 100 };

/** Sizes that are not given are those of two a side. The versions before football-v3 have no options for the goals. */
export function pitchOf(sizes: Partial<typeof SMALLEST>): Pitch {
  const { width, length, goalWidth, goalHeight } = { ...SMALLEST, ...sizes };
  return { halfWidth: width / 2, halfLength: length / 2, goal: { halfWidth: goalWidth / 2, height: goalHeight } };
}

/** The sign of z at the goal that a team attacks. */
export const attackSign = (team: number): number => (team === 0 ? 1 : -1);

export const isInGoalMouth = ({ goal }: Pitch, x: number, y: number): boolean =>
  Math.abs(x) < goal.halfWidth && y < goal.height;

export const penaltyAreaOf = ({ halfWidth, halfLength, goal }: Pitch): { halfWidth: number; depth: number } => ({
  halfWidth: goal.halfWidth + halfWidth / 4,
  depth: halfLength / 3,
});

/** In the one that this team defends. */
export function isInPenaltyArea(pitch: Pitch, team: number, x: number, z: number): boolean {
  const { halfWidth, depth } = penaltyAreaOf(pitch);
  return Math.abs(x) <= halfWidth && -attackSign(team) * z >= pitch.halfLength - depth;
}

/** The posts and the bar of the goal on the line at `z`. */
export function goalFrame({ goal }: Pitch, z: number): Capsule[] {
  const radius = POST_RADIUS;
  const x = goal.halfWidth + radius;
  const y = goal.height + radius;
  const post = (side: number): Capsule => ({
    radius,
    centre: new Vec3(side * x, y / 2, z),
    reach: new Vec3(0, y / 2, 0),
  });
  return [post(-1), post(1), { radius, centre: new Vec3(0, y, z), reach: new Vec3(x, 0, 0) }];
}

export function buildPitch(world: SpatialWorld, pitch: Pitch): void {
  const { halfWidth, halfLength } = pitch;
  const { thickness, height } = FENCE;
  const x = halfWidth + RUN_OFF + thickness / 2;
  const z = halfLength + RUN_OFF + thickness / 2;
  for (const side of [-1, 1]) {
    for (const pole of goalFrame(pitch, side * halfLength)) world.addPole(pole, SCENERY);
    world.addBlock(new Vec3(side * x, 0, 0), new Vec3(thickness, 2 * height, 2 * z), SCENERY);
    world.addBlock(new Vec3(0, 0, side * z), new Vec3(2 * x, 2 * height, thickness), SCENERY);
  }
}
