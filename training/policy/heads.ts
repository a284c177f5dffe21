// A head turns some of a network's outputs into a distribution over some of an action's numbers.
import { clamp } from '../../core/math/index.js';
import {
  filled,
  parametersOf,
  stopGradient,
  tf,
  type ParameterSet,
  type Tensor,
  type Tensors,
} from '../engine/index.js';

/** One number of an action. */
interface Slot {
  readonly offset: number;
  readonly min: number;
  readonly max: number;
}

/** Each tensor has a row for each player. A sample is in the head's own terms, which are not yet an action. */
export interface Distribution {
  mode(): Tensor;
  /** `noise` is uniform, between 0 and 1 and never either. */
  sample(noise: Tensor): Tensor;
  logProbability(sample: Tensor): Tensor;
  /** The mean over the rows. */
  entropy(): Tensor;
}

export interface Head {
  /** The width of a sample. */
  readonly size: number;
  /** The width of the outputs that it takes. */
  readonly outputSize: number;
  readonly noiseSize: number;
  readonly parameters: ParameterSet;
  distribution(weights: Tensors, outputs: Tensor): Distribution;
  /** Whole actions, with zeros where other heads decide. */
  toActions(sample: Tensor): Tensor;
  /** The sample that comes nearest to some actions. */
  toSample(actions: Tensor): Tensor;
}

const LOG_SQRT_TAU = Math.log(2 * Math.PI) / 2;
/** The bounds of a squashed head's log standard deviation. */
const LOG_STD = { min: -4, max: 1 };
/** A squashed sample reaches the end of a range only at infinity, so a teacher's action stops this short of it. */
const FULLEST = 0.98;

/** A matrix that carries each of `values` to its slot's place in an action. */
const placing = (slots: readonly Slot[], values: readonly number[], actionSize: number): number[][] =>
  slots.map(({ offset }, index) => Array<number>(actionSize).fill(0).with(offset, values[index]));

const picked = (actions: Tensor, slots: readonly Slot[]): Tensor =>
  tf.matMul(actions, placing(slots, Array(slots.length).fill(1), actions.shape[1]!), false, true);

/** Two uniform numbers make one standard normal, by the Box-Muller transform. */
function standardNormal(noise: Tensor): Tensor {
  const [radius, turn] = tf.split(noise, 2, 1);
  return tf.mul(tf.sqrt(tf.mul(tf.log(radius), -2)), tf.cos(tf.mul(turn, 2 * Math.PI)));
}

/** Between actions and samples that have each slot's range as -1 to 1. */
function spanning(slots: readonly Slot[], actionSize: number): Pick<Head, 'toActions' | 'toSample'> {
  const middles = slots.map(({ min, max }) => (max + min) / 2);
  const halves = slots.map(({ min, max }) => (max - min) / 2);
  const places = placing(slots, Array(slots.length).fill(1), actionSize);
  return {
    toActions: (sample) => tf.matMul(tf.add(tf.mul(sample, halves), middles), places),
    toSample: (actions) => tf.clipByValue(tf.div(tf.sub(picked(actions, slots), middles), halves), -1, 1),
  };
}

/** Independent normals, with each slot's range as -1 to 1. Their standard deviations are learned, but see no observation. */
export function normalHead(name: string, slots: readonly Slot[], actionSize: number, std: number): Head {
  const size = slots.length;
  // Builds store it under this name.
  const key = `${name}/logDeviation`;
  return {
    size,
    outputSize: size,
    noiseSize: 2 * size,
    parameters: { [key]: { shape: [size], initial: filled(Math.log(std)) } },
    distribution({ [key]: logStd }, mean) {
      const logNormaliser = tf.add(tf.sum(logStd), size * LOG_SQRT_TAU);
      return {
        mode: () => mean,
        sample: (noise) => tf.add(mean, tf.mul(standardNormal(noise), tf.exp(logStd))),
        logProbability(sample) {
          const score = tf.mul(tf.sub(sample, mean), tf.exp(tf.neg(logStd)));
          return tf.sub(tf.mul(tf.sum(tf.square(score), 1), -0.5), logNormaliser);
        },
        entropy: () => tf.add(logNormaliser, size / 2),
      };
    },
    ...spanning(slots, actionSize),
  };
}

/**
 * Normals whose standard deviations the network also decides, squashed into each slot's range by tanh (Haarnoja et al., 2018,
 * appendix C). A sample is from before the squashing. So is the entropy, which has no closed form after it.
 */
export function squashedHead(slots: readonly Slot[], actionSize: number, std: number): Head {
  const size = slots.length;
  const span = spanning(slots, actionSize);
  const [middle, half] = [(LOG_STD.max + LOG_STD.min) / 2, (LOG_STD.max - LOG_STD.min) / 2];
  const bias = Math.atanh(clamp((Math.log(std) - middle) / half, -FULLEST, FULLEST));
  return {
    size,
    outputSize: 2 * size,
    noiseSize: 2 * size,
    parameters: {},
    distribution(_, outputs) {
      const [mean, spread] = tf.split(outputs, 2, 1);
      const logStd = tf.add(tf.mul(tf.tanh(tf.add(spread, bias)), half), middle);
      return {
        mode: () => mean,
        sample: (noise) => tf.add(mean, tf.mul(standardNormal(noise), tf.exp(logStd))),
        logProbability(sample) {
          const score = tf.mul(tf.sub(sample, mean), tf.exp(tf.neg(logStd)));
          // The log of tanh's slope, in a form that stays finite far from zero.
          const logSlope = tf.mul(tf.sub(tf.sub(Math.LN2, sample), tf.softplus(tf.mul(sample, -2))), 2);
          const negativeLogLikelihood = tf.add(tf.add(tf.mul(tf.square(score), 0.5), logStd), logSlope);
          return tf.sub(-size * LOG_SQRT_TAU, tf.sum(negativeLogLikelihood, 1));
        },
        entropy: () => tf.mul(tf.add(tf.mean(logStd), LOG_SQRT_TAU + 0.5), size),
      };
    },
    toActions: (sample) => span.toActions(tf.tanh(sample)),
    toSample(actions) {
      const squashed = tf.clipByValue(span.toSample(actions), -FULLEST, FULLEST);
      return tf.mul(tf.log(tf.div(tf.add(1, squashed), tf.sub(1, squashed))), 0.5);
    },
  };
}

/** For each slot, a choice among `bins` evenly spaced values. A sample is one-hot, bin after bin. */
export function choiceHead(slots: readonly Slot[], actionSize: number, bins: number): Head {
  const size = bins * slots.length;
  const everyBin = [...Array(bins).keys()];
  const columns = everyBin.flatMap(() => slots);
  const valuesAt = (shift: number): number[] =>
    everyBin.flatMap((bin) => slots.map(({ min, max }) => min + ((max - min) * (bin + shift)) / (bins - 1)));
  const floors = valuesAt(-0.5).fill(-Infinity, 0, slots.length);
  const ceilings = valuesAt(0.5).fill(Infinity, -slots.length);

  // With the players on the last axis, every operation runs along long rows. Along short ones it is many times slower.
  const byBin = (rows: Tensor): Tensor => tf.reshape(tf.transpose(rows), [bins, -1]);
  const byPlayer = (grid: Tensor): Tensor => tf.transpose(tf.reshape(grid, [size, -1]));
  function highest(scores: Tensor): Tensor {
    const best = tf.cast(tf.argMax(byBin(scores), 0), 'float32');
    return byPlayer(tf.cast(tf.equal(best, tf.tensor(everyBin, [bins, 1])), 'float32'));
  }

  return {
    size,
    outputSize: size,
    noiseSize: size,
    parameters: {},
    distribution(_, logits) {
      const grid = byBin(logits);
      const shifted = tf.sub(grid, tf.max(stopGradient(grid), 0, true));
      const logChances = byPlayer(tf.sub(shifted, tf.log(tf.sum(tf.exp(shifted), 0, true))));
      return {
        mode: () => highest(logits),
        // The Gumbel-max trick.
        sample: (noise) => highest(tf.sub(logits, tf.log(tf.neg(tf.log(noise))))),
        logProbability: (sample) => tf.sum(tf.mul(sample, logChances), 1),
        entropy: () => tf.mul(tf.mean(tf.mul(tf.exp(logChances), logChances)), -size),
      };
    },
    toActions: (sample) => tf.matMul(sample, placing(columns, valuesAt(0), actionSize)),
    toSample(actions) {
      const values = picked(actions, columns);
      return tf.cast(tf.logicalAnd(tf.greaterEqual(values, floors), tf.less(values, ceilings)), 'float32');
    },
  };
}

/** Several heads side by side, as one. */
export function jointHead(heads: readonly Head[]): Head {
  if (heads.length === 1) return heads[0];
  const [sizes, noiseSizes] = [heads.map(({ size }) => size), heads.map(({ noiseSize }) => noiseSize)];
  const outputSizes = heads.map(({ outputSize }) => outputSize);
  const total = (parts: readonly Tensor[]): Tensor => parts.reduce((sum, part) => tf.add(sum, part));
  const joined = (parts: Tensor[]): Tensor => tf.concat(parts, 1);
  return {
    size: sizes.reduce((sum, size) => sum + size),
    outputSize: outputSizes.reduce((sum, size) => sum + size),
    noiseSize: noiseSizes.reduce((sum, size) => sum + size),
    parameters: parametersOf(heads),
    distribution(weights, outputs) {
      const each = tf.split(outputs, outputSizes, 1).map((part, index) => heads[index].distribution(weights, part));
      return {
        mode: () => joined(each.map((one) => one.mode())),
        sample: (noise) => joined(tf.split(noise, noiseSizes, 1).map((part, index) => each[index].sample(part))),
        logProbability: (sample) => total(tf.split(sample, sizes, 1).map((part, at) => each[at].logProbability(part))),
        entropy: () => total(each.map((one) => one.entropy())),
      };
    },
    toActions: (sample) => total(tf.split(sample, sizes, 1).map((part, index) => heads[index].toActions(part))),
    toSample: (actions) => joined(heads.map((head) => head.toSample(actions))),
  };
}
