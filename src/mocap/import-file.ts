import { parse } from 'node:path';
import { CLIP_FPS, type Clip } from './clip.js';
import type { Motion } from './formats/motion.js';
import { numberedSubject, readMotion, type ReadOptions } from './formats/read.js';
import { retarget, type Retargeted } from './retarget/retarget.js';
import { interpret, type Source, type SourceOptions } from './source/source.js';

export type ImportOptions = ReadOptions & SourceOptions;

/** A clip, with each stage that it went through. */
export interface Imported {
  readonly motion: Motion;
  readonly source: Source;
  readonly retargeted: Retargeted;
  readonly clip: Clip;
}

/** Reads an AMC or BVH file and retargets it to the humanoid. */
export function importFile(file: string, options: ImportOptions = {}): Imported {
  const motion = readMotion(file, options);
  const source = interpret(motion, options);
  const retargeted = retarget(source);
  const { name } = parse(file);
  const subject = numberedSubject(name) ?? parse(motion.skeletonFile).name;
  return { motion, source, retargeted, clip: { name, subject, fps: CLIP_FPS, poses: retargeted.poses } };
}
