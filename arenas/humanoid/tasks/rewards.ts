// The terms of humanoid/track. Each likeness is 1 for a perfect match, and falls to 1/e at its tolerance.
import { HEAD_HEIGHT } from '../../../core/bodies/humanoid/footing.js';
import { STANDING_HEAD_HEIGHT } from '../../../core/bodies/humanoid/poses.js';
import { POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { Vec3 } from '../../../core/math/index.js';
import { FEET, partGap, rotationGap, velocityGap } from '../rules/gaps.js';
import type { Practice } from '../rules/practice.js';
import type { Reward } from '../../../training/tasks/task.js';
import { FOLLOWING } from './joints.js';

/** In rad, m, m/s, rad and m. */
const TOLERANCE = { pose: 0.8, feet: 0.22, velocity: 0.7, rotation: 0.4, place: 0.5 };

const gap = new Vec3();

const likeness = (distance: number, tolerance: number): number => Math.exp(-((distance / tolerance) ** 2));

/** Like a likeness, but a half at its tolerance, and with a tail that still guides from far off. */
export const nearness = (distance: number, tolerance: number): number => 1 / (1 + (distance / tolerance) ** 2);

/** Between the body's joint angles and the reference's, in radians. */
export function poseDistance({ body, reference, steps }: Practice): number {
  const angles = reference.offsetOf(steps) + POSE.angles;
  let squares = 0;
  for (const joint of FOLLOWING) squares += (reference.poses[angles + joint] - body.angles[joint]) ** 2;
  return Math.sqrt(squares);
}

/** How like the reference's its joint angles are, from 0 to 1. */
export const pose: Reward<Practice> = (game) => likeness(poseDistance(game), TOLERANCE.pose);

/** How like the reference's the places of its feet are, relative to the root, from 0 to 1. */
export const feet: Reward<Practice> = (game) =>
  likeness(partGap(game, FEET[0], gap).length(), TOLERANCE.feet) *
  likeness(partGap(game, FEET[1], gap).length(), TOLERANCE.feet);

/** How like the reference's its root's velocity is, from 0 to 1. */
export const velocity: Reward<Practice> = (game) => likeness(velocityGap(game, gap).length(), TOLERANCE.velocity);

/** How like the reference's its root's rotation is, from 0 to 1. */
export const rotation: Reward<Practice> = (game) => likeness(rotationGap(game, 0, gap).length(), TOLERANCE.rotation);

/** How near its root is to the reference's, from 0 to 1. */
export const place: Reward<Practice> = ({ gauges }) => likeness(gauges.state.rootError, TOLERANCE.place);

/** The root's distance from its reference, in m. Unlike `place`, it still draws back a body that has strayed far. */
export const stray: Reward<Practice> = ({ gauges }) => gauges.state.rootError;

/** Earned by every step on its feet, so that a step to save itself is worth more than a faithful fall. */
export const alive: Reward<Practice> = ({ isRising }) => Number(!isRising);

/** Its head's height, as a share of that when it stands. */
export const uprightness = ({ body }: Practice): number => Math.min(1, body.frames[HEAD_HEIGHT] / STANDING_HEAD_HEIGHT);

/** How upright it is while it gets up. After that, 1. */
export const height: Reward<Practice> = (game) => (game.isRising ? uprightness(game) : 1);

/** The speed of planted toes, in m/s. Give it a negative weight. */
export const slip: Reward<Practice> = ({ gauges }) => gauges.state.slip;

/** The mean square of the joints' speeds, in (rad/s)². Give it a negative weight. */
export const haste: Reward<Practice> = ({ body }) =>
  FOLLOWING.reduce((sum, joint) => sum + body.speeds[joint] ** 2, 0) / FOLLOWING.length;

/** The bodies' mean jerk, in m/s³. Give it a negative weight. */
export const jerk: Reward<Practice> = ({ gauges }) => gauges.state.jerk;
