import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { makeFolder } from '../../core/node/make-folder.js';
import { reasonOf, SqliteFile, type Value } from '../database.js';
import { newToken, type Caller } from '../rooms/access.js';
import { tokenKeptIn } from '../rooms/own-servers.js';
import type { BuildListing, TournamentListing } from '../wire.js';
import { FORMAT_VERSION, SCHEMA } from './schema.js';

const FILE = 'service.sqlite';
const OWNER_FILE = 'owner.token';
const MAX_NAME_LENGTH = 64;

export interface BuildRecord extends BuildListing {
  /** Inside the data folder's `builds`. */
  readonly folder: string;
  readonly entry: string | null;
}

export interface TournamentRecord extends TournamentListing {
  /** Who and what was entered, as JSON. */
  readonly entry: string;
}

export function requireSoundName(...names: readonly string[]): void {
  if (
    names.every((name) => name.trim() !== '' && name.length <= MAX_NAME_LENGTH && !/\p{C}|^(cmd|remote):/u.test(name))
  )
    return;
  throw new InputError(
    `A name has 1 to ${MAX_NAME_LENGTH} printable characters, and does not start with cmd: or remote:.`,
  );
}

const digestOf = (token: string): string => createHash('sha256').update(token).digest('hex');

/** What a server remembers. Its database appears only when there is something to keep. */
export class Records {
  private file?: SqliteFile;

  constructor(readonly folder: string) {}

  /** It lasts from one start to the next. */
  ownerToken(): string {
    return this.explained(() => tokenKeptIn(join(this.folder, OWNER_FILE)));
  }

  /** Replaces any earlier token of that name. Only a digest is kept, so this is the one chance to read it. */
  issueToken({ name, role }: Caller, token = newToken()): string {
    this.write('INSERT OR REPLACE INTO tokens VALUES (?, ?, ?)', digestOf(token), name, role);
    return token;
  }

  revokeToken(name: string): void {
    this.write('DELETE FROM tokens WHERE name = ?', name);
  }

  holders(): Caller[] {
    return this.read('SELECT name, role FROM tokens ORDER BY name');
  }

  identify(token: string): Caller | undefined {
    return this.read<Caller>('SELECT * FROM tokens WHERE digest = ?', digestOf(token))[0];
  }

  digests(): Set<string> {
    return new Set(this.read<{ digest: string }>('SELECT digest FROM tokens').map(({ digest }) => digest));
  }

  addBuild({ folder, arena, name, hash, bytes, submitted, entry }: BuildRecord): void {
    this.write('INSERT INTO builds VALUES (?, ?, ?, ?, ?, ?, ?)', folder, arena, name, hash, bytes, submitted, entry);
  }

  /** Makes a stored build the one that its entrant has on the ladder. */
  enterBuild({ arena, name, folder }: BuildRecord): void {
    this.write('INSERT OR REPLACE INTO entries VALUES (?, ?, ?)', arena, name, folder);
  }

  /** Those that are on the ladders. */
  builds(): BuildRecord[] {
    return this.read(`SELECT builds.* FROM builds JOIN entries USING (folder)
      WHERE builds.name NOT IN (SELECT name FROM withdrawn) ORDER BY builds.name`);
  }

  bytesSubmittedBy(name: string): number {
    return this.read<{ bytes: number }>('SELECT total(bytes) AS bytes FROM builds WHERE name = ?', name)[0]?.bytes ?? 0;
  }

  /** One that is there already keeps its place in the order. */
  putTournament({ id, arena, state, error, entry }: TournamentRecord): void {
    const upsert = `INSERT INTO tournaments VALUES (?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET state = excluded.state, error = excluded.error, entry = excluded.entry`;
    this.write(upsert, id, arena, state, error, entry);
  }

  /** Oldest first. */
  tournaments(): TournamentRecord[] {
    return this.read("SELECT *, json_extract(entry, '$.title') AS title FROM tournaments ORDER BY rowid");
  }

  /** Where a ladder or a tournament keeps its results and replays. */
  folderOf(tournament: string): string {
    return join(this.folder, 'tournaments', tournament);
  }

  close(): void {
    this.file?.close();
  }

  read<Row>(query: string, ...values: Value[]): Row[] {
    return this.file || existsSync(join(this.folder, FILE)) ? this.open().all<Row>(query, ...values) : [];
  }

  write(query: string, ...values: Value[]): void {
    const file = this.open();
    this.explained(() => file.all(query, ...values));
  }

  atomically<Result>(work: () => Result): Result {
    return this.open().atomically(work);
  }

  private open(): SqliteFile {
    return (this.file ??= this.explained(() => new SqliteFile(join(this.folder, FILE), FORMAT_VERSION, SCHEMA)));
  }

  private explained<Value>(work: () => Value): Value {
    try {
      makeFolder(this.folder);
      return work();
    } catch (error) {
      throw new InputError(`Cannot keep the server's data in ${this.folder}: ${reasonOf(error, this.folder)}`);
    }
  }
}
