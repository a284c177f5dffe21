import { POSE } from '../../../core/bodies/humanoid/skeleton.js';
import type { Random } from '../../../core/math/index.js';
import { Retries, RETRY_STEPS } from '../../../training/tasks/retries.js';
import type { Tracking } from './track-options.js';

const retries = new Retries(({ body, reference, steps }: Tracking) => ({
  pose: body.pose.slice(),
  motion: body.motion.slice(),
  reference: reference.poses.subarray(reference.offsetOf(steps)),
}));

export function noteFailures(game: Tracking, hasFailed: boolean): void {
  if (!game.isRising) retries.watch(game, game.steps, hasFailed);
}

/** Returns false if nothing has failed yet. */
export function retryAFailure(game: Tracking, random: Random): boolean {
  const moment = retries.draw(game, random);
  if (!moment) return false;
  const { pose, motion, reference } = moment;
  game.body.setPose(pose, motion);
  game.follow(reference);
  // A reference of one pose stands for ever.
  game.lastStep = Math.min(game.lastStep, RETRY_STEPS, reference.length / POSE.size - 1 || Infinity);
  return true;
}
