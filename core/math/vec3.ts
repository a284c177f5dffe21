type Rotation = Readonly<Record<'x' | 'y' | 'z' | 'w', number>>;

/** A flat run of numbers that can be written to. */
export type Numbers = Float32Array | Float64Array | number[];

/** A vector that changes in place, so that hot code allocates nothing. Methods chain. */
export class Vec3 {
  constructor(
    public x = 0,
    public y = 0,
    public z = 0,
  ) {}

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(other: Vec3): this {
    return this.set(other.x, other.y, other.z);
  }

  load(from: ArrayLike<number>, offset = 0): this {
    return this.set(from[offset], from[offset + 1], from[offset + 2]);
  }

  store(into: Numbers, offset = 0): void {
    into[offset] = this.x;
    into[offset + 1] = this.y;
    into[offset + 2] = this.z;
  }

  /** Adds `other`, `times` over. */
  add(other: Vec3, times = 1): this {
    return this.set(this.x + other.x * times, this.y + other.y * times, this.z + other.z * times);
  }

  subtract(other: Vec3): this {
    return this.set(this.x - other.x, this.y - other.y, this.z - other.z);
  }

  scale(factor: number): this {
    return this.set(this.x * factor, this.y * factor, this.z * factor);
  }

  dot(other: Vec3): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  cross(other: Vec3): this {
    const { x, y, z } = this;
    return this.set(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  length(): number {
    return Math.sqrt(this.dot(this));
  }

  /** A zero vector stays zero. */
  normalise(): this {
    return this.scale(1 / (this.length() || 1));
  }

  rotate(by: Rotation): this {
    return this.turn(by.x, by.y, by.z, by.w);
  }

  /** Undoes `rotate`: from the world's axes into those of the frame `by`. */
  unrotate(by: Rotation): this {
    return this.turn(by.x, by.y, by.z, -by.w);
  }

  private turn(qx: number, qy: number, qz: number, qw: number): this {
    const { x, y, z } = this;
    const tx = 2 * (qy * z - qz * y);
    const ty = 2 * (qz * x - qx * z);
    const tz = 2 * (qx * y - qy * x);
    return this.set(x + qw * tx + qy * tz - qz * ty, y + qw * ty + qz * tx - qx * tz, z + qw * tz + qx * ty - qy * tx);
  }
}
