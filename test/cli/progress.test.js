import { expect, test } from '@jest/globals';
import { progressBar } from '../../dist/cli/progress.js';

test('the time left never has sixty seconds', async () => {
  const { options } = await progressBar('{eta_formatted}', true);
  expect([7, 59, 1499].map(options.formatTime)).toEqual(['7s', '59s', '24m59s']);
});
