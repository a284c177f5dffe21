import type { Random } from '../../core/math/index.js';
import type { FinishedEpisode } from '../environment/vector-environment.js';

/** Named arrays with the same number of rows. A row may be one number or many. */
export type Columns<Name extends string = string> = Readonly<Record<Name, Float32Array>>;

/**
 * An ONNX graph from `observations`, `noise` and a teacher's `expertActions` to `actions`, and to whatever else is
 * recorded. It may carry a state from step to step, as a build's policy does.
 */
export interface Actor {
  readonly bytes: Uint8Array;
  /** Of each output. */
  readonly widths: Readonly<Record<string, number>>;
  readonly noiseSize: number;
}

/** Keeps noise clear of 0 and 1 once it is rounded to 32 bits, so that its logarithms are finite. */
const NOISE_MARGIN = 1e-7;

export function drawNoise(length: number, random: Random): Float32Array {
  const noise = new Float32Array(length);
  for (let i = 0; i < length; i++) noise[i] = random.between(NOISE_MARGIN, 1 - NOISE_MARGIN);
  return noise;
}

/** What an algorithm asks for. */
export interface RolloutOrder {
  readonly actor: Actor;
  /** Steps of every environment. */
  readonly horizon: number;
  /** The outputs that are also wanted for the observation that each step led to. */
  readonly next?: readonly string[];
  /** Lets the workers collect while the algorithm learns. A rollout then comes from the order before this one. */
  readonly overlap?: boolean;
}

/** Row `step * players + player` of each array is one step of one player. The memory is shared with the workers. */
export interface RolloutBuffers {
  readonly horizon: number;
  readonly players: number;
  /** The actor's outputs, other than `actions` and the next state. */
  readonly columns: Columns;
  /** Where an episode ended, these are for its last observation, and not for the first of the next. */
  readonly next: Columns;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** Which of the task's starts the step's episode began from. */
  readonly starts: Uint8Array;
}

/** It is valid until the next is asked for. */
export interface Rollout extends RolloutBuffers {
  readonly episodes: readonly FinishedEpisode[];
}

/** Ends a run, since nothing good can follow from numbers that are no longer finite. */
export class Divergence extends Error {
  override readonly name = 'Divergence';
}

/** Passes on what a learner's step reports, unless it has diverged. */
export function requireFinite(report: Record<string, number>): Record<string, number> {
  if (!Number.isFinite(report.loss)) throw new Divergence(`The loss turned ${report.loss}`);
  if (!Number.isFinite(report.gradientNorm)) throw new Divergence(`The gradient turned ${report.gradientNorm}`);
  return report;
}
