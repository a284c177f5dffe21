import { InputError } from '../../../core/errors.js';
import { GROUP } from '../../../core/bodies/humanoid/rig.js';
import { clamp, Quat, Vec3 } from '../../../core/math/index.js';
import type { BodySpec, Surface } from '../../../core/physics/spatial-parts.js';
import type { SpatialWorld } from '../../../core/physics/spatial-world.js';
import { isInGoalMouth, type Pitch } from './pitch.js';

/** Size 5. */
export const BALL_RADIUS = 0.11;
const MASS = 0.43;
const SHELL_INERTIA = (2 / 3) * MASS * BALL_RADIUS * BALL_RADIUS;
/** A ball squeezed between two bodies could otherwise leave at any speed. */
const TOP_SPEED = 40;
/** The share of its speed that it keeps off a line, and the least speed at which it comes back into play. */
export const REBOUND = { share: 0.6, leastSpeed: 1 };

export const BALL_SPEC: BodySpec = {
  mass: MASS,
  centreOfMass: new Vec3(),
  inertia: new Vec3(SHELL_INERTIA, SHELL_INERTIA, SHELL_INERTIA),
  inertiaRotation: new Quat(),
  capsules: [{ radius: BALL_RADIUS, centre: new Vec3(), reach: new Vec3() }],
  drag: { linear: 0.3, angular: 1 },
};
export const BALL_SURFACE: Surface = { friction: 0.4, restitution: 0.6, belongsTo: GROUP.ball, hits: GROUP.everything };

const previous = new Vec3();

/** The velocity with which the ball leaves the line on the side of `where`. */
function rebound(velocity: number, where: number): number {
  const side = Math.sign(where);
  return side * velocity > 0 ? -side * Math.max(side * velocity * REBOUND.share, REBOUND.leastSpeed) : velocity;
}

/** Its vectors follow the simulation, and are not to be written to. */
export abstract class Ball {
  readonly position = new Vec3();
  readonly rotation = new Quat();
  readonly velocity = new Vec3();
  readonly spin = new Vec3();

  constructor(private readonly pitch: Pitch) {}

  /** Each copies the vectors, from its physics or to it. */
  abstract read(): void;
  protected abstract write(): void;

  /** The team in whose favour the whole ball has crossed a goal line, if it has. */
  get scoringTeam(): number | undefined {
    const { z } = this.position;
    return Math.abs(z) > this.pitch.halfLength + BALL_RADIUS ? Number(z < 0) : undefined;
  }

  /** Puts it somewhere on or above the pitch. On the ground it rolls. */
  place({ x, y, z }: Vec3, velocity: Vec3): void {
    if (!Number.isFinite(x + y + z + velocity.x + velocity.y + velocity.z))
      throw new InputError("The ball's position and velocity must each have a finite x, y and z.");
    const { halfWidth, halfLength } = this.pitch;
    this.position.set(clamp(x, -halfWidth, halfWidth), Math.max(y, BALL_RADIUS), clamp(z, -halfLength, halfLength));
    this.rotation.identity();
    this.velocity.copy(velocity);
    this.spin.set(velocity.z, 0, -velocity.x).scale(y > BALL_RADIUS ? 0 : 1 / BALL_RADIUS);
    this.write();
  }

  /** Call after each physics step. The lines are a rule and not a wall, so that nothing can carry it through them. */
  keepInPlay(): void {
    const { position, velocity } = this;
    const { halfWidth, halfLength } = this.pitch;
    previous.copy(position);
    this.read();
    const overSide = Math.abs(position.x) > halfWidth;
    const overEnd = Math.abs(position.z) > halfLength && !this.enteredGoal();
    const speed = velocity.length();
    if (!overSide && !overEnd && speed <= TOP_SPEED) return;

    if (speed > TOP_SPEED) velocity.scale(TOP_SPEED / speed);
    if (overSide) {
      velocity.x = rebound(velocity.x, position.x);
      position.x = clamp(position.x, -halfWidth, halfWidth);
      this.spin.z = 0;
    }
    if (overEnd) {
      velocity.z = rebound(velocity.z, position.z);
      position.z = clamp(position.z, -halfLength, halfLength);
      this.spin.x = 0;
    }
    this.write();
  }

  /** Judged where it crossed the line, since a fast ball is well past it by the end of a step. */
  private enteredGoal(): boolean {
    const { x, y, z } = this.position;
    const line = Math.sign(z) * this.pitch.halfLength;
    const share = z === previous.z ? 1 : clamp((line - previous.z) / (z - previous.z), 0, 1);
    return isInGoalMouth(this.pitch, previous.x + share * (x - previous.x), previous.y + share * (y - previous.y));
  }
}

export class RapierBall extends Ball {
  readonly handle = this.world.addBody(BALL_SPEC, BALL_SURFACE);

  constructor(
    private readonly world: SpatialWorld,
    pitch: Pitch,
  ) {
    super(pitch);
  }

  read(): void {
    const { world, handle } = this;
    world.position(handle, this.position);
    world.rotation(handle, this.rotation);
    world.velocity(handle, this.velocity);
    world.spin(handle, this.spin);
  }

  protected write(): void {
    this.world.place(this.handle, this.position, this.rotation);
    this.world.setMotion(this.handle, this.velocity, this.spin);
    this.read();
  }
}
