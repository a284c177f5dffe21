import { clamp, length2 } from '../../../../core/math/index.js';
import { centreLineOf, type CentreLine } from './centre-line.js';
import type { CircuitPlan } from './plan.js';
import { barriersOf, raiseBridges, zonesOf } from './works.js';

/** Near the middle of a bend a small move is a long way round. This bounds how long. */
const LEAST_STRETCH = 0.3;

/** A cut across a circuit. It is filled in again and again, so that nothing is allocated. */
export class Section {
  /** The node at or before it. */
  node = 0;
  x = 0;
  y = 0;
  z = 0;
  /** The way the course runs. To its left is (forwardZ, -forwardX). */
  forwardX = 0;
  forwardZ = 1;
  /** From the centre line to each edge. */
  left = 0;
  right = 0;
}

/** A circuit, as arrays with one number for each node. A station is a distance along its centre line, over any laps. */
export class Circuit implements CentreLine {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly left: Float64Array;
  readonly right: Float64Array;
  readonly length: number;
  readonly spacing: number;
  readonly forwardX: Float64Array;
  readonly forwardZ: Float64Array;
  /** In 1/m, and positive to the left. */
  readonly curvature: Float64Array;
  /** Metres gained for each metre along. */
  readonly slope: Float64Array;
  readonly leftBarrier: Float64Array;
  readonly rightBarrier: Float64Array;
  readonly overpass: Float64Array;
  readonly zones: Uint8Array;

  constructor(plan: CircuitPlan) {
    const line = centreLineOf(plan);
    raiseBridges(line);
    ({ x: this.x, y: this.y, z: this.z, left: this.left, right: this.right, length: this.length } = line);
    this.spacing = line.length / line.x.length;
    const rateOf = (values: Float64Array): Float64Array =>
      values.map((_, node) => (values[(node + 1) % values.length] - values.at(node - 1)!) / (2 * this.spacing));

    const [alongX, alongZ] = [rateOf(this.x), rateOf(this.z)];
    this.forwardX = alongX.map((x, node) => x / length2(x, alongZ[node]));
    this.forwardZ = alongZ.map((z, node) => z / length2(alongX[node], z));
    const [turnX, turnZ] = [rateOf(this.forwardX), rateOf(this.forwardZ)];
    this.curvature = turnX.map((x, node) => x * this.forwardZ[node] - turnZ[node] * this.forwardX[node]);
    this.slope = rateOf(this.y);
    ({ leftBarrier: this.leftBarrier, rightBarrier: this.rightBarrier, overpass: this.overpass } = barriersOf(this));
    this.zones = zonesOf(this);
  }

  /** The same station, from 0 up to the length of a lap. */
  withinLap(station: number): number {
    return station - this.length * Math.floor(station / this.length);
  }

  /** How far `to` is ahead of `from` by the shorter way round, whatever their laps. */
  gap(from: number, to: number): number {
    return this.withinLap(to - from + this.length / 2) - this.length / 2;
  }

  cut(station: number, into: Section): Section {
    const { x, y, z, forwardX, forwardZ, left, right } = this;
    const place = this.withinLap(station) / this.spacing;
    const node = clamp(Math.floor(place), 0, x.length - 1);
    const next = node + 1 < x.length ? node + 1 : 0;
    const share = place - node;
    into.node = node;
    into.x = x[node] + share * (x[next] - x[node]);
    into.y = y[node] + share * (y[next] - y[node]);
    into.z = z[node] + share * (z[next] - z[node]);
    into.forwardX = forwardX[node] + share * (forwardX[next] - forwardX[node]);
    into.forwardZ = forwardZ[node] + share * (forwardZ[next] - forwardZ[node]);
    into.left = left[node] + share * (left[next] - left[node]);
    into.right = right[node] + share * (right[next] - right[node]);
    return into;
  }

  /**
   * The station of a point that has moved a little way from the cut `section`, which was at `station`. It looks no
   * further, so a car stays on its own stretch where another passes close by, over it or under it.
   */
  follow(station: number, section: Section, x: number, z: number): number {
    const [dx, dz] = [x - section.x, z - section.z];
    const stretch = 1 - this.curvature[section.node] * (dx * section.forwardZ - dz * section.forwardX);
    return station + (dx * section.forwardX + dz * section.forwardZ) / Math.max(LEAST_STRETCH, stretch);
  }
}
