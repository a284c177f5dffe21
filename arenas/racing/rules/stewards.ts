import { length2 } from '../../../core/math/index.js';
import type { Circuit } from './circuit/circuit.js';
import { HEADROOM } from './circuit/works.js';
import { areTouching, isAtFault, isBehind } from './contacts.js';
import type { Entry } from './entry.js';

/** A car leaves a wake this many metres long, and this far to each side. */
const WAKE = { length: 60, halfWidth: 3 };
/** Cars further apart along the course than this, in metres, are on different stretches. */
const SAME_STRETCH = 60;
/** Two cars that touch again within this many seconds are still in the same collision. */
const SAME_COLLISION = 1;

/** Watches every pair of cars. */
export class Stewards {
  /** For each ordered pair: when they last touched, and whether the first is to blame for that collision. */
  readonly state: { readonly touchedAt: number[]; readonly toBlame: boolean[] };
  /** For each ordered pair that could touch: how fast they were closing, and who would be to blame. */
  private readonly closing: Float64Array;
  private readonly wouldBeToBlame: Uint8Array;

  constructor(
    private readonly entries: readonly Entry[],
    private readonly circuit: Circuit,
  ) {
    const pairs = entries.length * entries.length;
    this.state = { touchedAt: Array(pairs).fill(-2 * SAME_COLLISION), toBlame: Array(pairs).fill(false) };
    this.closing = new Float64Array(pairs);
    this.wouldBeToBlame = new Uint8Array(pairs);
  }

  /** How deep a car is in the wake of any other, from 0 to 1. */
  slipstreamOf({ car }: Entry): number {
    let deepest = 0;
    for (const other of this.entries) {
      const gap = this.circuit.gap(car.state.station, other.car.state.station);
      if (other.car === car || !other.isRacing || gap <= 0 || gap > WAKE.length) continue;
      const aside = Math.abs(other.car.state.offset - car.state.offset);
      deepest = Math.max(deepest, (1 - gap / WAKE.length) * (1 - aside / WAKE.halfWidth));
    }
    return deepest;
  }

  /**
   * A bit for each car that this one could touch in the next `seconds`. It also notes how each pair is moving, since a
   * collision wipes that out. A car that has finished is in nobody's way.
   */
  withinReachOf(entry: Entry, seconds: number): number {
    const { entries, circuit } = this;
    const { car } = entry;
    let reachable = 0;
    for (const other of entries) {
      const { body, section, state } = other.car;
      const dx = body.x - car.body.x;
      if (other === entry || Math.abs(dx) > SAME_STRETCH || !entry.isRacing || !other.isRacing) continue;
      const closing = length2(body.vx - car.body.vx, body.vz - car.body.vz);
      if (length2(dx, body.z - car.body.z) > 2 * body.reach + closing * seconds) continue;
      const isApart = Math.abs(circuit.gap(car.state.station, state.station)) > SAME_STRETCH;
      if (isApart || Math.abs(section.y - car.section.y) > HEADROOM) continue;
      reachable |= 1 << other.player;
      const pair = entry.player * entries.length + other.player;
      this.closing[pair] = closing;
      this.wouldBeToBlame[pair] = Number(isAtFault(car, other.car, circuit));
    }
    return reachable;
  }

  /** Call once the cars have moved, with what `withinReachOf` gave before they did. */
  judge(entry: Entry, reachable: number, now: number): void {
    const { entries, circuit } = this;
    const { touchedAt, toBlame } = this.state;
    const { car, incidents, stats } = entry;
    for (const other of entries) {
      if ((reachable & (1 << other.player)) === 0 || !areTouching(car, other.car)) continue;
      const pair = entry.player * entries.length + other.player;
      if (now - touchedAt[pair] > SAME_COLLISION) {
        toBlame[pair] = this.wouldBeToBlame[pair] === 1;
        stats.collisions++;
        if (toBlame[pair]) stats.atFault++;
      }
      touchedAt[pair] = now;
      incidents.hitCar = true;
      if (isBehind(car, other.car, circuit)) incidents.rammed = Math.max(incidents.rammed, this.closing[pair]);
      incidents.unsporting ||= toBlame[pair] && circuit.zones[car.section.node] === 1;
    }
  }
}
