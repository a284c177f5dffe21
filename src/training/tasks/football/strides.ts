// Most of an episode is spent getting to the ball. To start in mid-stride just short of it gives many more touches.
import { isStanding } from '../../../arenas/bodies/humanoid/footing.js';
import type { Random } from '../../../arenas/math/random.js';
import type { Drilling } from './options.js';

const NOTE_EVERY_STEPS = 20;
const REMEMBERED = 2000;

/** Moments of the player's own movement, by the options that a set of games shares. */
const noted = new WeakMap<object, { count: number; strides: (readonly [Float64Array, Float64Array])[] }>();

export function noteStride({ body, options, state }: Drilling): void {
  if (state.steps % NOTE_EVERY_STEPS > 0 || state.hasFallen || !isStanding(body)) return;
  const book = noted.get(options) ?? { count: 0, strides: [] };
  book.strides[book.count++ % REMEMBERED] = [body.pose.slice(), body.motion.slice()];
  noted.set(options, book);
}

/** Puts the body in one of them, at the origin. Returns false if there is none yet. */
export function resumeAStride({ body, options }: Drilling, random: Random): boolean {
  const strides = noted.get(options)?.strides;
  if (!strides) return false;
  const [pose, motion] = strides[random.below(strides.length)];
  body.setPose(pose.with(0, 0).with(2, 0), motion);
  return true;
}
