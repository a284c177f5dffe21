// From a polygon to a plan, the way circuits are designed: straights, joined by arcs.
import { atan2, cos, length2, sin, wrapAngle, type Random } from '../../../../core/math/index.js';
import type { CircuitPlan } from './plan.js';

/** In metres. The radius shrinks where the straights on either side are too short for it. */
export type Corner = readonly [x: number, y: number, radius: number];

export interface Outline {
  /** The start is on the straight from the first to the second. */
  readonly corners: readonly Corner[];
  /** The mean, in metres. */
  readonly width: number;
  /** The steepest slope. */
  readonly hills: number;
  /** How far the line strays from the straights and arcs, in metres, as a surveyed one does. */
  readonly wander: number;
}

type Point = readonly [x: number, y: number];

const STEP = 4;
/** Each pass eases a straight a little further into its arc. */
const EASING_PASSES = 3;
const WIDTH_SWING = 0.35;
const WAVELENGTHS = { width: [50, 700], hills: [400, 2000], wander: [70, 400] } as const;
const WAVES = 4;

export function planOf({ corners, width, hills, wander }: Outline, random: Random): CircuitPlan {
  let points = evenlyAlong(arcsOf(corners));
  for (let pass = 0; pass < EASING_PASSES; pass++) points = eased(points);
  const waves = (name: keyof typeof WAVELENGTHS): Wave => wavesOver(points.length, WAVELENGTHS[name], random);
  const [swing, lean, height, east, north] = (['width', 'width', 'hills', 'wander', 'wander'] as const).map(waves);
  return points.map(([x, y], at) => [
    x + wander * east.value(at),
    y + wander * north.value(at),
    (width / 2) * (1 + WIDTH_SWING * (swing.value(at) + lean.value(at) / 2)),
    (width / 2) * (1 + WIDTH_SWING * (swing.value(at) - lean.value(at) / 2)),
    (hills * height.value(at)) / height.steepest,
  ]);
}

/** Points on each corner's arc, starting from the middle of the first straight. */
function arcsOf(corners: readonly Corner[]): Point[] {
  const cornerAt = (index: number): Corner => corners[index % corners.length];
  const legs = corners.map(([x, y], index) => {
    const [dx, dy] = [cornerAt(index + 1)[0] - x, cornerAt(index + 1)[1] - y];
    return { length: length2(dx, dy), bearing: atan2(dy, dx) };
  });
  const turns = legs.map(({ bearing }, index) => wrapAngle(bearing - legs.at(index - 1)!.bearing));
  const tangents = turns.map((turn) => Math.abs(sin(turn / 2) / cos(turn / 2)));
  const wanted = corners.map(([, , radius], index) => radius * tangents[index]);
  const fits = legs.map(({ length }, index) => length / (wanted[index] + wanted[(index + 1) % corners.length]));

  const arcs = corners.map(([x, y, most], index): Point[] => {
    const radius = most * Math.min(1, fits[index], fits.at(index - 1)!);
    const { bearing } = legs.at(index - 1)!;
    const [setBack, inward] = [radius * tangents[index], radius * Math.sign(turns[index])];
    const centreX = x - setBack * cos(bearing) - inward * sin(bearing);
    const centreY = y - setBack * sin(bearing) + inward * cos(bearing);
    const pieces = 1 + Math.floor((2 * radius * Math.abs(turns[index])) / STEP);
    return Array.from({ length: pieces + 1 }, (_, piece) => {
      const heading = bearing + (turns[index] * piece) / pieces;
      return [centreX + inward * sin(heading), centreY - inward * cos(heading)];
    });
  });
  return [between(arcs[0].at(-1)!, arcs[1][0], 0.5), ...arcs.slice(1).flat(), ...arcs[0]];
}

const between = (from: Point, to: Point, share: number): Point => [
  from[0] + share * (to[0] - from[0]),
  from[1] + share * (to[1] - from[1]),
];

function evenlyAlong(loop: readonly Point[]): Point[] {
  const points: Point[] = [];
  let next = 0;
  loop.forEach((from, index) => {
    const to = loop[(index + 1) % loop.length];
    const length = length2(to[0] - from[0], to[1] - from[1]);
    for (; next < length; next += STEP) points.push(between(from, to, next / length));
    next -= length;
  });
  return next > STEP / 2 ? points.slice(0, -1) : points;
}

const eased = (loop: readonly Point[]): Point[] =>
  loop.map((point, at) => between(point, between(loop.at(at - 1)!, loop[(at + 1) % loop.length], 0.5), 0.5));

interface Wave {
  /** Within -1 to 1. */
  value(point: number): number;
  /** The most that it can change by in a metre. */
  readonly steepest: number;
}

/** A smooth random function that comes back to its start after a lap. */
function wavesOver(points: number, [shortest, longest]: readonly [number, number], random: Random): Wave {
  const waves = Array.from({ length: WAVES }, () => ({
    rate: (2 * Math.PI * Math.ceil((points * STEP) / random.between(shortest, longest))) / points,
    phase: random.between(0, 2 * Math.PI),
  }));
  return {
    value: (point) => waves.reduce((sum, { rate, phase }) => sum + sin(rate * point + phase), 0) / WAVES,
    steepest: waves.reduce((sum, { rate }) => sum + rate, 0) / (WAVES * STEP),
  };
}
