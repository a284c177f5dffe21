// Neither format says which way is up, and a rest pose may stand along another axis than the motion does.
import { Vec3 } from '../../core/math/index.js';
import { InputError } from '../../core/errors.js';
import { positionOf, type Frames } from '../geometry.js';
import { quantile, spread } from '../series.js';
import type { Limbs } from './limbs.js';
import { legsUp, trunkUp } from './stance.js';

export const UP_AXES = {
  y: [0, 1, 0],
  z: [0, 0, 1],
  x: [1, 0, 0],
  '-y': [0, -1, 0],
  '-z': [0, 0, -1],
  '-x': [-1, 0, 0],
} as const;

export type UpAxis = keyof typeof UP_AXES;

interface Evidence {
  readonly file: string;
  readonly poses: readonly Frames[];
  readonly limbs: Limbs;
  readonly legLength: number;
  /** The rest pose, if the skeleton stands in it. */
  readonly standingRest: Frames | undefined;
}

const JUDGED_POSES = 48;
/** What each sign of being up counts for. No one of them decides: people lie down, and floors are not always at 0. */
const WEIGHTS = { steadyFloor: 1.5, upright: 1, floorAtZero: 0.6, restPose: 0.5, customary: 0.3 };
/** In leg lengths: how far the lowest point may wander, or lie from 0, before it says nothing for an axis. */
const FLOOR_TOLERANCE = 0.25;
/** Joints rest above a floor, so a depth below 0 counts this many times over. */
const UNDERGROUND_PENALTY = 3;
const MIN_LEAD = 0.2;

export function findUpAxis(evidence: Evidence): UpAxis {
  const poses = spread(evidence.poses, JUDGED_POSES);
  const [best, second] = (Object.keys(UP_AXES) as UpAxis[])
    .map((axis) => ({ axis, score: scoreOf(axis, { ...evidence, poses }) }))
    .sort((a, b) => b.score - a.score);
  if (best.score - second.score >= MIN_LEAD) return best.axis;
  throw new InputError(`${evidence.file}: cannot tell whether ${best.axis} or ${second.axis} is up. Say so with --up.`);
}

function scoreOf(axis: UpAxis, { poses, limbs, legLength, standingRest }: Evidence): number {
  const up = new Vec3(...UP_AXES[axis]);
  const joints = [...limbs.legs, ...limbs.arms].flatMap(({ upper, middle, lower }) => [upper, middle, lower]);
  const lowest = poses.map((pose) => Math.min(...joints.map((joint) => positionOf(pose, joint).dot(up))) / legLength);
  const floor = quantile(lowest, 0.1);
  const nearness = (distance: number): number => Math.max(0, 1 - Math.abs(distance) / FLOOR_TOLERANCE);
  const uprightness = poses.map((pose) => trunkUp(pose, limbs).add(legsUp(pose, limbs)).dot(up) / 2);
  return (
    WEIGHTS.steadyFloor * nearness(Math.max(0, quantile(lowest, 0.6) - floor - FLOOR_TOLERANCE / 2)) +
    WEIGHTS.upright * quantile(uprightness, 0.9) +
    WEIGHTS.floorAtZero * nearness(Math.max(0, floor - FLOOR_TOLERANCE / 2, -UNDERGROUND_PENALTY * floor)) +
    WEIGHTS.restPose * (standingRest ? Math.max(0, trunkUp(standingRest, limbs).dot(up)) : 0) +
    WEIGHTS.customary * Number(axis === 'y' || axis === 'z')
  );
}
