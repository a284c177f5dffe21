// What tries to knock a spider over. Each hazard waits for some steps, and then acts and says how long to wait again.
import { ball, CONTROL_SECONDS, solid, SURFACES } from './spider/anatomy.js';
import type { Spider } from './spider/spider.js';
import { cos, Quat, sin, Vec3, type Random } from '../../../core/math/index.js';
import type { SpatialWorld } from '../../../core/physics/spatial-world.js';
import type { Ground } from './ground.js';

export const BALL_RADIUS = 0.14;
const BALL = solid(2, 0.02, [ball(BALL_RADIUS)]);
/** It leaves this many metres away and this high over the ground, and would arrive after `seconds`. */
const THROW = { distance: 3, height: 1, seconds: 0.45 };
const GRAVITY = 9.81;
/** In seconds: how long a gust, or a calm, lasts. */
const SPELL = { shortest: 1, longest: 4 };
/** As a share of the strongest. */
const WEAKEST_GUST = 0.5;

const STILL = new Vec3();
const vector = new Vec3();
const from = new Vec3();
const rotation = new Quat();

function drawBearing(random: Random, into: Vec3): Vec3 {
  const angle = random.between(-Math.PI, Math.PI);
  return into.set(sin(angle), 0, cos(angle));
}

/** One ball, thrown again and again at where a spider is going. */
export class Thrower {
  readonly state = { wait: 0 };
  private readonly body: number;

  constructor(
    private readonly world: SpatialWorld,
    private readonly ground: Ground,
    private readonly perMinute: number,
  ) {
    this.body = world.addBody(BALL, SURFACES.ball);
  }

  throwAt({ position, velocity }: Spider, random: Random): void {
    const { world, body } = this;
    const { distance, height, seconds } = THROW;
    vector.copy(position).add(from.set(velocity.x, 0, velocity.z), seconds);
    drawBearing(random, from).scale(distance).add(vector);
    from.y = Math.max(position.y, this.ground.heightAt(from.x, from.z)) + height;
    vector.subtract(from).scale(1 / seconds).y += (GRAVITY * seconds) / 2;
    world.place(body, from, rotation.identity());
    world.setMotion(body, STILL, STILL);
    // Unlike a new velocity, a push wakes a ball that has come to rest.
    world.push(body, vector.scale(BALL.mass));
    this.state.wait = (random.between(0.5, 1.5) * 60) / this.perMinute / CONTROL_SECONDS;
  }

  pose(into: Float32Array, offset: number): void {
    this.world.position(this.body, vector).store(into, offset);
    this.world.rotation(this.body, rotation).store(into, offset + 3);
  }
}

/** Calms and gusts by turns. Each gust has its own bearing and strength. */
export class Wind {
  readonly state = { wait: 0, isCalm: false };
  /** On the torso, in newtons. */
  readonly force = new Vec3();

  constructor(private readonly strongest: number) {}

  turn(random: Random): void {
    const { state } = this;
    state.isCalm = !state.isCalm;
    state.wait = random.between(SPELL.shortest, SPELL.longest) / CONTROL_SECONDS;
    drawBearing(random, this.force).scale(state.isCalm ? 0 : this.strongest * random.between(WEAKEST_GUST, 1));
  }

  /** For one step of physics. */
  blowOn(spider: Spider, seconds: number): void {
    if (!this.state.isCalm) spider.shove(vector.copy(this.force).scale(seconds));
  }
}
