import { accessSync, constants, existsSync, readFileSync, statfsSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'libsql';
import { InputError, isInputError, messageOf } from '../core/errors.js';
import { temporaryFolder, type TemporaryFolder } from '../core/node/temporary-folder.js';

export type Value = string | number | null;

/** Why a database in this folder failed. SQLite says only "disk I/O error" when it has no room for the files beside it. */
export const reasonOf = (error: unknown, folder: string): string =>
  messageOf(error) === 'disk I/O error' && statfsSync(folder).bavail === 0
    ? 'no space left on device'
    : messageOf(error);

/** A versioned SQLite file, which several processes may have open. A write that has returned survives `kill -9`. */
export class SqliteFile {
  private readonly database: Database.Database;
  private readonly statements = new Map<string, Database.Statement>();

  private copyFolder?: TemporaryFolder;

  /** `schema` must do no harm when it is run again. */
  constructor(file: string, version: number, schema: string) {
    this.database = new Database(file);
    this.database.exec('PRAGMA busy_timeout = 10000; PRAGMA synchronous = NORMAL;');
    const [{ found, tables }] = this.all<Record<'found' | 'tables', number>>(
      'SELECT user_version AS found, (SELECT count(*) FROM sqlite_schema) AS tables FROM pragma_user_version',
    );
    if (found === 0 && tables > 0) throw new InputError(`${file} is the database of another program.`);
    if (found > version) throw new InputError(`${file} has format version ${found}. Upgrade Touchline to open it.`);
    if (found === version) return;
    this.enterWriteAheadMode();
    this.atomically(() => this.database.exec(`${schema}; PRAGMA user_version = ${version}`));
  }

  /** SQLite writes beside a file even to read it. Where that cannot be done, as on a read-only or full disk, this reads a copy. */
  static forReading(file: string, open: (file: string) => SqliteFile): SqliteFile {
    try {
      for (const path of [file, dirname(file)]) accessSync(path, constants.W_OK);
      return open(file);
    } catch (error) {
      if (isInputError(error)) throw error;
    }
    const folder = temporaryFolder('touchline-');
    try {
      // After a kill, the latest writes are only in the write-ahead log.
      for (const part of [file, `${file}-wal`].filter(existsSync))
        writeFileSync(join(folder.path, basename(part)), readFileSync(part));
      const copy = open(join(folder.path, basename(file)));
      copy.database.exec('PRAGMA query_only = ON');
      copy.copyFolder = folder;
      return copy;
    } catch (error) {
      folder.remove();
      throw error;
    }
  }

  /** Runs any statement, and returns its rows. */
  all<Row>(query: string, ...values: Value[]): Row[] {
    if (!this.statements.has(query)) this.statements.set(query, this.database.prepare(query));
    return this.statements.get(query)!.all(values) as Row[];
  }

  atomically<Result>(work: () => Result): Result {
    this.database.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.database.exec('COMMIT');
      return result;
    } finally {
      // On a full disk SQLite has already rolled back. libsql's own wrapper tries again, and so hides the cause.
      if (this.database.inTransaction) this.database.exec('ROLLBACK');
    }
  }

  close(): void {
    try {
      this.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // There is no room to merge the write-ahead log. It stays, and whoever opens the file next reads it.
    }
    this.database.close();
    this.copyFolder?.remove();
  }

  /** Of two processes that create a file at once, SQLite refuses one without waiting. The mode is then set anyway. */
  private enterWriteAheadMode(): void {
    try {
      this.database.exec('PRAGMA journal_mode = WAL');
    } catch (error) {
      if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    }
  }
}
