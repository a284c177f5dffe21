import { OBSERVED } from '../rules/observation.js';
import { PUCK, RINK } from '../rules/rink.js';
import { length2 } from '../../../core/math/index.js';

const SIDE = RINK.halfWidth - PUCK.radius;
const END = RINK.halfLength - PUCK.radius;

/** Where the puck will be if nobody touches it, in the team's frame. It allows for the boards, but not the corners. */
export class PuckForecast {
  x = 0;
  z = 0;
  vx = 0;
  vz = 0;

  lookAhead(seen: Float32Array, seconds: number): void {
    const vx = seen[OBSERVED.puckDrift];
    const vz = seen[OBSERVED.puckDrift + 1];
    const speed = length2(vx, vz) + 1e-6;
    const sliding = Math.min(seconds, speed / PUCK.slowing);
    const kept = 1 - (PUCK.slowing * sliding) / speed;
    const travel = (sliding * (1 + kept)) / 2;
    this.x = seen[OBSERVED.puckPosition] + vx * travel;
    this.z = seen[OBSERVED.puckPosition + 1] + vz * travel;
    this.vx = vx * kept;
    this.vz = vz * kept;

    if (Math.abs(this.x) > SIDE) {
      this.x = rebound(this.x, SIDE);
      this.vx *= -PUCK.restitution;
    }
    if (Math.abs(this.z) <= END) return;
    const crossingX = this.x - (vx / vz) * (this.z - Math.sign(this.z) * END);
    if (Math.abs(crossingX) < RINK.goalHalfWidth) {
      this.x = crossingX;
      this.z = Math.sign(this.z) * END;
    } else {
      this.z = rebound(this.z, END);
      this.vz *= -PUCK.restitution;
    }
  }
}

const rebound = (position: number, boards: number): number =>
  Math.sign(position) * (boards - PUCK.restitution * (Math.abs(position) - boards));
