// Turns a file's motion into the world's terms: Y up, at the body's size and the control rate, with its limbs named.
import { BODIES, bodyIndex } from '../../core/bodies/humanoid/skeleton.js';
import { Quat, Vec3 } from '../../core/math/index.js';
import { POSE_SIZE } from '../../core/scene.js';
import { CLIP_FPS } from '../clip.js';
import type { Motion } from '../formats/motion.js';
import { place, ROTATION, type Frames } from '../geometry.js';
import { mean } from '../series.js';
import { limbsFromMap, type JointMap } from './joint-map.js';
import { identifyLimbs, type Limbs } from './limbs.js';
import { poseOfFrame, restPose, samplePoses } from './posing.js';
import { centreOf, isStanding, straightest } from './stance.js';
import { motionRange } from './strays.js';
import { Tree } from './tree.js';
import { findUpAxis, UP_AXES, type UpAxis } from './up-axis.js';

export interface SourceOptions {
  readonly joints?: JointMap;
  readonly up?: UpAxis;
}

export interface Source {
  readonly tree: Tree;
  readonly limbs: Limbs;
  /** At `CLIP_FPS`. The hips start above the origin, and the floor is at a height yet to be found. */
  readonly poses: readonly Frames[];
  /** A pose in which the skeleton stands straight, facing any way. */
  readonly standing: Frames;
  readonly up: UpAxis;
  /** Metres of the body for one unit of the file. */
  readonly scale: number;
  /** Frames at the file's ends that were left out. */
  readonly skippedFrames: number;
  readonly notes: readonly string[];
}

/** From the body's hip to its ankle. */
const LEG_LENGTH = ['ltibia', 'lfoot'].reduce((sum, name) => sum - BODIES[bodyIndex(name)].position[1], 0);

export function interpret(motion: Motion, options: SourceOptions): Source {
  const notes = [...motion.notes];
  const range = motionRange(motion);
  const poses = samplePoses(motion, range, CLIP_FPS);
  const asWritten = new Tree(motion.joints, poses);
  const limbs = options.joints
    ? limbsFromMap(options.joints, motion, asWritten)
    : identifyLimbs(motion, asWritten, notes);
  const legLength = mean(
    limbs.legs.map(({ upper, middle, lower }) => asWritten.distance(upper, middle) + asWritten.distance(middle, lower)),
  );

  const rest = restPose(motion);
  const standingRest = isStanding(rest, limbs) ? rest : undefined;
  const up = options.up ?? findUpAxis({ file: motion.file, poses, limbs, legLength, standingRest });
  const upwards = new Vec3(...UP_AXES[up]);
  const standing = (standingRest ?? straightest([poseOfFrame(motion, 0), ...poses], limbs, upwards)).slice();

  const scale = LEG_LENGTH / legLength;
  const upright = new Quat().between(upwards, new Vec3(0, 1, 0));
  const origin = centreOf(poses[0], limbs.legs, 'upper');
  for (const pose of [standing, ...poses]) transform(pose, origin, upright, scale);
  const skippedFrames = motion.frames - (range.last - range.first + 1);
  return { tree: new Tree(motion.joints, poses), limbs, poses, standing, up, scale, skippedFrames, notes };
}

const position = new Vec3();
const rotation = new Quat();

function transform(pose: Frames, origin: Vec3, turn: Quat, scale: number): void {
  for (let joint = 0; joint < pose.length / POSE_SIZE; joint++) {
    position
      .load(pose, joint * POSE_SIZE)
      .subtract(origin)
      .rotate(turn)
      .scale(scale);
    place(pose, joint, position, rotation.product(turn, rotation.load(pose, joint * POSE_SIZE + ROTATION)));
  }
}
