// Other players, as an encoder's features describe them.
import { tf, type Tensor } from '../../../training/engine/index.js';
import { NEIGHBOUR_SIZE } from '../skills/layout.js';
import { alongTheWay, columnsOf, dot, SCALE, squashed } from './ground.js';

/** In metres: how far from the ball another player is felt, and a telling lead in a race for it. */
const SPAN = { ball: 4, lead: 1.5 };

export type Neighbour = Record<'place' | 'velocity' | 'heading' | 'fallen', Tensor>;

/** One row of the field at `at`. */
export function neighbourAt(seen: Tensor, at: number, row: number): Neighbour {
  const numbers = columnsOf(seen, at + row * NEIGHBOUR_SIZE, NEIGHBOUR_SIZE);
  const [place, velocity, heading, fallen] = tf.split(numbers, [2, 2, 2, 1], 1);
  return { place, velocity, heading, fallen };
}

const lengthOf = (vectors: Tensor): Tensor => tf.sqrt(dot(vectors, vectors));

/** They fade to nothing with distance, so a player that is far off is as one that is not there. */
export const faded = (nearness: Tensor, features: readonly Tensor[]): Tensor =>
  tf.concat([nearness, tf.mul(tf.concat([...features], 1), nearness)], 1);

export function asContender({ place, velocity, fallen }: Neighbour, ball: Tensor, way: Tensor): Tensor {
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
