import { truncateSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { Vector3 } from 'three';
import { parseAmc } from '../../dist/mocap/formats/amc.js';
import { parseAsf } from '../../dist/mocap/formats/asf.js';
import { parseBvh } from '../../dist/mocap/formats/bvh.js';
import { LIMITS } from '../../dist/mocap/formats/motion.js';
import { readMotion } from '../../dist/mocap/formats/read.js';
import { Scanner } from '../../dist/mocap/formats/scanner.js';
import { importFile } from '../../dist/mocap/import-file.js';
import { poseOfFrame } from '../../dist/mocap/source/posing.js';
import { scratchFolder } from '../support/cli.js';
import { turn, walk, withAxes } from './support/walker.js';
import { writeAcclaim, writeBvh } from './support/writers.js';

const ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'];
const folder = scratchFolder();
const take = withAxes(walk({ fps: 30, seconds: 0.3 }), (joint) => turn(joint, 2 * joint, 0.5));
const bvh = writeBvh(take);
const { asf, amc } = writeAcclaim(take);

const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;
const readAcclaim = (files) => parseAmc(files.amc ?? amc, 'a.amc', parseAsf(files.asf ?? asf, 'a.asf'));

function positionIn(motion, frame, name) {
  const joint = motion.joints.findIndex((each) => each.name === name);
  return new Vector3().fromArray(poseOfFrame(motion, frame), 7 * joint);
}

const missOf = (motion, name, written) =>
  positionIn(motion, 7, name).distanceTo(take.frames[7][take.joints.findIndex((j) => j.name === written)].position);

test('numbers are read exactly as JavaScript reads them', () => {
  const written = fc.tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(20));
  const property = fc.property(written, ([value, digits]) => {
    for (const text of [value.toFixed(digits), value.toExponential(digits), '+.5', '-3.', '7.6E-016']) {
      expect(new Scanner(text, 'a').number()).toBe(Number(text));
    }
  });
  fc.assert(property, { seed: 1 });
});

describe('BVH', () => {
  test.each([
    ...ORDERS.map((order) => [order, { orderOf: () => order }]),
    ['rotations before positions', { rotationFirst: true }],
    ['positions on every joint', { positions: 'all' }],
    ['positions as movements from the offsets', { positions: 'movements' }],
  ])('puts joints where they were written: %s', (_, options) => {
    const motion = parseBvh(writeBvh(take, options), 'a.bvh');
    expect(missOf(motion, 'LeftHand end', 'LeftHandTip')).toBeLessThan(1e-5);
    expect(missOf(motion, 'RightToe', 'RightToe')).toBeLessThan(1e-5);
  });

  test("turns joints as three's loader does", () => {
    const text = writeBvh(take, { orderOf: (joint) => ORDERS[joint % 6] });
    const { skeleton, clip } = new BVHLoader().parse(text);
    for (const { name, values } of clip.tracks.filter((track) => track.name.endsWith('.quaternion'))) {
      skeleton.getBoneByName(name.split('.')[0]).quaternion.fromArray(values, 4 * 5);
    }
    const [hand, hips] = ['LeftHand', 'Hips'].map((name) =>
      skeleton.getBoneByName(name).getWorldPosition(new Vector3()),
    );
    const motion = parseBvh(text, 'a.bvh');
    const ours = positionIn(motion, 5, 'LeftHand').sub(positionIn(motion, 5, 'Hips'));
    expect(ours.distanceTo(hand.sub(hips))).toBeLessThan(1e-5);
  });

  test.each([
    ['CRLF', bvh.replaceAll('\n', '\r\n')],
    ['CR', bvh.replaceAll('\n', '\r')],
    ['a byte order mark and tabs', `\ufeff${bvh.replaceAll(' ', '\t')}`],
    ['blank lines and trailing spaces', bvh.replaceAll('\n', ' \n\n')],
    ['no final newline', bvh.trimEnd()],
    ['braces beside names', bvh.replace(/\n\s*\{/g, ' {')],
    ['lower case', bvh.toLowerCase()],
  ])('reads the same with %s', (_, text) => {
    const motion = readMotion(folder.write('typed.bvh', text));
    expect(motion.values).toEqual(parseBvh(bvh, 'a.bvh').values);
    expect(motion).toMatchObject({ frames: 10, fps: 30, joints: { length: 26 } });
  });

  test('keeps a rate that is not whole, and one row more than is declared', () => {
    expect(parseBvh(bvh.replace('0.0333333', '0.0333667'), 'a').fps).toBeCloseTo(29.97, 3);
    const { frames, notes } = parseBvh(bvh.replace('Frames: 10', 'Frames: 9'), 'a');
    expect([frames, notes]).toEqual([10, ['The header declares 9 frames, and 10 were read.']]);
  });

  const firstRow = lineOf(bvh, 'Frame Time') + 1;
  const editRow = (row, edit) =>
    bvh
      .split('\n')
      .map((line, at) => (at + 2 === firstRow + row ? edit(line) : line))
      .join('\n');
  test.each(
    [
      [bvh.slice(0, -40), firstRow + 9, /frame 10 has \d+ numbers .* truncated/],
      [bvh.replace('Frames: 10', 'Frames: 12'), firstRow + 9, /truncated: it ends after 10 of 12 frames/],
      [bvh.replace('Frames: 10', 'Frames: 5'), firstRow + 6, /more rows follow/],
      [editRow(3, (line) => `${line} 1`), firstRow + 2, /frame 3 has 67 numbers for the skeleton's 66 channels\./],
      [editRow(2, (line) => line.replace(/\S+/, 'NaN')), firstRow + 1, /expected a number, and found "NaN"/],
      [editRow(2, (line) => line.replace('.', ',')), firstRow + 1, /found "0,000000"/],
      [editRow(2, (line) => line.replace(/\S+/, '1e99')), firstRow + 1, /too large/],
      [
        bvh.slice(0, bvh.indexOf('JOINT Neck')),
        lineOf(bvh, 'JOINT Neck') - 1,
        /the file ends where the "}" of "Chest"/,
      ],
      [bvh.replace('Zrotation', 'Wrotation'), 5, /expected a channel/],
      [bvh.replace(/OFFSET.*/, ''), 2, /"Hips" has no OFFSET/],
      [bvh.replace('MOTION', 'ROOT Other'), firstRow - 3, /second skeleton/],
      [bvh.replace('0.0333333', '0'), firstRow - 1, /the frame rate is Infinity/],
      [bvh.replace('Frames: 10', 'Frames: 999999999'), firstRow - 1, /limit of 1200 seconds/],
      [`HIERARCHY\nROOT a {\n${'JOINT b {\n'.repeat(100_000)}`, 514, /limit of 512 joints/],
      ['<html>', 1, /expected "HIERARCHY", and found "<html>"/],
    ].map(([text, line, cause]) => ({ text, line, cause })),
  )('refuses with the line and $cause', ({ text, line, cause }) => {
    expect(() => parseBvh(text, 'a.bvh')).toThrow(`a.bvh, line ${line}: `);
    expect(() => parseBvh(text, 'a.bvh')).toThrow(cause);
  });
});

describe('ASF and AMC', () => {
  test.each([...ORDERS.map((order) => ({ order })), { radians: true }])(
    'puts joints where they were: %j',
    (options) => {
      const motion = readAcclaim(writeAcclaim(take, options));
      expect(missOf(motion, 'toLeftHandTip end', 'LeftHandTip')).toBeLessThan(1e-5);
      expect(missOf(motion, 'toRightToe', 'RightFoot')).toBeLessThan(1e-5);
    },
  );

  test("takes the angle unit from the AMC, or else from the ASF, and applies the root's preset place", () => {
    const radians = writeAcclaim(take, { radians: true });
    expect(missOf(readAcclaim({ amc: radians.amc }), 'toRightToe', 'RightFoot')).toBeLessThan(1e-5);
    const unstated = readAcclaim({ asf: radians.asf, amc: radians.amc.replace(':RADIANS', '') });
    expect(missOf(unstated, 'toRightToe', 'RightFoot')).toBeLessThan(1e-5);
    const raised = readAcclaim({ asf: asf.replace('position 0 0 0', 'position 0 2 0') });
    expect(missOf(raised, 'toRightToe', 'RightFoot')).toBeCloseTo(2, 5);
  });

  test('runs at 120 frames a second unless it says otherwise', () => {
    expect(readAcclaim({}).fps).toBe(120);
    expect(readAcclaim({ amc: `:SAMPLES-PER-SECOND 60\n${amc}` }).fps).toBe(60);
  });

  test('may leave a bone out of every frame only if it is not fully specified', () => {
    const headless = amc.replace(/toHeadTip.*\n/g, '');
    expect(readAcclaim({ amc: headless.replace(':FULLY-SPECIFIED', '') }).frames).toBe(10);
    expect(() => readAcclaim({ amc: headless })).toThrow('a.amc, line 3: frame 1 lacks "toHeadTip".');
  });

  test.each(
    [
      [{ amc: amc.slice(0, amc.lastIndexOf('toNeck')) }, /a.amc, line 246: frame 10 lacks "toNeck": .* truncated/],
      [{ amc: amc.slice(0, -12) }, /a.amc, line 272: "toRightHandTip" has 2 numbers, .* truncated/],
      [{ amc: amc.replace('\n2\n', '\n3\n') }, /a.amc, line 30: frame 3 follows frame 1/],
      [{ amc: amc.replace('toNeck', 'tail') }, /a.amc, line 7: a.asf has no bone "tail"/],
      [{ amc: amc.replace('toNeck', 'toChest') }, /a.amc, line 7: frame 1 lists "toChest" twice/],
      [{ amc: ':DEGREES\n' }, /a.amc, line 1: the file ends before its first frame/],
      [{ asf: asf.slice(0, asf.indexOf(':hierarchy')) }, /a.asf, line 261: the file ends without a :hierarchy/],
      [{ asf: asf.replace('toChest toNeck\n', '') }, /a.asf, line 32: the hierarchy does not join "toneck"/],
      [{ asf: asf.replace('toChest toNeck', 'toChest toSpine') }, /a.asf, line 266: .* "tospine" two parents/],
      [{ asf: asf.replace('toChest toNeck', 'toChest wing') }, /a.asf, line 266: the hierarchy names "wing"/],
      [{ asf: asf.replace(/direction.*/, 'direction 0 1') }, /a.asf, line 14: expected a number, and found nothing/],
      [{ asf: asf.replace('angle deg', 'angle turns') }, /a.asf, line 5: the angle unit "turns" is unknown/],
    ].map(([files, message]) => ({ files, message })),
  )('refuses with $message', ({ files, message }) => {
    expect(() => readAcclaim(files)).toThrow(message);
  });

  test.each([
    ['16_01.amc', ['1.asf', '16.ASF', '160.asf'], '16.ASF'],
    ['HDM_bd_jog.amc', ['HDM.asf', 'HDM_bd.asf', 'HDM_mm.asf'], 'HDM_bd.asf'],
    ['jog.amc', ['Anna.asf', 'Bo.asf'], 'Bo.asf'],
    ['jog.amc', ['only.asf'], 'only.asf'],
    ['7_01.amc', ['07.asf', '08.asf'], '07.asf'],
  ])('%s finds its skeleton among %j', (name, skeletons, expected) => {
    for (const skeleton of skeletons) folder.write(`${expected}/${skeleton}`, asf);
    const file = folder.write(`${expected}/${name}`, `#!OML:ASF C:\\takes\\BO.ASF\n${amc}`);
    expect(readMotion(file).skeletonFile).toBe(folder.path(`${expected}/${expected}`));
  });

  test("does not take another subject's skeleton unless told to", () => {
    const skeleton = folder.write('other/16.asf', asf);
    const file = folder.write('other/35_01.amc', amc);
    expect(() => readMotion(file)).toThrow('no .asf file beside it matches its name. Put 35.asf there');
    expect(readMotion(file, { skeleton, fps: 30 })).toMatchObject({ frames: 10, fps: 30 });
  });
});

test('an empty, missing, foreign or huge file is refused', () => {
  expect(() => readMotion(folder.write('empty.bvh', ' \n'))).toThrow('empty.bvh, line 1: the file is empty');
  expect(() => readMotion(folder.path('missing.bvh'))).toThrow(/Cannot read .*missing.bvh/);
  expect(() => readMotion(folder.write('walk.fbx', bvh))).toThrow('Give an .amc or a .bvh file');
  truncateSync(folder.write('huge.bvh', bvh), LIMITS.bytes + 1);
  expect(() => readMotion(folder.path('huge.bvh'))).toThrow('limit of 200 MB');
});

test('a damaged file gives a finite clip or a message, and never a crash', () => {
  const files = { 'damaged/a.bvh': bvh, 'damaged/a.asf': asf, 'damaged/a.amc': amc };
  const damage = [
    fc.constantFrom(...Object.keys(files)),
    fc.nat(),
    fc.nat(60),
    fc.constantFrom('', '0', '}', '\n', '9999'),
  ];
  const property = fc.property(...damage, (target, place, length, insert) => {
    for (const [name, text] of Object.entries(files)) {
      const at = place % text.length;
      folder.write(name, name === target ? text.slice(0, at) + insert + text.slice(at + length) : text);
    }
    try {
      expect(importFile(folder.path(target.replace('asf', 'amc'))).clip.poses.every(Number.isFinite)).toBe(true);
    } catch (error) {
      if (error.name !== 'InputError') throw error;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
