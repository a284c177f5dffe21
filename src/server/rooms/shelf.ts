import type { MatchResult, RecordingListing } from '../wire.js';

const MAX_RECENT = 50;
const MAX_LISTED = 500;

export interface Shelved extends Omit<RecordingListing, 'id'> {
  /** A Recording, as MessagePack. It is made only when somebody asks for it. */
  load(): Promise<Uint8Array>;
}

export const labelOf = ({ teams, score }: MatchResult): Omit<Shelved, 'load'> => ({
  title: teams.map(({ agent }) => agent).join(' v '),
  score,
});

/** The recordings that a server offers. */
export class Shelf {
  private readonly entries = new Map<string, Shelved>();
  private readonly recent: string[] = [];
  private added = 0;

  /** Returns the recording's id. */
  add(entry: Shelved): string {
    const id = String(++this.added);
    this.entries.set(id, entry);
    return id;
  }

  /** For a recording that lives in memory, of which only the latest few are kept. */
  addRecent(entry: Shelved): string {
    const id = this.add(entry);
    if (this.recent.push(id) > MAX_RECENT) this.entries.delete(this.recent.shift()!);
    return id;
  }

  get(id: string): Shelved | undefined {
    return this.entries.get(id);
  }

  listing(): RecordingListing[] {
    return [...this.entries]
      .slice(-MAX_LISTED)
      .reverse()
      .map(([id, { title, score }]) => ({ id, title, score }));
  }
}
