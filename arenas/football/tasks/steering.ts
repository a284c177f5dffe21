// Where to head, to come round behind the ball and then run through it along a way. Encoders are shown that point, rewards
// pay for running to it, and the dynamics model predicts from it. It is given for a graph and for plain vectors.
import { MOTION } from '../../../core/bodies/humanoid/poses.js';
import { clamp, Vec3 } from '../../../core/math/index.js';
import { tf, type Tensor } from '../../../training/engine/index.js';
import type { FootballGame } from './game.js';
import { dot, QUARTER_TURN, SCALE, squashed } from './ground.js';

/** In metres: how far beyond, behind and beside the ball a player is sent, as it is lined up, astray or in the way. */
const [BEYOND, BEHIND, BESIDE] = [0.5, 0.8, 0.9];
/** As a player's bearing from the ball leaves the line, its cosine falls by this much before it counts as astray. */
const ASTRAY = 0.25;

const [across, vector] = [new Vec3(), new Vec3()];

/** Turns a player's level gap to the ball into its gap to that point. `way` is a unit vector. */
export function steer(gap: Vec3, way: Vec3): Vec3 {
  across.set(way.z, 0, -way.x);
  const cosine = gap.dot(way) / (gap.length() || 1);
  const astray = clamp((1 - cosine) / ASTRAY, 0, 1);
  const detour = (gap.dot(across) > 0 ? -1 : 1) * clamp(1 - 2 * ASTRAY - cosine, 0, 1);
  return gap.add(way, (1 - astray) * BEYOND - astray * BEHIND).add(across, detour * BESIDE);
}

/** A player's speed along the way round behind a ball that is at `place`, to send it along `along`. */
export function speedToStrike({ play }: FootballGame, player: number, place: Vec3, along: Vec3): number {
  const { pose, motion } = play.players[player];
  const { x, z } = steer(vector.set(place.x - pose[0], 0, place.z - pose[2]), along).normalise();
  return x * motion[MOTION.velocity] + z * motion[MOTION.velocity + 2];
}

/** `steer` within a graph. `drive` is the way, in so far as the player is lined up. */
export function steering(ball: Tensor, way: Tensor): { point: Tensor; drive: Tensor } {
  const share = (amount: Tensor): Tensor => tf.clipByValue(amount, 0, 1);
  const across = tf.matMul(way, QUARTER_TURN);
  const bearing = squashed(ball, SCALE.way / 10);
  const cosine = dot(bearing, squashed(way, SCALE.way / 10));
  const astray = share(tf.div(tf.sub(1, cosine), ASTRAY));
  const drive = tf.mul(way, tf.sub(1, astray));
  const side = tf.sub(1, tf.mul(tf.step(dot(bearing, across)), 2));
  const detour = tf.mul(across, tf.mul(side, share(tf.sub(1 - 2 * ASTRAY, cosine))));
  const moves = [tf.mul(drive, BEYOND), tf.mul(tf.mul(way, astray), -BEHIND), tf.mul(detour, BESIDE)];
  return { point: moves.reduce((sum, move) => tf.add(sum, move), ball), drive };
}
