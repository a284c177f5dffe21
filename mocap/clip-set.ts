// Many clips, from folders of motion files or from the file that `mocap import` writes, with a fixed held-out split.
import { createHash } from 'node:crypto';
import { dirname, join, parse } from 'node:path';
import { InputError, isInputError } from '../core/errors.js';
import { isClipFile, readClipFile } from './clip-file.js';
import { frameCount, type Clip } from './clip.js';
import { findMotionFiles, type FoundFile } from './find-files.js';
import { ASSUMED_FPS } from './formats/amc.js';
import { formatOf, isNamedAfter, skeletonsIn } from './formats/read.js';
import { importFile, type ImportOptions } from './import-file.js';
import type { ImportedClip, ClipSet } from './clip-file.js';

/** Clips are split by subject, so that no held-out person was trained on. */
export type Split = 'train' | 'held-out' | 'all';

const HELD_OUT_SHARE = 0.2;
/** Never change this: trained builds are judged on the subjects that it holds out. */
const SPLIT_KEY = 'split 39395';
/** One take's AMC and BVH differ in length by no more than this share, or than one frame. */
const SAME_LENGTH = 0.05;

/** It depends on nothing but the subject's name, so no subject changes sides as a set grows. */
export function isHeldOut(subject: string): boolean {
  const digest = createHash('sha256').update(`${SPLIT_KEY} ${subject.toLowerCase()}`).digest();
  return digest.readUInt32BE() < HELD_OUT_SHARE * 2 ** 32;
}

/** The clips that are for training, those that are held out, or all of them. */
export function clipsOfSplit<Item extends Clip>(clips: readonly Item[], split: Split): Item[] {
  const chosen = clips.filter(({ subject }) => split === 'all' || isHeldOut(subject) === (split === 'held-out'));
  if (chosen.length > 0) return chosen;
  const subjects = [...new Set(clips.map(({ subject }) => subject))].join(', ');
  throw new InputError(
    `None of these subjects is in the ${split} split: ${subjects}. Add others, or use the split all.`,
  );
}

/** The clips of a folder of motion files, of one motion file, or of a file that `mocap import` wrote. */
export const loadClipSet = (path: string, options: ImportOptions = {}): ClipSet =>
  isClipFile(path) ? readClipFile(path) : importClipSet(findMotionFiles([path]), options);

/** One note for all the clips whose frame rate is assumed, as most in a set of AMC files are. */
export function noteAssumedFps(clips: readonly ImportedClip[]): string[] {
  const assumed = clips.filter(({ notes }) => notes.includes(ASSUMED_FPS));
  if (assumed.length === 0) return [];
  const others = assumed.length > 1 ? ` and ${assumed.length - 1} more` : '';
  return [`${assumed[0].file}${others}: ${ASSUMED_FPS}`];
}

/** All that `loadClipSet` may read. */
export function filesOfClipSet(path: string): string[] {
  if (isClipFile(path)) return [path];
  const motions = findMotionFiles([path]).found.map(({ file }) => file);
  const folders = new Set(motions.filter((file) => formatOf(file) === 'amc').map(dirname));
  return [...motions, ...[...folders].flatMap((folder) => skeletonsIn(folder).map((name) => join(folder, name)))];
}

/** A file that cannot be imported is listed and passed over. It is an error only if none can be. */
export function importClipSet(
  files: ReturnType<typeof findMotionFiles>,
  options: ImportOptions,
  afterEach?: () => void,
): ClipSet {
  const clips: ImportedClip[] = [];
  const refused = [...files.refused];
  for (const found of files.found) {
    try {
      clips.push(importClip(found, options));
    } catch (error) {
      if (!isInputError(error)) throw error;
      refused.push({ file: found.file, message: error.message });
    }
    afterEach?.();
  }
  if (clips.length > 0) return { ...mergeFormats(clips), refused };
  throw new InputError(['No clip could be imported.', ...refused.map(({ message }) => message)].join('\n'));
}

function importClip({ file, name }: FoundFile, options: ImportOptions): ImportedClip {
  const { clip, retargeted, notes } = importFile(file, options);
  return { ...clip, name: name.replace(/\.[^.]*$/, ''), file, retargetError: retargeted.error, notes };
}

const takeOf = ({ file }: ImportedClip): string => parse(file).name.toLowerCase();

/** Counts a take once if it is there in both formats, and gives a BVH file the subject whose ASF it is named after. */
function mergeFormats(all: readonly ImportedClip[]): Omit<ClipSet, 'refused'> {
  const isAmc = ({ file }: ImportedClip): boolean => formatOf(file) === 'amc';
  const takes = new Map(all.filter(isAmc).map((clip) => [takeOf(clip), clip]));
  const isDuplicate = (clip: ImportedClip): boolean => {
    const original = takes.get(takeOf(clip));
    if (isAmc(clip) || !original) return false;
    return Math.abs(frameCount(original) - frameCount(clip)) <= Math.max(1, SAME_LENGTH * frameCount(original));
  };
  const subjects = [...new Set(all.filter(isAmc).map(({ subject }) => subject))].sort((a, b) => b.length - a.length);
  const subjectOf = (clip: ImportedClip): string =>
    (isAmc(clip) ? undefined : subjects.find((subject) => isNamedAfter(clip.subject, subject))) ?? clip.subject;
  return {
    clips: all.filter((clip) => !isDuplicate(clip)).map((clip) => ({ ...clip, subject: subjectOf(clip) })),
    duplicates: all.filter(isDuplicate).map(({ file }) => file),
  };
}
