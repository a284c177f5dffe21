import { atan2, cos, sin } from './trig.js';
import type { Numbers, Vec3 } from './vec3.js';

/** 0 is x, 1 is y and 2 is z. */
export type Axis = 0 | 1 | 2;

export const partOn = (axis: Axis, { x, y, z }: Vec3 | Quat): number => (axis === 0 ? x : axis === 1 ? y : z);

/** A rotation that changes in place, stored as x, y, z, w. Methods chain. */
export class Quat {
  constructor(
    public x = 0,
    public y = 0,
    public z = 0,
    public w = 1,
  ) {}

  set(x: number, y: number, z: number, w: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  copy(other: Quat): this {
    return this.set(other.x, other.y, other.z, other.w);
  }

  load(from: ArrayLike<number>, offset = 0): this {
    return this.set(from[offset], from[offset + 1], from[offset + 2], from[offset + 3]);
  }

  store(into: Numbers, offset = 0): void {
    into[offset] = this.x;
    into[offset + 1] = this.y;
    into[offset + 2] = this.z;
    into[offset + 3] = this.w;
  }

  identity(): this {
    return this.set(0, 0, 0, 1);
  }

  invert(): this {
    return this.set(-this.x, -this.y, -this.z, this.w);
  }

  normalise(): this {
    const { x, y, z, w } = this;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    return this.set(x * scale, y * scale, z * scale, w * scale);
  }

  /** Becomes the product `a b`: the rotation `b`, made within the frame `a`. Either may be this one. */
  product(a: Quat, b: Quat): this {
    return this.set(
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    );
  }

  multiply(other: Quat): this {
    return this.product(this, other);
  }

  /** Turns further, about one of its own axes. */
  turn(axis: Axis, angle: number): this {
    const { x, y, z, w } = this;
    const s = sin(angle / 2);
    const c = cos(angle / 2);
    if (axis === 0) return this.set(x * c + w * s, y * c + z * s, z * c - y * s, w * c - x * s);
    if (axis === 1) return this.set(x * c - z * s, y * c + w * s, z * c + x * s, w * c - y * s);
    return this.set(x * c + y * s, y * c - x * s, z * c + w * s, w * c - z * s);
  }

  /** Its twist about one axis, from -pi to pi. */
  angleAbout(axis: Axis): number {
    return 2 * atan2(this.w < 0 ? -partOn(axis, this) : partOn(axis, this), Math.abs(this.w));
  }

  /** The axis, with the angle of the shorter way round as its length. */
  toRotationVector(into: Vec3): Vec3 {
    const sine = into.set(this.x, this.y, this.z).length();
    const angle = 2 * atan2(sine, Math.abs(this.w));
    return sine === 0 ? into : into.scale((this.w < 0 ? -angle : angle) / sine);
  }

  /** The shortest rotation that takes one unit vector to another. */
  between(from: Vec3, to: Vec3): this {
    const { x, y, z } = from;
    const w = 1 + from.dot(to);
    if (w > 1e-9) return this.set(y * to.z - z * to.y, z * to.x - x * to.z, x * to.y - y * to.x, w).normalise();
    return (Math.abs(x) > Math.abs(z) ? this.set(-y, x, 0, 0) : this.set(0, -z, y, 0)).normalise();
  }
}
