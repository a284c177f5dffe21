import { describe, expect, test } from '@jest/globals';
import { MOTION, standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { JOINTS, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { football } from '../../dist/arenas/football/rules/arena.js';
import { layOut, rangesOf } from '../../dist/core/layout.js';
import { Random } from '../../dist/core/math/random.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { planMatch } from '../../dist/index.js';
import { largestDifference, newGame, pileUp, play } from './support.js';

const rulesOf = (options) => football.rules(football.options.parse(options));

function observed(game, player) {
  const { size, fields } = layOut(rulesOf({ players: game.teams[0] }).observation);
  const flat = new Float32Array(size);
  game.observe(player, flat, 0);
  return {
    flat,
    ...Object.fromEntries(fields.map(({ name, offset, size }) => [name, flat.slice(offset, offset + size)])),
  };
}

const near = (...values) => values.map((value) => expect.closeTo(value, 2));

describe('observations', () => {
  test('show the game from where the player stands', () => {
    const game = newGame();
    game.placePlayer(0, standingPose(2, 3, Math.PI / 2), new Float64Array(MOTION.size).with(MOTION.velocity, 1));
    game.placePlayer(1, standingPose(2, 7, Math.PI));
    game.placeBall(new Vec3(6, 1, 2), new Vec3(0, 0, -2));
    const seen = observed(game, 0);
    const fields = ['up', 'velocity', 'position', 'heading', 'ball', 'ballVelocity', 'goal', 'ownGoal', 'edges'];
    expect(Object.fromEntries([...fields, 'teammates'].map((name) => [name, [...seen[name]]]))).toEqual({
      up: near(0, 1, 0),
      velocity: near(0, 0, 1),
      position: near(2, 3),
      heading: near(1, 0),
      ball: near(1, 1, 4),
      ballVelocity: near(2, 0, 0),
      goal: near(-9, -2),
      ownGoal: near(15, -2),
      edges: near(7, 11, 9, 15),
      teammates: near(-4, seen.height[0], 0, 0, 0, 1, 0, 0),
    });
    expect([...seen.groundContacts]).toEqual([1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]);
    game.dispose();
  });

  test('are the same for either side in the same position', () => {
    const games = [1, -1].map((sign) => {
      const game = newGame();
      // prettier-ignore
      [[1, -2, 0.3], [-4, -6, 2], [3, 5, -1], [-2, 8, 4]].forEach(([x, z, heading], player) => {
        const pose = standingPose(sign * x, sign * z, heading + (sign < 0 ? Math.PI : 0));
        game.placePlayer(sign > 0 ? player : (player + 2) % 4, pose);
      });
      game.placeBall(new Vec3(sign * 2, 0, sign), new Vec3(sign, 0, sign * 3));
      return game;
    });
    for (const player of [0, 1, 2, 3]) {
      const difference = largestDifference(observed(games[0], player).flat, observed(games[1], (player + 2) % 4).flat);
      expect(difference).toBeLessThan(1e-4);
    }
    for (const game of games) game.dispose();
  });
});

describe('options', () => {
  test.each([1, 2, 3])('%i a side start in their own halves, where the seed puts them', (players) => {
    const games = [1, 2].map((seed) => newGame({ players, width: 8, length: 12 }, undefined, seed));
    const halves = games[0].players.map(({ pose }) => Math.sign(pose[2]));
    expect(halves).toEqual([...Array(players).fill(-1), ...Array(players).fill(1)]);
    expect(games[0].hash()).not.toBe(games[1].hash());
    for (const game of games) game.dispose();
  });

  test('a match lasts as long as it is asked to', () => {
    const game = newGame({ seconds: 0.5, players: 1 });
    expect([rulesOf({ seconds: 0.5 }).maxSteps, rulesOf({}).maxSteps]).toEqual([15, 2700]);
    expect([14, 1].map((steps) => (play(game, steps), game.finished))).toEqual([false, true]);
    game.dispose();
  });

  test.each([{ players: 12 }, { width: 2 }, { control: 'velocity' }, { standUpAfter: -1 }])(
    '%j is refused',
    async (options) => {
      const planning = planMatch({ arena: 'football', agents: ['idle', 'idle'], options });
      await expect(planning).rejects.toThrow(`Bad football-v3 option ${Object.keys(options)[0]}=`);
    },
  );
});

describe('no body leaves the world', () => {
  const cases = ['position', 'torque'].flatMap((control) => [1, 4, 15].map((hold) => [control, hold]));
  test.each(cases)(
    'from a pile-up, under %s control that swings between its bounds every %i steps',
    (control, hold) => {
      const game = newGame({ control, standUpAfter: 0 });
      const ranges = rangesOf(layOut(rulesOf({ control }).action));
      const random = new Random(hold);
      const actions = new Float32Array(4 * JOINTS.length);
      pileUp(game);
      for (let step = 0; step < 120; step++) {
        if (step % hold === 0)
          actions.forEach((_, i) => (actions[i] = ranges[i % JOINTS.length][['min', 'max'][random.below(2)]]));
        game.step(actions);
        for (const [player, { pose }] of game.players.entries()) {
          expect(observed(game, player).flat.every(Number.isFinite)).toBe(true);
          expect([pose[1] > -0.1 && pose[1] < 3, Math.hypot(pose[0], pose[2]) < 9]).toEqual([true, true]);
        }
      }
      game.dispose();
    },
  );

  test('nor when it is thrown at the fence', () => {
    const game = newGame({}, [1, 0]);
    const motion = new Float64Array(MOTION.size);
    motion.set([30, 5, 30], MOTION.velocity);
    game.placePlayer(0, standingPose(8, 10).with(POSE.position + 1, 2), motion);
    play(game, 60);
    const [x, , z] = game.players[0].pose;
    expect([x > 8 && x < 12, z > 10 && z < 15]).toEqual([true, true]);
    game.dispose();
  });
});
