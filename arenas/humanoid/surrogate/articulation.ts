import { Vec3 } from '../../../core/math/vec3.js';
import { SUBSTEP_SECONDS } from './freedom.js';
import { Underside } from './ground.js';
import { Limbs } from './limbs.js';
import { PLANS } from './plan.js';
import { Segment } from './segment.js';

const QUAT_SIZE = 4;
/** In metres between roots. Bodies further apart seldom touch. */
const JOSTLING = 1.3;

const apart = new Vec3();

/** The stand-in's solver. One serves the same player of every game on a thread, so that its numbers stay in the cache. */
export class Articulation {
  /** Of the root, in the world. */
  readonly position = new Vec3();
  readonly segments: Segment[] = [];
  readonly limbs: Limbs;
  readonly stateSize: number;
  private readonly undersides: readonly Underside[];
  private readonly footholds: Underside['footholds'];

  constructor() {
    const { segments } = this;
    for (const plan of PLANS) segments.push(new Segment(plan, segments[plan.parent]));
    this.undersides = segments.map((segment) => new Underside(segment));
    this.footholds = this.undersides.flatMap(({ footholds }) => footholds);
    this.limbs = new Limbs(segments);
    this.stateSize = segments.reduce(
      (size, { freedoms }) => size + QUAT_SIZE + freedoms.length,
      3 + this.footholds.length,
    );
  }

  load(state: Float64Array): void {
    this.position.load(state);
    let at = 3;
    for (const { turn, freedoms } of this.segments) {
      turn.load(state, at);
      at += QUAT_SIZE;
      for (const freedom of freedoms) freedom.speed = state[at++];
    }
    for (const foothold of this.footholds) foothold.pressure = state[at++];
  }

  store(state: Float64Array): void {
    this.position.store(state);
    let at = 3;
    for (const { turn, freedoms } of this.segments) {
      turn.store(state, at);
      at += QUAT_SIZE;
      for (const freedom of freedoms) state[at++] = freedom.speed;
    }
    for (const foothold of this.footholds) state[at++] = foothold.pressure;
  }

  locate(): void {
    for (const segment of this.segments) segment.locate();
  }

  /** Gathers the forces of a substep. Others may be added before `solve`. */
  prepare(): void {
    const { segments, undersides } = this;
    for (let index = 0; index < segments.length; index++) {
      segments[index].weigh();
      undersides[index].press(this.position.y);
    }
    this.limbs.partLegs();
  }

  /** Once both are prepared. */
  jostle(other: Articulation): void {
    if (apart.copy(other.position).subtract(this.position).length() < JOSTLING) this.limbs.partFrom(other.limbs, apart);
  }

  solve(): void {
    const { segments, undersides } = this;
    for (let index = segments.length - 1; index >= 0; index--) segments[index].leanOnParent();
    for (let index = 0; index < segments.length; index++) {
      segments[index].advance();
      undersides[index].settle();
    }
    this.locate();
    this.position.add(segments[0].velocity, SUBSTEP_SECONDS);
  }
}
