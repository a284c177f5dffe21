import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UNKNOWN, type Digests, type Inputs } from '../../agents/inputs.js';
import { contentHash } from '../../agents/onnx/fit.js';
import type { AgentSpec } from '../../agents/resolve.js';
import { InputError, isInputError } from '../../core/errors.js';
import { makeFolder } from '../../core/node/make-folder.js';
import { replaceFile } from '../../core/node/replace-file.js';
import { reasonOf, SqliteFile } from '../database.js';
import { briefly } from '../match/assets.js';
import type { PlayedMatch } from '../match/play.js';
import type { MatchResult } from '../match/result.js';
import type { TournamentPlan } from './plan.js';

const FILE = 'results.sqlite';
const FORMAT_VERSION = 2;
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS plan (id INTEGER PRIMARY KEY CHECK (id = 1), plan TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS matches (key TEXT PRIMARY KEY, result TEXT NOT NULL, replay TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS inputs (bot TEXT, revision INTEGER, digests TEXT NOT NULL, PRIMARY KEY (bot, revision))`;
/** Logs can outweigh all the rest, so they stay on disk until they are asked for. */
const WITHOUT_LOGS = "json_remove(result, '$.teams[0].log', '$.teams[1].log') AS result";

type MatchRow = Record<'key' | 'result' | 'replay', string>;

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

/** The rest of a spec holds this machine's paths, and in a command's words any secret that came from the environment. */
const identityOf = ({ label, hash, owner, revision }: AgentSpec): Partial<AgentSpec> => ({
  label,
  hash,
  owner,
  revision,
});

const botOf = ({ label, hash }: AgentSpec): string => JSON.stringify([label, hash]);

export const holdsTournament = (folder: string): boolean => existsSync(join(folder, FILE));

const openDatabase = (file: string): SqliteFile => new SqliteFile(file, FORMAT_VERSION, SCHEMA);

/** A tournament's folder: `results.sqlite`, and a replay for each match. Several processes may share it. */
export class ResultStore {
  private constructor(
    readonly folder: string,
    private readonly database: SqliteFile,
  ) {}

  /** Creates the folder, or opens it if it holds a tournament with the same settings. The plan comes back with revisions. */
  static create(
    folder: string,
    plan: TournamentPlan,
    inputs: readonly Inputs[],
    reuse = false,
  ): [ResultStore, TournamentPlan] {
    const store = ResultStore.at(folder);
    return explained(folder, () => {
      const revised = { ...plan, entrants: inputs.map((own) => store.revised(own, reuse)) };
      store.database.atomically(() => store.adopt(revised));
      return [store, revised];
    });
  }

  /** Creates the folder or opens it, whatever it holds. */
  static at(folder: string): ResultStore {
    return explained(folder, () => {
      makeFolder(join(folder, 'replays'));
      return new ResultStore(folder, openDatabase(join(folder, FILE)));
    });
  }

  static open(folder: string): ResultStore {
    if (!holdsTournament(folder)) throw new InputError(`${folder} holds no tournament: it has no ${FILE}.`);
    return explained(folder, () => new ResultStore(folder, SqliteFile.forReading(join(folder, FILE), openDatabase)));
  }

  /** That of the latest run. Its entrants have no files, so it is for reading results, not for playing. */
  plan(): TournamentPlan | undefined {
    const [row] = explained(this.folder, () => this.database.all<{ plan: string }>('SELECT plan FROM plan'));
    return row && JSON.parse(row.plan);
  }

  /** It does not check that the stored results were played under the same settings. */
  replacePlan(plan: TournamentPlan): void {
    const text = JSON.stringify({ ...plan, entrants: plan.entrants.map(identityOf) });
    explained(this.folder, () => this.database.all('INSERT OR REPLACE INTO plan VALUES (1, ?)', text));
  }

  /** The entrant of these inputs, with its revision. */
  revised(inputs: Inputs, reuse = false): AgentSpec {
    return { ...inputs.agent, revision: this.revisionOf(inputs, reuse) };
  }

  /** By fixture key. */
  matches(): Map<string, StoredMatch> {
    const rows = explained(this.folder, () =>
      this.database.all<MatchRow>(`SELECT key, ${WITHOUT_LOGS}, replay FROM matches`),
    );
    return new Map(rows.map((row) => [row.key, this.matchOf(row)]));
  }

  resultWithLogs(key: string): MatchResult {
    return JSON.parse(this.database.all<MatchRow>('SELECT result FROM matches WHERE key = ?', key)[0].result);
  }

  /** Returns the match as stored: another process's if that was first, unless this one `replaces` it. It has its replay. */
  add(key: string, { result, replay }: PlayedMatch, replaces = false): StoredMatch {
    const names = result.teams.map(({ agent }) => basename(agent).replace(/\W+/g, '_').slice(-32));
    const name = `${names.join('-v-')}-${contentHash(key + result.hash).slice(0, 12)}.replay`;
    return explained(this.folder, () => {
      const file = this.replayFile(name);
      replaceFile(file, replay, { flush: false, draft: `${file}.${process.pid}.partial` });
      const update = replaces ? 'result = excluded.result, replay = excluded.replay' : 'key = key';
      const insert = `INSERT INTO matches VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ${update} RETURNING ${WITHOUT_LOGS}, replay`;
      return this.matchOf(this.database.all<MatchRow>(insert, key, JSON.stringify(result), name)[0]);
    });
  }

  /** Adds to what an entrant's revision is known to depend on. */
  noteInputs(entrant: AgentSpec, digests: Digests): void {
    const upsert = `INSERT INTO inputs VALUES (?, ?, json_patch('{}', ?))
      ON CONFLICT DO UPDATE SET digests = json_patch(digests, ?)`;
    const patch = JSON.stringify(digests);
    explained(this.folder, () => this.database.all(upsert, botOf(entrant), entrant.revision ?? 0, patch, patch));
  }

  close(): void {
    this.database.close();
  }

  private matchOf({ result, replay }: MatchRow): StoredMatch {
    return { result: JSON.parse(result), replayFile: this.replayFile(replay) };
  }

  private replayFile(name: string): string {
    return join(this.folder, 'replays', basename(name));
  }

  /**
   * The revision whose inputs are all as they were, or else a new one. So putting a file back brings back its results.
   * Inputs that cannot be known count as changed, unless the user says to `reuse` the latest results.
   */
  private revisionOf(inputs: Inputs, reuse: boolean): number {
    const query = 'SELECT digests FROM inputs WHERE bot = ? ORDER BY revision';
    const revisions = this.database.all<{ digests: string }>(query, botOf(inputs.agent));
    const presumed = new Map(inputs.presumed.map((name) => [name, inputs.digestOf(name)]));
    const found = revisions[reuse ? 'findLastIndex' : 'findIndex'](({ digests }) => {
      const known = new Map(Object.entries(JSON.parse(digests)));
      const isAsItWas = (name: string): boolean => known.get(name) === (presumed.get(name) ?? inputs.digestOf(name));
      return (reuse || !known.has(UNKNOWN)) && [...presumed.keys(), ...known.keys()].every(isAsItWas);
    });
    if (found >= 0) return found;
    this.noteInputs({ ...inputs.agent, revision: revisions.length }, Object.fromEntries(presumed));
    return revisions.length;
  }

  private adopt(plan: TournamentPlan): void {
    const [before, now] = [this.plan() ?? plan, plan].map(fixedSettings);
    const changed = Object.keys(now).find((name) => !isDeepStrictEqual(before[name], now[name]));
    if (changed) {
      const [was, is] = [before, now].map((settings) =>
        JSON.stringify(settings[changed], (_, value) => briefly(value)),
      );
      throw new InputError(
        `${this.folder} holds a tournament with ${changed} ${was}, not ${is}. Choose another --out.`,
      );
    }
    this.replacePlan(plan);
  }
}

function explained<Value>(folder: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw isInputError(error)
      ? error
      : new InputError(`Cannot use the results in ${folder}: ${reasonOf(error, folder)}`);
  }
}
