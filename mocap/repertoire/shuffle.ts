// Standing and small steps, made by formula. Motion capture has few of them, and they are where a body most often falls.
import { lowestPoint } from '../../core/bodies/humanoid/kinematics.js';
import { standingPose } from '../../core/bodies/humanoid/poses.js';
import { jointIndex, POSE } from '../../core/bodies/humanoid/skeleton.js';
import { Vec3 } from '../../core/math/index.js';
import { CLIP_FPS, type Clip } from '../clip.js';
import { bend } from '../edit.js';
import { framesOf } from '../retarget/body.js';
import { smoothstep } from '../series.js';

/** A way to move, as the body faces: m/s to its left and ahead, and rad/s of turning left. */
export interface Gait {
  readonly left: number;
  readonly ahead: number;
  readonly turn: number;
}

const STRIDE_SECONDS = 0.75;
/** The share of a stride for which a foot is in the air. */
const SWING = 0.42;
/** How far a lifted leg bends at the hip, in radians. The knee bends twice as far. */
const LIFT = 0.45;
/** In metres: from hip to ankle, and how far the pelvis moves towards the standing leg. */
const LEG_LENGTH = 0.82;
const SWAY = 0.02;

const STANDING = standingPose();
const legOf = (side: string): Record<string, number> =>
  Object.fromEntries(
    ['femurrx', 'femurry', 'femurrz', 'tibiarx', 'footrx'].map((name) => [name, POSE.angles + jointIndex(side + name)]),
  );
const LEGS = [legOf('l'), legOf('r')];

function clipOf(name: string, seconds: number, poseAt: (seconds: number) => ArrayLike<number>): Clip {
  const frames = Math.round(seconds * CLIP_FPS) + 1;
  const poses = new Float32Array(frames * POSE.size);
  for (let frame = 0; frame < frames; frame++) poses.set(poseAt(frame / CLIP_FPS), frame * POSE.size);
  return { name, subject: 'formula', fps: CLIP_FPS, poses };
}

export const standStill = (seconds: number): Clip => clipOf('standing', seconds, () => STANDING);

/** Short steps in any direction, or on the spot. */
export const shuffle = (pace: Gait, seconds: number): Clip =>
  bend(
    clipOf('shuffling', seconds, (time) => shufflePose(pace, time)),
    pace.turn,
  );

function shufflePose({ left, ahead, turn }: Gait, seconds: number): Float64Array {
  const pose = STANDING.slice();
  const strides = seconds / STRIDE_SECONDS;
  const sway = -SWAY * Math.cos(2 * Math.PI * (strides - SWING / 2));
  LEGS.forEach((leg, side) => {
    const phase = (strides + side / 2) % 1;
    const lift = phase < SWING ? LIFT * Math.sin((Math.PI * phase) / SWING) : 0;
    // How many seconds of travel the foot is ahead of the pelvis. It falls steadily while the foot is planted.
    const lead = STRIDE_SECONDS * (smoothstep(0, SWING, phase) - phase - (1 - SWING) / 2);
    const reach = (ahead * lead) / LEG_LENGTH;
    pose[leg.femurrx] -= reach + lift;
    pose[leg.tibiarx] += 2 * lift;
    pose[leg.footrx] += reach - lift;
    // A side-step closes the feet by half a stride's travel, so they start that much further apart.
    const spread = ((side === 0 ? 1 : -1) * Math.abs(left) * STRIDE_SECONDS) / 4;
    pose[leg.femurrz] += (left * lead + spread - sway) / LEG_LENGTH;
    pose[leg.femurry] += turn * lead;
  });
  const height = pose[POSE.position + 1] - lowestPoint(framesOf(pose));
  new Vec3(left * seconds + sway, height, ahead * seconds).store(pose, POSE.position);
  return pose;
}
