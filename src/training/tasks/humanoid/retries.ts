// A good tracker seldom fails, so most of its steps teach it little. The start `retry` goes back to just before a failure.
import { POSE } from '../../../arenas/bodies/humanoid/skeleton.js';
import type { Random } from '../../../arenas/math/random.js';
import type { Tracking } from './track-options.js';

/** In steps: how often a moment is noted, and how long a retry lasts. */
const NOTE_EVERY = 15;
const RETRY_STEPS = 105;
/** Of an episode's last notes, so many are kept. The latest is too late to save, and is not retried. */
const NOTES = 4;
const REMEMBERED = 600;

interface Moment {
  readonly pose: Float64Array;
  readonly motion: Float64Array;
  /** From that step on. */
  readonly reference: Float32Array;
}

/** The moments before failures, by the options that a set of games shares, so that each set starts with none. */
const failures = new WeakMap<object, Moment[]>();
const notes = new WeakMap<Tracking, Moment[]>();
/** A moment that is past saving would otherwise come back for ever. */
const retrying = new WeakSet<Tracking>();

export function noteFailures(game: Tracking, hasFailed: boolean): void {
  const { body, reference, steps, options } = game;
  if (retrying.has(game) || game.isRising) return;
  if (hasFailed) {
    const earlier = notes.get(game)?.slice(0, -1) ?? [];
    failures.set(options, [...(failures.get(options) ?? []), ...earlier].slice(-REMEMBERED));
  } else if (steps % NOTE_EVERY === 1) {
    const moment = {
      pose: body.pose.slice(),
      motion: body.motion.slice(),
      reference: reference.poses.subarray(reference.offsetOf(steps)),
    };
    notes.set(game, [...(notes.get(game) ?? []), moment].slice(-NOTES));
  }
}

/** Returns false if nothing has failed yet. */
export function retryAFailure(game: Tracking, random: Random): boolean {
  const moments = failures.get(game.options) ?? [];
  if (moments.length === 0) return false;
  const { pose, motion, reference } = moments[random.below(moments.length)];
  game.body.setPose(pose, motion);
  game.follow(reference);
  // A reference of one pose stands for ever.
  game.lastStep = Math.min(game.lastStep, RETRY_STEPS, reference.length / POSE.size - 1 || Infinity);
  retrying.add(game);
  return true;
}
