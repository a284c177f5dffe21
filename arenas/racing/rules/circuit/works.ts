// What is built around a centre line: bridges, barriers and marked zones.
import { clamp, cos } from '../../../../core/math/index.js';
import type { CentreLine } from './centre-line.js';
import { eachNeighbour } from './neighbours.js';

type MeasuredLine = CentreLine &
  Readonly<Record<'forwardX' | 'forwardZ' | 'curvature', Float64Array> & { spacing: number }>;

/** Whatever is this many metres above something else passes over it. */
export const HEADROOM = 2.5;
/** In metres: its height, and the length of each half of its deck and of each ramp. */
const BRIDGE = { height: 6, deck: 30, ramp: 150 };
/** Metres of grass between the course and its barriers. `taper` is how fast that may change along the course. */
const RUN_OFF = { most: 8, least: 2.5, taper: 0.15 };
/** On the inside of a bend, a barrier stands no further in than this share of the radius. */
const INSIDE_SHARE = 0.7;
/** A zone is a bend tighter than `radius`, and the `approach` to it. In metres. */
const ZONE = { radius: 60, approach: 60 };

/** Where the line crosses itself on the level, it lifts the stretch that is higher, or else the later one. */
export function raiseBridges(line: CentreLine): void {
  const { y, length } = line;
  const spacing = length / y.length;
  eachNeighbour(line, (earlier, later, distance) => {
    const clearance = Math.abs(y[later] - y[earlier]);
    if (distance > spacing || clearance > 2 * HEADROOM) return;
    const top = y[earlier] > y[later] ? earlier : later;
    const loop = Math.min(later - earlier, y.length - later + earlier) * spacing;
    const ramp = Math.min(BRIDGE.ramp, loop / 2);
    const deck = Math.min(BRIDGE.deck, loop / 8);
    const reach = Math.floor((deck + ramp) / spacing);
    for (let step = -reach; step <= reach; step++) {
      const down = clamp((Math.abs(step) * spacing - deck) / ramp, 0, 1);
      y[(top + step + y.length) % y.length] += ((BRIDGE.height - clearance) * (1 + cos(Math.PI * down))) / 2;
    }
  });
}

/** How far each barrier is from the centre line, and which nodes have another stretch beneath them. */
export function barriersOf(circuit: MeasuredLine): Record<'leftBarrier' | 'rightBarrier' | 'overpass', Float64Array> {
  const { x, y, z, forwardX, forwardZ, curvature, left, right, spacing } = circuit;
  const roomInside = (side: number): Float64Array =>
    curvature.map((bend) => (side * bend > 0 ? INSIDE_SHARE / Math.abs(bend) : Infinity));
  const [leftRoom, rightRoom] = [roomInside(1), roomInside(-1)];
  const overpass = new Float64Array(x.length);
  const share = (node: number, other: number, distance: number): void => {
    const isLeft = (x[other] - x[node]) * forwardZ[node] > (z[other] - z[node]) * forwardX[node];
    const room = isLeft ? leftRoom : rightRoom;
    room[node] = Math.min(room[node], distance / 2);
    if (y[node] - y[other] > HEADROOM && distance < left[other] + right[other] + 2 * RUN_OFF.most) overpass[node] = 1;
  };
  eachNeighbour(circuit, (earlier, later, distance) => {
    share(earlier, later, distance);
    share(later, earlier, distance);
  });

  const barrier = (width: Float64Array, room: Float64Array): Float64Array => {
    const runOff = room.map((most, node) => clamp(most - width[node], RUN_OFF.least, RUN_OFF.most));
    taper(runOff, RUN_OFF.taper * spacing);
    return runOff.map((grass, node) => width[node] + grass);
  };
  return { leftBarrier: barrier(left, leftRoom), rightBarrier: barrier(right, rightRoom), overpass };
}

/** Lowers the values of a loop until none is more than `step` above a neighbour. */
function taper(values: Float64Array, step: number): void {
  const count = values.length;
  for (let at = 1; at < 2 * count; at++) {
    values[at % count] = Math.min(values[at % count], values[(at - 1) % count] + step);
  }
  for (let at = 2 * count - 2; at >= 0; at--) {
    values[at % count] = Math.min(values[at % count], values[(at + 1) % count] + step);
  }
}

/** 1 for each node in a tight bend or in the braking for one, where a lunge does the most harm. */
export function zonesOf({ curvature, spacing }: MeasuredLine): Uint8Array {
  const zones = new Uint8Array(curvature.length);
  for (let at = 2 * zones.length - 1, toBend = Infinity; at >= 0; at--) {
    toBend = Math.abs(curvature[at % zones.length]) * ZONE.radius > 1 ? 0 : toBend + spacing;
    zones[at % zones.length] = Number(toBend <= ZONE.approach);
  }
  return zones;
}
