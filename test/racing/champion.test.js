import { expect, test } from '@jest/globals';
import { evaluate } from '../../dist/index.js';

test('champion laps a circuit that it never trained on cleanly, and within 2% of pursuit', async () => {
  const trial = { task: 'racing/time-trial', options: { track: 'crossover', laps: 2 }, episodes: 1 };
  const [champion, pursuit] = [
    await evaluate({ ...trial, agent: 'champion' }),
    await evaluate({ ...trial, agent: 'pursuit' }),
  ];
  expect(champion.metrics.cleanLaps).toBe(1);
  expect(champion.metrics.lapTime).toBeLessThan(1.02 * pursuit.metrics.lapTime);
});
