const TURN_MS = 500;

export const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];

/**
 * Units of work per second for each contender, a function that does a little work and returns how much.
 * They take turns, so that a slow spell of the machine falls on all alike. The first round only warms up.
 */
export async function rates(contenders, rounds = 5) {
  const samples = contenders.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, work] of contenders.entries()) {
      const start = performance.now();
      let done = 0;
      while (performance.now() - start < TURN_MS) done += await work();
      if (round > 0) samples[index].push((1000 * done) / (performance.now() - start));
    }
  }
  return samples.map(median);
}
