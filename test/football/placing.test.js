import { afterAll, expect, test } from '@jest/globals';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { football } from '../../dist/arenas/football/rules/arena.js';

const game = football.create({ options: football.options.parse({}), seed: 0 });
afterAll(() => game.dispose());

test.each([
  ['placePlayer', [0, [0, 5]], 'pose is 63 numbers, not 2'],
  ['placePlayer', [0, standingPose().with(1, NaN)], 'not finite'],
  ['placePlayer', [0, new Float64Array(63)], 'cannot be all zeros'],
  ['placePlayer', [0, standingPose(), [1, 0, 0]], 'motion is 62 numbers, not 3'],
  ['placePlayer', [4, standingPose()], 'no player 4'],
  ['placeBall', [[0, 5]], 'finite x, y and z'],
])('%s refuses what is no place (%#), and leaves the game as it was', (method, given, message) => {
  const before = game.hash();
  expect(() => game[method](...given)).toThrow(message);
  expect(game.hash()).toBe(before);
});
