import { Refusal, type Caller } from '../rooms/access.js';
import type { Member, RefusedUpload, Trial, Version } from './class-wire.js';
import type { BuildRecord, Records } from './records.js';

/** Of one name's refused uploads in one arena, and again of its trials. Each may hold a log. */
const MAX_KEPT = 100;
const NUMBERED = 'SELECT *, row_number() OVER (PARTITION BY arena, name ORDER BY rowid) AS version FROM builds';

export type VersionRecord = BuildRecord & Version;

export const listVersion = ({ folder: _folder, entry: _entry, ...version }: VersionRecord): Version => version;

/** Who has entered what, and until when they may change it. */
export class Roster {
  constructor(private readonly records: Records) {}

  /** Newest first. */
  versions(arena: string, name: string): VersionRecord[] {
    return this.records.read(`${NUMBERED} WHERE arena = ? AND name = ? ORDER BY version DESC`, arena, name);
  }

  version(arena: string, name: string, number: number): VersionRecord {
    const found = this.versions(arena, name).find(({ version }) => version === number);
    if (!found) throw new Refusal(404, `"${name}" has no version ${number} for ${arena}.`);
    return found;
  }

  /** The versions that entrants have chosen for the ladders, including those of withdrawn entrants. */
  entries(): VersionRecord[] {
    return this.records.read(`SELECT * FROM (${NUMBERED}) WHERE folder IN (SELECT folder FROM entries)`);
  }

  members(): Member[] {
    const roles = new Map(this.records.holders().map(({ name, role }) => [name, role]));
    const submitters = this.records.read<{ name: string }>('SELECT DISTINCT name FROM builds').map(({ name }) => name);
    const entries = this.entries();
    return [...new Set([...roles.keys(), ...submitters])].sort(new Intl.Collator('en').compare).map((name) => ({
      name,
      role: roles.get(name),
      withdrawn: this.isWithdrawn(name),
      entries: entries.filter((entry) => entry.name === name).map(listVersion),
    }));
  }

  setWithdrawn(name: string, withdrawn: boolean): void {
    this.records.write(
      withdrawn ? 'INSERT OR IGNORE INTO withdrawn VALUES (?)' : 'DELETE FROM withdrawn WHERE name = ?',
      name,
    );
  }

  deadline(arena: string): string | undefined {
    return this.records.read<{ at: string }>('SELECT at FROM deadlines WHERE arena = ?', arena)[0]?.at;
  }

  setDeadline(arena: string, at?: Date): void {
    if (at) this.records.write('INSERT OR REPLACE INTO deadlines VALUES (?, ?)', arena, at.toISOString());
    else this.records.write('DELETE FROM deadlines WHERE arena = ?', arena);
  }

  /** Why this caller may not change an entry. A deadline does not bind an administrator, who can so grant an extension. */
  whyClosed(arena: string, name: string, { role }: Caller): string | undefined {
    if (this.isWithdrawn(name)) return `"${name}" has been withdrawn. An administrator can undo that.`;
    const deadline = this.deadline(arena);
    if (role === 'admin' || deadline === undefined || Date.now() <= Date.parse(deadline)) return undefined;
    return `The deadline for ${arena} passed at ${deadline.slice(0, 16).replace('T', ' ')} UTC. The entry stays as it was.`;
  }

  requireOpen(arena: string, name: string, caller: Caller): void {
    const reason = this.whyClosed(arena, name, caller);
    if (reason) throw new Refusal(403, reason);
  }

  /** Newest first. */
  refusals(arena: string, name: string): RefusedUpload[] {
    return this.latest('refusals', 'refusal', arena, name);
  }

  addRefusal(arena: string, name: string, refusal: RefusedUpload): void {
    this.records.write('INSERT INTO refusals VALUES (?, ?, ?)', arena, name, JSON.stringify(refusal));
    this.prune('refusals', arena, name);
  }

  /** Newest first. */
  trials(arena: string, name: string): Trial[] {
    return this.latest('trials', 'trial', arena, name);
  }

  trial(recordingId: string): Trial | undefined {
    const [row] = this.records.read<{ trial: string }>('SELECT trial FROM trials WHERE recording = ?', recordingId);
    return row && JSON.parse(row.trial);
  }

  addTrial(trial: Trial): void {
    const { recordingId, arena, entrant } = trial;
    this.records.write('INSERT INTO trials VALUES (?, ?, ?, ?)', recordingId, arena, entrant, JSON.stringify(trial));
    this.prune('trials', arena, entrant);
  }

  private isWithdrawn(name: string): boolean {
    return this.records.read('SELECT name FROM withdrawn WHERE name = ?', name).length > 0;
  }

  private latest<Row>(table: string, column: string, arena: string, name: string): Row[] {
    const query = `SELECT ${column} AS json FROM ${table} WHERE arena = ? AND name = ? ORDER BY rowid DESC`;
    return this.records.read<{ json: string }>(query, arena, name).map(({ json }) => JSON.parse(json));
  }

  private prune(table: string, arena: string, name: string): void {
    const older = `SELECT rowid FROM ${table} WHERE arena = ? AND name = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?`;
    this.records.write(`DELETE FROM ${table} WHERE rowid IN (${older})`, arena, name, MAX_KEPT);
  }
}
