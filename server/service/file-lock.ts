import Database from 'libsql';

/**
 * Takes a lock that other processes respect, and that the system releases if this one dies. Node has no `flock`, but
 * SQLite does. Returns the function that releases it, or nothing if another holds it.
 */
export function tryLock(file: string): (() => void) | undefined {
  const database = new Database(file);
  try {
    database.exec('PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; BEGIN IMMEDIATE');
  } catch (error) {
    database.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
  return () => (database.exec('COMMIT'), database.close());
}
