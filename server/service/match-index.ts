import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { contentHash } from '../../agents/onnx/fit.js';
import type { MatchResult, TeamResult } from '../match/result.js';
import type { Conditions } from '../match/spec.js';
import { recordingIdOf } from '../rooms/shelf.js';
import type { ResultStore } from '../tournament/store.js';
import type { Records } from './records.js';
import type { MatchRecord } from './wire.js';

const COLUMNS = 'number, recording, tournament, key, terms, replay, at, result';

type Row = Record<'recording' | 'tournament' | 'key' | 'terms' | 'replay' | 'at' | 'result', string> & {
  number: number;
};

export interface IndexedMatch {
  /** It rises from one match to the next. */
  readonly number: number;
  /** Its fixture's. */
  readonly key: string;
  readonly terms: string;
  /** Without logs. */
  readonly record: MatchRecord;
}

export interface NewMatch {
  readonly key: string;
  readonly result: MatchResult;
  readonly replayFile: string;
  readonly at?: Date;
}

export interface Page {
  readonly from: number;
  readonly limit: number;
}

/** A digest of the settings that decide a match, beside its bots and its seed. */
export const termsOf = ({ options, timeControl }: Conditions): string =>
  contentHash(JSON.stringify([options, timeControl]));

/** The first release put a submitted build's name after its hash. */
export const buildHashOf = ({ agent, hash }: TeamResult): string =>
  hash.endsWith(`/${agent}`) ? hash.slice(0, -agent.length - 1) : hash;

const indexed = ({ number, key, terms, result, recording, tournament, replay, at }: Row): IndexedMatch => ({
  number,
  key,
  terms,
  record: { ...JSON.parse(result), recordingId: recording, tournament, replay, at },
});

/** Finds the matches of a server's ladders and tournaments by link and by bot. It also keeps those that no longer count. */
export class MatchIndex {
  constructor(private readonly records: Records) {}

  add(tournament: string, conditions: Conditions, matches: Iterable<NewMatch>): void {
    const terms = termsOf(conditions);
    this.records.atomically(() => {
      for (const match of matches) this.insert(tournament, terms, match);
    });
  }

  /** Adds the matches of a folder that are missing here. */
  adopt(tournament: string, store: ResultStore): void {
    const plan = store.plan();
    if (!plan) return;
    const missing = [...store.matches()]
      .filter(([, { replayFile }]) => !this.get(recordingIdOf(replayFile)))
      .map(([key, { replayFile }]) => ({ key, replayFile, at: statSync(replayFile, { throwIfNoEntry: false })?.mtime }))
      .sort((a, b) => Number(a.at ?? 0) - Number(b.at ?? 0));
    function* withLogs(): Generator<NewMatch> {
      for (const match of missing) yield { ...match, result: store.resultWithLogs(match.key) };
    }
    this.add(tournament, plan.conditions, withLogs());
  }

  /** With its logs. */
  get(recordingId: string): MatchRecord | undefined {
    const [row] = this.records.read<Row & { logs: string }>('SELECT * FROM matches WHERE recording = ?', recordingId);
    if (!row) return undefined;
    const { record } = indexed(row);
    const logs: (string | null)[] = JSON.parse(row.logs);
    return { ...record, teams: record.teams.map((team, side) => (logs[side] ? { ...team, log: logs[side] } : team)) };
  }

  /** Newest first. */
  ofName(arena: string, name: string, { from, limit }: Page): { total: number; matches: MatchRecord[] } {
    const own = 'FROM sides WHERE arena = ? AND name = ?';
    const [counted] = this.records.read<{ total: number }>(`SELECT count(*) AS total ${own}`, arena, name);
    const page = `number IN (SELECT number ${own} ORDER BY number DESC LIMIT ? OFFSET ?)`;
    const matches = this.where(page, arena, name, limit, from).map(({ record }) => record);
    return { total: counted?.total ?? 0, matches: matches.reverse() };
  }

  ofBuild(tournament: string, arena: string, { name, hash }: Record<'name' | 'hash', string>): IndexedMatch[] {
    const own = 'number IN (SELECT number FROM sides WHERE arena = ? AND name = ? AND hash = ?)';
    return this.where(`tournament = ? AND ${own}`, tournament, arena, name, hash);
  }

  after(tournament: string, number: number): IndexedMatch[] {
    return this.where('tournament = ? AND number > ?', tournament, number);
  }

  /** 0 if it has no match. */
  lastNumber(tournament: string): number {
    const query = 'SELECT max(number) AS last FROM matches WHERE tournament = ?';
    return this.records.read<{ last: number | null }>(query, tournament)[0]?.last ?? 0;
  }

  private where(condition: string, ...values: (string | number)[]): IndexedMatch[] {
    const query = `SELECT ${COLUMNS} FROM matches WHERE ${condition} ORDER BY number`;
    return this.records.read<Row>(query, ...values).map(indexed);
  }

  /** A match that is played again with the same course has the same replay, and takes the place of the first. */
  private insert(tournament: string, terms: string, { key, result, replayFile, at = new Date() }: NewMatch): void {
    const { records } = this;
    const { arena, teams } = result;
    const recording = recordingIdOf(replayFile);
    const number = '(SELECT number FROM matches WHERE recording = ?)';
    for (const { agent } of teams)
      records.write(`DELETE FROM sides WHERE arena = ? AND name = ? AND number = ${number}`, arena, agent, recording);
    records.write(
      'INSERT OR REPLACE INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[recording, tournament, key, terms, basename(replayFile), at.toISOString()],
      JSON.stringify({ ...result, teams: teams.map(({ log: _log, ...team }) => team) }),
      JSON.stringify(teams.map(({ log }) => log)),
    );
    for (const team of teams)
      records.write(
        `INSERT OR IGNORE INTO sides VALUES (?, ?, ${number}, ?)`,
        arena,
        team.agent,
        recording,
        buildHashOf(team),
      );
  }
}
