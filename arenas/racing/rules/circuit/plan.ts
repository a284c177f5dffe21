import { z } from 'zod';
import { length2 } from '../../../../core/math/index.js';

/** In metres, as on a map: east, north, the course's width to the right and to the left, and the height. */
export type Waypoint = readonly [x: number, y: number, right: number, left: number, height: number];

/** A circuit as it is drawn: points along one lap of its centre line, of which the first is the start. */
export type CircuitPlan = readonly Waypoint[];

export const MAX_WAYPOINTS = 20_000;
const MIN_WAYPOINTS = 4;
const LAP = { shortest: 300, longest: 30_000 };
const WIDTH = { narrowest: 5, widest: 100 };
const MAX_SLOPE = 0.5;
/** The gap that closes a lap may be this many times the longest of the others. */
const CLOSING_SLACK = 2.5;

export const distanceBetween = (a: Waypoint, b: Waypoint): number => length2(b[0] - a[0], b[1] - a[1]);

const metres = (length: number): string => `${Number(length.toFixed(1))} m`;

/** Why a plan cannot be raced on, if it cannot. `nameOf` says what to call a waypoint. */
export function faultIn(
  plan: CircuitPlan,
  nameOf = (index: number): string => `point ${index + 1}`,
): string | undefined {
  if (plan.length < MIN_WAYPOINTS) return `it has ${plan.length} points, and a circuit needs ${MIN_WAYPOINTS}`;
  const gaps = plan.map((point, index) => distanceBetween(point, plan[(index + 1) % plan.length]));
  const last = plan.length - 1;
  if (gaps[last] > CLOSING_SLACK * Math.max(...gaps.slice(0, last))) {
    return `the circuit is open: ${nameOf(last)}, its last, is ${metres(gaps[last])} from ${nameOf(0)}, its first`;
  }
  const lap = gaps.reduce((sum, gap) => sum + gap);
  if (!(lap >= LAP.shortest && lap <= LAP.longest)) {
    return `a lap is ${metres(lap)}, and must be from ${LAP.shortest} to ${LAP.longest} m. Give x and y in metres`;
  }
  for (const index of plan.keys()) {
    const fault = faultAt(plan.at(index - 1)!, plan[index], plan[(index + 1) % plan.length]);
    if (fault) return `${nameOf(index)} ${fault}`;
  }
}

function faultAt(before: Waypoint, point: Waypoint, after: Waypoint): string | undefined {
  const [x, y, right, left, height] = point;
  if (right <= 0 || left <= 0) return `has no width to the ${right <= 0 ? 'right' : 'left'}`;
  if (right + left < WIDTH.narrowest || right + left > WIDTH.widest) {
    return `is ${metres(right + left)} wide, and a course must be from ${WIDTH.narrowest} to ${WIDTH.widest} m`;
  }
  const [arriving, leaving] = [distanceBetween(before, point), distanceBetween(point, after)];
  if (arriving === 0 || leaving === 0) return 'is at the same place as its neighbour';
  if (Math.abs(height - before[4]) > MAX_SLOPE * arriving) return `is on a slope of more than ${100 * MAX_SLOPE}%`;
  const straightness = ((x - before[0]) * (after[0] - x) + (y - before[1]) * (after[1] - y)) / (arriving * leaving);
  if (straightness < -Math.SQRT1_2) return 'turns back on the point before it. Give the points in order';
}

const number = z.number();

export const planSchema: z.ZodType<CircuitPlan> = z
  .array(z.tuple([number, number, number, number, number]))
  .max(MAX_WAYPOINTS, { abort: true })
  .superRefine((plan, context) => {
    const fault = faultIn(plan);
    if (fault) context.addIssue(fault);
  });
