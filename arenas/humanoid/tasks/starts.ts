// The starts of humanoid/track. Each gives the body a motion to follow, and puts it in that motion's first pose.
import { headingOf } from '../../../core/bodies/humanoid/heading.js';
import { MOTION, motionBetween, standingPose } from '../../../core/bodies/humanoid/poses.js';
import { stepsIn } from '../../../core/bodies/humanoid/rig.js';
import { Vec3, type Random } from '../../../core/math/index.js';
import type { Shove } from '../rules/practice.js';
import { clipSeconds, frameCount, framePose, type Clip } from '../../../mocap/clip.js';
import { mirror, retime, trim } from '../../../mocap/edit.js';
import { randomOrders } from '../../../mocap/repertoire/repertoire.js';
import { standStill } from '../../../mocap/repertoire/shuffle.js';
import type { Start } from '../../../training/tasks/task.js';
import { libraryOf } from './library.js';
import { retryAFailure } from './retries.js';
import { anyStance } from './stances.js';
import type { Tracking } from './track-options.js';

const TEMPO = [0.9, 1.1] as const;
/** An excerpt starts within this share of its clip. */
const EARLY = 0.7;
/** In seconds: from one random shove to the next, and from the start to the one of `shoved`. */
const JOSTLE_GAP = [1, 4] as const;
const SHOVE_TIME = [1, 2] as const;
/** In seconds. The body is shown the reference this far beyond the episode's end. */
const PREVIEW = 1;
const LONGEST_EXCERPT = 6;
/** In m/s and s: the top speed from which it halts, how long it is allowed to coast, and how long it is then watched. */
const HALTING_SPEED = 1;
const HALTING_SECONDS = 0.35;
const HALT_EPISODE = 3;

/** A clip, from its first frame. */
export const clip: Start<Tracking> = (game, random) => follow(game, anyClip(game, random), random);

/** A clip from any frame, re-timed, and mirrored half the time. */
export const excerpt: Start<Tracking> = (game, random) =>
  follow(game, excerptOf(anyClip(game, random), random), random);

/** An excerpt with a kick in it, if any clip has one. */
export const kick: Start<Tracking> = (game, random) => {
  const { kicks } = libraryOf(game.options);
  follow(game, excerptOf(kicks[random.below(kicks.length)] ?? anyClip(game, random), random), random);
};

/** From a standstill, a new sequence of starts, turns and stops. */
export const sequence: Start<Tracking> = (game, random) => {
  const { speed, seconds } = game.options;
  follow(game, libraryOf(game.options).repertoire.sequence(randomOrders(random, speed), seconds + PREVIEW), random);
};

/** One of 400 fixed sequences like those of `sequence`, from any frame. */
export const roam: Start<Tracking> = (game, random) =>
  follow(game, fromAnyFrame(libraryOf(game.options).stockSequence(random, game.options.speed), random), random);

/** From 0.5 to 2 s before a recent failure of these games, or as `roam` until there has been one. */
export const retry: Start<Tracking> = (game, random, team) => {
  if (!retryAFailure(game, random)) roam(game, random, team);
};

/** From a standstill up to `speed`, and on round a slight curve. */
export const run: Start<Tracking> = (game, random) => {
  const { speed, seconds } = game.options;
  const pace = { left: 0, ahead: speed, turn: random.between(-0.2, 0.2) };
  const { repertoire } = libraryOf(game.options);
  follow(
    game,
    repertoire.sequence(() => pace, seconds + PREVIEW),
    random,
  );
};

/** Standing still. It needs no clips. */
export const still: Start<Tracking> = (game, random) =>
  follow(game, standStill(game.options.seconds + PREVIEW), random);

/** Standing still, until the chest is shoved from any side after 1 to 2 s. */
export const shoved: Start<Tracking> = (game, random, team) => {
  still(game, random, team);
  game.shoves = [...game.shoves, anyShove(random.between(...SHOVE_TIME), game.options.shove, random)];
};

/** Standing still in a stance of its own, as each person does. */
export const stance: Start<Tracking> = (game, random) => {
  const pose = anyStance(random);
  game.body.setPose(pose);
  game.follow(Float32Array.from(pose));
  game.shoves = jostles(game, random);
  game.lastStep = Math.min(game.lastStep, stepsIn(HALT_EPISODE));
};

/** In the middle of a step at walking pace, with a reference that stands still. It shows how to step into balance. */
export const halt: Start<Tracking> = (game, random) => {
  const { pose } = game.body;
  follow(game, fromAnyFrame(libraryOf(game.options).stockSequence(random, HALTING_SPEED), random), random);
  const [velocity, facing] = [new Vec3().load(game.body.motion, MOTION.velocity), headingOf(pose, new Vec3())];
  const { x, z } = new Vec3().load(pose).add(velocity, HALTING_SECONDS);
  game.follow(Float32Array.from(standingPose(x, z, Math.atan2(facing.x, facing.z))));
  game.lastStep = Math.min(game.lastStep, stepsIn(HALT_EPISODE));
};

function excerptOf(whole: Clip, random: Random): Clip {
  const part = retime(trim(fromAnyFrame(whole, random), 0, LONGEST_EXCERPT), random.between(...TEMPO));
  return random.below(2) ? mirror(part) : part;
}

function anyClip({ options }: Tracking, random: Random): Clip {
  const { clips } = libraryOf(options);
  return clips[random.below(clips.length)];
}

const fromAnyFrame = (whole: Clip, random: Random): Clip =>
  trim(whole, Math.floor(random.between(0, EARLY * clipSeconds(whole)) * whole.fps) / whole.fps);

function follow(game: Tracking, reference: Clip, random: Random): void {
  const last = frameCount(reference) - 1;
  const motion = new Float64Array(MOTION.size);
  motionBetween(framePose(reference, 0), framePose(reference, Math.min(1, last)), 1 / reference.fps, motion);
  game.body.setPose(framePose(reference, 0), motion);
  game.follow(reference.poses);
  game.lastStep = Math.min(game.lastStep, last);
  game.shoves = jostles(game, random);
}

function jostles({ options: { jostle, seconds } }: Tracking, random: Random): Shove[] {
  const shoves = [];
  for (let time = 0; jostle > 0 && time < seconds;) {
    time += random.between(...JOSTLE_GAP);
    shoves.push(anyShove(time, random.between(0, jostle), random));
  }
  return shoves;
}

export function anyShove(seconds: number, impulse: number, random: Random): Shove {
  const bearing = random.between(0, 2 * Math.PI);
  return { step: stepsIn(seconds), x: impulse * Math.sin(bearing), z: impulse * Math.cos(bearing) };
}
