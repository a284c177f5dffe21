import { rangesOf, type ActionLayout } from './layout.js';

const LARGEST_CODE = 32767;

/**
 * Clamps and quantises actions to 16 bits. A simulation only ever sees decoded actions, so the codes in a replay
 * are exactly what was applied. Zero and whole numbers in discrete fields survive unchanged.
 */
export class ActionCodec {
  private readonly min: Float64Array;
  private readonly max: Float64Array;
  private readonly codesPerUnit: Float64Array;
  private readonly codes: Int16Array;

  constructor(layout: ActionLayout, players: number) {
    const ranges = Array.from({ length: players }, () => rangesOf(layout)).flat();
    this.min = Float64Array.from(ranges, ({ min }) => min);
    this.max = Float64Array.from(ranges, ({ max }) => max);
    this.codesPerUnit = Float64Array.from(ranges, ({ min, max, discrete }) =>
      discrete ? 1 : LARGEST_CODE / (Math.max(-min, max) || 1),
    );
    this.codes = new Int16Array(ranges.length);
  }

  /** The numbers in one step's actions. */
  get size(): number {
    return this.min.length;
  }

  encode(actions: Float32Array, codes: Int16Array, offset = 0): void {
    const { min, max, codesPerUnit } = this;
    for (let i = 0; i < min.length; i++) {
      const value = actions[i];
      const clamped = value < min[i] ? min[i] : value > max[i] ? max[i] : value;
      codes[offset + i] = Math.floor(clamped * codesPerUnit[i] + 0.5);
    }
  }

  decode(codes: Int16Array, actions: Float32Array, offset = 0): void {
    const { codesPerUnit } = this;
    for (let i = 0; i < codesPerUnit.length; i++) actions[i] = codes[offset + i] / codesPerUnit[i];
  }

  /** Writes the actions as a simulation would get them, by default in place. */
  quantise(actions: Float32Array, into = actions): void {
    this.encode(actions, this.codes);
    this.decode(this.codes, into);
  }
}
