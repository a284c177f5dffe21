import { expect, test } from '@jest/globals';
import { football } from '../../dist/arenas/football/rules/arena.js';
import { nameFields } from '../../dist/agents/bot.js';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { layOut } from '../../dist/core/layout.js';
import { decay, Vec3 } from '../../dist/core/math/index.js';

const options = football.options.parse({ players: 1 });
const layout = layOut(football.rules(options).observation);

function seenBy(game, player) {
  const flat = new Float32Array(layout.size);
  game.observe(player, flat, 0);
  return nameFields(layout, flat)[0];
}

test.each([
  ['rolls', [0, 0, -5], [3, 0, 4], 0.5],
  ['is shot along the ground', [0, 0, -9], [0, 0, 10], 0.5],
  ['is lofted', [0, 0, -8], [0, 5, 7], 0.5],
  ['comes back off a line', [6, 0, 0], [5, 0, 1], 0.2],
])('both sides foresee where a ball that %s will be', (_, place, velocity, metres) => {
  const game = football.create({ options, seed: 0 });
  for (const player of [0, 1]) game.placePlayer(player, standingPose(-7, 3 * player));
  game.placeBall(new Vec3(...place), new Vec3(...velocity));
  const [path, opposite] = [0, 1].map((player) => seenBy(game, player).ballPath);
  let steps = 0;
  [0.5, 1, 2, 4].forEach((seconds, index) => {
    for (; steps < 30 * seconds; steps++) game.step(new Float32Array(112));
    const [x, y, z] = path[index];
    expect(new Vec3(x, y, z).subtract(game.ball.position).length()).toBeLessThan(metres);
    expect([...opposite[index]]).toEqual([-x, y, -z]);
  });
  game.dispose();
});

test('decay is the exponential', () => {
  for (const x of [0, 0.01, 1, 4, 12]) expect(decay(x) / Math.exp(-x)).toBeCloseTo(1, 4);
});
