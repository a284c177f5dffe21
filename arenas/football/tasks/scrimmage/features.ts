import { DRILL_AT, SCRIMMAGE_AT, SCRIMMAGE_LAYOUTS } from '../../skills/layout.js';
import { tf, type Tensor } from '../../../../training/engine/index.js';
import { footworkWith, type Bearings } from '../drills/footwork.js';
import { alongTheWay, columnsOf, dot, groundOf, SCALE, squashed } from '../ground.js';
import { asContender, faded, neighbourAt, type Neighbour } from '../neighbours.js';
import { BASIC_CUES } from '../../skills/cues.js';

/** In metres: how far from the player another is felt, and a long way. */
const SPAN = { elbow: 2, pitch: 8 };
const LOUDNESS = 2;

function asObstacle({ place, velocity, heading, fallen }: Neighbour, ownVelocity: Tensor): Tensor {
  const nearness = tf.exp(tf.div(dot(place, place), -(SPAN.elbow ** 2)));
  return faded(nearness, [place, squashed(tf.sub(velocity, ownVelocity), SCALE.velocity), heading, fallen]);
}

function ofThePlay(seen: Tensor, { way, velocity }: Bearings): Tensor {
  const [ball, ballVelocity] = [DRILL_AT.ball, DRILL_AT.ballVelocity].map((at) => groundOf(seen, at));
  const [goal, ownGoal] = [SCRIMMAGE_AT.goal, SCRIMMAGE_AT.ownGoal].map((at) => columnsOf(seen, at, 2));
  const upfield = squashed(tf.sub(goal, ownGoal), SCALE.way);
  const fromCentre = tf.sub(ball, tf.div(tf.add(goal, ownGoal), 2));
  const onThePitch = [tf.div(fromCentre, SPAN.pitch), squashed(ballVelocity, SCALE.velocity), way];
  const [nearest, ...contenders] = [0, 1, 2].map((row) => neighbourAt(seen, SCRIMMAGE_AT.neighbours, row));
  const features = [
    upfield,
    squashed(ball, SPAN.pitch),
    ...onThePitch.map((vector) => alongTheWay(upfield, vector)),
    asObstacle(nearest, velocity),
    ...contenders.map((other) => asContender(other, ball, way)),
  ];
  return tf.mul(tf.concat(features, 1), LOUDNESS);
}

/** `footwork`, and then the pitch, whoever is in the way, and those who may reach the ball first. */
export const contest = footworkWith(SCRIMMAGE_LAYOUTS, BASIC_CUES, ofThePlay);
