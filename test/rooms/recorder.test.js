import { expect, test } from '@jest/globals';
import { Recorder } from '../../dist/server/rooms/recorder.js';

test('a class that opens a replay all at once takes turns, and only a flood is refused', async () => {
  let [running, most] = [0, 0];
  const pool = {
    async record() {
      most = Math.max(most, ++running);
      await new Promise(setImmediate);
      running--;
    },
  };
  const { load } = new Recorder(pool, new Map()).ofBytes(new Uint8Array());
  const outcomes = await Promise.allSettled(Array.from({ length: 300 }, load));
  expect(most).toBe(8);
  expect(outcomes.map(({ reason }) => reason?.status)).toEqual([...Array(264).fill(undefined), ...Array(36).fill(503)]);
});
