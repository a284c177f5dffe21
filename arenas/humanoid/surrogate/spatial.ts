// Six-dimensional motions, forces and inertias (Featherstone, 2008), all in the world's axes and about one point.
import type { Quat } from '../../../core/math/quat.js';
import { Vec3 } from '../../../core/math/vec3.js';

const [rowX, rowY, rowZ, product] = Array.from({ length: 4 }, () => new Vec3());

/** A spin and the velocity of the common point, or a moment about that point and a force. */
export class Spatial {
  readonly angular = new Vec3();
  readonly linear = new Vec3();

  copy(other: Spatial): this {
    this.angular.copy(other.angular);
    this.linear.copy(other.linear);
    return this;
  }

  add(other: Spatial, times: number): this {
    this.angular.add(other.angular, times);
    this.linear.add(other.linear, times);
    return this;
  }

  dot(other: Spatial): number {
    return this.angular.dot(other.angular) + this.linear.dot(other.linear);
  }

  /** Becomes a force that acts through a point. */
  forceAt(point: Vec3, force: Vec3): this {
    this.angular.copy(point).cross(force);
    this.linear.copy(force);
    return this;
  }

  /** Becomes a spin about a line through a point. */
  spinAbout(point: Vec3, axis: Vec3): this {
    this.angular.copy(axis);
    this.linear.copy(point).cross(axis);
    return this;
  }
}

/** A symmetric 3 x 3 matrix. */
export class Symmetric {
  xx = 0;
  yy = 0;
  zz = 0;
  xy = 0;
  xz = 0;
  yz = 0;

  add(other: Symmetric): void {
    this.xx += other.xx;
    this.yy += other.yy;
    this.zz += other.zz;
    this.xy += other.xy;
    this.xz += other.xz;
    this.yz += other.yz;
  }

  /** Adds `weight` times a vector's outer product with itself. */
  addOuter({ x, y, z }: Vec3, weight: number): void {
    this.xx += weight * x * x;
    this.yy += weight * y * y;
    this.zz += weight * z * z;
    this.xy += weight * x * y;
    this.xz += weight * x * z;
    this.yz += weight * y * z;
  }

  /** Adds the rotational inertia of a point mass. */
  addPoint(point: Vec3, mass: number): void {
    this.addOuter(point, -mass);
    const spread = mass * point.dot(point);
    this.xx += spread;
    this.yy += spread;
    this.zz += spread;
  }

  times({ x, y, z }: Vec3, into: Vec3): Vec3 {
    const { xx, yy, zz, xy, xz, yz } = this;
    return into.set(xx * x + xy * y + xz * z, xy * x + yy * y + yz * z, xz * x + yz * y + zz * z);
  }

  /** Becomes another, as it is seen once its frame has turned. */
  rotated(local: Symmetric, { x, y, z, w }: Quat): void {
    rowX.set(1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y));
    rowY.set(2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x));
    rowZ.set(2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y));
    local.times(rowX, product);
    this.xx = product.dot(rowX);
    this.xy = product.dot(rowY);
    this.xz = product.dot(rowZ);
    local.times(rowY, product);
    this.yy = product.dot(rowY);
    this.yz = product.dot(rowZ);
    this.zz = local.xx + local.yy + local.zz - this.xx - this.yy;
  }
}

/** What force it takes to give a body, and all that hangs from it, an acceleration. */
export class Inertia {
  readonly angular = new Symmetric();
  private readonly linear = new Symmetric();
  /** The moment that a unit acceleration along each axis takes. */
  private readonly alongX = new Vec3();
  private readonly alongY = new Vec3();
  private readonly alongZ = new Vec3();

  /** Leaves only what is in `angular`. */
  clearMass(): void {
    const { linear } = this;
    linear.xx = linear.yy = linear.zz = linear.xy = linear.xz = linear.yz = 0;
    this.alongX.set(0, 0, 0);
    this.alongY.set(0, 0, 0);
    this.alongZ.set(0, 0, 0);
  }

  addPoint(point: Vec3, mass: number): void {
    const { linear, alongX, alongY, alongZ } = this;
    this.angular.addPoint(point, mass);
    linear.xx += mass;
    linear.yy += mass;
    linear.zz += mass;
    alongX.y += mass * point.z;
    alongX.z -= mass * point.y;
    alongY.x -= mass * point.z;
    alongY.z += mass * point.x;
    alongZ.x += mass * point.y;
    alongZ.y -= mass * point.x;
  }

  addOuter({ angular, linear }: Spatial, weight: number): void {
    this.angular.addOuter(angular, weight);
    this.linear.addOuter(linear, weight);
    this.alongX.add(angular, weight * linear.x);
    this.alongY.add(angular, weight * linear.y);
    this.alongZ.add(angular, weight * linear.z);
  }

  add(other: Inertia): void {
    this.angular.add(other.angular);
    this.linear.add(other.linear);
    this.alongX.add(other.alongX);
    this.alongY.add(other.alongY);
    this.alongZ.add(other.alongZ);
  }

  times({ angular, linear }: Spatial, into: Spatial): void {
    const { alongX, alongY, alongZ } = this;
    const moment = this.angular.times(angular, into.angular);
    moment.x += alongX.x * linear.x + alongY.x * linear.y + alongZ.x * linear.z;
    moment.y += alongX.y * linear.x + alongY.y * linear.y + alongZ.y * linear.z;
    moment.z += alongX.z * linear.x + alongY.z * linear.y + alongZ.z * linear.z;
    const force = this.linear.times(linear, into.linear);
    force.x += alongX.dot(angular);
    force.y += alongY.dot(angular);
    force.z += alongZ.dot(angular);
  }
}
