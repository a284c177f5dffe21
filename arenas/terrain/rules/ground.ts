import type { Spider } from './spider/spider.js';
import type { Random, Vec3 } from '../../../core/math/index.js';
import type { SpatialWorld } from '../../../core/physics/spatial-world.js';
import type { GroundPoint, Shape } from '../../../core/scene.js';
import type { Boulders } from './boulders.js';

/** What spiders run on, and where it sends them. It never changes, so a game's spiders share one. */
export interface Ground {
  heightAt(x: number, z: number): number;
  addTo(world: SpatialWorld): void;
  /** What lies on it, if anything. Each spider's world holds only the nearest. */
  readonly boulders?: Boulders;
  shapes(): Shape[];
  drawStart(random: Random): GroundPoint;
  /** Writes a level unit vector, for a spider that has just started or has come to the edge. */
  drawDirection(from: Vec3, random: Random, into: Vec3): void;
  /** Whether a spider has reached the top, if there is one. */
  isClimbedBy(spider: Spider): boolean;
}
