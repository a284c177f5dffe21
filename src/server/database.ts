import Database from 'libsql';
import { InputError } from '../common/errors.js';

type Value = string | number | null;

/** A versioned SQLite file, which several processes may have open. A write that has returned survives `kill -9`. */
export class SqliteFile {
  private readonly database: Database.Database;
  private readonly statements = new Map<string, Database.Statement>();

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

  /** Runs any statement, and returns its rows. */
  all<Row>(query: string, ...values: Value[]): Row[] {
    if (!this.statements.has(query)) this.statements.set(query, this.database.prepare(query));
    return this.statements.get(query)!.all(values) as Row[];
  }

  atomically<Result>(work: () => Result): Result {
    return this.database.transaction(work).immediate();
  }

  close(): void {
    this.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    this.database.close();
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
