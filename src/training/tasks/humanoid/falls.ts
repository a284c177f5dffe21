// Starts that leave the body to get up. Its reference is to stand wherever it then is.
import { isDown } from '../../../arenas/bodies/humanoid/footing.js';
import { restOnGround, standingPose } from '../../../arenas/bodies/humanoid/poses.js';
import { jointIndex, JOINTS, POSE } from '../../../arenas/bodies/humanoid/skeleton.js';
import { stepsIn } from '../../../arenas/football/options.js';
import { Quat } from '../../../arenas/math/quat.js';
import type { Random } from '../../../arenas/math/random.js';
import { clamp } from '../../../arenas/math/scalar.js';
import { Vec3 } from '../../../arenas/math/vec3.js';
import { CHEST, type Practice } from '../../../arenas/practice/practice.js';
import type { Start } from '../task.js';
import { FOLLOWING } from './joints.js';
import { anyShove } from './starts.js';

/** In N s. */
const FELLING_SHOVE = [60, 120] as const;
/** In seconds: how long a shoved body holds its pose at most, and then how long it is left to land. */
const TOPPLING = 2;
const LANDING = 1;

/** In radians: what a full squat adds to standing. With the trunk leaning so far, the feet stay flat. */
const SQUAT = { femurrx: -2.3, tibiarx: 2.1, footrx: -0.45, lowerbackrx: 0.2 };
const SQUAT_LEAN = 0.65;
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

function squatting(depth: number): Float64Array {
  const pose = standingPose();
  for (const [name, angle] of Object.entries(SQUAT)) {
    const joints = name.includes('back') ? [name] : [`l${name}`, `r${name}`];
    for (const joint of joints) pose[POSE.angles + jointIndex(joint)] += depth * angle;
  }
  new Quat().turn(0, depth * SQUAT_LEAN).store(pose, POSE.rotation);
  return pose;
}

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
