import { clamp } from '../../../core/math/index.js';
import { CAR } from '../rules/car-model.js';
import type { Section } from '../rules/circuit/circuit.js';
import { NEARBY, OBSERVED, OTHER_CAR } from '../rules/observation.js';

const [GAP, OFFSET, CLOSING] = ['gap', 'offset', 'vz'].map((label) => OTHER_CAR.indexOf(label));

/** From centre to centre, in metres: the room to leave beside a car, and the gap within which one is alongside. */
const BERTH = 2 * CAR.halfWidth + 1;
export const ALONGSIDE = 2 * CAR.halfLength + 1.5;
/** It follows at `ALONGSIDE` and this many seconds, and closes up as if it could brake by this many m/s^2. */
const FOLLOWING = { seconds: 0.14, braking: 2.7 };
/** It pulls out for a car that it would reach within this many seconds. */
const PULL_OUT_SECONDS = 2;
const EDGE = 1;

/** What the cars nearby leave open to a driver. */
export class Traffic {
  /** The offset to make for, and those to stay between. */
  lane = 0;
  leftmost = 0;
  rightmost = 0;
  topSpeed = Infinity;

  /** `at` is where the driver's observation starts, and `line` is the offset that it would choose alone. */
  read(seen: Float32Array, at: number, line: number, { left, right }: Section): void {
    const offset = seen[at + OBSERVED.offset];
    const speed = seen[at + OBSERVED.velocity + 2];
    const [leftEdge, rightEdge] = [Math.max(line, left - EDGE), Math.min(line, EDGE - right)];
    let [leftmost, rightmost] = [leftEdge, rightEdge];
    this.lane = line;
    this.topSpeed = Infinity;
    // Furthest first, so that the nearest car ahead has the last word.
    for (let row = 2 * NEARBY.cars - 1; row >= 0; row--) {
      const car = at + OBSERVED.carsAhead + row * OTHER_CAR.length;
      if (seen[car] === 0) continue;
      const gap = seen[car + GAP];
      const theirs = seen[car + OFFSET];
      const closing = -seen[car + CLOSING];
      if (Math.abs(gap) < ALONGSIDE && theirs > offset) leftmost = Math.min(leftmost, theirs - BERTH);
      if (Math.abs(gap) < ALONGSIDE && theirs <= offset) rightmost = Math.max(rightmost, theirs + BERTH);
      if (gap < CAR.halfLength) continue;

      const room = gap - ALONGSIDE - FOLLOWING.seconds * speed;
      if (room < closing * PULL_OUT_SECONDS && closing > 1 && Math.abs(this.lane - theirs) < BERTH) {
        const fitsLeft = theirs + BERTH < left - EDGE;
        const fitsRight = theirs - BERTH > EDGE - right;
        if (fitsLeft || fitsRight) this.lane = theirs + (fitsLeft && (!fitsRight || offset > theirs) ? BERTH : -BERTH);
      }
      if (Math.abs(theirs - offset) > BERTH - EDGE / 2) continue;
      const spare = room > 0 ? Math.sqrt(2 * FOLLOWING.braking * room) : room;
      this.topSpeed = Math.min(this.topSpeed, speed - closing + spare);
    }
    if (leftmost < rightmost) leftmost = rightmost = (leftmost + rightmost) / 2;
    this.leftmost = clamp(leftmost, rightEdge, leftEdge);
    this.rightmost = clamp(rightmost, rightEdge, leftEdge);
  }
}
