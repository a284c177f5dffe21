import type { Random } from '../../../core/math/index.js';

const ROUNDS = 8;

function squaredDistance(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] - b[at]) * (a[at] - b[at]);
  return sum;
}

function nearestTo(patch: Float32Array, tiles: readonly Float32Array[]): number {
  const distances = tiles.map((tile) => squaredDistance(patch, tile));
  return distances.indexOf(Math.min(...distances));
}

/**
 * `count` tiles for these patches, end to end, by k-means. Each first tile is the patch furthest from those before it
 * (Gonzalez, 1985), so a thing as rare as a ghost still gets its own.
 */
export function fitPalette(patches: readonly Float32Array[], count: number, random: Random): Float32Array {
  let tiles = [patches[random.below(patches.length)]];
  const gaps = new Float64Array(patches.length).fill(Infinity);
  while (tiles.length < count) {
    let furthest = 0;
    patches.forEach((patch, index) => {
      gaps[index] = Math.min(gaps[index], squaredDistance(patch, tiles.at(-1)!));
      if (gaps[index] > gaps[furthest]) furthest = index;
    });
    // Once every patch has its tile, the rest are out of any patch's reach.
    tiles.push(gaps[furthest] > 0 ? patches[furthest] : patches[0].map(() => 2));
  }
  for (let round = 0; round < ROUNDS; round++) tiles = recentred(tiles, patches);
  return Float32Array.from(tiles.flatMap((tile) => [...tile]));
}

function recentred(tiles: readonly Float32Array[], patches: readonly Float32Array[]): Float32Array[] {
  const members = tiles.map((): Float32Array[] => []);
  for (const patch of patches) members[nearestTo(patch, tiles)].push(patch);
  return members.map((own, index) =>
    tiles[index].map((old, at) => (own.length > 0 ? own.reduce((sum, patch) => sum + patch[at], 0) / own.length : old)),
  );
}
