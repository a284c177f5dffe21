// The linear half of a round of ADMM (Boyd et al., 2011, section 5.2), for the path that bends least. With lengths along
// the course counted in points, its matrices are the same at every speed. All of them multiply rows from the right.
import { inverse, Matrix } from 'ml-matrix';
import { gapsOf } from './course.js';

export interface SmoothingStep {
  /** From the offsets at all the points to the change in their slope at each point but the last. */
  readonly bends: Matrix;
  /** From the bends that the path has at no offset, and then the first point's offset, to the other points' offsets. */
  readonly fromGiven: Matrix;
  /** From a guess at those offsets to what it adds to them. */
  readonly fromGuess: Matrix;
}

/** The offsets at some course points that bend least, while `penalty` holds them near a guess. */
export function smoothingStep(points: readonly number[], penalty: number): SmoothingStep {
  const gaps = gapsOf(points);
  const count = gaps.length;
  const bends = Matrix.zeros(count + 1, count);
  gaps.forEach((gap, at) => {
    const before = at > 0 ? 1 / gaps[at - 1] : 0;
    if (at > 0) bends.set(at - 1, at, before);
    bends.set(at, at, -before - 1 / gap).set(at + 1, at, 1 / gap);
  });
  const free = bends.subMatrix(1, count, 0, count - 1);
  const weighed = Matrix.diag(gaps.map((gap, at) => 2 / (gap + (gaps[at - 1] ?? 0)))).mmul(free.transpose());
  const inverted = inverse(free.mmul(weighed).add(Matrix.eye(count, count, penalty)));
  const givenBends = Matrix.eye(count).addRow(count, bends.getRow(0));
  return { bends, fromGiven: givenBends.mmul(weighed).mmul(inverted).neg(), fromGuess: Matrix.mul(inverted, penalty) };
}
