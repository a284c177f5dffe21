import { BODIES, POSE } from '../../core/bodies/humanoid/skeleton.js';
import { Vec3, type Quat } from '../../core/math/index.js';
import { framePose } from '../clip.js';
import type { Frames } from '../geometry.js';
import type { Source } from '../source/source.js';
import { centreOf } from '../source/stance.js';
import { aimsFor, type Aim } from './aims.js';
import { BODY_LIMBS } from './body.js';
import { retargetError } from './error.js';
import { standOnGround } from './ground.js';
import { steadyHands } from './hands.js';
import { fitBody } from './joint-fit.js';

export interface Retargeted {
  /** `POSE.size` numbers for each pose of the source. */
  readonly poses: Float32Array;
  /** How far each pose was lowered to stand on the ground. */
  readonly drops: readonly number[];
  /** In each frame, whether the body stands on a planted foot or lies on the floor. */
  readonly supported: readonly boolean[];
  readonly error: number;
}

/** Midway between the hips, in the root's frame. */
const HIP_CENTRE = new Vec3(...BODIES[BODY_LIMBS.legs[0].upper].position);
HIP_CENTRE.x = 0;

export function retarget(source: Source): Retargeted {
  const aims = aimsFor(source);
  const poses = new Float32Array(source.poses.length * POSE.size);
  const views = source.poses.map((_, at) => framePose({ poses }, at));
  source.poses.forEach((sourcePose, at) => {
    const root = turnBodies(aims, sourcePose, views[at], views[at - 1]);
    root.store(views[at], POSE.rotation);
    const hips = centreOf(sourcePose, source.limbs.legs, 'upper');
    hips.subtract(new Vec3().copy(HIP_CENTRE).rotate(root)).store(views[at], POSE.position);
  });
  steadyHands(views);
  const grounding = standOnGround(views);
  return { poses, ...grounding, error: retargetError(source, views) };
}

/** Works outwards from the root, so that each body makes up for what its parent's limits left undone. */
function turnBodies(
  aims: readonly (Aim | undefined)[],
  source: Frames,
  pose: Float32Array,
  previous?: Float32Array,
): Quat {
  const rotations: Quat[] = [];
  BODIES.forEach(({ parent }, body) => {
    const target = aims[body]?.(source);
    if (!target) rotations.push(rotations[parent]);
    else rotations.push(parent < 0 ? target : fitBody(body, rotations[parent], target, pose, previous));
  });
  return rotations[0];
}
