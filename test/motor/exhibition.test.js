import { expect, test } from '@jest/globals';
import { FRAMES_SIZE } from '../../dist/core/bodies/humanoid/kinematics.js';
import exhibition from '../../dist/arenas/humanoid/tasks/exhibition.js';
import { fromRoot } from '../support/cli.js';

/** Where the body and its ghost are, a third of a second after a tap. */
async function after(tap) {
  const options = exhibition.options.parse({ build: fromRoot('builds/humanoid/motor'), start: 'shoved', shove: 60 });
  const game = exhibition.create({ options, seed: 0 });
  for (let step = 0; step < 10; step++) await game.step(Float32Array.from(step === 0 ? tap : [0, 0]));
  const poses = new Float32Array(exhibition.scene({ options }).bodies.length * 7);
  game.poses(poses);
  game.dispose();
  return { x: poses[0], z: poses[2], ghost: poses[FRAMES_SIZE] };
}

test('a person shoves the body the way that it faces, and its ghost stays aside', async () => {
  const [alone, ahead, left] = [await after([0, 0]), await after([1, 0]), await after([0, 1])];
  expect(ahead.z - alone.z).toBeGreaterThan(0.05);
  expect(left.x - alone.x).toBeGreaterThan(0.05);
  expect([alone.ghost, left.ghost]).toEqual([1, 1]);
});
