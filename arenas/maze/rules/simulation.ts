import type { Arena, GameEvent, Setup, Simulation } from '../../../core/arena.js';
import { Photographer } from '../../../core/camera/photographer.js';
import { parseCamera, type Camera } from '../../../core/camera/settings.js';
import { deriveSeed, hashNumbers, scramble } from '../../../core/math/index.js';
import { POSE_SIZE } from '../../../core/scene.js';
import { maxSteps, type MazeOptions } from './options.js';
import { CELLS, columnOf, DIRECTIONS, opposite, planOf, rowOf, type MazePlan } from './plan.js';
import { GHOSTS, metresOf } from './scene.js';

/** Places in the state. Each ghost then has a cell and a heading, and each cell a 1 while it holds food. */
const [STEPS, DICE, PLAYER, EATEN, CAUGHT, FIRST_GHOST] = Array(6).keys();
/** The fewest rows and columns, together, between the player and a ghost at the start. */
const HEAD_START = 7;
/** In metres: beyond any camera's usual range, so that eaten food costs nothing to draw. */
const GONE = -1000;
/** The y and w of the quaternion that faces each move. */
// prettier-ignore
const FACING = [[0, 1], [0, 1], [-Math.SQRT1_2, Math.SQRT1_2], [1, 0], [Math.SQRT1_2, Math.SQRT1_2]];
const GOLDEN_STEP = 0x9e3779b9;

const NOTHING: readonly GameEvent[] = [];
const ATE: readonly GameEvent[] = [{ type: 'food', team: 0, player: 0 }];
const WAS_CAUGHT: readonly GameEvent[] = [{ type: 'caught', team: 0, player: 0 }];

const cameras = new Map<number, Camera>();

/** The window, as the camera that any bot could bring sees it. */
function windowCamera(pixels: number): Camera {
  if (!cameras.has(pixels)) cameras.set(pixels, parseCamera({ view: 'above', width: pixels, height: pixels }));
  return cameras.get(pixels)!;
}

const distance = (a: number, b: number): number => Math.abs(rowOf(a) - rowOf(b)) + Math.abs(columnOf(a) - columnOf(b));

export class Maze implements Simulation {
  readonly score = [0];
  readonly plan: MazePlan;
  events = NOTHING;
  private readonly state: Int32Array;
  private readonly ghosts: Int32Array;
  private readonly food: Int32Array;
  private photographer?: Photographer;

  constructor(
    private readonly arena: Arena<MazeOptions>,
    private readonly setup: Setup<MazeOptions>,
  ) {
    const { corridors } = (this.plan = planOf(setup));
    const firstFood = FIRST_GHOST + 2 * GHOSTS[setup.options.variant];
    const state = (this.state = new Int32Array(firstFood + CELLS));
    this.ghosts = state.subarray(FIRST_GHOST, firstFood);
    this.food = state.subarray(firstFood);

    state[DICE] = deriveSeed(setup.seed);
    state[PLAYER] = corridors[this.roll(corridors.length)];
    for (const cell of corridors) this.food[cell] = Number(cell !== this.player);
    const far = corridors.filter((cell) => distance(cell, this.player) >= HEAD_START);
    for (let at = 0; at < this.ghosts.length; at += 2) {
      this.ghosts[at] = far[this.roll(far.length)];
      this.ghosts[at + 1] = this.headingFrom(this.ghosts[at]);
    }
  }

  /** The cell that the player is in. */
  get player(): number {
    return this.state[PLAYER];
  }

  get isCaught(): boolean {
    return this.state[CAUGHT] === 1;
  }

  get shareEaten(): number {
    return this.state[EATEN] / (this.plan.corridors.length - 1);
  }

  get finished(): boolean {
    return this.isCaught || this.shareEaten === 1 || this.state[STEPS] >= maxSteps(this.setup.options);
  }

  step(actions: Float32Array): void {
    const { state, food, player: from } = this;
    state[STEPS]++;
    const to = (state[PLAYER] = this.plan.after(from, actions[0]));
    this.moveGhosts(from);
    const eats = !this.isCaught && food[to] === 1;
    if (eats) food[to] = 0;
    this.score[0] = state[EATEN] += Number(eats);
    this.events = this.isCaught ? WAS_CAUGHT : eats ? ATE : NOTHING;
  }

  observe(player: number, into: Float32Array, offset: number): void {
    const { arena, setup } = this;
    this.photographer ??= new Photographer(arena, setup, this, windowCamera(setup.options.pixels));
    this.photographer.shoot(player, into, offset);
  }

  poses(into: Float32Array): void {
    const { ghosts, food } = this;
    let body = 0;
    place(into, body++, this.player, 0, 0);
    for (let at = 0; at < ghosts.length; at += 2) place(into, body++, ghosts[at], 0, ghosts[at + 1]);
    for (const cell of this.plan.corridors) place(into, body++, cell, food[cell] ? 0 : GONE, 0);
  }

  /**
   * `food` is the pieces eaten, and `caught` is 1 once a ghost has met the player. Each has an event of the same name.
   */
  stats(): Record<string, number> {
    return { food: this.state[EATEN], caught: this.state[CAUGHT] };
  }

  hash(): string {
    return hashNumbers(this.state);
  }

  snapshot(): Uint8Array {
    return new Uint8Array(this.state.slice().buffer);
  }

  restore(snapshot: Uint8Array): void {
    new Uint8Array(this.state.buffer).set(snapshot);
    this.score[0] = this.state[EATEN];
    this.events = NOTHING;
  }

  dispose(): void {}

  /** A ghost that meets the player head on stays, so that the two cannot pass through each other. */
  private moveGhosts(playerWas: number): void {
    const { ghosts, player } = this;
    for (let at = 0; at < ghosts.length; at += 2) {
      const next = this.plan.after(ghosts[at], ghosts[at + 1]);
      if (ghosts[at] !== player || next !== playerWas) {
        ghosts[at] = next;
        ghosts[at + 1] = this.headingFrom(next, opposite(ghosts[at + 1]));
      }
      if (ghosts[at] === player) this.state[CAUGHT] = 1;
    }
  }

  /** Any way on, each as likely as the next. The classic maze has no dead end, so a ghost never turns `back`. */
  private headingFrom(cell: number, back?: number): number {
    let chosen = 0;
    let ways = 0;
    for (const direction of DIRECTIONS) {
      if (direction !== back && this.plan.after(cell, direction) !== cell && this.roll(++ways) === 0)
        chosen = direction;
    }
    return chosen;
  }

  /** A whole number below `count`. The generator is one word of the state, so a snapshot holds it. */
  private roll(count: number): number {
    return scramble((this.state[DICE] += GOLDEN_STEP)) % count;
  }
}

function place(poses: Float32Array, body: number, cell: number, height: number, heading: number): void {
  const at = body * POSE_SIZE;
  poses[at] = metresOf(columnOf(cell));
  poses[at + 1] = height;
  poses[at + 2] = metresOf(rowOf(cell));
  poses[at + 3] = poses[at + 5] = 0;
  poses[at + 4] = FACING[heading][0];
  poses[at + 6] = FACING[heading][1];
}
