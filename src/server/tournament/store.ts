import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import Database from 'libsql';
import { InputError, isInputError, messageOf } from '../../common/errors.js';
import { replaceFile } from '../../common/replace-file.js';
import type { PlayedMatch } from '../match/play.js';
import type { MatchResult } from '../match/result.js';
import type { TournamentPlan } from './plan.js';

const FILE = 'results.sqlite';
const FORMAT_VERSION = 1;
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS plan (id INTEGER PRIMARY KEY CHECK (id = 1), plan TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS matches (key TEXT PRIMARY KEY, result TEXT NOT NULL, replay TEXT NOT NULL);
  PRAGMA user_version = ${FORMAT_VERSION};`;
/** Logs can outweigh all the rest, so they stay on disk until they are asked for. */
const WITHOUT_LOGS = "json_remove(result, '$.teams[0].log', '$.teams[1].log')";

export interface StoredMatch {
  /** Without the bots' logs. */
  readonly result: MatchResult;
  readonly replayFile: string;
}

/** What must stay the same for results to be comparable. Entrants, format and games may change. */
const fixedSettings = ({ arenaId, seed, openings, conditions }: TournamentPlan): Record<string, unknown> =>
  JSON.parse(
    JSON.stringify({
      arena: arenaId,
      seed,
      options: conditions.options,
      openings,
      'time control': conditions.timeControl,
    }),
  );

/** A tournament's folder: `results.sqlite`, and a replay for each match. Several processes may share it. */
export class ResultStore {
  private readonly database: Database.Database;
  private insert?: Database.Statement;

  private constructor(readonly folder: string) {
    this.database = new Database(join(folder, FILE));
    this.database.exec('PRAGMA busy_timeout = 10000; PRAGMA synchronous = NORMAL;');
    const [[version]] = this.rows('PRAGMA user_version');
    if (Number(version) > FORMAT_VERSION) {
      throw new InputError(`${folder} has results of format version ${version}. Upgrade Touchline to open them.`);
    }
  }

  /** Creates the folder, or opens it if it holds a tournament with the same settings. */
  static create(folder: string, plan: TournamentPlan): ResultStore {
    return explained(folder, () => {
      mkdirSync(join(folder, 'replays'), { recursive: true });
      const store = new ResultStore(folder);
      store.database.exec('PRAGMA journal_mode = WAL');
      store.database.transaction(() => store.adopt(plan)).immediate();
      return store;
    });
  }

  static open(folder: string): ResultStore {
    if (!existsSync(join(folder, FILE))) throw new InputError(`${folder} holds no tournament: it has no ${FILE}.`);
    return explained(folder, () => new ResultStore(folder));
  }

  /** That of the latest run. */
  plan(): TournamentPlan {
    return explained(this.folder, () => JSON.parse(this.rows('SELECT plan FROM plan')[0][0]));
  }

  /** By fixture key. */
  matches(): Map<string, StoredMatch> {
    const rows = explained(this.folder, () => this.rows(`SELECT key, ${WITHOUT_LOGS}, replay FROM matches`));
    return new Map(rows.map(([key, ...match]) => [key, this.matchOf(match)]));
  }

  /** For each side of a match, what its bot printed. */
  logsOf(key: string): (string | undefined)[] {
    const [[result]] = this.rows('SELECT result FROM matches WHERE key = ?', key);
    return (JSON.parse(result) as MatchResult).teams.map(({ log }) => log);
  }

  /** Returns the match as stored, which is another process's if that was first. A stored result has its replay. */
  add(key: string, { result, replay }: PlayedMatch): StoredMatch {
    const names = result.teams.map(({ agent }) => basename(agent).replace(/\W+/g, '_').slice(-32));
    const name = `${names.join('-v-')}-${createHash('sha256')
      .update(key + result.hash)
      .digest('hex')
      .slice(0, 12)}.replay`;
    return explained(this.folder, () => {
      const file = this.replayFile(name);
      replaceFile(file, replay, { flush: false, draft: `${file}.${process.pid}.partial` });
      this.insert ??= this.database
        .prepare(
          `INSERT INTO matches VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET key = key RETURNING ${WITHOUT_LOGS}, replay`,
        )
        .raw();
      return this.matchOf(this.insert.all(key, JSON.stringify(result), name)[0] as string[]);
    });
  }

  close(): void {
    this.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    this.database.close();
  }

  private matchOf([result, replay]: readonly string[]): StoredMatch {
    return { result: JSON.parse(result), replayFile: this.replayFile(replay) };
  }

  private replayFile(name: string): string {
    return join(this.folder, 'replays', basename(name));
  }

  private rows(query: string, ...values: string[]): string[][] {
    return this.database.prepare(query).raw().all(values) as string[][];
  }

  private adopt(plan: TournamentPlan): void {
    this.database.exec(SCHEMA);
    const [[earlier] = []] = this.rows('SELECT plan FROM plan');
    const [before, now] = [earlier ? JSON.parse(earlier) : plan, plan].map(fixedSettings);
    const changed = Object.keys(now).find((name) => !isDeepStrictEqual(before[name], now[name]));
    if (changed) {
      const [was, is] = [before, now].map((settings) => JSON.stringify(settings[changed]));
      throw new InputError(
        `${this.folder} holds a tournament with ${changed} ${was}, not ${is}. Choose another --out.`,
      );
    }
    this.database.prepare('INSERT OR REPLACE INTO plan VALUES (1, ?)').run(JSON.stringify(plan));
  }
}

function explained<Value>(folder: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw isInputError(error) ? error : new InputError(`Cannot use the results in ${folder}: ${messageOf(error)}`);
  }
}
