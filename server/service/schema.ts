// The tables of `service.sqlite`. Running the statements on a file of an earlier version is its migration.

export const FORMAT_VERSION = 2;

export const SCHEMA = `
  CREATE TABLE IF NOT EXISTS tokens (digest TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, role TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS builds (
    folder TEXT PRIMARY KEY, arena TEXT NOT NULL, name TEXT NOT NULL, hash TEXT NOT NULL,
    bytes INTEGER NOT NULL, submitted TEXT NOT NULL, entry TEXT);
  CREATE TABLE IF NOT EXISTS tournaments (
    id TEXT PRIMARY KEY, arena TEXT NOT NULL, state TEXT NOT NULL, error TEXT, entry TEXT NOT NULL);

  -- Every match of a ladder or a tournament, in the order in which they ended. Those of version 1 are added at the start.
  CREATE TABLE IF NOT EXISTS matches (
    number INTEGER PRIMARY KEY AUTOINCREMENT, recording TEXT NOT NULL UNIQUE, tournament TEXT NOT NULL, key TEXT NOT NULL,
    terms TEXT NOT NULL, replay TEXT NOT NULL, at TEXT NOT NULL, result TEXT NOT NULL, logs TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS matches_by_tournament ON matches (tournament);
  CREATE TABLE IF NOT EXISTS sides (
    arena TEXT, name TEXT, number INTEGER, hash TEXT NOT NULL, PRIMARY KEY (arena, name, number)) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS ratings (
    arena TEXT, name TEXT, at TEXT, hash TEXT NOT NULL, played INTEGER NOT NULL, rating REAL NOT NULL, margin REAL NOT NULL,
    PRIMARY KEY (arena, name, at)) WITHOUT ROWID;

  -- The build that each entrant has on a ladder. In version 1 that was always the latest.
  CREATE TABLE IF NOT EXISTS entries (arena TEXT, name TEXT, folder TEXT NOT NULL, PRIMARY KEY (arena, name));
  INSERT OR IGNORE INTO entries
    SELECT arena, name, folder FROM builds WHERE rowid IN (SELECT max(rowid) FROM builds GROUP BY arena, name);
  CREATE TABLE IF NOT EXISTS withdrawn (name TEXT PRIMARY KEY);
  CREATE TABLE IF NOT EXISTS deadlines (arena TEXT PRIMARY KEY, at TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS refusals (arena TEXT NOT NULL, name TEXT NOT NULL, refusal TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS trials (
    recording TEXT PRIMARY KEY, arena TEXT NOT NULL, name TEXT NOT NULL, trial TEXT NOT NULL)`;
