// Vectors over the ground within a graph. Each is [x, z] in the player's frame, with a row for each player.
import { tf, type Tensor } from '../../../training/engine/index.js';
import { picked, plain } from '../../humanoid/tasks/columns.js';

/** In m and m/s: the lengths beyond which a vector is seen less and less to grow. */
export const SCALE = { atFoot: 0.3, atFeet: 0.6, near: 2, far: 4, velocity: 3, way: 0.3 };
/** The body's many features have a spread of 1. A few others need more, to be heard among them. */
export const LOUDNESS = 3;
export const QUARTER_TURN = [
  [0, -1],
  [1, 0],
];

export const columnsOf = (observations: Tensor, at: number, count: number): Tensor =>
  tf.slice(observations, [0, at], [-1, count]);
/** The x and z of the three numbers at an offset. */
export const groundOf = (observations: Tensor, at: number): Tensor =>
  picked(tf, columnsOf(observations, at, 3), [0, 2].map(plain));

export const dot = (one: Tensor, other: Tensor): Tensor => tf.sum(tf.mul(one, other), 1, true);

/** `first` where `which` is 0, and `second` where it is 1. */
export const blend = (which: Tensor, first: Tensor, second: Tensor): Tensor =>
  tf.add(first, tf.mul(which, tf.sub(second, first)));

/** The same direction, with a length that grows from 0 to 1. */
export const squashed = (vectors: Tensor, scale: number): Tensor =>
  tf.div(vectors, tf.sqrt(tf.add(dot(vectors, vectors), scale * scale)));

/** As it would be if the player faced along `way`. */
export const alongTheWay = (way: Tensor, vectors: Tensor): Tensor =>
  tf.concat([dot(tf.matMul(way, QUARTER_TURN), vectors), dot(way, vectors)], 1);
