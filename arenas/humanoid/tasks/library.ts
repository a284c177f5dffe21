import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Random } from '../../../core/math/index.js';
import { InputError } from '../../../core/errors.js';
import { clipsOfSplit, loadClipSet, noteAssumedFps, type Split } from '../../../mocap/clip-set.js';
import { CLIP_FPS, type Clip } from '../../../mocap/clip.js';
import { resample, trim } from '../../../mocap/edit.js';
import { randomOrders, Repertoire } from '../../../mocap/repertoire/repertoire.js';
import { kickTime, whyUntrackable } from '../../../mocap/repertoire/screening.js';

/** Stitching a sequence costs as much as seconds of physics, so training goes back to the same ones. */
const STOCK = { sequences: 400, seconds: 16 };

/** In seconds: what is kept of a clip before and after its kick. */
const AROUND_A_KICK = 1.5;

interface Source {
  readonly clips: string;
  readonly split: Split;
}

/** The clips of one folder and split, and what is stitched from them. */
class Library {
  readonly clips: Clip[] = [];
  /** Which files were left out, and whose frame rate is assumed. */
  readonly notes: string[];
  private stitcher?: Repertoire;
  private kickClips?: Clip[];
  private readonly stock = new Map<string, Clip>();

  constructor({ clips: path, split }: Source) {
    if (!existsSync(path)) {
      throw new InputError(`There are no clips at ${resolve(path)}. Run "touchline mocap fetch", or set clips=DIR.`);
    }
    const { clips, refused } = loadClipSet(path);
    this.notes = [...refused.map(({ message }) => `Left out: ${message}`), ...noteAssumedFps(clips)];
    for (const clip of clipsOfSplit(clips, split)) {
      const trouble = whyUntrackable(clip);
      if (trouble === undefined) this.clips.push(resample(clip, CLIP_FPS));
      else this.notes.push(`Left out: ${clip.file} cannot be tracked. ${trouble}`);
    }
    if (this.clips.length === 0) throw new InputError([`No clip in ${path} can be tracked.`, ...this.notes].join('\n'));
  }

  get repertoire(): Repertoire {
    return (this.stitcher ??= new Repertoire(this.clips));
  }

  /** The kicks among the clips, with their run-ups. */
  get kicks(): Clip[] {
    return (this.kickClips ??= this.clips.flatMap((clip) => {
      const time = kickTime(clip);
      return time === undefined ? [] : trim(clip, Math.max(0, time - AROUND_A_KICK), time + AROUND_A_KICK);
    }));
  }

  stockSequence(random: Random, topSpeed: number): Clip {
    const seed = random.below(STOCK.sequences);
    const key = `${seed} ${topSpeed}`;
    if (!this.stock.has(key)) {
      this.stock.set(key, this.repertoire.sequence(randomOrders(new Random(seed), topSpeed), STOCK.seconds));
    }
    return this.stock.get(key)!;
  }
}

const libraries = new Map<string, Library>();

/** A thread reads each folder once. */
export function libraryOf(source: Source): Library {
  const key = `${source.split} ${resolve(source.clips)}`;
  if (!libraries.has(key)) libraries.set(key, new Library(source));
  return libraries.get(key)!;
}
