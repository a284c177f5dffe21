import { parse } from 'node:path';
import { CLIP_FPS, type Clip } from './clip.js';
import type { Motion } from './formats/motion.js';
import { numberedSubject, readMotion, type ReadOptions } from './formats/read.js';
import { oddities } from './oddities.js';
import { retarget, type Retargeted } from './retarget/retarget.js';
import { interpret, type Source, type SourceOptions } from './source/source.js';

/** How `importFile` reads a motion capture file. */
export type ImportOptions = ReadOptions & SourceOptions;

/** A clip, with each stage that it went through. */
export interface Imported {
  readonly motion: Motion;
  readonly source: Source;
  readonly retargeted: Retargeted;
  readonly clip: Clip;
  /** Anything odd about the file, which a person should know before they train on it. */
  readonly notes: readonly string[];
}

/** Reads an AMC or BVH file and retargets it to the humanoid. */
export function importFile(file: string, options: ImportOptions = {}): Imported {
  const motion = readMotion(file, options);
  const source = interpret(motion, options);
  const retargeted = retarget(source);
  const { name } = parse(file);
  const subject = numberedSubject(name) ?? parse(motion.skeletonFile).name.replace(/^0+(?=\d+$)/, '');
  const clip = { name, subject, fps: CLIP_FPS, poses: retargeted.poses };
  return {
    motion,
    source,
    retargeted,
    clip,
    notes: [...source.notes, ...oddities(motion, clip, retargeted.supported)],
  };
}
