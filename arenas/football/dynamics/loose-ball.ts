// The ball of a sketch, which only the air and the ground act on.
import type { BallWorld } from '../rules/ball.js';
import type { Quat } from '../../../core/math/quat.js';
import { Vec3 } from '../../../core/math/vec3.js';
import type { BodySpec, Surface } from '../../../core/physics/spatial-parts.js';

const GRAVITY = 9.81;
/** In rad/s. Rapier allows no more. */
const TOP_SPIN = 47;
const UP = new Vec3(0, 1, 0);

const [sliding, impulse] = [new Vec3(), new Vec3()];

/** A world of one ball, so that `Ball` can apply football's rules to it. It is never drawn, so it never turns. */
export class LooseBall implements BallWorld {
  readonly state = { position: new Vec3(), velocity: new Vec3(), spin: new Vec3() };
  private spec!: BodySpec;
  private friction = 0;
  private radius = 0;

  addBody(spec: BodySpec, { friction }: Surface): number {
    this.spec = spec;
    this.friction = friction;
    this.radius = spec.capsules[0].radius;
    return 0;
  }

  position = (_: number, into: Vec3): Vec3 => into.copy(this.state.position);
  velocity = (_: number, into: Vec3): Vec3 => into.copy(this.state.velocity);
  spin = (_: number, into: Vec3): Vec3 => into.copy(this.state.spin);
  rotation = (_: number, into: Quat): Quat => into.identity();

  place(_: number, position: Vec3): void {
    this.state.position.copy(position);
  }

  setMotion(_: number, velocity: Vec3, spin: Vec3): void {
    this.state.velocity.copy(velocity);
    this.state.spin.copy(spin);
  }

  /** Along the ground. */
  roll(seconds: number): void {
    const { position, velocity, spin } = this.state;
    const { radius, spec } = this;
    const { linear, angular } = spec.drag!;
    velocity.scale(1 / (1 + linear * seconds));
    spin.scale(Math.min(1 / (1 + angular * seconds), TOP_SPIN / spin.length()));

    // The impulse that stops the sliding, with some of it taken up by spin, or as much of that as friction gives.
    const grip = (this.friction * GRAVITY * seconds) / (1 + linear * seconds);
    const spinShare = (spec.mass * radius * radius) / spec.inertia.x;
    const speed = sliding.copy(UP).cross(spin).scale(radius).add(velocity).length();
    impulse.copy(sliding).scale(-Math.min(1 / (1 + spinShare), grip / (speed + Number.EPSILON)));
    spin.add(sliding.copy(impulse).cross(UP), spinShare / radius);
    position.add(velocity.add(impulse), seconds);
  }
}
