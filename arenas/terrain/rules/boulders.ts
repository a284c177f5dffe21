// A square grid with at most one boulder in each cell: a sphere that is mostly under the ground.
import { ball, SURFACES } from './spider/anatomy.js';
import { MAX_SEED, scramble, Vec3 } from '../../../core/math/index.js';
import type { SpatialWorld } from '../../../core/physics/spatial-world.js';
import type { Shape } from '../../../core/scene.js';
import { SIDE, topOfSphere } from './surface.js';

const RADIUS = 0.25;
const CELLS = 40;
const CELL = SIDE / CELLS;
/** Each square of so many cells a side has a share of them filled, from `SPARSEST` to all. */
const PATCH = 8;
const SPARSEST = 0.25;
/** As a share of the tallest. */
const LOWEST = 0.4;
/** The y of a boulder that is not there. */
const ABSENT = -10;
const COLOURS = ['#8d8a84', '#a09b91', '#7b7975'];
const STREAM = { density: 0, presence: 1, x: 2, z: 3, height: 4 };

/** The `| 0` keeps the loops over cells in integers. */
const cellOf = (metres: number): number => Math.floor((metres + SIDE / 2) / CELL) | 0;
const centre = new Vec3();

export class Boulders {
  /** Each is worked out when first asked for, since an episode meets few of them. Until then its x is NaN. */
  private readonly centres = new Float32Array(3 * CELLS * CELLS).fill(NaN);

  constructor(
    private readonly tallest: number,
    private readonly seed: number,
    private readonly soilAt: (x: number, z: number) => number,
  ) {}

  centreOf(column: number, row: number, into: Vec3): Vec3 {
    if (Math.min(column, row) < 0 || Math.max(column, row) >= CELLS) return into.set(0, ABSENT, 0);
    return into.load(this.centres, this.indexOf(column, row));
  }

  /** -Infinity where there is none. */
  heightAt(x: number, z: number): number {
    const { centres } = this;
    const firstRow = Math.max(cellOf(z - RADIUS), 0);
    const lastRow = Math.min(cellOf(z + RADIUS), CELLS - 1);
    const lastColumn = Math.min(cellOf(x + RADIUS), CELLS - 1);
    let height = -Infinity;
    for (let column = Math.max(cellOf(x - RADIUS), 0); column <= lastColumn; column++) {
      for (let row = firstRow; row <= lastRow; row++) {
        const at = this.indexOf(column, row);
        const top = topOfSphere(RADIUS, centres[at] - x, centres[at + 1], centres[at + 2] - z);
        if (top > height) height = top;
      }
    }
    return height;
  }

  shapes(): Shape[] {
    return Array.from({ length: CELLS * CELLS }).flatMap((_, cell): Shape[] => {
      const { x, y, z } = this.centreOf(Math.floor(cell / CELLS), cell % CELLS, centre);
      const colour = COLOURS[cell % COLOURS.length];
      return y === ABSENT ? [] : [{ type: 'sphere', radius: RADIUS, position: [x, y, z], colour }];
    });
  }

  /** Where a cell's boulder is in `centres`, which then holds it. */
  private indexOf(column: number, row: number): number {
    const at = 3 * (column * CELLS + row);
    if (Number.isNaN(this.centres[at])) this.draw(column, row, centre).store(this.centres, at);
    return at;
  }

  private draw(column: number, row: number, into: Vec3): Vec3 {
    const patch = this.noise(STREAM.density, Math.floor(column / PATCH), Math.floor(row / PATCH));
    if (this.noise(STREAM.presence, column, row) > SPARSEST + patch) return into.set(0, ABSENT, 0);
    const x = (column + this.noise(STREAM.x, column, row)) * CELL - SIDE / 2;
    const z = (row + this.noise(STREAM.z, column, row)) * CELL - SIDE / 2;
    const height = this.tallest * (LOWEST + (1 - LOWEST) * this.noise(STREAM.height, column, row));
    return into.set(x, this.soilAt(x, z) + height - RADIUS, z);
  }

  /** From 0 to 1. */
  private noise(stream: number, column: number, row: number): number {
    return scramble(this.seed + (stream * CELLS + column) * CELLS + row) / (MAX_SEED + 1);
  }
}

/** Cells on each side of a spider's own. No foot can reach a boulder beyond them. */
const REACH = 2;
const WIDTH = 2 * REACH + 1;
const wrapped = (cell: number): number => ((cell % WIDTH) + WIDTH) % WIDTH;

/** The few colliders that stand in for all the boulders. Those that a spider leaves behind move ahead of it. */
export class NearbyBoulders {
  /** The cell that they are around. They start around none. */
  readonly state = { column: Infinity, row: Infinity };
  private readonly poles: readonly number[];

  constructor(
    private readonly world: SpatialWorld,
    private readonly boulders: Boulders,
  ) {
    this.poles = Array.from({ length: WIDTH * WIDTH }, () => world.addPole(ball(RADIUS), SURFACES.ground));
  }

  gatherAround({ x, z }: Vec3): void {
    const { state } = this;
    const middleColumn = cellOf(x);
    const middleRow = cellOf(z);
    if (middleColumn === state.column && middleRow === state.row) return;
    for (let column = middleColumn - REACH; column <= middleColumn + REACH; column++) {
      for (let row = middleRow - REACH; row <= middleRow + REACH; row++) {
        if (Math.abs(column - state.column) <= REACH && Math.abs(row - state.row) <= REACH) continue;
        const pole = this.poles[wrapped(column) * WIDTH + wrapped(row)];
        this.world.movePole(pole, this.boulders.centreOf(column, row, centre));
      }
    }
    state.column = middleColumn;
    state.row = middleRow;
  }
}
