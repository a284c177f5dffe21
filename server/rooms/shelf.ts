import { randomBytes } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { contentHash } from '../../agents/onnx/fit.js';
import type { Inspection, MatchResult, RecordingListing } from '../wire.js';

/** Each kind has its own share of the list, so that a tournament does not push out what people played. */
export const MAX_LISTED = { room: 50, other: 500 };
export type Kind = keyof typeof MAX_LISTED;

export type Label = Omit<RecordingListing, 'id'>;

/** One with no title is not listed. */
export interface Shelved extends Partial<Label> {
  /** A Recording, as MessagePack. It is made only when somebody asks for it. */
  load(): Promise<Uint8Array>;
  /** The same as RecordingParts, where it may take long to make. */
  parts?(): AsyncIterable<Uint8Array>;
  /** The replay that it is made from, if it is of a match. */
  replay?(): Promise<Uint8Array>;
  /** What each bot saw and ordered at a step of that replay. */
  inspect?(step: number): Promise<Inspection>;
  /** A replay that is only in memory goes when it leaves the list. */
  readonly isInMemory?: boolean;
  /** So does the entry of one that `findElsewhere` knows, but its link goes on working. */
  readonly isFoundElsewhere?: boolean;
  /** False for one that is listed under another id too. It still takes its turn to go. */
  readonly isListed?: boolean;
}

export const labelOf = (
  { teams, score, arena }: MatchResult,
  { counted, time = new Date() }: { counted?: boolean; time?: Date } = {},
): Label => ({
  title: teams.map(({ agent, status }) => (status === 'ok' ? agent : `${agent} (${status})`)).join(' v '),
  score,
  arena,
  time: time.toISOString(),
  counted,
});

/** The id of the recording of `TOURNAMENT/replays/FILE`. It is the same at every start, wherever the folder is moved. */
export const recordingIdOf = (replayFile: string): string =>
  contentHash(`${basename(dirname(dirname(replayFile)))}/${basename(replayFile)}`);

/** The recordings that a server offers. It lists the latest. */
export class Shelf {
  findElsewhere?: (id: string) => Shelved | undefined;
  private readonly entries = new Map<string, Shelved>();
  private readonly listed = new Map<string, RecordingListing>();
  private readonly queues = { room: new Set<string>(), other: new Set<string>() };

  /** Returns the recording's id. */
  add(entry: Shelved, id = randomBytes(6).toString('hex'), kind: Kind = 'other'): string {
    const { title, score, arena, time, counted, isListed = true } = entry;
    this.entries.set(id, entry);
    if (title === undefined) return id;
    if (isListed) this.listed.set(id, { id, title, score, arena, time, counted });
    const queue = this.queues[kind].add(id);
    if (queue.size > MAX_LISTED[kind]) {
      const [oldest] = queue;
      queue.delete(oldest);
      this.listed.delete(oldest);
      const { isInMemory, isFoundElsewhere } = this.entries.get(oldest)!;
      if (isInMemory || isFoundElsewhere) this.entries.delete(oldest);
    }
    return id;
  }

  get(id: string): Shelved | undefined {
    return this.entries.get(id) ?? this.findElsewhere?.(id);
  }

  listing(): RecordingListing[] {
    return [...this.listed.values()].reverse();
  }
}
