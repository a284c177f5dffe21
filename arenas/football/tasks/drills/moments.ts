// Starts from moments of the player's own play: in mid-stride, or just before a fall.
import { isStanding } from '../../../../core/bodies/humanoid/footing.js';
import { Vec3, type Random } from '../../../../core/math/index.js';
import { Retries, RETRY_STEPS } from '../../../../training/tasks/retries.js';
import type { DrillGame } from './game.js';

const STRIDES = { everySteps: 20, remembered: 2000 };

/** By the options that a set of games shares. */
const strideBooks = new WeakMap<object, { count: number; strides: (readonly [Float64Array, Float64Array])[] }>();

const copyOf = (vector: Vec3): Vec3 => new Vec3().copy(vector);

const falls = new Retries(({ body, ball, target, targetVelocity, state }: DrillGame) => ({
  order: state.order,
  face: state.face,
  notes: { ...state.notes },
  pose: body.pose.slice(),
  motion: body.motion.slice(),
  vectors: [ball.position, ball.velocity, target, targetVelocity].map(copyOf),
  legs: state.legs.map((leg) => ({ ...leg, step: leg.step - state.steps })),
}));

export function noteMoments(game: DrillGame): void {
  const { body, options, state } = game;
  // A moment holds one player, so a drill of several has none to retry.
  if (game.players.length === 1) falls.watch(game, state.steps, state.hasFallen);
  // A player that has just got up is noted too, since a drill must take over from that.
  if (state.steps % STRIDES.everySteps > 0 || !isStanding(body)) return;
  const book = strideBooks.get(options) ?? { count: 0, strides: [] };
  book.strides[book.count++ % STRIDES.remembered] = [body.pose.slice(), body.motion.slice()];
  strideBooks.set(options, book);
}

/** Puts the body in mid-stride over a place. Returns false if none has been noted yet. */
export function resumeAStride({ body, options }: DrillGame, random: Random, { x, z }: Vec3): boolean {
  const strides = strideBooks.get(options)?.strides;
  if (!strides) return false;
  const [pose, motion] = strides[random.below(strides.length)];
  body.setPose(pose.with(0, x).with(2, z), motion);
  return true;
}

/** Returns false if it has not fallen yet. */
export function retryAFall(game: DrillGame, random: Random): boolean {
  const moment = falls.draw(game, random);
  if (!moment) return false;
  const [ball, ballVelocity, target, targetVelocity] = moment.vectors;
  game.body.setPose(moment.pose, moment.motion);
  game.play.placeBall(ball, ballVelocity);
  game.target.copy(target);
  game.targetVelocity.copy(targetVelocity);
  Object.assign(game.state, { legs: moment.legs, order: moment.order, face: moment.face, notes: { ...moment.notes } });
  game.state.lastStep = Math.min(game.state.lastStep, RETRY_STEPS);
  return true;
}
