import { expect, test } from '@jest/globals';
import { blocker } from '../../dist/arenas/racing/bots/blocker.js';
import { pursuit } from '../../dist/arenas/racing/bots/pursuit.js';
import { asTrack, driveOn, newRace, oval } from './support.js';

const track = asTrack(oval());

/** How far a car on the racing line moves in a second, with another 3 m to its left and so far behind. */
function moveOf(bot, behind, field = { teams: 2 }) {
  const race = newRace({ track, ...field });
  race.place(0, 860, -5.9, 0, 40);
  race.place(1, 860 - behind, -2.9, 0, 40);
  driveOn(race, () => race.seconds >= 1, bot);
  return race.entries[0].car.state.offset + 5.9;
}

test('blocker moves across to cover a rival, where pursuit keeps its line', () => {
  expect(moveOf(blocker, 15) - moveOf(pursuit, 15)).toBeGreaterThan(0.3);
});

test.each([
  ['a rival that is alongside', 2, undefined],
  ['a rival that is far behind', 40, undefined],
  ['a teammate', 15, { players: 2 }],
])('it drives as pursuit does with %s', (_, behind, field) => {
  expect(moveOf(blocker, behind, field)).toBe(moveOf(pursuit, behind, field));
});
