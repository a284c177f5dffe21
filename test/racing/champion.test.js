import { expect, test } from '@jest/globals';
import { evaluate } from '../../dist/index.js';

test('champion laps a circuit that it never trained on cleanly, and faster than pursuit', async () => {
  const trial = { task: 'racing/time-trial', options: { track: 'crossover', laps: 2 }, episodes: 1 };
  const [champion, pursuit] = [
    await evaluate({ ...trial, agent: 'champion' }),
    await evaluate({ ...trial, agent: 'pursuit' }),
  ];
  expect(champion.metrics.cleanLaps).toBe(1);
  expect(champion.metrics.lapTime).toBeLessThan(pursuit.metrics.lapTime);
});

test('champion takes most of the points from pursuit', async () => {
  const race = { task: 'racing/race', options: { laps: 2 }, episodes: 2 };
  const { metrics } = await evaluate({ ...race, agent: 'champion', against: 'pursuit' });
  expect(metrics.points).toBeGreaterThan(0.6);
});
