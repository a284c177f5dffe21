import { describe, expect, test } from '@jest/globals';
import { headingOf } from '../../dist/core/bodies/humanoid/heading.js';
import { lowestPoint } from '../../dist/core/bodies/humanoid/kinematics.js';
import { bodyIndex, jointIndex, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { Random } from '../../dist/core/math/random.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { clipSeconds, frameCount, framePose, measureClip } from '../../dist/mocap/clip.js';
import { bend, trim } from '../../dist/mocap/edit.js';
import { positionOf } from '../../dist/mocap/geometry.js';
import { importFile } from '../../dist/mocap/import-file.js';
import { randomOrders, Repertoire } from '../../dist/mocap/repertoire/repertoire.js';
import { isLocomotion, whyUntrackable } from '../../dist/mocap/repertoire/screening.js';
import { shuffle, standStill } from '../../dist/mocap/repertoire/shuffle.js';
import { framesOf } from '../../dist/mocap/retarget/body.js';
import { walk } from '../mocap/support/walker.js';
import { writeBvh } from '../mocap/support/writers.js';
import { scratchFolder } from '../support/cli.js';
import { onChair, onStairs, posed } from './support.js';

const { clip: walking } = importFile(scratchFolder().write('walk.bvh', writeBvh(walk({ seconds: 3 }))));
const { meanSpeed } = measureClip(walking);

const bearingAt = (clip, frame) => {
  const { x, z } = headingOf(framePose(clip, frame), new Vec3());
  return Math.atan2(x, z);
};

describe('edits', () => {
  test('bend turns the path and the body together, at the same speed', () => {
    const bent = bend(walking, 0.5);
    const [[x, , z], [nextX, , nextZ]] = [60, 61].map((frame) => framePose(bent, frame));
    expect(bearingAt(bent, 60) - bearingAt(walking, 60)).toBeCloseTo(1, 3);
    expect(Math.atan2(nextX - x, nextZ - z)).toBeCloseTo(1, 1);
    expect(measureClip(bent).meanSpeed).toBeCloseTo(meanSpeed, 3);
  });

  test('a shuffle keeps its standing foot in place, and lifts the other', () => {
    const clip = shuffle({ left: 0.25, ahead: 0.4, turn: 0 }, 1);
    const footAt = (name, frame) => positionOf(framesOf(framePose(clip, frame)), bodyIndex(name));
    expect(footAt('rfoot', 11).subtract(footAt('rfoot', 1)).length()).toBeLessThan(0.02);
    expect(footAt('lfoot', 6).y - footAt('rfoot', 6).y).toBeGreaterThan(0.05);
  });
});

describe('screening', () => {
  test('names what makes a clip impossible on flat ground', () => {
    expect([walking, standStill(2)].map(whyUntrackable)).toEqual([undefined, undefined]);
    expect(whyUntrackable(onStairs)).toMatch(/stairs/);
    expect(whyUntrackable(onChair)).toMatch(/chair/);
    expect(whyUntrackable(posed('cut', 1, (pose, time) => (pose[0] = time > 0.5 ? 2 : 0)))).toMatch(/a cut/);
    expect(whyUntrackable(standStill(0))).toMatch(/one frame/);
  });

  test('a kick is no locomotion', () => {
    const kick = posed(
      'kick',
      1,
      (pose, time) => (pose[POSE.angles + jointIndex('rfemurrx')] = -9 * Math.min(time, 0.15)),
    );
    expect([walking, kick].map(isLocomotion)).toEqual([true, false]);
  });
});

describe('a stitched sequence', () => {
  const repertoire = new Repertoire([walking]);

  test('starts, walks for longer than any clip, turns and stops as ordered', () => {
    // Ordered beyond the one clip, so that no step by formula will do, it takes the clip's quicker tempo.
    const clip = repertoire.sequence((time) => ({ left: 0, ahead: time < 7 ? 2 : 0, turn: time < 7 ? 0.3 : 0 }), 10);
    expect(clipSeconds(clip)).toBe(10);
    expect(measureClip(trim(clip, 2, 7)).meanSpeed).toBeCloseTo(1.1 * meanSpeed, 1);
    expect(bearingAt(clip, 180) - bearingAt(clip, 60)).toBeCloseTo(1.2, 0);
    expect(measureClip(trim(clip, 9)).meanSpeed).toBeCloseTo(0, 3);
  });

  test('follows from its seed, and neither jumps nor enters the ground', () => {
    const [clip, again, other] = [1, 1, 2].map((seed) => repertoire.sequence(randomOrders(new Random(seed), 2), 10));
    expect(again.poses).toEqual(clip.poses);
    expect(other.poses).not.toEqual(clip.poses);
    for (let frame = 1; frame < frameCount(clip); frame++) {
      const [before, now] = [frame - 1, frame].map((at) => framesOf(framePose(clip, at)));
      expect(positionOf(now, 0).subtract(positionOf(before, 0)).length()).toBeLessThan(0.07);
      expect(lowestPoint(now)).toBeGreaterThan(-0.01);
    }
  });
});
