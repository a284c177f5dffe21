import { JOINTS, LEG_RADIUS } from './spider/anatomy.js';
import { Vec3 } from '../../../core/math/vec3.js';
import { FEELERS, OBSERVED } from './layout.js';
import type { Runner } from './runner.js';

const vector = new Vec3();

export function observe({ spider, direction, ground }: Runner, into: Float32Array, offset: number): void {
  const { rotation } = spider;
  vector.copy(direction).unrotate(rotation).set(vector.x, 0, vector.z).normalise();
  into[offset + OBSERVED.direction] = vector.x;
  into[offset + OBSERVED.direction + 1] = vector.z;
  vector
    .set(0, 1, 0)
    .unrotate(rotation)
    .store(into, offset + OBSERVED.up);
  vector
    .copy(spider.velocity)
    .unrotate(rotation)
    .store(into, offset + OBSERVED.velocity);
  vector
    .copy(spider.spin)
    .unrotate(rotation)
    .store(into, offset + OBSERVED.spin);
  for (let joint = 0; joint < JOINTS.length; joint++) {
    into[offset + OBSERVED.angles + joint] = spider.angles[joint];
    into[offset + OBSERVED.speeds + joint] = spider.speeds[joint];
  }
  let at = offset + OBSERVED.clearance;
  for (const ahead of FEELERS) {
    for (const foot of spider.feet) {
      const { x, y, z } = vector.copy(foot).add(direction, ahead);
      into[at++] = y - LEG_RADIUS - ground.heightAt(x, z);
    }
  }
}
