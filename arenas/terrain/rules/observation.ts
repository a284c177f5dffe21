import { LEG_RADIUS } from './spider/anatomy.js';
import { Vec3 } from '../../../core/math/index.js';
import { FEELERS, OBSERVED } from './layout.js';
import type { Runner } from './runner.js';

const UP = new Vec3(0, 1, 0);
const vector = new Vec3();

const inTorsoFrame = ({ rotation }: Runner['spider'], given: Vec3): Vec3 => vector.copy(given).unrotate(rotation);

export function observe({ spider, direction, ground }: Runner, into: Float32Array, offset: number): void {
  inTorsoFrame(spider, direction).set(vector.x, 0, vector.z).normalise();
  into[offset + OBSERVED.direction] = vector.x;
  into[offset + OBSERVED.direction + 1] = vector.z;
  inTorsoFrame(spider, UP).store(into, offset + OBSERVED.up);
  inTorsoFrame(spider, spider.velocity).store(into, offset + OBSERVED.velocity);
  inTorsoFrame(spider, spider.spin).store(into, offset + OBSERVED.spin);
  into.set(spider.angles, offset + OBSERVED.angles);
  into.set(spider.speeds, offset + OBSERVED.speeds);
  let at = offset + OBSERVED.clearance;
  for (const ahead of FEELERS) {
    for (const foot of spider.feet) {
      const { x, y, z } = vector.copy(foot).add(direction, ahead);
      into[at++] = y - LEG_RADIUS - ground.heightAt(x, z);
    }
  }
}
