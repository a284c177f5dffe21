// The ball of a sketch, which only the air and the ground act on.
import { Ball, BALL_RADIUS, BALL_SPEC, BALL_SURFACE } from '../rules/ball.js';
import { Vec3 } from '../../../core/math/index.js';

const GRAVITY = 9.81;
/** In rad/s. Rapier allows no more. */
const TOP_SPIN = 47;
const UP = new Vec3(0, 1, 0);
const VECTORS = ['position', 'velocity', 'spin'] as const;

const [sliding, impulse] = [new Vec3(), new Vec3()];

/** It is never drawn, so it never turns. */
export class LooseBall extends Ball {
  /** Its physics, which runs ahead of what the rules have read. */
  readonly state = { position: new Vec3(), velocity: new Vec3(), spin: new Vec3() };

  read(): void {
    for (const name of VECTORS) this[name].copy(this.state[name]);
  }

  protected write(): void {
    for (const name of VECTORS) this.state[name].copy(this[name]);
  }

  /** Along the ground. */
  roll(seconds: number): void {
    const { position, velocity, spin } = this.state;
    const { linear, angular } = BALL_SPEC.drag!;
    velocity.scale(1 / (1 + linear * seconds));
    spin.scale(Math.min(1 / (1 + angular * seconds), TOP_SPIN / spin.length()));

    // The impulse that stops the sliding, with some of it taken up by spin, or as much of that as friction gives.
    const grip = (BALL_SURFACE.friction * GRAVITY * seconds) / (1 + linear * seconds);
    const spinShare = (BALL_SPEC.mass * BALL_RADIUS * BALL_RADIUS) / BALL_SPEC.inertia.x;
    const speed = sliding.copy(UP).cross(spin).scale(BALL_RADIUS).add(velocity).length();
    impulse.copy(sliding).scale(-Math.min(1 / (1 + spinShare), grip / (speed + Number.EPSILON)));
    spin.add(sliding.copy(impulse).cross(UP), spinShare / BALL_RADIUS);
    position.add(velocity.add(impulse), seconds);
  }
}
