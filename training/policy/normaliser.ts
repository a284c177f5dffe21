import { tf, type Arrays, type Tensor } from '../engine/index.js';

/** A feature that has never varied would otherwise be divided by zero. */
const MIN_VARIANCE = 1e-4;
const MAX_STDS = 5;
/** Rows say much the same, so one in about seven is enough. It is irrational, to visit any number of players alike. */
const STRIDE = (7 + 3 * Math.sqrt(5)) / 2;

export const NORMALISER = 'normaliser';
const [COUNT, MEAN, VARIANCE] = ['count', 'mean', 'variance'].map((name) => `${NORMALISER}/${name}`);

/** The running mean and variance of a policy's features. */
export class Normaliser {
  frozen = false;
  /** An update replaces it, so holding on to one is a snapshot. */
  state: Arrays;

  /** Differences well below `noiseFloor` stay small, however little a feature varies. */
  constructor(
    private readonly size: number,
    inherited: Arrays,
    private readonly noiseFloor = 0,
  ) {
    this.state = {
      [COUNT]: inherited[COUNT] ?? new Float32Array(1),
      [MEAN]: inherited[MEAN] ?? new Float32Array(size),
      [VARIANCE]: inherited[VARIANCE] ?? new Float32Array(size).fill(1),
    };
  }

  /** What `normalised` needs. */
  get statistics(): Arrays<'mean' | 'scale'> {
    const least = MIN_VARIANCE + this.noiseFloor ** 2;
    const scale = this.state[VARIANCE].map((variance) => 1 / Math.sqrt(variance + least));
    return { mean: this.state[MEAN], scale };
  }

  /** Pools the moments of new rows with those so far (Chan, Golub and LeVeque, 1979). */
  update(features: Float32Array): void {
    if (this.frozen) return;
    const { size } = this;
    const { [MEAN]: mean, [VARIANCE]: variance, [COUNT]: before } = this.state;
    const [sums, squares] = [new Float64Array(size), new Float64Array(size)];
    let count = before[0];
    for (let row = 0; row < features.length / size; row += STRIDE, count++) {
      const at = Math.floor(row) * size;
      for (let feature = 0; feature < size; feature++) {
        const deviation = features[at + feature] - mean[feature];
        sums[feature] += deviation;
        squares[feature] += deviation * deviation;
      }
    }
    const pooled = (old: number, at: number): number =>
      (old * before[0] + squares[at]) / count - (sums[at] / count) ** 2;
    this.state = {
      [COUNT]: Float32Array.of(count),
      [MEAN]: mean.map((old, at) => old + sums[at] / count),
      [VARIANCE]: variance.map(pooled),
    };
  }
}

export function normalised(features: Tensor, { mean, scale }: Record<'mean' | 'scale', Tensor | Float32Array>): Tensor {
  return tf.clipByValue(tf.mul(tf.sub(features, mean), scale), -MAX_STDS, MAX_STDS);
}

/** The statistics of a normaliser's first `kept` features, in one of `size` features that leaves the rest as they are. */
export function widened(state: Arrays, kept: number, size: number): Arrays {
  const padded = (name: string, filler: number): Float32Array =>
    new Float32Array(size).map((_, at) => (at < Math.min(kept, state[name].length) ? state[name][at] : filler));
  return { [COUNT]: state[COUNT], [MEAN]: padded(MEAN, 0), [VARIANCE]: padded(VARIANCE, 1 - MIN_VARIANCE) };
}
