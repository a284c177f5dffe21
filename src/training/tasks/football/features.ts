// Every vector here is [x, z] over the ground in the player's frame, with a row for each player.
import { DRILL_AT } from '../../../arenas/drills/layout.js';
import { DRILLS } from '../../../arenas/drills/names.js';
import { tf, type Tensor } from '../../engine/index.js';
import { picked, plain } from '../humanoid/columns.js';
import { decoderFeatures } from '../humanoid/features.js';
import type { FeatureSet } from '../task.js';

/** In m and m/s: the lengths beyond which a vector is seen less and less to grow. The ball is seen at two scales. */
const SCALE = { atFeet: 0.6, near: 2, velocity: 3, way: 0.3 };
/** The body's many features have a spread of 1. These few need more, to be heard among them. */
const LOUDNESS = 3;
/** In metres: how far beyond, behind and beside the ball a player is sent, as it is lined up, astray or in the way. */
const STEERING = { beyond: 0.5, behind: 0.8, beside: 0.9 };
/** As a player's bearing from the ball leaves the line, its cosine falls by this much before it counts as astray. */
const ASTRAY = 0.25;
const QUARTER_TURN = [
  [0, -1],
  [1, 0],
];

const dot = (one: Tensor, other: Tensor): Tensor => tf.sum(tf.mul(one, other), 1, true);
const share = (amount: Tensor): Tensor => tf.clipByValue(amount, 0, 1);

/** The same direction, with a length that grows from 0 to 1. */
const squashed = (vectors: Tensor, scale: number): Tensor =>
  tf.div(vectors, tf.sqrt(tf.add(dot(vectors, vectors), scale * scale)));

/** Where to head, to come round behind the ball and then run through it along `way`. */
function steering(ball: Tensor, way: Tensor): { point: Tensor; drive: Tensor } {
  const across = tf.matMul(way, QUARTER_TURN);
  const bearing = squashed(ball, SCALE.way / 10);
  const cosine = dot(bearing, squashed(way, SCALE.way / 10));
  const astray = share(tf.div(tf.sub(1, cosine), ASTRAY));
  const drive = tf.mul(way, tf.sub(1, astray));
  const side = tf.sub(1, tf.mul(tf.step(dot(bearing, across)), 2));
  const detour = tf.mul(across, tf.mul(side, share(tf.sub(1 - 2 * ASTRAY, cosine))));
  const moves = [
    tf.mul(drive, STEERING.beyond),
    tf.mul(tf.mul(way, astray), -STEERING.behind),
    tf.mul(detour, STEERING.beside),
  ];
  return { point: moves.reduce((sum, move) => tf.add(sum, move), ball), drive };
}

/**
 * The body as a decoder sees it, and then the ball and where to head. With the ball, that is a point worked out from it and
 * the target, so an encoder that can follow starts out knowing how to get there.
 */
export const drill: FeatureSet = (ops) => {
  const decoder = decoderFeatures(ops);

  function of(observations: Tensor): Tensor {
    const columns = (...offsets: number[]): Tensor => picked(ops, observations, offsets.map(plain));
    const [ball, ballVelocity] = [DRILL_AT.ball, DRILL_AT.ballVelocity].map((at) => columns(at, at + 2));
    const [target, targetVelocity] = [DRILL_AT.target, DRILL_AT.targetVelocity].map((at) => columns(at, at + 1));
    const usesBall = tf.sub(1, columns(DRILL_AT.drill + DRILLS.indexOf('follow')));
    const either = (without: Tensor, withBall: Tensor): Tensor =>
      tf.add(without, tf.mul(usesBall, tf.sub(withBall, without)));

    const journey = tf.sub(target, ball);
    const way = squashed(tf.add(journey, targetVelocity), SCALE.way);
    const { point, drive } = steering(ball, way);
    const alongTheWay = tf.concat([dot(tf.matMul(way, QUARTER_TURN), ball), dot(way, ball)], 1);
    const ofBall = [
      squashed(ball, SCALE.atFeet),
      squashed(ball, SCALE.near),
      squashed(ballVelocity, SCALE.velocity),
      squashed(journey, 2 * SCALE.near),
      way,
      squashed(alongTheWay, SCALE.atFeet),
    ];
    const heading = [
      squashed(either(target, point), SCALE.near),
      squashed(either(targetVelocity, tf.add(ballVelocity, drive)), SCALE.velocity),
    ];
    const chosen = tf.slice(observations, [0, DRILL_AT.drill], [-1, DRILLS.length]);
    const task = [tf.mul(tf.concat(heading, 1), LOUDNESS), tf.mul(tf.concat(ofBall, 1), usesBall)];
    return tf.concat([decoder.body.of(observations), ...task, chosen], 1);
  }

  return { ...decoder, of, encoders: DRILLS };
};
