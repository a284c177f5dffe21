import { contentHash } from '../../agents/onnx/fit.js';
import { ActionCodec } from '../../core/action-codec.js';
import type { Rules, Setup, Simulation } from '../../core/arena.js';
import { layOut } from '../../core/layout.js';
import { bytesOf } from '../../core/message-pack.js';
import type { Replay } from './replay.js';
import { winnerOf, type TeamResult } from './result.js';

/** A state hash is kept this often, so that a replay which parts from its match can say when. */
export const STEPS_PER_CHECKPOINT = 100;

/** Steps a simulation, and keeps what was applied and where it led. Matches and their replays both run through it. */
export class ReplayRecorder {
  readonly checkpoints: string[] = [];
  steps = 0;
  /** Those of the last step, as the simulation got them. */
  readonly actions: Float32Array;
  private readonly codec: ActionCodec;
  private buffer: Int16Array;

  constructor(
    private readonly simulation: Simulation,
    private readonly rules: Rules,
    recorded?: Int16Array,
  ) {
    const players = rules.teams.reduce((sum, count) => sum + count);
    this.codec = new ActionCodec(layOut(rules.action), players);
    this.actions = new Float32Array(this.codec.size);
    this.buffer = recorded ?? new Int16Array(this.codec.size * Math.min(rules.maxSteps, 2048));
  }

  record(actions: Float32Array): void | Promise<void> {
    const end = this.steps * this.codec.size;
    if (end === this.buffer.length) {
      const longer = new Int16Array(2 * end || this.codec.size);
      longer.set(this.buffer);
      this.buffer = longer;
    }
    this.codec.encode(actions, this.buffer, end);
    return this.playNext();
  }

  playNext(): void | Promise<void> {
    if (this.steps % STEPS_PER_CHECKPOINT === 0) this.checkpoints.push(this.simulation.hash());
    this.codec.decode(this.buffer, this.actions, this.steps++ * this.codec.size);
    return this.simulation.step(this.actions);
  }

  /** The game so far, with its result. */
  replayOf(
    arena: string,
    { options, seed, loadouts = [] }: Setup,
    sides: readonly Omit<TeamResult, 'stats'>[],
  ): Replay {
    const { simulation, buffer, codec, steps, checkpoints } = this;
    const teams = sides.map((side, team) => ({ ...side, stats: simulation.stats(team) }));
    const score = [...simulation.score];
    const seconds = Number((steps * this.rules.stepSeconds).toFixed(6));
    const result = { arena, seed, score, winner: winnerOf(score, teams), seconds, hash: this.hash(), teams };
    const actions = bytesOf(buffer.subarray(0, steps * codec.size));
    return { options, loadouts: [...loadouts], steps, actions, checkpoints, result };
  }

  /** Names the whole course of the match so far. */
  hash(): string {
    return contentHash([...this.checkpoints, this.simulation.hash()].join());
  }
}
