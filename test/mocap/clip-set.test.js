import { readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { pack, unpack } from '../../dist/core/message-pack.js';
import { writeClipFile } from '../../dist/mocap/clip-file.js';
import { clipsOfSplit, isHeldOut, loadClipSet } from '../../dist/mocap/clip-set.js';
import { scratchFolder } from '../support/cli.js';
import { walk } from './support/walker.js';
import { writeAcclaim, writeBvh } from './support/writers.js';

const folder = scratchFolder();
const take = walk({ fps: 120, seconds: 0.4 });
const bvh = writeBvh(take);
const { asf, amc } = writeAcclaim(take);
const FILES = {
  'amc/02/02.asf': asf,
  'amc/02/02_01.amc': amc,
  'amc/anna.asf': asf,
  'amc/anna_jog.AMC': amc,
  'bvh/02_01.bvh': bvh,
  'bvh/02_02.bvh': bvh,
  'bvh/deep/er/16_01.bvh': bvh,
  'bvh/anna_skip.bvh': bvh,
  'bvh/cut.bvh': bvh.slice(0, -500),
  'bvh/._02_01.bvh': 'a stub',
  'notes.txt': 'not a motion',
};
for (const [name, text] of Object.entries(FILES)) folder.write(`raw/${name}`, text);
symlinkSync(folder.path('raw'), folder.path('raw/bvh/loop'), 'dir');
const set = loadClipSet(folder.path('raw'));

test('a folder gives each take once, with its subject, whatever else is in it', () => {
  expect(set.clips.map(({ name, subject }) => [name, subject])).toEqual([
    ['amc/02/02_01', '2'],
    ['amc/anna_jog', 'anna'],
    ['bvh/02_02', '2'],
    ['bvh/anna_skip', 'anna'],
    ['bvh/deep/er/16_01', '16'],
  ]);
  expect(set.duplicates).toEqual([folder.path('raw/bvh/02_01.bvh')]);
  expect(set.refused).toEqual([{ file: folder.path('raw/bvh/cut.bvh'), message: expect.stringMatching('truncated') }]);
});

test("an AMC's frame rate is said to be assumed, unless it is stated or given", () => {
  const notesOf = (text, options) => loadClipSet(folder.write('rates/02_01.amc', text), options).clips[0].notes;
  folder.write('rates/02.asf', asf);
  expect(notesOf(amc)).toEqual([expect.stringMatching('120 a second is assumed')]);
  expect(notesOf(amc, { fps: 120 })).toEqual([]);
  expect(notesOf(`:SAMPLES-PER-SECOND 120\n${amc}`)).toEqual([]);
});

test('a file in UTF-16 is told so', () => {
  expect(() => loadClipSet(folder.write('wide.bvh', Buffer.from(`\uFEFF${bvh}`, 'utf16le')))).toThrow('is UTF-16');
});

test('the split is fixed, and holds out about a fifth of subjects', () => {
  const cmu = [2, 5, 6, 7, 8, 9, 10, 11, 14, 16, 29, 35, 49, 91, 118, 127, 135, 140].map(String);
  expect(cmu.filter(isHeldOut)).toEqual(['2', '11', '35', '91']);
  const many = Array.from({ length: 2000 }, (_, index) => `performer ${index}`);
  expect(many.filter(isHeldOut).length / many.length).toBeCloseTo(0.2, 1);

  const numbered = set.clips.filter(({ subject }) => subject !== 'anna');
  const subjectsIn = (split) => clipsOfSplit(numbered, split).map(({ subject }) => subject);
  expect(['train', 'held-out', 'all'].map(subjectsIn)).toEqual([['16'], ['2', '2'], ['2', '2', '16']]);
  expect(() => clipsOfSplit(numbered.slice(0, 2), 'train')).toThrow('None of these subjects is in the train split: 2.');
});

test('a folder with nothing usable says why', () => {
  folder.write('none/notes.txt', '');
  expect(() => loadClipSet(folder.path('none'))).toThrow('There are no .amc or .bvh files');
  expect(() => loadClipSet(folder.path('missing'))).toThrow(/Cannot read .*missing/);
  expect(() => loadClipSet(folder.path('raw/bvh/cut.bvh'))).toThrow(/No clip could be imported.\n.*cut.bvh, line \d+/);
});

test('a clip file gives back the set, and is refused if damaged or of another version', () => {
  const file = folder.path('out/set.tlclips');
  writeClipFile(file, set);
  const numbers = ({ clips, ...rest }) => ({
    ...rest,
    clips: clips.map((clip) => ({ ...clip, poses: [...clip.poses] })),
  });
  expect(numbers(loadClipSet(file))).toEqual(numbers(set));
  const bytes = readFileSync(file);
  expect(() => loadClipSet(folder.write('cut.tlclips', bytes.subarray(0, -9)))).toThrow('is damaged');
  const later = folder.write('later.tlclips', pack({ ...unpack(bytes), version: 2 }));
  expect(() => loadClipSet(later)).toThrow('has format version 2');
});
