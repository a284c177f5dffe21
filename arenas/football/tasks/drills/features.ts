import { DRILL_AT } from '../../skills/layout.js';
import { DRILLS } from '../../skills/names.js';
import { tf, type Tensor } from '../../../../training/engine/index.js';
import { picked, plain } from '../../../humanoid/tasks/columns.js';
import { decoderFeatures } from '../../../humanoid/tasks/features.js';
import type { FeatureSet } from '../../../../training/tasks/task.js';
import { alongTheWay, blend, LOUDNESS, SCALE, squashed, steering } from './ground.js';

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

    const journey = tf.sub(target, ball);
    const way = squashed(tf.add(journey, targetVelocity), SCALE.way);
    const { point, drive } = steering(ball, way);
    const ofBall = [
      squashed(ball, SCALE.atFeet),
      squashed(ball, SCALE.near),
      squashed(ballVelocity, SCALE.velocity),
      squashed(journey, SCALE.far),
      way,
      squashed(alongTheWay(way, ball), SCALE.atFeet),
    ];
    const heading = [
      squashed(blend(usesBall, target, point), SCALE.near),
      squashed(blend(usesBall, targetVelocity, tf.add(ballVelocity, drive)), SCALE.velocity),
    ];
    const chosen = tf.slice(observations, [0, DRILL_AT.drill], [-1, DRILLS.length]);
    const task = [tf.mul(tf.concat(heading, 1), LOUDNESS), tf.mul(tf.concat(ofBall, 1), usesBall)];
    return tf.concat([decoder.body.of(observations), ...task, chosen], 1);
  }

  return { ...decoder, of, encoders: DRILLS };
};
