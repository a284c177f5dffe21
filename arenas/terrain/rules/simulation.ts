import { InputError } from '../../../core/errors.js';
import { pack, unpack } from '../../../core/message-pack.js';
import type { GameEvent, Setup, Simulation } from '../../../core/arena.js';
import { BODIES, JOINTS } from './spider/anatomy.js';
import { deriveSeed, hashNumbers } from '../../../core/math/index.js';
import { POSE_SIZE } from '../../../core/scene.js';
import { Country } from './country.js';
import type { Ground } from './ground.js';
import { observe } from './observation.js';
import { maxSteps, type TerrainOptions } from './options.js';
import { Runner, STATS } from './runner.js';
import { stairs } from './stairs.js';

const STREAM = { ground: 0, runners: 1 };

export const groundOf = ({ options, seed }: Setup<TerrainOptions>): Ground =>
  options.stairs ? stairs : new Country(options, deriveSeed(seed, STREAM.ground));

export class Terrain implements Simulation {
  readonly events: GameEvent[] = [];
  readonly runners: readonly Runner[];
  /** The mean of each side's metres, to the centimetre. */
  readonly score: number[];
  steps = 0;
  private readonly options: TerrainOptions;

  constructor(setup: Setup<TerrainOptions>) {
    const { teams, players } = (this.options = setup.options);
    const ground = groundOf(setup);
    // Every side's first spider has the same luck, and so on.
    const seedOf = (player: number): number => deriveSeed(setup.seed, STREAM.runners, player % players);
    this.runners = Array.from(
      { length: teams * players },
      (_, player) => new Runner(ground, setup.options, seedOf(player)),
    );
    this.score = Array<number>(teams).fill(0);
  }

  get finished(): boolean {
    return this.steps >= maxSteps(this.options);
  }

  teamOf(player: number): number {
    return Math.floor(player / this.options.players);
  }

  step(actions: Float32Array): void {
    const { runners, events } = this;
    if (events.length > 0) events.length = 0;
    this.steps++;
    for (let player = 0; player < runners.length; player++) {
      runners[player].step(actions, player * JOINTS.length);
      const { ending } = runners[player].state;
      if (ending) events.push({ type: ending, team: this.teamOf(player), player });
    }
    this.keepScore();
  }

  observe(player: number, into: Float32Array, offset: number): void {
    observe(this.runners[player], into, offset);
  }

  poses(into: Float32Array): void {
    let offset = 0;
    for (const runner of this.runners) offset = runner.poses(into, offset);
  }

  /**
   * - `metres`: how far the side's spiders went in their given directions.
   * - `falls`: how often one leaned past its side or dropped off the stairs.
   * - `climbs`: how often one reached the top of the stairs.
   *
   * The last two have events of the same names.
   */
  stats(team: number): Record<string, number> {
    return Object.fromEntries(STATS.map((name) => [name, this.total(name, team)]));
  }

  hash(): string {
    // With room for a ball each.
    const poses = new Float32Array(this.runners.length * (BODIES.length + 1) * POSE_SIZE);
    this.poses(poses);
    const counts = this.runners.flatMap(({ state, stats }) => [state.draws, stats.metres, stats.falls, stats.climbs]);
    return hashNumbers(poses, Float64Array.of(this.steps, ...counts));
  }

  snapshot(): Uint8Array {
    return pack([this.steps, this.runners.map((runner) => runner.snapshot())]);
  }

  restore(snapshot: Uint8Array): void {
    const [steps, saved] = unpack<[number, Uint8Array[]]>(snapshot);
    if (saved.length !== this.runners.length) throw new InputError('The snapshot is of a game with other options.');
    this.runners.forEach((runner, player) => runner.restore(saved[player]));
    this.steps = steps;
    this.events.length = 0;
    this.keepScore();
  }

  dispose(): void {
    for (const runner of this.runners) runner.dispose();
  }

  private keepScore(): void {
    for (let team = 0; team < this.score.length; team++) {
      // Adding zero turns -0 into 0.
      this.score[team] = Math.round((100 * this.total('metres', team)) / this.options.players) / 100 + 0;
    }
  }

  private total(stat: (typeof STATS)[number], team: number): number {
    const { players } = this.options;
    let sum = 0;
    for (let player = team * players; player < (team + 1) * players; player++) sum += this.runners[player].stats[stat];
    return sum;
  }
}
