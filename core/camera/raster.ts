/** A grid of samples, each with the nearest surface drawn on it so far. Sample (x, y) lies exactly at those coordinates. */
export class Raster {
  /** As `0xbbggrr`. */
  readonly colours: Int32Array;
  readonly ids: Int32Array;
  /** One over the depth, which changes at a steady rate across a flat face. It is 0 for the sky. */
  readonly nearness: Float64Array;
  /** Where the outline in hand crosses each row, on its way down and on its way up. */
  private readonly descents: Float64Array;
  private readonly ascents: Float64Array;
  private firstRow = 0;
  private endRow = 0;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.colours = new Int32Array(width * height);
    this.ids = new Int32Array(width * height);
    this.nearness = new Float64Array(width * height);
    this.descents = new Float64Array(height);
    this.ascents = new Float64Array(height);
  }

  clear(colour: number): void {
    this.colours.fill(colour);
    this.ids.fill(0);
    this.nearness.fill(0);
  }

  /** Takes a convex outline of `count` pairs of x and y. Returns whether it may cover a sample. */
  trace(outline: Float64Array, count: number): boolean {
    let [left, top] = [Infinity, Infinity];
    let [right, bottom] = [-Infinity, -Infinity];
    for (let at = 0; at < 2 * count; at += 2) {
      const x = outline[at];
      const y = outline[at + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
    this.firstRow = ceilingWithin(top, this.height);
    this.endRow = ceilingWithin(bottom, this.height);
    if (this.firstRow >= this.endRow) return false;
    if (ceilingWithin(left, this.width) >= ceilingWithin(right, this.width)) return false;

    for (let from = 2 * count - 2, to = 0; to < 2 * count; from = to, to += 2) {
      // An edge is always followed downwards, so two faces that share it agree on it to the bit, and leave no gap.
      if (outline[from + 1] < outline[to + 1]) this.follow(outline, from, to, this.descents);
      else this.follow(outline, to, from, this.ascents);
    }
    return true;
  }

  /** Paints what was traced, wherever its nearness of `atOrigin + x * perX + y * perY` is the greatest yet. */
  fill(atOrigin: number, perX: number, perY: number, colour: number, id: number): void {
    const { width, colours, ids, nearness, descents, ascents, endRow } = this;
    for (let row = this.firstRow; row < endRow; row++) {
      const one = ceilingWithin(descents[row], width);
      const other = ceilingWithin(ascents[row], width);
      const first = one < other ? one : other;
      const end = row * width + one + other - first;
      let near = atOrigin + first * perX + row * perY;
      for (let at = row * width + first; at < end; at++, near += perX) {
        if (near > nearness[at]) {
          nearness[at] = near;
          colours[at] = colour;
          ids[at] = id;
        }
      }
    }
  }

  private follow(outline: Float64Array, upper: number, lower: number, crossings: Float64Array): void {
    const x = outline[upper];
    const y = outline[upper + 1];
    const slope = (outline[lower] - x) / (outline[lower + 1] - y);
    const end = ceilingWithin(outline[lower + 1], this.height);
    for (let row = ceilingWithin(y, this.height); row < end; row++) crossings[row] = x + (row - y) * slope;
  }
}

const ceilingWithin = (value: number, limit: number): number =>
  value > 0 ? (value < limit ? Math.ceil(value) | 0 : limit) : 0;
