// Math.sin and its kin differ in the last bit between versions of V8, which would break replays.
// These use only arithmetic that IEEE 754 fixes, and are accurate to 1e-9.
import { wrapAngle } from './scalar.js';

const HALF_PI = Math.PI / 2;
const TAN_EIGHTH_PI = Math.SQRT2 - 1;

export function sin(angle: number): number {
  const wrapped = wrapAngle(angle);
  const x = wrapped > HALF_PI ? Math.PI - wrapped : wrapped < -HALF_PI ? -Math.PI - wrapped : wrapped;
  const s = x * x;
  const tail = 1 / 362880 - s * (1 / 39916800 - s * (1 / 6227020800));
  return x * (1 - s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * tail))));
}

export const cos = (angle: number): number => sin(angle + HALF_PI);

/** For a ratio in 0..1. */
function atanOfRatio(ratio: number): number {
  const folded = ratio > TAN_EIGHTH_PI;
  const x = folded ? (ratio - 1) / (ratio + 1) : ratio;
  const s = x * x;
  const tail = 1 / 11 - s * (1 / 13 - s * (1 / 15 - s * (1 / 17 - s * (1 / 19))));
  const series = x * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * tail)))));
  return folded ? Math.PI / 4 + series : series;
}

export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  if (rise === 0 && run === 0) return 0;
  const acute = rise <= run ? atanOfRatio(rise / run) : HALF_PI - atanOfRatio(run / rise);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

export const asin = (x: number): number => atan2(x, Math.sqrt(Math.max(0, 1 - x * x)));
