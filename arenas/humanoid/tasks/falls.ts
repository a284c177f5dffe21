// Starts that leave the body to get up. Its reference is to stand wherever it then is.
import { isDown } from '../../../core/bodies/humanoid/footing.js';
import { restOnGround } from '../../../core/bodies/humanoid/poses.js';
import { stepsIn } from '../../../core/bodies/humanoid/rig.js';
import { JOINTS, POSE } from '../../../core/bodies/humanoid/skeleton.js';
import { clamp, Quat, Vec3, type Random } from '../../../core/math/index.js';
import { CHEST, type Practice } from '../rules/practice.js';
import type { Start } from '../../../training/tasks/task.js';
import { FOLLOWING } from './joints.js';
import { SQUAT_LEAN, squatting } from './stances.js';
import { anyShove } from './starts.js';

/** In N s. */
const FELLING_SHOVE = [60, 120] as const;
/** In seconds: how long a shoved body holds its pose at most, and then how long it is left to land. */
const TOPPLING = 2;
const LANDING = 1;

/** In radians: how far an untidy squat strays in each joint, tips back or forward, and rolls. */
const UNTIDY = { joint: 0.5, pitch: [-1.3, 1.7], roll: 0.5 } as const;

/** It is shoved over from any side, and lands limp. */
export const fall: Start<Practice> = (game, random) => {
  const { body, turf } = game;
  const { x, z } = anyShove(0, random.between(...FELLING_SHOVE), random);
  body.shove(CHEST, new Vec3(x, 0, z));
  for (let step = 0; step < stepsIn(TOPPLING) && !isDown(body); step++) turf.step();
  body.goLimp();
  for (let step = 0; step < stepsIn(LANDING); step++) turf.step();
  game.rise();
};

/** A squat of any depth, on its feet. */
export const squat: Start<Practice> = (game, random) => begin(game, squatting(random.next()), new Quat());

/** An untidy squat, tipped so that it lands sitting, kneeling or on all fours. */
export const halfway: Start<Practice> = (game, random) => {
  const depth = random.between(0.2, 1);
  const pose = untidied(squatting(depth), random);
  const pitch = random.between(...UNTIDY.pitch) - (depth * SQUAT_LEAN) / 2;
  begin(game, pose, new Quat().turn(2, random.between(-UNTIDY.roll, UNTIDY.roll)).turn(0, pitch));
};

/** On its front, back or side. Unlike a fall, it takes no physics to arrange. */
export const lying: Start<Practice> = (game, random) => {
  const pose = untidied(squatting(random.next() ** 3), random);
  begin(game, pose, new Quat().turn(0, Math.PI / 2).turn(1, random.between(0, 2 * Math.PI)));
};

function untidied(pose: Float64Array, random: Random): Float64Array {
  for (const joint of FOLLOWING) {
    const { min, max } = JOINTS[joint];
    const angle = pose[POSE.angles + joint] + random.between(-UNTIDY.joint, UNTIDY.joint);
    pose[POSE.angles + joint] = clamp(angle, min, max);
  }
  return pose;
}

function begin(game: Practice, pose: Float64Array, tipping: Quat): void {
  tipping.multiply(new Quat().load(pose, POSE.rotation)).store(pose, POSE.rotation);
  restOnGround(pose);
  game.body.setPose(pose);
  game.rise();
}
