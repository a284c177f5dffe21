import { ball, SURFACES } from './spider/anatomy.js';
import { deriveSeed, Random, Vec3 } from '../../../core/math/index.js';
import type { SpatialWorld } from '../../../core/physics/spatial-world.js';
import type { GroundPoint, Shape, Vector3 } from '../../../core/scene.js';
import { arc } from '../../../core/scenery.js';
import { Boulders } from './boulders.js';
import { type Ground } from './ground.js';
import { SIDE, topOfSphere } from './surface.js';
import type { TerrainOptions } from './options.js';

/** One stands in each square of a grid. `lowest` is a share of the highest, and `rings` are what it is drawn with. */
const HILLS = { perSide: 3, radius: 8, lowest: 0.3, rings: 8 };
/** Spiders start this far from the middle at most, and are sent through a point this near to it. */
const REACH = { start: 9, aim: 4 };
const GRASS = { plain: '#7fa35a', hill: ['#9db56a', '#93af64'] };

function drawHills(highest: number, random: Random): number[] {
  const { perSide, radius, lowest } = HILLS;
  const within = (square: number): number => ((square + random.between(0.2, 0.8)) / perSide - 0.5) * SIDE;
  return Array.from({ length: perSide * perSide }, (_, index) => {
    const height = highest * random.between(lowest, 1);
    return [within(Math.floor(index / perSide)), height - radius, within(index % perSide)];
  }).flat();
}

/** A scene's spheres are too coarse for one this large. */
function hillShapes(centre: Vec3): Shape[] {
  const { radius, rings } = HILLS;
  const foot = Math.sqrt(radius * radius - centre.y * centre.y);
  const contour = (ring: number): Vector3[] =>
    arc(centre.x, centre.z, (foot * ring) / rings).map(([x, z]) => [
      x,
      topOfSphere(radius, centre.x - x, centre.y, centre.z - z),
      z,
    ]);
  return Array.from({ length: rings }, (_, ring) => ({
    type: 'ribbon',
    left: contour(ring),
    right: contour(ring + 1),
    colour: GRASS.hill[ring % 2],
    finish: 'grass',
  }));
}

/**
 * A plain with hills and boulders, all of them spheres: it has no ledge, and no level ground but the plain. Rapier
 * meets spheres at half the cost of a height field, and a fast foot cannot pass through them.
 */
export class Country implements Ground {
  readonly boulders?: Boulders;
  /** Their centres, end to end. Hundreds of grounds with an object for each would crowd the processor's cache. */
  private readonly hills: Float64Array;

  constructor({ hills, boulders }: TerrainOptions, seed: number) {
    this.hills = Float64Array.from(hills > 0 ? drawHills(hills, new Random(seed)) : []);
    if (boulders > 0) this.boulders = new Boulders(boulders, deriveSeed(seed, 0), (x, z) => this.soilAt(x, z));
  }

  heightAt(x: number, z: number): number {
    return Math.max(this.soilAt(x, z), this.boulders?.heightAt(x, z) ?? 0);
  }

  addTo(world: SpatialWorld): void {
    world.addGround(SURFACES.ground);
    for (const centre of this.centres()) world.addPole(ball(HILLS.radius, centre), SURFACES.ground);
  }

  shapes(): Shape[] {
    const plain: Shape = { type: 'floor', outline: arc(0, 0, 3 * SIDE), colour: GRASS.plain, finish: 'grass' };
    return [plain, ...this.centres().flatMap(hillShapes), ...(this.boulders?.shapes() ?? [])];
  }

  drawStart(random: Random): GroundPoint {
    return [random.between(-REACH.start, REACH.start), random.between(-REACH.start, REACH.start)];
  }

  drawDirection(from: Vec3, random: Random, into: Vec3): void {
    const [x, z] = [random.between(-REACH.aim, REACH.aim), random.between(-REACH.aim, REACH.aim)];
    into.set(x - from.x, 0, z - from.z).normalise();
  }

  isClimbedBy(): boolean {
    return false;
  }

  private centres(): Vec3[] {
    return Array.from({ length: this.hills.length / 3 }, (_, hill) => new Vec3().load(this.hills, 3 * hill));
  }

  private soilAt(x: number, z: number): number {
    const { hills } = this;
    let height = 0;
    for (let at = 0; at < hills.length; at += 3) {
      const top = topOfSphere(HILLS.radius, hills[at] - x, hills[at + 1], hills[at + 2] - z);
      if (top > height) height = top;
    }
    return height;
  }
}
