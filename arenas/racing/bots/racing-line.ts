import { Section, type Circuit } from '../rules/circuit/circuit.js';
import { clamp, length2 } from '../../../core/math/index.js';

/** Points round one lap. */
export interface RacingPath {
  readonly x: Float64Array;
  readonly z: Float64Array;
}

/** Its points are on cuts across the circuit, `spacing` metres of centre line apart. */
export interface RacingLine extends RacingPath {
  readonly spacing: number;
  /** To the left of the centre line. */
  readonly offsets: Float64Array;
}

const POINT_SPACING = 5;
/** The line is first drawn through one point in so many, then through twice as many, and so on. */
const COARSEST = 16;
const SWEEPS = 60;
/** A sweep makes this share of each correction, since the neighbours' own will make the rest. */
const DAMPING = 0.87;

/** Of the circle through three points of a path, in 1/m and positive to the left. */
export function curvatureAt({ x, z }: RacingPath, before: number, point: number, after: number): number {
  const [inX, inZ] = [x[point] - x[before], z[point] - z[before]];
  const [outX, outZ] = [x[after] - x[point], z[after] - z[point]];
  const [spanX, spanZ] = [inX + outX, inZ + outZ];
  const sides = (inX * inX + inZ * inZ) * (outX * outX + outZ * outZ) * (spanX * spanX + spanZ * spanZ);
  return (2 * (inZ * outX - inX * outZ)) / Math.sqrt(sides);
}

export const distanceOn = ({ x, z }: RacingPath, from: number, to: number): number =>
  length2(x[to] - x[from], z[to] - z[from]);

/**
 * A line whose curvature changes as evenly as the edges allow, `margin` metres inside them. Each point is moved again
 * and again until its curvature lies between its neighbours', as in Rémi Coulom's driver K1999.
 */
export function racingLineOf(circuit: Circuit, margin: number): RacingLine {
  const count = COARSEST * Math.ceil(circuit.length / (POINT_SPACING * COARSEST));
  const spacing = circuit.length / count;
  const cuts = Array.from({ length: count }, (_, point) => circuit.cut(point * spacing, new Section()));
  const [x, z] = [Float64Array.from(cuts, (cut) => cut.x), Float64Array.from(cuts, (cut) => cut.z)];
  const line = { x, z, spacing, offsets: new Float64Array(count) };

  /** Moves a point across the course until the bend from `before` to `after` through it has a given curvature. */
  function bend(before: number, point: number, after: number, curvature: number, share: number): void {
    const cut = cuts[point];
    const [chordX, chordZ] = [x[after] - x[before], z[after] - z[before]];
    const chord = length2(chordX, chordZ);
    const aside = ((x[point] - x[before]) * chordZ - (z[point] - z[before]) * chordX) / chord;
    const wanted = (-curvature * distanceOn(line, before, point) * distanceOn(line, point, after)) / 2;
    const squareness = Math.max(0.5, (cut.forwardX * chordX + cut.forwardZ * chordZ) / chord);
    const offset = clamp(
      line.offsets[point] + (share * (wanted - aside)) / squareness,
      margin - cut.right,
      cut.left - margin,
    );
    line.offsets[point] = offset;
    x[point] = cut.x + offset * cut.forwardZ;
    z[point] = cut.z - offset * cut.forwardX;
  }

  function even(point: number, near: number, far: number, share: number): void {
    const [before, after] = [(point - near + count) % count, (point + near) % count];
    const arriving = curvatureAt(line, (before - far + count) % count, before, far > near ? after : point);
    const leaving = curvatureAt(line, far > near ? before : point, after, (after + far) % count);
    const [back, on] = [distanceOn(line, before, point), distanceOn(line, point, after)];
    bend(before, point, after, (arriving * on + leaving * back) / (back + on), share);
  }

  for (let stride = COARSEST; stride >= 1; stride /= 2) {
    if (stride < COARSEST)
      for (let point = stride; point < count; point += 2 * stride) even(point, stride, 2 * stride, 1);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (let point = 0; point < count; point += stride) even(point, stride, stride, DAMPING);
    }
  }
  return line;
}
