import { describe, expect, test } from '@jest/globals';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { jointIndex, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { ballAfter } from '../../dist/arenas/football/rules/ball-path.js';
import { AT_EASE, episodeOf } from '../motor/support.js';

const drill = (name, seed, physics = 'stand-in') => episodeOf({ task: `football/${name}`, options: { physics } }, seed);
const SEEDS = [...Array(20).keys()];
const apart = (one, other) => Math.hypot(one.x - other.x, one.z - other.z);
const playerOf = ({ body }) => new Vec3().load(body.pose);
const isWithin = (value, least, most) => value >= least - 1e-6 && value <= most + 1e-6;

/** Sets the ball rolling, as a touch would. */
const strike = ({ ball }, velocity) => ball.place(new Vec3().copy(ball.position), velocity);

test("an opponent's orders are for its own end of the pitch", async () => {
  const { game, end } = await drill('tackle', 1);
  const [{ halfLength }, opponent] = [game.pitch, game.players[1]];
  opponent.order('shoot');
  expect(opponent.target.z).toBe(-halfLength);
  opponent.order('keep');
  expect(opponent.target.z).toBeGreaterThan(halfLength - 1.6);
  await end();
});

test('the jump to a kick-off after an own goal earns nothing', async () => {
  const episode = await episodeOf({ task: 'football/shoot', rewards: { ballCloser: 1 }, options: { seconds: 1 } });
  episode.game.play.placeBall(new Vec3(0, 0, -11), new Vec3(0, 0, -6));
  const returns = [];
  episode.play(() => returns.push(episode.metrics().return));
  expect(episode.game.score).toEqual([0, 1]);
  expect(episode.metrics().return - returns[1]).toBeLessThan(-0.5);
  await episode.end();
});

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

describe('a ball that nobody meets', () => {
  /** The ball in each step of an episode whose player is taken away, after where that player stood. */
  async function flight(name, seed) {
    const episode = await drill(name, seed);
    const { body, ball, play } = episode.game;
    const [place, path] = [playerOf(episode.game), []];
    body.setPose(standingPose(...(name === 'receive' ? [100, 10] : [8, name === 'keep' ? 10 : -10])));
    while (!episode.game.finished && play.score[1] === 0) {
      path.push({ ...ball.position, speed: Math.hypot(ball.velocity.x, ball.velocity.z) });
      episode.game.step(AT_EASE);
    }
    const { success } = episode.metrics();
    await episode.end();
    return { place, path, success, conceded: play.score[1] };
  }

  test('in keep goes in below 1 m, past a keeper who stood on the bisector', async () => {
    const heights = [];
    for (const seed of SEEDS) {
      const { place, path, success, conceded } = await flight('keep', seed);
      const [shot, last, before] = [path[0], path.at(-1), path.at(-2)];
      const bearingOf = ({ x, z }) => Math.atan2(shot.x - x, shot.z - z);
      const [goal, left, right] = [0, 2.5, -2.5].map((x) => ({ x, z: -12 }));
      expect([conceded, success]).toEqual([1, 0]);
      expect([isWithin(apart(shot, goal), 6, 10), isWithin(shot.speed, 8, 12)]).toEqual([true, true]);
      expect(Math.abs(bearingOf(goal))).toBeLessThan((35 * Math.PI) / 180);
      expect(bearingOf(place)).toBeCloseTo((bearingOf(left) + bearingOf(right)) / 2, 3);
      expect((place.z + 12) / Math.cos(bearingOf(place))).toBeCloseTo(1.5, 3);
      heights.push(last.y + ((last.y - before.y) * (-12 - last.z)) / (last.z - before.z));
    }
    expect([Math.min(...heights) < 0.15, isWithin(Math.max(...heights), 0.8, 1.02)]).toEqual([true, true]);
  });

  test('in first-time crosses within 3 m at 2 to 5 m/s, 6 to 10 m from the goal', async () => {
    for (const seed of SEEDS) {
      const { place, path } = await flight('first-time', seed);
      // Where it crosses the line from the player to the goal.
      const aside = ({ x, z }) => Math.abs(x * (place.z - 12) - (z - 12) * place.x);
      const [crossing] = path.toSorted((one, other) => aside(one) - aside(other));
      expect([apart(crossing, place) < 3.1, isWithin(apart(crossing, { x: 0, z: 12 }), 5.9, 10.1)]).toEqual([
        true,
        true,
      ]);
      expect(isWithin(crossing.speed, 1.85, 5.15)).toBe(true);
    }
  });

  test('in receive comes from 5 to 10 m, and passes within 1.5 m at 2.5 to 5 m/s', async () => {
    for (const seed of SEEDS) {
      const { place, path, success } = await flight('receive', seed);
      const [nearest] = path.toSorted((one, other) => apart(one, place) - apart(other, place));
      expect([isWithin(apart(path[0], place), 5, 10), apart(nearest, place) < 1.51, success]).toEqual([true, true, 0]);
      expect(isWithin(nearest.speed, 2.4, 5.1)).toBe(true);
    }
  });
});

describe('the starts of several players', () => {
  test('in pass, the ball is 1 to 3 m away, and a team-mate 5 to 12 m from it goes at up to 2 m/s', async () => {
    for (const seed of SEEDS) {
      const { game, end } = await drill('pass', seed);
      const [, mate] = game.players;
      expect([isWithin(game.gapToBall, 1, 3), isWithin(mate.gapToBall, 5, 12)]).toEqual([true, true]);
      expect(Math.hypot(...mate.state.legs[0].velocity)).toBeLessThan(2);
      await end();
    }
  });

  test('in tackle, the player stands between its goal and an opponent who has the ball 12 m from it', async () => {
    const { game, end } = await drill('tackle', 1);
    const [goal, opponent] = [{ x: 0, z: -12 }, game.players[1]];
    expect(apart(game.ball.position, goal)).toBeCloseTo(12, 3);
    expect([apart(game.place, goal) < 10, opponent.gapToBall < 1.01]).toEqual([true, true]);
    expect([opponent.drill.name, opponent.target]).toMatchObject(['dribble', goal]);
    await end();
  });

  test.each([
    [0.15, 0],
    [3, 1],
  ])('in weave, a player who passes %d m from another', async (metres, success) => {
    const episode = await drill('weave', 1, 'rapier');
    const { game } = episode;
    const { x, z } = game.players[1].place;
    game.body.setPose(standingPose(x + metres, z));
    game.step(new Float32Array(5 * AT_EASE.length).map((_, at) => AT_EASE[at % AT_EASE.length]));
    game.body.setPose(standingPose(0, 15));
    expect(episode.metrics().success).toBe(success);
    await episode.end();
  });
});

describe('success', () => {
  test.each([
    ['keep', 'is parried clear', [0, 0, 6], 1],
    ['keep', 'trickles in long after the touch', [0.3, 0, -1.2], 0],
    ['receive', 'is stopped', [0, 0, 0], 1],
    ['receive', 'runs away', [0, 0, 2], 0],
  ])('in %s, a ball that %s', async (name, _, velocity, success) => {
    const episode = await drill(name, 0);
    const { play, place } = episode.game;
    play.placeBall(new Vec3(place.x + 0.7, 0, place.z), new Vec3(...velocity));
    episode.game.state.touches = 1;
    play.lastContact.player = 0;
    episode.play();
    expect(episode.metrics().success).toBe(success);
  });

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
    game.state.touches = touches;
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
    episode.game.play.ball.place(new Vec3(wide, 0, 8), new Vec3(0, 0, 8));
    episode.play();
    expect(episode.metrics().success).toBe(success);
    await episode.end();
  });
});

test.each([
  ['rolls', [6, 0, 0]],
  ['trickles', [2, 0, 0]],
  ['flies and bounces', [8, 4, 0]],
])('a ball that %s goes as far in the stand-in as in a match, and about where it is foreseen', async (_, velocity) => {
  const ends = [];
  let foreseen;
  for (const physics of ['rapier', 'stand-in']) {
    const { game, end } = await drill('dribble', 0, physics);
    game.play.placeBall(new Vec3(5, 0, 0), new Vec3(...velocity));
    foreseen = ballAfter(game.ball, 1, new Vec3());
    for (let step = 0; step < 30; step++) game.step(AT_EASE);
    ends.push({ ...game.ball.position });
    await end();
  }
  expect(apart(...ends)).toBeLessThan(0.05);
  expect(apart(ends[0], foreseen)).toBeLessThan(0.5);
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
    game.play.placeBall(new Vec3(0.13, 0, 0.33));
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
