import { DRILL_AT, NEIGHBOUR_SIZE, SCRIMMAGE_AT, SCRIMMAGE_LAYOUTS } from '../../skills/layout.js';
import { tf, type Tensor } from '../../../../training/engine/index.js';
import { footworkWith, type Bearings } from '../drills/footwork.js';
import { alongTheWay, columnsOf, dot, groundOf, SCALE, squashed } from '../ground.js';
import { ORDERS } from '../drills/orders.js';

/** In metres: how far from the player another is felt, and from the ball; a telling lead in a race; and a long way. */
const SPAN = { elbow: 2, ball: 4, lead: 1.5, pitch: 8 };
const LOUDNESS = 2;

type Neighbour = Record<'place' | 'velocity' | 'heading' | 'fallen', Tensor>;

function neighbourIn(seen: Tensor, row: number): Neighbour {
  const numbers = columnsOf(seen, SCRIMMAGE_AT.neighbours + row * NEIGHBOUR_SIZE, NEIGHBOUR_SIZE);
  const [place, velocity, heading, fallen] = tf.split(numbers, [2, 2, 2, 1], 1);
  return { place, velocity, heading, fallen };
}

const lengthOf = (vectors: Tensor): Tensor => tf.sqrt(dot(vectors, vectors));

/** They fade to nothing with distance, so a player that is far off is as one that is not there. */
const faded = (nearness: Tensor, features: readonly Tensor[]): Tensor =>
  tf.concat([nearness, tf.mul(tf.concat([...features], 1), nearness)], 1);

function asObstacle({ place, velocity, heading, fallen }: Neighbour, ownVelocity: Tensor): Tensor {
  const nearness = tf.exp(tf.div(dot(place, place), -(SPAN.elbow ** 2)));
  return faded(nearness, [place, squashed(tf.sub(velocity, ownVelocity), SCALE.velocity), heading, fallen]);
}

function asContender({ place, velocity, fallen }: Neighbour, ball: Tensor, way: Tensor): Tensor {
  const gap = tf.sub(place, ball);
  const pace = squashed(velocity, SCALE.velocity);
  const lead = tf.tanh(tf.div(tf.sub(lengthOf(ball), lengthOf(gap)), SPAN.lead));
  return faded(tf.div(SPAN.ball ** 2, tf.add(dot(gap, gap), SPAN.ball ** 2)), [
    alongTheWay(way, squashed(gap, SCALE.near)),
    alongTheWay(way, pace),
    dot(squashed(gap, SCALE.atFeet), pace),
    squashed(place, SCALE.near),
    lead,
    fallen,
  ]);
}

function ofThePlay(seen: Tensor, { way, velocity }: Bearings): Tensor {
  const [ball, ballVelocity] = [DRILL_AT.ball, DRILL_AT.ballVelocity].map((at) => groundOf(seen, at));
  const [goal, ownGoal] = [SCRIMMAGE_AT.goal, SCRIMMAGE_AT.ownGoal].map((at) => columnsOf(seen, at, 2));
  const upfield = squashed(tf.sub(goal, ownGoal), SCALE.way);
  const fromCentre = tf.sub(ball, tf.div(tf.add(goal, ownGoal), 2));
  const onThePitch = [tf.div(fromCentre, SPAN.pitch), squashed(ballVelocity, SCALE.velocity), way];
  const [nearest, ...contenders] = [0, 1, 2].map((row) => neighbourIn(seen, row));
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
export const contest = footworkWith(SCRIMMAGE_LAYOUTS, ORDERS, ofThePlay);
