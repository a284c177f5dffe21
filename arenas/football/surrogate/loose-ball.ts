// The ball's physics beside the stand-in: the air, the ground, and the bodies that strike it.
import type { BallWorld } from '../rules/ball.js';
import type { Quat } from '../../../core/math/quat.js';
import { clamp } from '../../../core/math/scalar.js';
import { Vec3 } from '../../../core/math/vec3.js';
import type { BodySpec, Surface } from '../../../core/physics/spatial-parts.js';
import type { Articulation } from '../../humanoid/surrogate/articulation.js';
import { SUBSTEP_SECONDS } from '../../humanoid/surrogate/freedom.js';
import type { Limb } from '../../humanoid/surrogate/limbs.js';
import { GRAVITY } from '../../humanoid/surrogate/segment.js';
import { BALL } from '../../humanoid/surrogate/tuning.js';

/** In metres from the root. No leg reaches further. */
const REACH = 1.6;
/** In metres below the root. Only legs reach further down. */
const BELOW_HANDS = 0.5;
const UP = new Vec3(0, 1, 0);
const AT_REST = new Vec3();

const [centre, point, normal, sliding, surface, impulse] = Array.from({ length: 6 }, () => new Vec3());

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

  /** Within a substep: after it falls, and before it lands and the body is solved. Returns whether the two touched. */
  meetBody(body: Articulation): boolean {
    if (centre.copy(this.state.position).subtract(body.position).length() >= REACH) return false;
    let isTouched = false;
    const isAtFeet = body.position.y - this.state.position.y > BELOW_HANDS;
    for (const limb of isAtFeet ? body.limbs.legs : body.limbs.locateAll()) isTouched = this.meet(limb) || isTouched;
    return isTouched;
  }

  /** Moves on with nobody about. */
  roll(seconds: number): void {
    this.fall(seconds);
    this.land(seconds);
  }

  fall(seconds: number): void {
    const { velocity, spin } = this.state;
    const { linear, angular } = this.spec.drag!;
    velocity.y -= GRAVITY * seconds;
    velocity.scale(1 / (1 + linear * seconds));
    spin.scale(Math.min(1 / (1 + angular * seconds), BALL.topSpin / spin.length()));
  }

  land(seconds: number): void {
    const { position, velocity } = this.state;
    const bounce = velocity.y < -BALL.leastBounce ? BALL.groundBounce : 0;
    this.collide(UP, position.y - this.radius, AT_REST, bounce);
    position.add(velocity, seconds);
  }

  private meet({ segment, centre: middle, reach, radius }: Limb): boolean {
    const along = clamp(point.copy(centre).subtract(middle).dot(reach) / reach.dot(reach), -1, 1);
    point.copy(middle).add(reach, along);
    const gap = normal.copy(centre).subtract(point).length() - radius - this.radius;
    if (gap > BALL.margin) return false;
    if (!this.collide(normal.normalise(), gap, segment.velocityAt(point, surface), BALL.limbBounce)) return false;
    segment.push(point, impulse.scale(-this.spec.mass / SUBSTEP_SECONDS));
    return true;
  }

  /** With a surface that is `gap` away. It leaves its change of velocity in `impulse`. */
  private collide(outwards: Vec3, gap: number, moving: Vec3, bounce: number): boolean {
    const { velocity, spin } = this.state;
    const { radius, spec } = this;
    sliding.copy(outwards).cross(spin).scale(radius).add(velocity).subtract(moving);
    const closing = -sliding.dot(outwards);
    const spare = Math.max(gap, 0) / SUBSTEP_SECONDS;
    if (closing <= spare) return false;
    // Rapier sweeps the ball up to a limb. Of the limb's own speed only what is left counts, so it has to follow through.
    const swept = outwards === UP ? 0 : clamp(-velocity.dot(outwards), 0, spare);
    const push = (1 + bounce) * (closing - spare + swept);
    // What stops the sliding, with some of it taken up by spin, or as much of that as friction gives.
    const spinShare = (spec.mass * radius * radius) / spec.inertia.x;
    const speed = sliding.add(outwards, closing).length();
    impulse.copy(sliding).scale(-Math.min(1 / (1 + spinShare), (this.friction * push) / (speed + Number.EPSILON)));
    spin.add(sliding.copy(impulse).cross(outwards), spinShare / radius);
    velocity.add(impulse.add(outwards, push));
    return true;
  }
}
