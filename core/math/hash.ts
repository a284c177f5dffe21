/** MurmurHash3's finaliser: every bit of the input reaches every bit of the output. */
export function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

const hex = (word: number): string => word.toString(16).padStart(8, '0');

/** 64 bits, in hex, that tell simulation states apart. It is not cryptographic. */
export function hashNumbers(...arrays: readonly (Float32Array | Float64Array | Int32Array)[]): string {
  let low = 0x243f6a88;
  let high = 0x13198a2e;
  for (const { buffer, byteOffset, byteLength } of arrays) {
    const words = new Int32Array(buffer, byteOffset, byteLength / 4);
    for (let i = 0; i < words.length; i++) {
      low = scramble(low ^ words[i]);
      high = scramble(high + low);
    }
  }
  return hex(high) + hex(low);
}

/** Adding zero turns -0 into 0, as a snapshot does. */
export const hashPlain = (numbers: readonly number[]): string =>
  hashNumbers(Float64Array.from(numbers, (value) => value + 0));
