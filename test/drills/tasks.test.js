import { describe, expect, test } from '@jest/globals';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { jointIndex, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { AT_EASE, episodeOf } from '../motor/support.js';

const drill = (name, seed, physics = 'stand-in') => episodeOf({ task: `football/${name}`, options: { physics } }, seed);
const SEEDS = [...Array(20).keys()];
const apart = (one, other) => Math.hypot(one.x - other.x, one.z - other.z);
const playerOf = ({ body }) => new Vec3().load(body.pose);
const isWithin = (value, least, most) => value >= least - 1e-6 && value <= most + 1e-6;

/** Sets the ball rolling, as a touch would. */
const strike = ({ pitch, ball }, velocity) => pitch.ball.place(new Vec3().copy(ball.position), velocity);

describe('the rules of a start', () => {
  test.each([
    ['follow', 1, 2.5],
    ['dribble', 0.5, 1.5],
  ])("%s's point moves at %d to %d m/s, and turns every 2 to 4 s", async (name, slowest, fastest) => {
    const { legs } = (await drill(name, 1)).game.state;
    expect(legs.every(({ velocity }) => isWithin(Math.hypot(...velocity), slowest, fastest))).toBe(true);
    expect(legs.slice(1).every(({ step }, index) => isWithin(step - legs[index].step, 59, 121))).toBe(true);
    expect(legs.at(-1).step).toBeGreaterThan(11 * 30);
  });

  test.each([
    ['kick', [1, 3], [5, 10]],
    ['shoot', [0, 4], [6, 12]],
  ])('in %s, the ball is %j m from the player and %j m from the target', async (name, fromPlayer, fromTarget) => {
    for (const seed of SEEDS) {
      const { game } = await drill(name, seed);
      expect(isWithin(apart(playerOf(game), game.ball.position), ...fromPlayer)).toBe(true);
      expect(isWithin(game.ballDistance, ...fromTarget)).toBe(true);
    }
  });
});

describe('success', () => {
  test.each([
    [0.9, 1],
    [1.1, 0],
  ])('following at %d m, after a lost first 3 s', async (metres, success) => {
    const episode = await drill('follow', 2);
    episode.play(({ body, target, targetVelocity, state }) => {
      const next = new Vec3().copy(target).add(targetVelocity, 1 / 30);
      body.setPose(standingPose(next.x + (state.steps < 90 ? 20 : metres), next.z));
    });
    expect(episode.metrics()).toMatchObject({
      success,
      seconds: expect.closeTo(15),
      distance: expect.closeTo(metres, 1),
    });
  });

  test.each([
    [0, 2, 1],
    [0, 3, 0],
    [0.3, 1, 0],
  ])('a kick that is %d rad wide, after %d touches', async (wide, touches, success) => {
    const episode = await drill('kick', 3);
    const { game } = episode;
    const bearing = Math.atan2(game.target.x, game.target.z) + wide;
    game.body.setPose(standingPose(30, 30));
    game.pitch.scorer.state.stats[0].touches = touches;
    strike(game, new Vec3(Math.sin(bearing), 0, Math.cos(bearing)).scale(8));
    episode.play();
    expect(episode.metrics().success).toBe(success);
  });

  test.each([
    ['rapier', 0, 1],
    ['rapier', 4, 0],
    ['stand-in', 0, 1],
    ['stand-in', 4, 0],
  ])('in %s, a shot %d m from the middle of the goal', async (physics, wide, success) => {
    const episode = await episodeOf({ task: 'football/shoot', options: { physics, seconds: 2 } });
    episode.game.body.setPose(standingPose(0, -5));
    episode.game.pitch.ball.place(new Vec3(wide, 0, 8), new Vec3(0, 0, 8));
    episode.play();
    expect(episode.metrics().success).toBe(success);
    await episode.end();
  });
});

test("a ball that the stand-in kicks stops near where Rapier's does", async () => {
  const [hip, knee] = ['lfemurrx', 'ltibiarx'].map(jointIndex);
  const ends = [];
  for (const physics of ['rapier', 'stand-in']) {
    const { game, end } = await drill('dribble', 0, physics);
    game.body.setPose(
      standingPose()
        .with(POSE.angles + hip, -0.3)
        .with(POSE.angles + knee, 1.2),
    );
    game.pitch.placeBall(new Vec3(0.13, 0, 0.33));
    for (let step = 1; step <= 75; step++) {
      const swung = Math.min(1, step / 6);
      game.step(AT_EASE.with(hip, -0.3 - 0.6 * swung).with(knee, 1.2 - 0.7 * swung));
    }
    ends.push({ ...game.ball.position, touches: game.touches });
    await end();
  }
  expect(ends.map(({ z, touches }) => [z > 2.5, touches])).toEqual(Array(2).fill([true, 1]));
  expect(apart(...ends)).toBeLessThan(0.8);
});

test.each(['rapier', 'stand-in'])('in %s, a snapshot repeats to the bit', async (physics) => {
  const { game, end } = await drill('dribble', 4, physics);
  strike(game, new Vec3(1, 2, 0));
  const playOn = () => {
    for (let step = 0; step < 10; step++) game.step(AT_EASE);
    return [game.hash(), game.ballDistance];
  };
  playOn();
  const snapshot = game.snapshot();
  const first = playOn();
  game.restore(snapshot);
  expect(playOn()).toEqual(first);
  await end();
});

test('the velocity that a player is shown leads to where the target will be', async () => {
  const { game } = await drill('follow', 6);
  const foreseen = [];
  for (let step = 0; step < 200; step++) {
    foreseen.push(new Vec3().copy(game.target).add(game.foreseenVelocity(new Vec3()), 1.5));
    if (step >= 45) expect(apart(foreseen[step - 45], game.target)).toBeLessThan(1e-6);
    game.step(AT_EASE);
  }
});
