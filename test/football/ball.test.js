import { describe, expect, test } from '@jest/globals';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { jointIndex, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { Random } from '../../dist/core/math/random.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { newGame, play } from './support.js';

/** One player, well out of the way. */
function emptyPitch(options) {
  const game = newGame(options, [1, 0]);
  game.placePlayer(0, standingPose(-game.pitch.halfWidth - 1.5, 0));
  return game;
}

describe('the lines', () => {
  test.each([
    ['touchline', [8, 0, 0], [10, 0, 0]],
    ['goal line', [5, 0, 11], [0, 0, 10]],
    ['goal line, over the bar', [0, 3, 11], [0, 0, 30]],
    ['corner, from high up', [-8.5, 9, -11.5], [-28, 0, -28]],
    ['touchline, at a crawl', [8.95, 0, 0], [0.3, 0, 0]],
  ])('the ball comes back in at the %s', (_, position, velocity) => {
    const game = emptyPitch();
    game.placeBall(new Vec3(...position), new Vec3(...velocity));
    play(game, 15);
    expect(game.ball.velocity.dot(new Vec3(...velocity))).toBeLessThan(0);
    expect(Math.abs(game.ball.position.x)).toBeLessThan(8.9);
    expect(Math.abs(game.ball.position.z)).toBeLessThan(11.9);
    expect(game.score).toEqual([0, 0]);
    game.dispose();
  });

  test('however it is hit, it stays on a pitch of any size or goes in a goal', () => {
    const game = emptyPitch({ width: 8, length: 12 });
    const random = new Random(1);
    const draw = (most) => random.between(-most, most);
    for (let shot = 0; shot < 40; shot++) {
      game.placeBall(new Vec3(draw(4), 1 + draw(1), draw(6)), new Vec3(draw(60), draw(20), draw(60)));
      for (let step = 0; step < 15; step++) {
        play(game, 1);
        const { x, y, z } = game.ball.position;
        expect([Math.abs(x) <= 4, y > -0.25, Math.abs(z) <= (Math.abs(x) < 2.6 ? 6.11 : 6)]).toEqual([
          true,
          true,
          true,
        ]);
      }
    }
    game.dispose();
  });

  test.each([1, -1])('the whole ball over the line is a goal, and play restarts (towards z = %i)', (sign) => {
    const game = newGame();
    game.placeBall(new Vec3(1, 0, sign * 11), new Vec3(0, 0, sign * 5));
    const events = play(game, 9);
    expect(events).toEqual([{ type: 'goal', team: sign > 0 ? 0 : 1 }]);
    expect(game.score).toEqual(sign > 0 ? [1, 0] : [0, 1]);
    expect([game.ball.position.x, game.ball.position.z]).toEqual([0, 0]);
    game.dispose();
  });

  test('a ball that stops on the line is no goal, and one that flies in at an angle is', () => {
    const game = emptyPitch();
    game.placeBall(new Vec3(0, 0, 12), new Vec3(0, 0, 0.03));
    play(game, 60);
    expect(game.ball.position.z).toBeGreaterThan(12);
    expect(game.score).toEqual([0, 0]);
    game.placeBall(new Vec3(1.9, 1, 11.7), new Vec3(26, 0, 28));
    play(game, 2);
    expect(game.score).toEqual([1, 0]);
    game.dispose();
  });
});

describe('the ball never tunnels', () => {
  test.each([10, 25, 40])('through a post or a shin at %i m/s', (speed) => {
    const game = newGame({}, [1, 0]);
    for (let gap = 0.5; gap < 1.2; gap += 0.07) {
      game.placePlayer(0, standingPose());
      game.placeBall(new Vec3(0.115, 0.35, gap), new Vec3(0, 0.5, -speed));
      expect(play(game, 6)).toContainEqual({ type: 'touch', team: 0, player: 0 });
      expect(game.ball.velocity.z).toBeGreaterThan(0);
      game.placeBall(new Vec3(2.55, 1, 12 - gap), new Vec3(0, 0, speed));
      play(game, 1 + Math.ceil(36 / speed));
      expect(game.ball.velocity.z).toBeLessThan(0);
    }
    expect(game.score).toEqual([0, 0]);
    game.dispose();
  });

  test('through the ground', () => {
    const game = emptyPitch();
    for (let height = 1; height < 1.7; height += 0.1) {
      game.placeBall(new Vec3(0, height, 0), new Vec3(0, -40, 0));
      play(game, 4);
      expect(game.ball.position.y).toBeGreaterThan(0.5);
    }
    game.dispose();
  });

  test('nor does a kicking foot pass through it, wherever in the swing they meet', () => {
    const game = newGame({}, [1, 0]);
    const [hip, knee] = ['lfemurrx', 'ltibiarx'].map(jointIndex);
    const windUp = standingPose();
    windUp[POSE.position + 1] += 0.06;
    Object.assign(windUp.subarray(POSE.angles), { [hip]: 0.34, [knee]: 1.9, [jointIndex('lfootrx')]: 0.3 });
    const targets = Float32Array.from(windUp.subarray(POSE.angles)).with(hip, -1.2);
    for (let ahead = 0.1; ahead < 0.38; ahead += 0.02) {
      game.placePlayer(0, windUp);
      game.placeBall(new Vec3(0.12, 0, ahead));
      for (let step = 0; step < 8; step++) {
        game.players[0].carry(windUp);
        game.step(step === 0 ? targets : targets.with(knee, 0));
      }
      const { x, z } = game.ball.velocity;
      expect(z).toBeGreaterThan(10);
      expect(Math.abs(x / z)).toBeLessThan(0.3);
    }
    game.dispose();
  });
});
