import { describe, expect, test } from '@jest/globals';
import { isDown } from '../../dist/core/bodies/humanoid/footing.js';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { Random } from '../../dist/core/math/random.js';
import { PRACTICE_LAYOUTS } from '../../dist/arenas/humanoid/rules/layout.js';
import { framePose } from '../../dist/mocap/clip.js';
import { mirror, trim } from '../../dist/mocap/edit.js';
import { shuffle, standStill } from '../../dist/mocap/repertoire/shuffle.js';
import { Environment } from '../../dist/training/environment/environment.js';
import { mirrorOf } from '../../dist/arenas/humanoid/tasks/columns.js';
import { retryAFailure } from '../../dist/arenas/humanoid/tasks/retries.js';
import { walk } from '../mocap/support/walker.js';
import { writeBvh } from '../mocap/support/writers.js';
import { scratchFolder } from '../support/cli.js';
import { library, openTask } from '../training/support.js';
import { AT, AT_EASE, clipFile, episodeOf, onChair, onStairs, posed } from './support.js';

const folder = scratchFolder();
let files = 0;
const tracking = (clips, options, starts) => ({
  task: 'humanoid/track',
  options: { clips: clipFile(folder.path(`${files++}.tlclips`), clips), ...options },
  starts,
});
/** Stands the body up afresh before each step, as no agent could. */
const propUp = ({ body }) => body.setPose(standingPose());

describe('humanoid/track', () => {
  test.each([
    [2, 2],
    [12, 10],
  ])('a clip of %d s is complete after %d s', async (length, seconds) => {
    const episode = await episodeOf(tracking([standStill(length)]));
    expect(episode.play(propUp)).toBe('truncated');
    expect(episode.metrics()).toMatchObject({ completion: 1, seconds: expect.closeTo(seconds) });
    expect(episode.metrics().error).toBeLessThan(0.01);
    await episode.end();
  });

  test('fails once the root is 1 m from its reference, however good the pose', async () => {
    const episode = await episodeOf(tracking([posed('glide', 4, (pose, time) => (pose[0] = 0.45 * time))]));
    expect(episode.play(propUp)).toBe('terminated');
    expect(episode.metrics()).toMatchObject({ completion: 0, seconds: expect.closeTo(1 / 0.45, 1) });
    expect(episode.metrics().error).toBeLessThan(0.01);
    await episode.end();
  });

  test('fails at the first step with a mean body error above 0.3 m, as when the reference tips over', async () => {
    const tipping = posed('tip', 1, (pose, time) => pose.set([Math.sin(time), 0, 0, Math.cos(time)], 3));
    const episode = await episodeOf(tracking([tipping]));
    let before;
    episode.play((game) => {
      before = game.gauges.state.error;
      propUp(game);
    });
    const { error, rootError } = episode.game.gauges.state;
    expect([before <= 0.3, error > 0.3, rootError < 0.1]).toEqual([true, true, true]);
    expect(episode.metrics().completion).toBe(0);
    await episode.end();
  });

  test('measures the slip of planted feet, and the jerk', async () => {
    const episode = await episodeOf(tracking([standStill(1)]));
    episode.play(({ body, steps }) => body.setPose(standingPose(0.5 * ((steps + 1) / 30) ** 3)));
    const { footSlip, jerk } = episode.metrics();
    expect(footSlip).toBeCloseTo(0.5, 1);
    expect(jerk).toBeGreaterThan(3);
    await episode.end();
  });

  test('the start "shoved" gives one shove of the stated size, from a side that the seed picks', async () => {
    const bearings = [];
    for (const seed of [1, 2]) {
      const { game, end } = await episodeOf(tracking([], { shove: 40 }, { shoved: 1 }), seed);
      expect(game.shoves.map(({ x, z }) => Math.hypot(x, z))).toEqual([expect.closeTo(40)]);
      bearings.push(Math.atan2(game.shoves[0].x, game.shoves[0].z));
      await end();
    }
    expect(bearings[0]).not.toBeCloseTo(bearings[1]);
  });

  test('after the start "fall" it cannot fail, nor complete, until it has got up', async () => {
    const episode = await episodeOf(tracking([], { seconds: 1, giveUp: true }, { fall: 1 }));
    expect(episode.play()).toBe('truncated');
    expect(episode.metrics().completion).toBe(0);
    await episode.end();
  });

  test('the start "retry" goes back to before a failure of the same games', async () => {
    const glide = posed('glide', 4, (pose, time) => (pose[0] = 0.45 * time));
    const environment = new Environment(await openTask(tracking([glide], {}, { clip: 1 })), {}, new Float32Array());
    await environment.begin(0);
    const { game, episode } = environment;
    expect(retryAFailure(game, new Random(0))).toBe(false);
    do {
      propUp(game);
      environment.step(AT_EASE, 0);
    } while (!episode.settle(new Float32Array(1), 0));

    await environment.begin(1);
    expect(retryAFailure(environment.game, new Random(0))).toBe(true);
    const secondsBefore = game.steps / 30 - environment.game.reference.poses[0] / 0.45;
    expect([secondsBefore >= 0.5, secondsBefore <= 2]).toEqual([true, true]);
    await environment.end();
  });

  test('a mirrored motion gives the mirrored observation', async () => {
    const clip = trim(shuffle({ left: 0.2, ahead: 0.5, turn: 1 }, 2), 0.1);
    const seen = [];
    for (const each of [clip, mirror(clip)]) {
      const { game, observe, end } = await episodeOf(tracking([each]));
      game.body.setPose(framePose(each, 3), game.body.motion.slice());
      seen.push(observe());
      await end();
    }
    const mirrored = mirrorOf(PRACTICE_LAYOUTS.observation).map(({ from, sign }) => sign * seen[0][from]);
    // The body is symmetrical to within a few millimetres.
    expect([...seen[1]]).toEqual(mirrored.map((value) => expect.closeTo(value, 1.7)));
    expect(Math.abs(seen[0][AT.referenceGap])).toBeGreaterThan(0.01);
  });

  test('a snapshot repeats to the bit', async () => {
    const { game, end } = await episodeOf(tracking([shuffle({ left: 0, ahead: 0.3, turn: 0 }, 2)], { jostle: 20 }));
    const playOn = () => {
      for (let step = 0; step < 10; step++) game.step(AT_EASE);
      return [game.hash(), game.stats()];
    };
    playOn();
    const snapshot = game.snapshot();
    const first = playOn();
    game.restore(snapshot);
    expect(playOn()).toEqual(first);
    await end();
  });
});

describe('clips', () => {
  const evaluate = (request) => library.evaluate({ ...request, agent: 'idle', episodes: 3 });

  test('those that cannot be tracked are named, and change nothing for the rest', async () => {
    const clean = await evaluate(tracking([standStill(1)]));
    const mixed = await evaluate(tracking([onStairs, standStill(1), onChair]));
    expect(mixed.metrics).toEqual(clean.metrics);
    expect(mixed.notes).toEqual([expect.stringMatching(/stairs\.bvh/), expect.stringMatching(/chair\.bvh/)]);
    await expect(evaluate(tracking([onStairs]))).rejects.toThrow(/No clip .* can be tracked.*stairs\.bvh/s);
  });

  test('raw files are found at any depth, and split by subject', async () => {
    folder.write('raw/a/b/35_01.bvh', writeBvh(walk()));
    folder.write('raw/broken.bvh', 'HIERARCHY');
    folder.write('raw/notes.txt', 'ignored');
    const request = (split) => ({ task: 'humanoid/track', options: { clips: folder.path('raw'), split } });
    expect((await evaluate(request('held-out'))).notes).toEqual([expect.stringMatching(/broken\.bvh/)]);
    await expect(evaluate(request('train'))).rejects.toThrow(/None of these subjects is in the train split: 35/);
  });
});

describe('humanoid/get-up', () => {
  const task = 'humanoid/get-up';

  test('starts on the ground, on its front or its back', async () => {
    const lies = new Set();
    for (let seed = 0; seed < 6; seed++) {
      const { game, observe, end } = await episodeOf({ task }, seed);
      expect(isDown(game.body)).toBe(true);
      const chestUp = observe()[AT.up + 2];
      lies.add(chestUp > 0 ? 'back' : 'front');
      await end();
    }
    expect([...lies].sort()).toEqual(['back', 'front']);
  });

  test.each([
    ['in 6 s', (steps) => steps >= 179, 1],
    ['a step later', (steps) => steps >= 180, 0],
    ['for less than 2 s at a time', (steps) => steps % 61 < 60, 0],
  ])('standing %s', async (_, isUp, success) => {
    const episode = await episodeOf({ task, options: { seconds: 9 } });
    const lying = episode.game.body.pose.slice();
    episode.play(({ body, steps }) => body.setPose(isUp(steps) ? standingPose() : lying));
    expect(episode.metrics().success).toBe(success);
    await episode.end();
  });
});
