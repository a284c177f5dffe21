import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import Database from 'libsql';
import writeFileAtomic from 'write-file-atomic';
import { InputError, isInputError, messageOf } from '../../common/errors.js';
import type { PlayedMatch } from '../match/play.js';
import type { MatchResult } from '../match/result.js';
import type { TournamentPlan } from './plan.js';

const FORMAT_VERSION = 1;
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS matches (key TEXT PRIMARY KEY, result TEXT NOT NULL, replay TEXT NOT NULL);
  PRAGMA user_version = ${FORMAT_VERSION};`;

export interface StoredMatch {
  readonly result: MatchResult;
  readonly replayFile: string;
}

/** A tournament's folder: `results.sqlite`, and a replay for each match. */
export class ResultStore {
  private readonly database: Database.Database;

  /** Creates the folder, or opens it if it holds a tournament with the same settings. */
  constructor(
    readonly folder: string,
    plan: TournamentPlan,
  ) {
    try {
      mkdirSync(join(folder, 'replays'), { recursive: true });
      this.database = new Database(join(folder, 'results.sqlite'));
      this.database.exec('PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;');
      this.database.transaction(() => this.adopt(plan)).immediate();
    } catch (error) {
      throw isInputError(error) ? error : new InputError(`Cannot keep results in ${folder}: ${messageOf(error)}`);
    }
  }

  /** By fixture key. */
  matches(): Map<string, StoredMatch> {
    const rows = this.rows("SELECT key, json_remove(result, '$.teams[0].log', '$.teams[1].log'), replay FROM matches");
    return new Map(
      rows.map(([key, result, replay]) => [key, { result: JSON.parse(result), replayFile: this.replayFile(replay) }]),
    );
  }

  /** The replay is written first, so a stored result always has one. */
  add(key: string, { result, replay }: PlayedMatch): StoredMatch {
    const names = result.teams.map(({ agent }) => basename(agent).replace(/\W+/g, '_').slice(-32));
    const name = `${names.join('-v-')}-${createHash('sha256').update(key).digest('hex').slice(0, 12)}.replay`;
    writeFileAtomic.sync(this.replayFile(name), Buffer.from(replay), { fsync: false });
    this.database.prepare('INSERT OR IGNORE INTO matches VALUES (?, ?, ?)').run(key, JSON.stringify(result), name);
    const teams = result.teams.map(({ log: _log, ...team }) => team);
    return { result: { ...result, teams }, replayFile: this.replayFile(name) };
  }

  close(): void {
    this.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    this.database.close();
  }

  private replayFile(name: string): string {
    return join(this.folder, 'replays', basename(name));
  }

  private rows(query: string): string[][] {
    return this.database.prepare(query).raw().all() as string[][];
  }

  private adopt({ arenaId, seed, conditions }: TournamentPlan): void {
    const [[version]] = this.rows('PRAGMA user_version');
    if (Number(version) > FORMAT_VERSION) {
      throw new InputError(`${this.folder} has results of format version ${version}. Upgrade Touchline to open them.`);
    }
    this.database.exec(SCHEMA);
    const wanted = { arena: arenaId, seed, options: conditions.options, 'time control': conditions.timeControl };
    const stored = new Map(this.rows('SELECT name, value FROM settings') as [string, string][]);
    for (const [name, value] of Object.entries(wanted)) {
      const [before, now] = [stored.get(name), JSON.stringify(value)];
      if (before === undefined) this.database.prepare('INSERT INTO settings VALUES (?, ?)').run(name, now);
      else if (!isDeepStrictEqual(JSON.parse(before), JSON.parse(now))) {
        throw new InputError(
          `${this.folder} holds a tournament with ${name} ${before}, not ${now}. Choose another --out.`,
        );
      }
    }
  }
}
