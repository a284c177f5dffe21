import { DRILL_AT } from '../../../arenas/drills/layout.js';
import { DRILLS } from '../../../arenas/drills/names.js';
import type { Tensor } from '../../engine/index.js';
import { plain, picked } from '../humanoid/columns.js';
import { decoderFeatures } from '../humanoid/features.js';
import type { FeatureSet } from '../task.js';

/** In m and m/s: the lengths beyond which a vector is seen less and less to grow. The ball is seen at two scales. */
const SCALE = { atFeet: 0.6, near: 2, velocity: 3, way: 0.3 };
/** The body's hundred features have a spread of 1. These few need more, to be heard among them. */
const LOUDNESS = 3;
const QUARTER_TURN = [
  [0, -1],
  [1, 0],
];

/** The body as a decoder sees it, and then the ball and the target. Each drill has an encoder of its own. */
export const drill: FeatureSet = (ops) => {
  const decoder = decoderFeatures(ops);
  const softened = (vectors: Tensor, scale: number): Tensor =>
    ops.mul(ops.div(vectors, ops.sqrt(ops.add(ops.sum(ops.square(vectors), 1, true), scale * scale))), LOUDNESS);

  function of(observations: Tensor): Tensor {
    const columns = (...offsets: number[]): Tensor => picked(ops, observations, offsets.map(plain));
    const [ball, ballVelocity] = [DRILL_AT.ball, DRILL_AT.ballVelocity].map((at) => columns(at, at + 2));
    const [target, targetVelocity] = [DRILL_AT.target, DRILL_AT.targetVelocity].map((at) => columns(at, at + 1));
    const journey = ops.sub(target, ball);
    const way = softened(ops.add(journey, targetVelocity), SCALE.way);
    const usesBall = ops.sub(1, columns(DRILL_AT.drill + DRILLS.indexOf('follow')));
    const ofBall = [
      softened(ball, SCALE.atFeet),
      softened(ball, SCALE.near),
      softened(ballVelocity, SCALE.velocity),
      softened(journey, 2 * SCALE.near),
      way,
      // The ball as seen along the way that it should go: how far off that line the player is, and how far back.
      softened(along(way, ball), LOUDNESS * SCALE.atFeet),
    ];
    return ops.concat(
      [
        decoder.body.of(observations),
        softened(target, SCALE.near),
        softened(targetVelocity, SCALE.velocity),
        ops.mul(ops.concat(ofBall, 1), usesBall),
        ops.slice(observations, [0, DRILL_AT.drill], [-1, DRILLS.length]),
      ],
      1,
    );
  }

  function along(way: Tensor, vectors: Tensor): Tensor {
    const across = ops.matMul(way, QUARTER_TURN);
    return ops.concat([across, way].map((axis) => ops.sum(ops.mul(axis, vectors), 1, true)), 1);
  }

  return { ...decoder, of, encoders: DRILLS };
};
