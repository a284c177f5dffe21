import { expect, test } from '@jest/globals';
import { lowestPoint } from '../../dist/core/bodies/humanoid/kinematics.js';
import { bodyIndex, JOINTS, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { clipSeconds, frameCount, framePose, measureClip, poseAt } from '../../dist/mocap/clip.js';
import { mirror, resample, retime, stitch, trim } from '../../dist/mocap/edit.js';
import { positionOf } from '../../dist/mocap/geometry.js';
import { importFile } from '../../dist/mocap/import-file.js';
import { framesOf } from '../../dist/mocap/retarget/body.js';
import { scratchFolder } from '../support/cli.js';
import { rotated, turn, walk } from './support/walker.js';
import { writeBvh } from './support/writers.js';

const folder = scratchFolder();
const walking = (heading) => importFile(folder.write('walk.bvh', writeBvh(rotated(walk(), turn(0, heading))))).clip;
const clip = walking(0.7);
const { meanSpeed } = measureClip(clip);
const pointOf = (of, frame, body = 'root') => positionOf(framesOf(framePose(of, frame)), bodyIndex(body));

test('a mirror image has each limb where the other was, within its ranges, and mirrors back', () => {
  const mirrored = mirror(clip);
  for (const [body, twin] of [
    ['lhand', 'rhand'],
    ['rtoes', 'ltoes'],
    ['lthumb', 'rthumb'],
    ['head', 'head'],
  ]) {
    const { x, y, z } = pointOf(clip, 17, twin);
    expect(pointOf(mirrored, 17, body).subtract({ x: -x, y, z }).length()).toBeLessThan(0.005);
  }
  const angles = framePose(mirrored, 17).subarray(POSE.angles);
  expect(JOINTS.filter(({ index, min, max }) => angles[index] < min - 1e-6 || angles[index] > max + 1e-6)).toEqual([]);
  expect(mirror(mirrored).poses).toEqual(clip.poses);
});

test('a pose between frames is between them, by the shorter way round', () => {
  const pair = trim(clip, 0, 1 / 30);
  for (let i = 0; i < 4; i++) framePose(pair, 1)[POSE.rotation + i] *= -1;
  const pose = new Float64Array(POSE.size);
  poseAt(pair, 1 / 60, pose);
  expect(pose[2]).toBeCloseTo((pair.poses[2] + pair.poses[POSE.size + 2]) / 2, 6);
  expect(pose[POSE.rotation + 1]).toBeCloseTo(clip.poses[POSE.rotation + 1], 3);
  poseAt(clip, 99, pose);
  expect(pose[0]).toBe(framePose(clip, 60)[0]);
});

test('resampling keeps the speed, and re-timing changes it', () => {
  const [fine, fast] = [resample(clip, 50), retime(clip, 1.25)];
  expect([frameCount(fine), clipSeconds(fine), fast.fps, clipSeconds(fast)]).toEqual([101, 2, 30, 1.6]);
  expect(measureClip(fine).meanSpeed).toBeCloseTo(meanSpeed, 4);
  expect(measureClip(fast).meanSpeed).toBeCloseTo(1.25 * meanSpeed, 4);
  expect(() => retime(clip, 0)).toThrow('Cannot play walk at 0 times');
  expect(() => resample(clip, NaN)).toThrow('Cannot resample');
});

test('trimming keeps the frames between two times', () => {
  expect(trim(clip, 0.5, 1).poses).toEqual(clip.poses.slice(15 * POSE.size, 31 * POSE.size));
  expect(clipSeconds(trim(clip, 1.5))).toBe(0.5);
  expect(() => trim(clip, 3)).toThrow('Cannot trim walk, of 2.00 s');
});

test('stitched clips carry on in the same direction, with no jump and nothing under the ground', () => {
  const before = clip.poses.slice();
  const joined = stitch([clip, trim(walking(-2), 0.8), resample(trim(mirror(clip), 0.3), 60)]);
  expect(clipSeconds(joined)).toBeCloseTo(2 + 1.2 + 1.7 - 2 * 0.2, 6);
  const travelled = pointOf(joined, frameCount(joined) - 1).subtract(pointOf(joined, 0));
  expect(Math.atan2(travelled.x, travelled.z)).toBeCloseTo(0.7, 2);
  for (let frame = 1; frame < frameCount(joined); frame++) {
    const step = pointOf(joined, frame).subtract(pointOf(joined, frame - 1));
    expect(30 * step.length()).toBeCloseTo(meanSpeed, 1);
    expect(lowestPoint(framesOf(framePose(joined, frame)))).toBeGreaterThan(-0.003);
  }
  expect(clip.poses).toEqual(before);
});
