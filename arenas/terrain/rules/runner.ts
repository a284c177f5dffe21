import { BODIES, PHYSICS_STEPS, SOLVER, TORSO_HEIGHT } from './spider/anatomy.js';
import { Spider } from './spider/spider.js';
import { deriveSeed, Quat, Random, Vec3 } from '../../../core/math/index.js';
import { deterministicRapier } from '../../../core/physics/rapier-deterministic.js';
import { SpatialWorld } from '../../../core/physics/spatial-world.js';
import { POSE_SIZE } from '../../../core/scene.js';
import { Restorable } from '../../../core/snapshot.js';
import { NearbyBoulders } from './boulders.js';
import { type Ground } from './ground.js';
import { SIDE } from './surface.js';
import { Thrower, Wind } from './hazards.js';
import type { TerrainOptions } from './options.js';

/** A spider that is this far from the middle, and is being sent further, gets a new direction. */
const TURNING_POINT = SIDE / 2 - 2.5;
/** It has fallen when it leans past its side, or has dropped this far off an edge. */
const FALLEN = { uprightness: 0, y: -1 };
/** In metres: the air under its lowest-lying foot at a start. */
const DROP = 0.05;

export const STATS = ['metres', 'falls', 'climbs'] as const;
/** Why a spider starts again, by the stat that it adds to. */
export type Ending = 'falls' | 'climbs';

const vector = new Vec3();

/** One spider, with its ball and its wind, in a world of its own. So a crowd moves exactly as each would alone. */
export class Runner extends Restorable {
  readonly spider: Spider;
  readonly direction = new Vec3();
  readonly stats = { metres: 0, falls: 0, climbs: 0 };
  /** What the last step came to. The next begins with a new start. */
  readonly state: { draws: number; ending: Ending | null } = { draws: 0, ending: null };
  readonly wind?: Wind;
  protected readonly world = new SpatialWorld(deterministicRapier, SOLVER);
  private readonly boulders?: NearbyBoulders;
  private readonly thrower?: Thrower;

  constructor(
    readonly ground: Ground,
    { balls, wind }: TerrainOptions,
    private readonly seed: number,
  ) {
    super();
    const { world } = this;
    ground.addTo(world);
    this.spider = new Spider(world);
    if (ground.boulders) this.boulders = new NearbyBoulders(world, ground.boulders);
    if (balls > 0) this.thrower = new Thrower(world, ground, balls);
    if (wind > 0) this.wind = new Wind(wind);
    this.start();
    this.thrower?.throwAt(this.spider, this.nextRandom());
  }

  step(actions: Float32Array, offset: number): void {
    const { spider, direction, state, thrower, wind } = this;
    if (state.ending) this.start();
    else spider.driveTo(actions, offset);
    if (thrower && --thrower.state.wait < 0) thrower.throwAt(spider, this.nextRandom());
    if (wind && --wind.state.wait < 0) wind.turn(this.nextRandom());
    this.boulders?.gatherAround(spider.position);

    const before = spider.position.dot(direction);
    for (let i = 0; i < PHYSICS_STEPS; i++) {
      wind?.blowOn(spider, SOLVER.stepSeconds);
      this.world.step();
    }
    spider.read();
    this.stats.metres += spider.position.dot(direction) - before;

    state.ending = this.ending();
    if (state.ending) this.stats[state.ending]++;
    else if (this.isLeaving()) this.ground.drawDirection(spider.position, this.nextRandom(), direction);
  }

  /** The spider's bodies, and then any ball. Returns where the next pose goes. */
  poses(into: Float32Array, offset: number): number {
    const end = offset + BODIES.length * POSE_SIZE;
    this.spider.poses(into, offset);
    this.thrower?.pose(into, end);
    return this.thrower ? end + POSE_SIZE : end;
  }

  override restore(snapshot: Uint8Array): void {
    super.restore(snapshot);
    this.spider.read();
  }

  protected plainState(): object[] {
    const { state, stats, direction, boulders, thrower, wind } = this;
    return [state, stats, direction, boulders?.state ?? {}, thrower?.state ?? {}, wind?.state ?? {}, wind?.force ?? {}];
  }

  /** Anywhere that the ground allows, facing any way. */
  private start(): void {
    const { spider, ground } = this;
    const random = this.nextRandom();
    const [x, z] = ground.drawStart(random);
    const facing = new Quat().turn(1, random.between(-Math.PI, Math.PI));
    spider.place(vector.set(x, 0, z), facing);
    const highest = Math.max(...[spider.position, ...spider.feet].map(({ x, z }) => ground.heightAt(x, z)));
    spider.place(vector.set(x, highest + TORSO_HEIGHT + DROP, z), facing);
    ground.drawDirection(spider.position, random, this.direction);
  }

  private ending(): Ending | null {
    const { spider } = this;
    if (spider.uprightness < FALLEN.uprightness || spider.position.y < FALLEN.y) return 'falls';
    return this.ground.isClimbedBy(spider) ? 'climbs' : null;
  }

  private isLeaving(): boolean {
    const { position } = this.spider;
    const { x, z } = this.direction;
    return Math.max(position.x * Math.sign(x), position.z * Math.sign(z)) > TURNING_POINT;
  }

  /** Each draw has a generator of its own, so a snapshot need only count them. */
  private nextRandom(): Random {
    return new Random(deriveSeed(this.seed, this.state.draws++));
  }
}
