import { Vec3 } from '../../core/math/index.js';
import { positionOf, type Frames } from '../geometry.js';
import { mean } from '../series.js';
import type { Limbs } from '../source/limbs.js';
import type { Source } from '../source/source.js';
import { centreOf } from '../source/stance.js';
import { BODY_LIMBS, framesOf, TOES } from './body.js';
import { toeOf } from './feet.js';

/** A point of a skeleton and the points that hang from it. */
interface Landmark {
  readonly point: Vec3;
  readonly next: readonly Landmark[];
}

/**
 * The mean distance, in metres, between the body's joints and the source's once each of the source's bones is given the
 * body's length, with the middles of their hips together. The joints are the hips, knees, ankles, toes, shoulders,
 * elbows, wrists and head, less any that the source lacks.
 */
export function retargetError(source: Source, poses: readonly Float32Array[]): number {
  const { limbs } = source;
  const toes = limbs.legs.map((leg) => toeOf(source, leg));
  const bodyToes = TOES.map((toe, side) => (toes[side] === undefined ? undefined : toe));
  const bodyLimbs = { ...BODY_LIMBS, head: limbs.head === undefined ? undefined : BODY_LIMBS.head };
  return mean(
    poses.map((pose, at) => {
      const errors: number[] = [];
      compare(
        landmarks(source.poses[at], limbs, toes),
        landmarks(framesOf(pose), bodyLimbs, bodyToes),
        new Vec3(),
        errors,
      );
      return mean(errors);
    }),
  );
}

function landmarks(frames: Frames, { legs, arms, head }: Limbs, toes: readonly (number | undefined)[]): Landmark {
  const chain = (joint?: number, ...below: (number | undefined)[]): Landmark[] =>
    joint === undefined ? [] : [{ point: positionOf(frames, joint), next: chain(...below) }];
  const armChains = arms.flatMap(({ upper, middle, lower }) => chain(upper, middle, lower));
  const legChains = legs.flatMap(({ upper, middle, lower }, side) => chain(upper, middle, lower, toes[side]));
  const chest = { point: centreOf(frames, arms, 'upper'), next: armChains };
  return { point: centreOf(frames, legs, 'upper'), next: [...legChains, chest, ...chain(head)] };
}

/** `miss` is how far the matched source is from the body at this landmark. Forks are midpoints, and are not counted. */
function compare(source: Landmark, body: Landmark, miss: Vec3, errors: number[]): void {
  if (source.next.length < 2) errors.push(miss.length());
  source.next.forEach((next, index) => {
    const bone = new Vec3().copy(body.next[index].point).subtract(body.point);
    const matched = new Vec3().copy(next.point).subtract(source.point).normalise().scale(bone.length());
    compare(next, body.next[index], matched.subtract(bone).add(miss), errors);
  });
}
