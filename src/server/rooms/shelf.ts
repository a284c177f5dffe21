import { randomBytes } from 'node:crypto';
import type { MatchResult, RecordingListing } from '../wire.js';

const MAX_RECENT = 50;
const MAX_LISTED = 500;

export interface Shelved extends Omit<RecordingListing, 'id'> {
  /** A Recording, as MessagePack. It is made only when somebody asks for it. */
  load(): Promise<Uint8Array>;
}

export const labelOf = ({ teams, score }: MatchResult): Omit<Shelved, 'load'> => ({
  title: teams.map(({ agent, status }) => (status === 'ok' ? agent : `${agent} (${status})`)).join(' v '),
  score,
});

/** The latest recordings that a server offers. */
export class Shelf {
  private readonly entries = new Map<string, Shelved>();
  private readonly kept: string[] = [];
  private readonly recent: string[] = [];

  /** Returns the recording's id. */
  add(entry: Shelved): string {
    return this.put(entry, this.kept, MAX_LISTED);
  }

  /** For a recording whose replay lives in memory, of which fewer are kept. */
  addRecent(entry: Shelved): string {
    return this.put(entry, this.recent, MAX_RECENT);
  }

  get(id: string): Shelved | undefined {
    return this.entries.get(id);
  }

  listing(): RecordingListing[] {
    return [...this.entries].reverse().map(([id, { title, score }]) => ({ id, title, score }));
  }

  private put(entry: Shelved, queue: string[], limit: number): string {
    const id = randomBytes(6).toString('hex');
    this.entries.set(id, entry);
    if (queue.push(id) > limit) this.entries.delete(queue.shift()!);
    return id;
  }
}
