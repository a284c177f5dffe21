import { describe, expect, test } from '@jest/globals';
import { lowestPoint, lowestPointOf } from '../../dist/core/bodies/humanoid/kinematics.js';
import { bodyIndex, jointIndex, JOINTS, POSE } from '../../dist/core/bodies/humanoid/skeleton.js';
import { clipSeconds, frameCount, framePose, measureClip } from '../../dist/mocap/clip.js';
import { positionOf } from '../../dist/mocap/geometry.js';
import { importFile } from '../../dist/mocap/import-file.js';
import { framesOf } from '../../dist/mocap/retarget/body.js';
import { mapOfLimbs, readJointMap } from '../../dist/mocap/source/joint-map.js';
import { scratchFolder } from '../support/cli.js';
import * as takes from './support/walker.js';
import { writeAcclaim, writeBvh } from './support/writers.js';

const { ELBOWS, WALK, inWorld, jointNamed, moved, renamed, rotated, scaled, turn, walk } = takes;
const QUARTER = Math.PI / 2;
/** The body's thigh and shin, over the walker's. */
const SCALE = (0.404945 + 0.415693) / WALK.legLength;

const folder = scratchFolder();
const take = walk();
const importTake = (written, options, style) => importFile(folder.write('take.bvh', writeBvh(written, style)), options);
const plain = importTake(take);

const nameless = (written) => renamed(written, (_, index) => `j${index}`);
const posesOf = (clip) => Array.from({ length: frameCount(clip) }, (_, frame) => framePose(clip, frame));
const angleOf = (clip, name, frame = 10) => framePose(clip, frame)[POSE.angles + jointIndex(name)];

function expectSameWalk({ clip, retargeted, notes }) {
  const [found, expected] = [clip, plain.clip].map(measureClip);
  expect(found.meanSpeed / expected.meanSpeed).toBeCloseTo(1, 2);
  expect(Math.abs(found.pelvisHeight - expected.pelvisHeight)).toBeLessThan(0.01);
  expect(clipSeconds(clip)).toBe(WALK.seconds);
  expect(angleOf(clip, 'lradiusrx')).toBeCloseTo(ELBOWS.left, 1);
  expect(angleOf(clip, 'rradiusrx')).toBeCloseTo(ELBOWS.right, 1);
  expect(retargeted.error).toBeLessThan(0.04);
  expect(notes).toEqual([]);
}

describe('a walk', () => {
  const frames = posesOf(plain.clip).map(framesOf);

  test("keeps its speed and height, at the body's size", () => {
    const { meanSpeed, pelvisHeight } = measureClip(plain.clip);
    expect(meanSpeed).toBeCloseTo(WALK.speed * SCALE, 3);
    // The body's root is 0.09 m above its hips, and its ankle 0.025 m above its sole.
    expect(pelvisHeight).toBeCloseTo((WALK.hipHeight - WALK.ankleHeight) * SCALE + 0.09 + 0.025, 1.7);
    expectSameWalk(plain);
  });

  test('has a planted foot flat and still on the ground, and a swinging one clear of it', () => {
    const stance = frames.slice(33, 44);
    const [foot, toes] = ['lfoot', 'ltoes'].map(bodyIndex);
    for (const frame of stance) {
      expect(Math.max(lowestPointOf(frame, foot), lowestPointOf(frame, toes))).toBeLessThan(0.005);
      expect(positionOf(frame, toes).subtract(positionOf(stance[0], toes)).length()).toBeLessThan(0.01);
    }
    expect(lowestPointOf(frames[23], toes)).toBeGreaterThan(0.08);
    expect(Math.min(...frames.map(lowestPoint))).toBeGreaterThan(-1e-5);
  });

  test('stays on a floor that slopes a little', () => {
    const { clip } = importTake(rotated(take, turn(0.02)));
    expect(Math.max(...posesOf(clip).map((pose) => lowestPoint(framesOf(pose))))).toBeLessThan(0.005);
  });

  test('crawling, leans on its palms and not on its fingertips', () => {
    const onAllFours = rotated({ ...take, frames: [takes.armsForward()] }, turn(QUARTER));
    const frame = framesOf(importTake(onAllFours, { up: 'y' }).clip.poses);
    expect(positionOf(frame, bodyIndex('lhand')).y).toBeLessThan(0.06);
    expect(lowestPoint(frame)).toBeGreaterThan(-1e-5);
  });

  test('keeps its flight when it leaves the ground', () => {
    const height = (frame) => Math.max(0, 0.3 - 4.9 * (frame / take.fps - 1) ** 2);
    const lift = (joints, frame) => moved({ frames: [joints] }, [0, height(frame), 0]).frames[0];
    const { clip } = importTake({ ...take, frames: take.frames.map(lift) });
    expect(Math.abs(lowestPoint(framesOf(framePose(clip, 30))) - 0.3 * SCALE)).toBeLessThan(0.02);
  });
});

describe('the same walk from another tool gives the same clip', () => {
  const limbJoints = take.joints.flatMap(({ name }, joint) => (/t(Leg|Foot|ForeArm|Hand)$/.test(name) ? [joint] : []));
  const chest = jointNamed(take, 'Chest');
  const winged = takes.withChain(
    takes.withChain(take, 'WingA', chest, [0.2, 0, -0.1]),
    'WingB',
    chest,
    [-0.2, 0, -0.1],
  );
  const restingAtOrigin = (count) =>
    Array.from({ length: count }, () => moved({ frames: [takes.tPose()] }, [0, -0.94, 0]).frames[0]);

  test.each(
    [
      ['millimetres', scaled(take, 1000)],
      ['tiny units', scaled(take, 0.01)],
      ['Z up', inWorld(take, turn(QUARTER))],
      ['Z up, over a rest pose that is Y up', rotated(take, turn(QUARTER))],
      ['X up', inWorld(take, turn(0, 0, -QUARTER))],
      ['Y down', inWorld(take, turn(Math.PI))],
      ['facing the other way', inWorld(take, turn(0, Math.PI))],
      ['the floor far from zero', moved(take, [40, -7, 3])],
      ['24 frames a second', walk({ fps: 24 })],
      ['250 frames a second', walk({ fps: 250 })],
      ['a namespace, and spaces in names', renamed(take, (name) => `my rig:Bip01 ${name}`)],
      ['names that mean nothing', nameless(take)],
      [
        'a rest pose that is a tangle',
        nameless(takes.withAxes(take, (joint) => turn(joint, 2 * joint, 3 * joint + 1))),
      ],
      ['twist bones', nameless(limbJoints.reduce(takes.withTwistBone, take))],
      ['a root that stays at the origin', nameless(takes.withStillRoot(take)), { positions: 'all' }],
      ['a tail as long as a leg', nameless(takes.withChain(take, 'Tail', 0, [0, 0, -0.3]))],
      ['wings', winged],
      ['a T-pose first', { ...take, frames: [takes.tPose(), ...take.frames] }],
      [
        'blank frames at both ends',
        { ...take, frames: [...restingAtOrigin(20), ...take.frames, ...restingAtOrigin(2)] },
      ],
    ].map(([name, written, style]) => ({ name, written, style })),
  )('$name', ({ written, style }) => {
    expectSameWalk(importTake(written, {}, style));
  });

  test('AMC in radians', () => {
    const { asf, amc } = writeAcclaim(nameless(walk({ fps: 120 })), { radians: true });
    folder.write('take.asf', asf);
    expectSameWalk(importFile(folder.write('take.amc', amc), { fps: 120 }));
  });

  test('wings without names need a joint map', () => {
    const anonymous = nameless(winged);
    expect(() => importTake(anonymous)).toThrow(/take.bvh, line 2: .* has 3 pairs of limbs.* joint map/);
    const names = Object.entries(mapOfLimbs(plain.source.limbs, plain.motion));
    const yaml = names.map(([role, name]) => `${role}: j${jointNamed(take, name)}`).join('\n');
    expectSameWalk(importTake(anonymous, { joints: readJointMap(folder.write('map.yaml', yaml)) }));
  });
});

test('a joint map with a mistake is refused', () => {
  const good = mapOfLimbs(plain.source.limbs, plain.motion);
  const using = (changes) => () =>
    importTake(take, { joints: readJointMap(folder.write('map.json', JSON.stringify({ ...good, ...changes }))) });
  expect(using({ leftKnee: 'LeftLag' })).toThrow('Unknown joint "LeftLag". Did you mean "LeftLeg"?');
  expect(using({ leftKne: 'LeftLeg' })).toThrow(/map.json: .* Did you mean "leftKnee"/);
  expect(using({ leftKnee: undefined })).toThrow(/map.json: .*leftKnee: give the name of a joint/);
  expect(using({ leftKnee: 'RightLeg' })).toThrow('leftHip, leftKnee, leftAnkle are not one limb');
  expect(using({ leftHip: 'RightUpLeg', leftKnee: 'RightLeg', leftAnkle: 'RightFoot' })).toThrow('puts two limbs here');
});

test('a body that no person could match stays within its joint ranges and above the ground', () => {
  const { asf, amc } = writeAcclaim(take);
  let count = 0;
  folder.write('wild.asf', asf);
  const wild = amc.replace(/^(to\w+) .*/gm, (_, name) =>
    `${name} ${[1, 2, 3].map(() => 180 * Math.sin(count++))}`.replaceAll(',', ' '),
  );
  const joints = mapOfLimbs(
    importFile(folder.write('wild.amc', amc)).source.limbs,
    importFile(folder.path('wild.amc')).motion,
  );
  for (const pose of posesOf(importFile(folder.write('wild.amc', wild), { joints, up: 'y' }).clip)) {
    const beyond = JOINTS.map(({ index, min, max }) =>
      Math.max(min - pose[POSE.angles + index], pose[POSE.angles + index] - max),
    );
    expect(Math.max(...beyond)).toBeLessThan(1e-6);
    expect(lowestPoint(framesOf(pose))).toBeGreaterThan(-1e-5);
  }
});

test('a single pose imports, and one that could be lying or standing asks which way is up', () => {
  const pose = { ...take, frames: [takes.tPose()] };
  expect(measureClip(importTake(pose).clip)).toEqual({ meanSpeed: 0, pelvisHeight: expect.closeTo(0.94, 1) });
  const lying = moved(rotated(pose, turn(QUARTER)), [0, 0.1, -1]);
  expect(() => importTake(lying)).toThrow(/cannot tell whether [yz] or [yz] is up/);
  expect(measureClip(importTake(lying, { up: 'y' }).clip).pelvisHeight).toBeLessThan(0.25);
  expect(measureClip(importTake(lying, { up: 'z' }).clip).pelvisHeight).toBeGreaterThan(0.9);
});

test('what reads cleanly but looks wrong gets a note', () => {
  const noteOn = (...given) => importTake(...given).notes.join(' ');
  const swapped = renamed(take, (name) => name.replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left')));
  expect(noteOn(swapped)).toMatch('may be mirrored');
  expect(noteOn(take, {}, { unit: 1 })).toMatch('may be radians');
  expect(noteOn({ ...take, frames: [...take.frames, ...take.frames] })).toMatch('the motion has a cut');
  const stayPut = (joints) => moved({ frames: [joints] }, [0, 0, -joints[0].position.z]).frames[0];
  expect(noteOn({ ...take, frames: take.frames.map(stayPut) })).toMatch('on the spot');
});
