import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, join, parse } from 'node:path';
import { InputError, isInputError, messageOf } from '../../core/errors.js';
import { textOf } from '../../core/node/text.js';
import { parseAmc } from './amc.js';
import { parseAsf } from './asf.js';
import { parseBvh } from './bvh.js';
import { errorAt, LIMITS, type Motion } from './motion.js';

export interface ReadOptions {
  /** The ASF file for an AMC file, in place of the one beside it. */
  readonly skeleton?: string;
  /** Frames a second, in place of what the file states or its format implies. */
  readonly fps?: number;
}

export const formatOf = (file: string): string => extname(file).slice(1).toLowerCase();

export const isMotionFile = (file: string): boolean => ['amc', 'bvh'].includes(formatOf(file));

export function readMotion(file: string, { skeleton, fps }: ReadOptions = {}): Motion {
  if (!isMotionFile(file)) throw new InputError(`${file} is not a motion file. Give an .amc or a .bvh file.`);
  const text = readText(file);
  if (formatOf(file) === 'bvh') return parseBvh(text, file, fps);
  const skeletonFile = skeleton ?? findSkeleton(file, text);
  return parseAmc(text, file, parseAsf(readText(skeletonFile), skeletonFile), fps);
}

/** The bytes of a file that a user named. */
export function readBytes(file: string, limit: number): Buffer {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new InputError(`${file} is not a file.`);
    if (stats.size > limit) throw new InputError(`${file} is larger than the limit of ${limit / 1e6} MB.`);
    return readFileSync(file);
  } catch (error) {
    throw isInputError(error) ? error : new InputError(`Cannot read ${file}: ${messageOf(error)}.`);
  }
}

function readText(file: string): string {
  const text = textOf(readBytes(file, LIMITS.bytes), file);
  if (!/\S/.test(text)) throw errorAt(file, 1, 'the file is empty');
  return text;
}

/** Whether a take such as `16_15` is named after a skeleton such as `16`. `160_01` is not. */
export function isNamedAfter(take: string, skeleton: string): boolean {
  const joint = take.slice(skeleton.length - 1, skeleton.length + 1);
  return take.toLowerCase().startsWith(skeleton.toLowerCase()) && !/\d\d|\p{L}\p{Ll}/u.test(joint);
}

/** The subject's number in a take named as CMU names them, such as `07_01`. */
export const numberedSubject = (take: string): string | undefined => /^0*(\d+)_\d+(?!\d)/.exec(take)?.[1];

export const skeletonsIn = (folder: string): string[] =>
  readdirSync(folder).filter((name) => formatOf(name) === 'asf' && !name.startsWith('.'));

/** The ASF beside an AMC: the one that it is named after, the one that its header names, or else the only one. */
function findSkeleton(file: string, text: string): string {
  const take = parse(file).name;
  const candidates = skeletonsIn(dirname(file)).sort((a, b) => b.length - a.length);
  const inHeader = /^#!OML:ASF\s([^\r\n]*)/.exec(text)?.[1].trim().split(/[\\/]/).pop()?.toLowerCase();
  const subject = numberedSubject(take);
  const numberOf = (name: string): string | undefined => /^0*(\d+)\.asf$/i.exec(name)?.[1];
  // Another numbered subject's skeleton would read without any error, and give the wrong motion.
  const mayServe = (name: string): boolean => subject === undefined || numberOf(name) === undefined;
  const found =
    candidates.find((name) => isNamedAfter(take, parse(name).name) || (subject && numberOf(name) === subject)) ??
    candidates.find((name) => name.toLowerCase() === inHeader) ??
    candidates.find((name) => candidates.length === 1 && mayServe(name));
  if (found) return join(dirname(file), found);
  const cause = candidates.length === 0 ? 'there is no .asf file beside it' : 'no .asf file beside it matches its name';
  const example = `${take.split('_')[0]}.asf`;
  throw new InputError(`${file} needs a skeleton, and ${cause}. Put ${example} there, or give --skeleton.`);
}
