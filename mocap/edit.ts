// New clips from old. None changes the clip that it is given.
import { headingOf } from '../core/bodies/humanoid/heading.js';
import { lowestPoint } from '../core/bodies/humanoid/kinematics.js';
import { JOINTS, POSE } from '../core/bodies/humanoid/skeleton.js';
import { Quat, Vec3 } from '../core/math/index.js';
import { InputError } from '../core/errors.js';
import { blendPoses, clipSeconds, frameCount, framePose, poseAt, posesOf, type Clip } from './clip.js';
import { framesOf } from './retarget/body.js';
import { smoothstep, stepsWithin } from './series.js';

const OTHER_SIDE: Readonly<Record<string, string>> = { l: 'r', r: 'l' };

/** For each joint, the one whose angle it takes in the mirror image, and its sign there. */
export const JOINT_MIRROR = JOINTS.map((joint) => {
  const twin = JOINTS.find(({ name }) => name === OTHER_SIDE[joint.name[0]] + joint.name.slice(1)) ?? joint;
  return { from: twin.index, sign: joint.axis === 0 ? 1 : -1 };
});

/** The same for each number of a pose. */
const MIRROR = [
  ...[-1, 1, 1, 1, -1, -1, 1].map((sign, from) => ({ from, sign })),
  ...JOINT_MIRROR.map(({ from, sign }) => ({ from: POSE.angles + from, sign })),
];

/** Left becomes right, across the plane x = 0. */
export function mirror(clip: Clip): Clip {
  const poses = clip.poses.map((_, at) => {
    const { from, sign } = MIRROR[at % POSE.size];
    return sign * clip.poses[at - (at % POSE.size) + from];
  });
  return { ...clip, name: `${clip.name} mirrored`, poses };
}

/** The same motion at another frame rate. It ends with the last frame that falls within the clip. */
export function resample(clip: Clip, fps: number): Clip {
  if (!(fps > 0 && fps < Infinity)) throw new InputError(`Cannot resample ${clip.name} to ${fps} frames a second.`);
  const poses = new Float32Array((stepsWithin(clipSeconds(clip) * fps) + 1) * POSE.size);
  const resampled = { ...clip, fps, poses };
  for (let frame = 0; frame < frameCount(resampled); frame++) poseAt(clip, frame / fps, framePose(resampled, frame));
  return resampled;
}

/** The motion played `speed` times as fast, at the same frame rate. */
export function retime(clip: Clip, speed: number): Clip {
  if (!(speed > 0 && speed < Infinity)) throw new InputError(`Cannot play ${clip.name} at ${speed} times its speed.`);
  return resample({ ...clip, fps: clip.fps * speed }, clip.fps);
}

/** The same steps along a path that turns left by a further `rate` rad/s. Planted feet slide a little. */
export function bend(clip: Clip, rate: number): Clip {
  const bent = { ...clip, poses: clip.poses.slice() };
  const position = new Vec3().load(clip.poses);
  for (let frame = 1; frame < frameCount(clip); frame++) {
    const pose = framePose(bent, frame);
    const turn = new Quat().turn(1, (rate * frame) / clip.fps);
    const stride = new Vec3().load(pose).subtract(new Vec3().load(framePose(clip, frame - 1)));
    position.add(stride.rotate(turn)).store(pose);
    turn.multiply(new Quat().load(pose, POSE.rotation)).store(pose, POSE.rotation);
  }
  return bent;
}

/** The frames nearest to two times, in seconds, and those between. */
export function trim(clip: Clip, from: number, to = Infinity): Clip {
  const first = Math.round(from * clip.fps);
  if (!(from >= 0 && to >= from && first < frameCount(clip))) {
    throw new InputError(`Cannot trim ${clip.name}, of ${clipSeconds(clip).toFixed(2)} s, from ${from} s to ${to} s.`);
  }
  return { ...clip, poses: clip.poses.slice(first * POSE.size, (Math.round(to * clip.fps) + 1) * POSE.size) };
}

/**
 * One clip after another. Each is turned and moved to carry on from the one before, and fades in over that one's last
 * `blendSeconds`, so cut them where their poses are alike. The result has the first clip's subject and frame rate.
 */
export function stitch(clips: readonly Clip[], blendSeconds = 0.2): Clip {
  if (clips.length === 0) throw new InputError('There are no clips to stitch.');
  const [{ subject, fps }] = clips;
  const joined: Float32Array[] = [];
  for (const clip of clips) {
    const poses = posesOf(resample(clip, fps));
    const overlap = Math.min(Math.round(Math.max(0, blendSeconds) * fps) + 1, joined.length, poses.length);
    const fading = joined.slice(joined.length - overlap);
    if (overlap > 0) align(poses, overlap >> 1, fading[overlap >> 1]);
    fading.forEach((pose, frame) => {
      blendPoses(pose, poses[frame], smoothstep(-1, overlap, frame), pose);
      pose[POSE.position + 1] -= Math.min(0, lowestPoint(framesOf(pose)));
    });
    for (const pose of poses.slice(overlap)) joined.push(pose);
  }
  const poses = new Float32Array(joined.length * POSE.size);
  joined.forEach((pose, frame) => poses.set(pose, frame * POSE.size));
  return { name: clips.map(({ name }) => name).join(' + '), subject, fps, poses };
}

/** Turns and moves poses over the ground, until the one at `frame` has the place and heading of `target`. */
function align(poses: readonly Float32Array[], frame: number, target: Float32Array): void {
  const [from, to] = [poses[frame], target].map((pose) => headingOf(pose, new Vec3()));
  const turn = new Quat().turn(1, Math.atan2(to.x, to.z) - Math.atan2(from.x, from.z));
  const shift = new Vec3().load(target).subtract(new Vec3().load(poses[frame]).rotate(turn));
  shift.y = 0;
  for (const pose of poses) {
    new Vec3().load(pose).rotate(turn).add(shift).store(pose);
    new Quat().product(turn, new Quat().load(pose, POSE.rotation)).store(pose, POSE.rotation);
  }
}
